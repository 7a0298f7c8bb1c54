"""This module holds the parts of a request that rank recipes, and rule none out."""

from msgspec import Struct

from engine.matching.terms import Measure, Quality, Term
from engine.sentences.phrases import listed

_COMPARATIVES = {
    "minutes": ("quicker", "slower"),
    "kcal": ("fewer calories", "more calories"),
    "ingredients": ("fewer ingredients", "more ingredients"),
    "stars": ("lower rated", "better rated"),
    "health": ("more indulgent", "healthier"),
    "heat": ("milder", "spicier"),
    "sugars": ("less sugar", "more sugar"),
    "vegetables": ("fewer vegetables", "more vegetables"),
}


class Want(Struct, frozen=True, tag=True):
    """Any one of the terms will do: "Thai or Vietnamese"."""

    terms: tuple[Term, ...]
    said: str = ""  # the person's own words, which tell the encoder more than the terms' names
    at_hand: bool = False  # they have this food, so recipes that need little else come first
    is_earlier: bool = False  # it was carried over from an earlier request, so it counts for less

    @property
    def label(self) -> str:
        names = listed([term.label for term in self.terms], "or")
        if self.terms[0].kind == "food" and self.said:  # They said "courgettes", not "zucchini".
            names = self.said
        if self.at_hand:
            return f"have {names}"
        return f"with {names}" if self.terms[0].kind == "food" else names


class Avoid(Struct, frozen=True, tag=True):
    """This is a negated wish: "not too sweet", "less meat".

    A firm refusal is the limit `Without`.
    """

    term: Term

    @property
    def label(self) -> str:
        if self.term == Term("mood", "project"):
            return "not much work"
        return f"{'less' if self.term.kind == 'food' else 'not'} {self.term.label}"


class Lean(Struct, frozen=True, tag=True):
    """This is a preference with no threshold: "less salt", "spicier", "healthier"."""

    towards: Measure | Quality
    more: bool

    @property
    def label(self) -> str:
        usual = (f"less {self.towards}", f"more {self.towards}")
        return _COMPARATIVES.get(self.towards, usual)[self.more]


Wish = Want | Avoid | Lean


def is_open_ended(wish: Wish) -> bool:
    return isinstance(wish, Want) and any(term.kind == "words" for term in wish.terms)
