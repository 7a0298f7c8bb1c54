"""This module holds what is known about one ingredient line."""

from msgspec import Struct
from msgspec.structs import replace

from engine.food.grading.grade import GradedLine
from engine.food.ingredients import Identity
from engine.food.traits import Risk
from engine.food.weighing import Portion


class LineFacts(Struct, frozen=True):
    """This is all that one line tells, worked out once however many recipes have it."""

    line: str
    heading: str
    identity: Identity
    names: dict[str, None]  # as ordered sets, which are quick to merge
    families: dict[str, None]
    portion: Portion
    graded: GradedLine
    certain: Risk
    possible: Risk
    may_link: bool = False  # it has a word that could point to another recipe

    def with_portion(self, portion: Portion) -> "LineFacts":
        return replace(self, portion=portion, graded=GradedLine.of(self.identity.food, portion))
