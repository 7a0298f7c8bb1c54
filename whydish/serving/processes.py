"""The processes that run participants' screens. Each is started early, and serves one person."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path

from aiohttp import web
from msgspec.json import decode, encode
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from whydish.serving.seat import DATABASE_VARIABLE, PREPARE, SEAT, Seat

USUAL_SIZE = (80, 24)
_SECONDS_TO_QUIT = 5
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Screens(AppService):
    def __init__(self, database: Path, prepare: Callable[[Seat], Awaitable[None]]) -> None:
        super().__init__(
            "",
            write_bytes=self._hold,
            write_str=self._drop,
            close=self._let_go,
            download_manager=DownloadManager(),
        )
        self._database, self._prepare = database, prepare
        self._held: deque[bytes] = deque()
        self.started = asyncio.Event()  # or failed to, or was taken

    @property
    def running(self) -> asyncio.Task[None]:
        assert self._task is not None
        return self._task

    async def launch(self) -> "Screens":
        await self.start(*USUAL_SIZE)
        self.running.add_done_callback(lambda _: self.started.set())
        return self

    async def give_to(self, socket: web.WebSocketResponse, seat: Seat) -> None:
        while self._held:
            await socket.send_bytes(self._held.popleft())
        self.remote_write_bytes, self.remote_write_str = socket.send_bytes, socket.send_str
        self._seat = seat
        self.started.set()  # it may not have drawn yet, and the next spare waits for that
        await self.send_meta({"type": SEAT, SEAT: encode(seat).decode()})

    async def on_meta(self, data: bytes) -> None:
        if decode(data)["type"] == PREPARE:
            self._preparing = asyncio.create_task(self._answer())  # frames go on meanwhile
        else:
            await super().on_meta(data)

    async def _answer(self) -> None:
        await self._prepare(self._seat)
        await self.send_meta({"type": PREPARE})

    async def end(self) -> None:
        """Every confirmed answer is on the disk already, so a stuck process can be killed."""
        assert self._process is not None
        await self._let_go()
        self.running.cancel()
        await asyncio.wait([self.running])
        try:
            _, complaint = await asyncio.wait_for(self._process.communicate(), _SECONDS_TO_QUIT)
            sys.stderr.write(complaint.decode(errors="replace"))
        except TimeoutError:
            self._process.kill()
            await self._process.communicate()

    async def _hold(self, output: bytes) -> None:
        """It sets the terminal up, which the browser has to be sent when there is one."""
        self._held.append(output)
        self.started.set()

    async def _drop(self, _: str) -> None:
        """Only a click on a link sends text."""

    async def _let_go(self) -> None:
        """The process ends when its input does."""
        self.stdin.close()

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """textual-serve would start a shell. -P keeps the working folder off the import path."""
        environment = self._build_environment(width, height) | _ONE_THREAD
        environment[DATABASE_VARIABLE] = str(self._database)
        del environment["TEXTUAL_FPS"]  # the screens choose a quicker rate
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "whydish.serving.participant"),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=environment,
        )
        self._stdin = self._process.stdin
        return self._process


class Spares:
    """Keeps as many waiting as are `wanted`. They start one by one, so as to slow nobody much."""

    def __init__(self, make: Callable[[], Screens], wanted: Callable[[], int]) -> None:
        self._make, self._wanted = make, wanted
        self._waiting: deque[asyncio.Task[Screens]] = deque()
        self._filling: asyncio.Task[None] | None = None

    def top_up(self) -> None:
        if self._filling is None or self._filling.done():
            self._filling = asyncio.create_task(self._fill())

    async def take(self) -> Screens:
        while self._waiting:
            screens = await self._waiting.popleft()
            if not screens.running.done():
                self.top_up()
                return screens
            await screens.end()
        return await self._make().launch()

    async def end(self) -> None:
        self._wanted = lambda: 0
        spares, self._waiting = self._waiting, deque()
        await asyncio.gather(*(each.end() for each in await asyncio.gather(*spares)))

    async def _fill(self) -> None:
        while len(self._waiting) < self._wanted():
            self._waiting.append(launching := asyncio.create_task(self._make().launch()))
            await (await launching).started.wait()
