"""One browser's connection to the process that runs its screens."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec.json import encode
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from whydish.serving.seat import VARIABLE, Seat

_SECONDS_TO_QUIT = 5
_LARGEST = (300, 120)  # cells; a screen's memory grows with its size
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Connection(AppService):
    def __init__(self, socket: web.WebSocketResponse, seat: Seat) -> None:
        super().__init__(
            "",
            write_bytes=socket.send_bytes,
            write_str=socket.send_str,
            close=self._let_go,
            download_manager=DownloadManager(),
        )
        self._socket, self._seat = socket, seat

    async def serve(self, width: object, height: object, idle_seconds: float) -> None:
        """Until the browser leaves, the screens end, or the participant is idle for too long."""
        await self.start(*_size(width, height))
        assert self._task is not None
        listening = asyncio.create_task(self._listen(idle_seconds))
        try:
            await asyncio.wait([listening, self._task], return_when=asyncio.FIRST_COMPLETED)
        finally:
            listening.cancel()
            await self._end_process()
            await self.close()

    async def close(self) -> None:
        await self._socket.close(drain=False)

    async def _let_go(self) -> None:
        """The process ends when its input does, and then `serve` closes the socket."""
        self.stdin.close()

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """textual-serve would start a shell. -P keeps the working folder off the import path."""
        environment = self._build_environment(width, height) | _ONE_THREAD
        environment[VARIABLE] = encode(self._seat).decode()
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "whydish.serving.participant"),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=environment,
        )
        self._stdin = self._process.stdin
        return self._process

    async def _listen(self, idle_seconds: float) -> None:
        # Anything that textual-serve's page would not send ends the connection.
        with suppress(TimeoutError, ValueError, RecursionError):
            async with asyncio.timeout(idle_seconds) as idle:
                async for message in self._socket:
                    match message.json() if message.type == WSMsgType.TEXT else None:
                        case ["stdin", str(keys)]:
                            idle.reschedule(asyncio.get_running_loop().time() + idle_seconds)
                            await self.send_bytes(keys.encode(errors="replace"))
                        case ["resize", {"width": width, "height": height}]:
                            await self.set_terminal_size(*_size(width, height))
                        case ["focus" | "blur" | "ping", *_]:
                            pass
                        case _:
                            return

    async def _end_process(self) -> None:
        """Every confirmed answer is on the disk already, so a stuck process can be killed."""
        assert self._process is not None and self._task is not None
        await self._let_go()
        self._task.cancel()
        await asyncio.wait([self._task])
        try:
            _, complaint = await asyncio.wait_for(self._process.communicate(), _SECONDS_TO_QUIT)
            sys.stderr.write(complaint.decode(errors="replace"))
        except TimeoutError:
            self._process.kill()
            await self._process.communicate()


def _size(width: object, height: object) -> tuple[int, int]:
    def cells(given: object, usual: int, most: int) -> int:
        text = str(given)
        return min(max(int(text), 10), most) if text.isdecimal() and len(text) < 6 else usual

    return cells(width, 80, _LARGEST[0]), cells(height, 24, _LARGEST[1])
