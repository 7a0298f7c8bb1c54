"""User studies: from one study file, through each participant's steps, to an analysed result.

The names here are those for taking part. `engine.study.research` has those for the researcher,
which load the numerical libraries.
"""

from engine.study.batches import turn_together
from engine.study.endings import DECLINED, TAKEN
from engine.study.pages import PREPARING, WITHDRAWAL_WARNING, Page, notice
from engine.study.participation import Participation
from engine.study.study import Study
from engine.study.study_file import DESIGNS, differences, read, write_design
from engine.study.tickets import Ticket

__all__ = [
    "DECLINED",
    "DESIGNS",
    "PREPARING",
    "TAKEN",
    "WITHDRAWAL_WARNING",
    "Page",
    "Participation",
    "Study",
    "Ticket",
    "differences",
    "notice",
    "read",
    "turn_together",
    "write_design",
]
