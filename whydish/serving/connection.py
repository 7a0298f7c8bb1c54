"""One browser's connection to the process that runs its screens."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from whydish.serving.processes import USUAL_SIZE, Screens
from whydish.serving.seat import Seat

_LARGEST = (300, 120)  # cells; a screen's memory grows with its size


class Connection:
    def __init__(self, socket: web.WebSocketResponse, seat: Seat, idle_seconds: float) -> None:
        self._socket, self._seat, self._idle_seconds = socket, seat, idle_seconds

    async def serve(self, screens: Screens, width: object, height: object) -> None:
        """Until the browser leaves, the screens end, or the participant is idle for too long."""
        listening = asyncio.create_task(self._listen(screens, _size(width, height)))
        try:
            await asyncio.wait([listening, screens.running], return_when=asyncio.FIRST_COMPLETED)
        finally:
            listening.cancel()
            await screens.end()
            await self.close()

    async def close(self) -> None:
        await self._socket.close(drain=False)

    async def _listen(self, screens: Screens, size: tuple[int, int]) -> None:
        # Anything that textual-serve's page would not send ends the connection.
        with suppress(TimeoutError, ValueError, RecursionError, ConnectionError):
            async with asyncio.timeout(self._idle_seconds) as idle:
                await screens.set_terminal_size(*size)
                await screens.give_to(self._socket, self._seat)
                async for message in self._socket:
                    match message.json() if message.type == WSMsgType.TEXT else None:
                        case ["stdin", str(keys)]:
                            idle.reschedule(asyncio.get_running_loop().time() + self._idle_seconds)
                            await screens.send_bytes(keys.encode(errors="replace"))
                        case ["resize", {"width": width, "height": height}]:
                            await screens.set_terminal_size(*_size(width, height))
                        case ["focus" | "blur" | "ping", *_]:
                            pass
                        case _:
                            return


def _size(width: object, height: object) -> tuple[int, int]:
    def cells(given: object, usual: int, most: int) -> int:
        text = str(given)
        return min(max(int(text), 10), most) if text.isdecimal() and len(text) < 6 else usual

    return cells(width, USUAL_SIZE[0], _LARGEST[0]), cells(height, USUAL_SIZE[1], _LARGEST[1])
