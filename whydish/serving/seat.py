"""What the server and a participant's process tell each other, beside keys and frames."""

from msgspec import Struct

from engine.application import Application
from engine.study.study import Study
from engine.study.tickets import Ticket

DATABASE_VARIABLE = "WHYDISH_DB"
# The types of two messages. The second asks for `Participation.prepare`, and also answers.
SEAT, PREPARE = "seat", "prepare"


class Seat(Struct, frozen=True):
    study: str
    preview: bool
    ticket: Ticket

    def open(self, app: Application) -> Study:
        return Study.named(app, self.study, simulated=self.preview)
