"""What the server tells a participant's process."""

from msgspec import Struct

from engine.study.tickets import Ticket

VARIABLE = "WHYDISH_SEAT"


class Seat(Struct, frozen=True):
    database: str
    study: str
    preview: bool
    ticket: Ticket
