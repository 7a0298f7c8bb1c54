"""Says how a recipe fits a request, what it lacks, and what is not known about it."""

from typing import NamedTuple

import numpy as np

from engine.matching.assessment import Assessment, is_open_ended
from engine.matching.degrees import MEASURED_MOODS, Degrees
from engine.matching.index import RecipeIndex
from engine.matching.limits import Bound, amount_of
from engine.matching.terms import Measure, Term
from engine.matching.vocabulary import Vocabulary
from engine.matching.wishes import Avoid, Lean, Want, Wish
from engine.sentences.phrases import listed
from store.records import RecipeFacts

_CLOSE_IN_MEANING = 0.3  # A recipe that has nothing to do with a request has a lower cosine.
_MOST_TO_BUY = 5
_FIGURE_NAMES = {"minutes": "time", "kcal": "calories", "stars": "rating"}


class Fit(NamedTuple):
    fits: tuple[str, ...]
    lacks: tuple[str, ...]
    unknown: tuple[str, ...]

    @property
    def remark(self) -> str:
        """Give one line, such as "Thai, with chicken; but not spicy; time unknown"."""
        lacks = ", ".join(self.lacks)
        parts = [", ".join(self.fits), f"but {lacks}" if self.fits and lacks else lacks]
        line = "; ".join(filter(None, [*parts, ", ".join(self.unknown)]))
        return line[:1].upper() + line[1:]


class Remarks:
    def __init__(self, assessment: Assessment, index: RecipeIndex, vocabulary: Vocabulary) -> None:
        self._assessment, self._index, self._vocabulary = assessment, index, vocabulary
        degrees = Degrees(index, vocabulary)
        self._alternatives = {
            term: degrees.of_term(term).extent
            for wish in assessment.degrees
            if isinstance(wish, Want) and len(wish.terms) > 1
            for term in wish.terms
        }

    def of(self, row: int, facts: RecipeFacts) -> Fit:
        assessment = self._assessment
        fits: list[str] = []
        lacks: list[str] = []
        unknown: list[str] = []
        unmatched = []
        for wish, degree in assessment.degrees.items():
            is_met, measure = degree.extent[row] == 1, _measure_of(wish)
            if measure and np.isnan(self._index.figure(measure)[row]):
                unknown.append(_unknown(measure))
            elif measure:
                figure = self._figure(measure, row, facts)
                (fits if is_met or isinstance(wish, Lean) else lacks).append(figure)
            elif is_met and isinstance(wish, Want) and wish.terms == (Term("course", "main"),):
                continue  # On every row of a list of dinners, it would be noise.
            elif is_met:
                fits.append(self._met(wish, row, facts))
            elif isinstance(wish, Want) and is_open_ended(wish):
                unmatched.append(wish.said or wish.terms[0].name)
            elif not (isinstance(wish, Lean) or (isinstance(wish, Want) and wish.is_earlier)):
                lacks.append(_unmet(wish))
        cosines = assessment.cosines
        if unmatched and cosines is not None and cosines[row] >= _CLOSE_IN_MEANING:
            fits.append("close in meaning to your words")
        for limit, screened in assessment.screened.items():
            if screened.unknown[row]:
                unknown.append(_unknown(limit.measure if isinstance(limit, Bound) else None))
            elif isinstance(limit, Bound):
                fits.append(self._figure(limit.measure, row, facts))
        fits += self._to_buy(facts)
        return Fit(*(tuple(dict.fromkeys(each)) for each in (fits, lacks, unknown)))

    def _figure(self, measure: Measure, row: int, facts: RecipeFacts) -> str:
        is_estimate = facts.nutrition.estimated and measure not in (
            "minutes",
            "stars",
            "ingredients",
        )
        return "about " * is_estimate + amount_of(measure, float(self._index.figure(measure)[row]))

    def _met(self, wish: Wish, row: int, facts: RecipeFacts) -> str:
        if isinstance(wish, Avoid):
            return f"{'no' if wish.term.kind == 'food' else 'not'} {wish.term.label}"
        if isinstance(wish, Lean) or wish.terms == (Term("mood", "healthy"),):
            is_health = not isinstance(wish, Lean) or wish.towards == "health"
            return f"grade {facts.scores.grade}" if is_health and facts.scores.grade else wish.label
        term = next(
            t for t in wish.terms if t not in self._alternatives or self._alternatives[t][row] == 1
        )
        if term.kind == "words":
            return f"mentions {term.label}"
        if term.kind == "food":
            return f"{'uses' if wish.at_hand else 'with'} {term.label}"
        return term.label

    def _to_buy(self, facts: RecipeFacts) -> list[str]:
        wishes = self._assessment.degrees
        have = [t for w in wishes if isinstance(w, Want) and w.at_hand for t in w.terms]
        if not have:
            return []
        covered = {food for term in have for food in self._vocabulary.foods_of(term)}
        missing = [
            food
            for food in facts.foods
            if food not in facts.staples and covered.isdisjoint(self._vocabulary.wider_names(food))
        ]
        return [f"also needs {listed(missing, most=_MOST_TO_BUY)}" if missing else "nothing to buy"]


def _measure_of(wish: Wish) -> Measure | None:
    if isinstance(wish, Lean):
        towards = wish.towards
        return (
            None if towards == "health" or towards == "heat" or towards == "vegetables" else towards
        )
    if isinstance(wish, Want) and len(wish.terms) == 1 and wish.terms[0].kind == "mood":
        bound = MEASURED_MOODS.get(wish.terms[0].name)
        return bound.measure if bound else None
    return None


def _unknown(measure: Measure | None) -> str:
    return f"{_FIGURE_NAMES.get(measure, measure) if measure else 'method'} unknown"


def _unmet(wish: Want | Avoid) -> str:
    if isinstance(wish, Avoid):
        return f"{'has ' * (wish.term.kind in ('food', 'words'))}{wish.term.label}"
    names = listed([term.label for term in wish.terms], "or")
    kind = wish.terms[0].kind
    if kind == "mood":
        return f'not a match for "{names}"'
    return f"{'no' if kind in ('food', 'equipment') else 'not'} {names}"
