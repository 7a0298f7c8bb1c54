"""Many participants at once against `whydish study serve`, on this machine's loopback address.

    python benchmarks/study_load.py [--participants 200] [--think 2] [--data PATH | --database FILE]

Each fills in the forms of the default study, on a scratch database. It reports how many confirmed
answers were stored, how long pages took, and the server's memory and CPU time.
"""

import argparse
import asyncio
import html
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

import aiohttp
import psutil

from engine.application import Application
from engine.study import Study, study_file
from engine.study.results import collect
from store.database import Database

WHYDISH = (sys.executable, "-m", "whydish")
_HIDDEN = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')
_OPTION = re.compile(r'name="choice".*?<span(?: class="name")?>(.*?)</span></label>', re.DOTALL)


@contextmanager
def serving(database: Path, file: Path, *options: str) -> Iterator[tuple[subprocess.Popen, str]]:
    """Run a server on a free port, and give its address."""
    command = [*WHYDISH, "--db", database, "study", "serve", file, "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.terminate()


class Visitor:
    """Does what a browser does, without the drawing."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))

    async def __aenter__(self) -> "Visitor":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.http.close()

    async def enter(self, **query: str) -> int:
        return await self.load(self.http.get(self.address, params=query))

    async def send(self, **fields: object) -> int:
        return await self.load(self.http.post(self.url, data=self.hidden | fields))

    async def load(self, request) -> int:
        async with request as response:
            self.url, self.html = response.url, await response.text()
            self.hidden = dict(_HIDDEN.findall(self.html))
            self.options = [html.unescape(each) for each in _OPTION.findall(self.html)]
            return response.status


async def take_part(address: str, id_: str, think: float) -> tuple[dict[str, str], list[float]]:
    """Return what they chose on each page, and how long each page took to come."""
    rng, chosen = Random(id_), {}
    await asyncio.sleep(rng.uniform(0, think))
    async with Visitor(address) as visitor:
        start = time.monotonic()
        assert await visitor.enter(PROLIFIC_PID=id_) == 200
        waits = [time.monotonic() - start]
        while page := visitor.hidden.get("page"):
            await asyncio.sleep(max(think - waits[-1], 0))
            last = len(visitor.options) - 1
            if page.startswith("consent"):
                place = 0
            elif 'type="checkbox"' in visitor.html:
                place = last if rng.random() < 0.9 else rng.randint(0, last)
            else:
                place = min(rng.choice([1, 2, 3, 3, 4]), last)
            if not page.startswith("consent"):
                chosen[page] = "" if "<textarea" in visitor.html else visitor.options[place]
            start = time.monotonic()
            assert await visitor.send(choice=place) == 200
            waits.append(time.monotonic() - start)
    return chosen, waits


async def load(address: str, server: psutil.Process, ids: list[str], options: argparse.Namespace):
    visits = asyncio.gather(*(take_part(address, id_, options.think) for id_ in ids))
    memory = 0
    async with asyncio.timeout(60 * options.minutes):
        while not (await asyncio.wait([visits], timeout=0.5))[0]:
            memory = max(memory, server.memory_info().rss)
    return visits.result(), memory


def count_stored(database: Path, confirmed: dict[str, dict[str, str]]) -> tuple[int, int]:
    """Count the answers that were stored as they were given, and the people who completed."""
    study = Study.named(Application(database), "load")
    results = collect(study)
    stored = {(row["participant"], row["step"]): row["answer"] for row in results.responses}
    same = sum(
        stored.get((pseudonym, step), "?").lstrip("★ ") == answer
        for id_, chosen in confirmed.items()
        for pseudonym in [study.pseudonym_for(id_)]
        for step, answer in chosen.items()
    )
    return same, sum(row["status"] == "completed" for row in results.participants)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--participants", type=int, default=200)
    parser.add_argument("--think", type=float, default=2, help="seconds between answers")
    parser.add_argument("--minutes", type=float, default=10, help="give up after this long")
    parser.add_argument("--data", type=Path, help="to import; default: the starter cookbook")
    parser.add_argument("--database", type=Path, help="to work on a copy of, in place of --data")
    options = parser.parse_args()
    ids = [f"person-{number}" for number in range(options.participants)]
    with tempfile.TemporaryDirectory() as folder:
        database, file = Path(folder, "load.db"), Path(folder, "load.toml")
        study_file.write_design(file)
        if options.database:
            Database(options.database).back_up(database)
        elif options.data:
            subprocess.run([*WHYDISH, "--db", database, "import", options.data], check=True)
        with serving(database, file) as (server, address):
            process = psutil.Process(server.pid)
            before = sum(process.cpu_times()[:2])
            visits, memory = asyncio.run(load(address, process, ids, options))
            seconds = sum(process.cpu_times()[:2]) - before
        confirmed = {id_: visit[0] for id_, visit in zip(ids, visits, strict=True)}
        stored, completed = count_stored(database, confirmed)
    given = sum(map(len, confirmed.values()))
    waits = [1000 * wait for visit in visits for wait in visit[1]]
    print(f"completed: {completed} of {len(ids)}; answers stored as given: {stored} of {given}")
    print(
        f"pages: {sum(wait <= 100 for wait in waits) / len(waits):.1%} within 100 ms; median "
        f"{median(waits):.0f} ms, 95th percentile {quantiles(waits, n=20)[-1]:.0f} ms, "
        f"longest {max(waits):.0f} ms"
    )
    print(f"server: {memory / 1e6:.0f} MB; {1000 * seconds / len(waits):.1f} ms of CPU a page")
    return int(stored != given)


if __name__ == "__main__":
    sys.exit(main())
