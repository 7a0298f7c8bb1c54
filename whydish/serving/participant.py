"""The process that runs one participant's screens. It starts before the server knows whose."""

import gc
import os
import sys
from pathlib import Path
from queue import SimpleQueue

import tui  # noqa: F401 (before Textual, since it sets the frame rate)

# isort: split
from msgspec.json import decode
from textual.drivers.web_driver import WebDriver
from textual.messages import ExitApp

from engine.application import Application
from engine.study.participation import Participation
from store.errors import DataError, WhydishError
from tui.study.app import StudyApp
from whydish.serving.seat import DATABASE_VARIABLE, PREPARE, SEAT, Seat


def main() -> WhydishError | None:
    try:
        application = Application(Path(os.environ[DATABASE_VARIABLE]), fill_empty=False)
    except WhydishError as error:
        return error
    prepared: SimpleQueue[bool] = SimpleQueue()

    class Driver(WebDriver):
        def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
            if packet_type == SEAT:
                screens.call_later(self._sit, decode(str(payload[SEAT]), type=Seat))
            elif packet_type == PREPARE:
                prepared.put(True)
            else:
                super().on_meta(packet_type, payload)

        def run_input_thread(self) -> None:
            """Textual's own would run on for ever after the server was killed."""
            # The size that it starts with is on its way, and must not overtake the browser's.
            screens.call_from_thread(lambda: None)
            super().run_input_thread()
            screens.post_message(ExitApp())
            prepared.put(False)

        def _sit(self, seat: Seat) -> None:
            try:
                screens.begin(Participation(seat.open(application), seat.ticket, helper=self._ask))
            except WhydishError as error:
                screens.exit(error)

        def _ask(self) -> None:
            """The server holds the models for everyone, so that this process need not."""
            screens.call_from_thread(self.write_meta, {"type": PREPARE})
            if not prepared.get():
                raise DataError("The connection has ended.")

    screens = StudyApp(driver=Driver)
    gc.freeze()  # all that was imported, which each full collection would go through again
    return screens.run()


if __name__ == "__main__":
    if problem := main():
        sys.exit(f"whydish: {problem}")
