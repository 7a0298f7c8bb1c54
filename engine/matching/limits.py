"""This module holds the parts of a request that every listed recipe must meet."""

from msgspec import Struct

from engine.matching.terms import SCALES, Measure, Term
from engine.sentences.phrases import duration, listed
from store.records import Diet


class Allergy(Struct, frozen=True, tag=True):
    """This is one of the 14 allergens, or any food.

    Unidentified ingredients rule a recipe out too.
    """

    name: str

    @property
    def label(self) -> str:
        return f"no {self.name}"


class OnDiet(Struct, frozen=True, tag=True):
    diet: Diet

    @property
    def label(self) -> str:
        return self.diet


class Without(Struct, frozen=True, tag=True):
    """This is a food, dish, cuisine, course, method or piece of equipment that is ruled out."""

    term: Term

    @property
    def label(self) -> str:
        is_noun = self.term.kind in ("food", "dish", "course", "equipment", "words")
        return f"{'no' if is_noun else 'not'} {self.term.label}"


class Only(Struct, frozen=True, tag=True):
    """A recipe must be one of these. Equipment means that it needs no other way of heating."""

    terms: tuple[Term, ...]

    @property
    def label(self) -> str:
        return f"only {listed([term.label for term in self.terms], 'or')}"


class Bound(Struct, frozen=True, tag=True):
    """Nutrients are for one serving. A recipe whose figure is unknown comes last, and says so."""

    measure: Measure
    least: float | None = None
    most: float | None = None

    @classmethod
    def low(cls, measure: Measure) -> "Bound":
        """Give the bound that "low salt" or "quick" means."""
        return cls(measure, most=SCALES[measure].low)

    @classmethod
    def high(cls, measure: Measure) -> "Bound":
        """Give the bound that "high protein" or "top rated" means."""
        return cls(measure, least=SCALES[measure].high)

    @property
    def label(self) -> str:
        ends = {"at least": self.least, "up to": self.most}
        return " and ".join(
            f"{words} {amount_of(self.measure, end)}"
            for words, end in ends.items()
            if end is not None
        )


class NotRecipe(Struct, frozen=True, tag=True):
    """This is one recipe to leave out, as after "not that again"."""

    id: str
    name: str

    @property
    def label(self) -> str:
        return f"not {self.name}"


class Untried(Struct, frozen=True, tag=True):
    """Without this limit, a rated recipe is listed where it fits better than the new ones."""

    @property
    def label(self) -> str:
        return "new to you"


Limit = Allergy | OnDiet | Without | Only | Bound | NotRecipe | Untried


def amount_of(measure: Measure, value: float) -> str:
    return duration(round(value)) if measure == "minutes" else SCALES[measure].amount(value)
