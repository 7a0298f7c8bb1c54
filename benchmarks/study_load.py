"""Many participants at once against `whydish study serve`, on this machine's loopback address.

    python benchmarks/study_load.py [--participants 20] [--think 1] [--data PATH | --database FILE]

Each speaks the browser's protocol and goes through the default study, on a scratch database. It
reports how many confirmed answers were stored, how long screens took, and the memory used.
"""

import argparse
import asyncio
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles

import aiohttp
import psutil

from engine.application import Application
from engine.study import study_file
from engine.study.results import collect
from engine.study.study import Study
from store.database import Database

WHYDISH = (sys.executable, "-m", "whydish")
_NUMBER = re.compile(r"Question (\d+)\D")
_HINT = re.compile("Choose with|Tick with|Type an answer")
_LAST = "Your completion code"
_LONGEST_WAIT = 120


@contextmanager
def serving(database: Path, file: Path, *options: str) -> Iterator[tuple[subprocess.Popen, str]]:
    """A server on a free port, and its address."""
    command = [*WHYDISH, "--db", database, "study", "serve", file, "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def hint_in(output: str, earlier: str = "") -> str:
    """How the latest question in a terminal's output is answered, if that was drawn again."""
    return [earlier, *_HINT.findall(output)][-1]


def next_page(output: str, after: int) -> bool:
    """Whether a terminal's output shows a question later than `after`, or the last page."""
    return _LAST in output or any(int(number) > after for number in _NUMBER.findall(output))


class Visitor:
    """What a browser does, without the drawing."""

    def __init__(self, address: str) -> None:
        self.address, self.output, self.number, self.hint = address, "", 0, ""
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))

    async def __aenter__(self) -> "Visitor":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.http.close()

    async def enter(self, **query: str) -> int:
        async with self.http.get(self.address, params=query) as response:
            self.home, self.html = response.url, await response.text()
            return response.status

    async def connect(self) -> None:
        url = (self.home / "socket").with_query(width=100, height=36)
        self.socket = await self.http.ws_connect(url, origin=self.address.rstrip("/"))
        self.output, self.number = "", 0
        await self._read_until(lambda: "Will you take" in self.output or next_page(self.output, 0))

    @property
    def finished(self) -> bool:
        return _LAST in self.output

    async def answer(self, digit: int) -> str:
        """It returns when the next page confirms the answer, with the digit if one was used."""
        hint = self.hint = hint_in(self.output, self.hint)
        keys = {"Tick with": "\x1b[F\rn", "Type an answer": "\r"}.get(hint, f"{digit}\r")
        self.output = ""
        await self.socket.send_json(["stdin", keys])
        await self._read_until(lambda: next_page(self.output, self.number))
        return str(digit) if hint == "Choose with" else ""

    async def _read_until(self, shown) -> None:
        while not shown():
            self.output += (await self.socket.receive_bytes(timeout=_LONGEST_WAIT)).decode()
        self.number = max(map(int, _NUMBER.findall(self.output)), default=self.number)


async def take_part(address: str, id_: str, think: float) -> tuple[list[str], float, list[float]]:
    """What they chose, how long the first screen took, and how long each later one did."""
    rng, chosen, waits = Random(id_), [], []
    async with Visitor(address) as visitor:
        start = time.monotonic()
        await visitor.enter(PROLIFIC_PID=id_)
        await visitor.connect()
        first = time.monotonic() - start
        await visitor.answer(1)
        while not visitor.finished:
            await asyncio.sleep(rng.uniform(0, 2 * think))
            start = time.monotonic()
            chosen.append(await visitor.answer(rng.choice([2, 3, 4, 4, 5])))
            waits.append(time.monotonic() - start)
    return chosen, first, waits


async def watch(processes: list[psutil.Process], peaks: dict[int, tuple[int, float]]) -> None:
    """Each process's most private memory, and its CPU time."""
    while True:
        for process in processes:
            with suppress(psutil.Error):
                memory = max(peaks.get(process.pid, (0,))[0], process.memory_full_info().uss)
                peaks[process.pid] = memory, sum(process.cpu_times()[:2])
            await asyncio.sleep(0.2)


def wait_until_idle(server: psutil.Process) -> None:
    """People arrive some time after a server starts, when it has done all that it can ahead."""
    used, before = 0.0, -1.0
    while used - before > 0.1:
        time.sleep(1)
        before, used = used, sum(sum(p.cpu_times()[:2]) for p in [server, *server.children()])


async def load(address: str, server: int, ids: list[str], options: argparse.Namespace):
    peaks: dict[int, tuple[int, float]] = {}
    wait_until_idle(process := psutil.Process(server))
    watching = asyncio.create_task(watch([process, *process.children()], peaks))
    async with asyncio.timeout(60 * options.minutes):
        visits = await asyncio.gather(*(take_part(address, id_, options.think) for id_ in ids))
    watching.cancel()
    return visits, peaks


def count_stored(database: Path, confirmed: dict[str, list[str]]) -> tuple[int, int]:
    """Answers that were stored as they were given, and people who completed."""
    study = Study.named(Application(database), "load")
    results, same = collect(study), 0
    options = {question.name: question.options for question in study.protocol.questions}
    for id_, chosen in confirmed.items():
        rows = [row for row in results.responses if row["participant"] == study.pseudonym_for(id_)]
        for digit, row in zip(chosen, rows, strict=False):
            place = digit and (row["value"] or options[row["question"]].index(row["answer"]) + 1)
            same += str(place) == digit
    return same, sum(row["status"] == "completed" for row in results.participants)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--participants", type=int, default=20)
    parser.add_argument("--think", type=float, default=1, help="mean seconds before each answer")
    parser.add_argument("--minutes", type=float, default=10, help="give up after this long")
    parser.add_argument("--data", type=Path, help="to import; default: the starter cookbook")
    parser.add_argument("--database", type=Path, help="to work on a copy of, in place of --data")
    options = parser.parse_args()
    ids = [f"person-{number}" for number in range(options.participants)]
    with tempfile.TemporaryDirectory() as folder:
        database, file = Path(folder, "load.db"), Path(folder, "load.toml")
        study_file.write_default(file)
        if options.database:
            Database(options.database).back_up(database)
        elif options.data:
            subprocess.run([*WHYDISH, "--db", database, "import", options.data], check=True)
        with serving(database, file, "--connections", str(len(ids))) as (server, address):
            visits, peaks = asyncio.run(load(address, server.pid, ids, options))
        confirmed = {id_: visit[0] for id_, visit in zip(ids, visits, strict=True)}
        stored, completed = count_stored(database, confirmed)
    given = sum(map(len, confirmed.values()))
    waits = [1000 * wait for visit in visits for wait in visit[2]]
    print(f"completed: {completed} of {len(ids)}; answers stored as given: {stored} of {given}")
    print(f"first screen: median {1000 * median(visit[1] for visit in visits):.0f} ms")
    print(
        f"later screens: median {median(waits):.0f} ms, "
        f"95th percentile {quantiles(waits, n=20)[-1]:.0f} ms, longest {max(waits):.0f} ms"
    )
    memory, seconds = peaks.pop(server.pid)
    print(f"server: {memory / 1e6:.0f} MB; {seconds:.1f} s of CPU")
    memory, seconds = zip(*peaks.values(), strict=True)
    print(
        f"a participant: median {median(memory) / 1e6:.0f} MB, at most {max(memory) / 1e6:.0f} MB "
        f"of private memory; {median(seconds):.1f} s of CPU"
    )
    return int(stored != given or completed != len(ids))


if __name__ == "__main__":
    sys.exit(main())
