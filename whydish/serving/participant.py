"""The process that runs one participant's screens. The server says whose, in the environment."""

import os
import sys
from pathlib import Path

from msgspec.json import decode
from textual.drivers.web_driver import WebDriver
from textual.messages import ExitApp

from engine.application import Application
from engine.study.participation import Participation
from engine.study.study import Study
from store.errors import WhydishError
from tui.study.app import StudyApp
from whydish.serving.seat import VARIABLE, Seat


class DependentDriver(WebDriver):
    """Textual's own would run on for ever after the server was killed."""

    def run_input_thread(self) -> None:
        super().run_input_thread()
        self._app.post_message(ExitApp())


def main() -> WhydishError | None:
    seat = decode(os.environ[VARIABLE], type=Seat)
    try:
        app = Application(Path(seat.database), fill_empty=False)
        study = Study.named(app, seat.study, simulated=seat.preview)
    except WhydishError as error:
        return error
    return StudyApp(Participation(study, seat.ticket), DependentDriver).run()


if __name__ == "__main__":
    if problem := main():
        sys.exit(f"whydish: {problem}")
