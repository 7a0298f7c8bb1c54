"""Says how a recipe fits a request, what it lacks, and what is not known about it."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from engine.cards import Card
from engine.food.facets.table import with_wider
from engine.matching.assessment import Assessment
from engine.matching.degrees import MEASURED_MOODS, Degrees
from engine.matching.evidence import Evidence, cuisine_of, described
from engine.matching.index import RecipeIndex
from engine.matching.limits import Bound, amount_of
from engine.matching.terms import SCALES, Measure, Term
from engine.matching.vocabulary import Vocabulary
from engine.matching.wishes import Avoid, Lean, Want, Wish, is_open_ended
from engine.sentences.phrases import listed

_MOST_TO_BUY, _WILL_DO = 5, 0.5
_FIGURE_NAMES = {"minutes": "time", "kcal": "calories", "stars": "rating"}
_NEVER_ESTIMATED = ("minutes", "stars", "ingredients")
_DINNER = Term("course", "main")
_SHORTFALLS = {
    "cheap": "not the cheapest", "easy": "more work",
    "freezes well": "may not freeze well", "one pan": "not a one-pan dish",
    "cold": "may not be good cold", "full of vegetables": "not many vegetables",
}  # fmt: skip


@dataclass
class Fit:
    """`fits` and `lacks` account for every wish. The remark has only what is worth reading."""

    fits: list[str] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    bare_fits: list[str] = field(default_factory=list)  # These only repeat a wish.
    faults: list[str] = field(default_factory=list)
    to_buy: str = ""

    @property
    def remark(self) -> str:
        """Give one line, such as "Thai, heat from chillies, but no chicken; time unknown"."""
        good = _joined([*self.bare_fits * bool(self.faults), *self.details])
        bad = _joined(_merged(self.faults))
        fit = f"{good}, but {bad}" if good and bad else good or bad
        line = "; ".join(filter(None, [fit, self.to_buy, _joined(self.unknown)]))
        return line[:1].upper() + line[1:]


class Remarks:
    def __init__(self, assessment: Assessment, index: RecipeIndex, vocabulary: Vocabulary) -> None:
        self._assessment, self._index, self._vocabulary = assessment, index, vocabulary
        self._meeting = cache(Degrees(index, vocabulary).meeting)
        # The notice names these, once for all the rows.
        self._unmet = (*assessment.unmet(), *assessment.unmet_moods())

    def of(self, row: int, card: Card) -> Fit:
        def meets(term: Term) -> bool:
            return bool(self._meeting(term)[row])

        fit, evidence = Fit(), Evidence(card, self._vocabulary, meets)
        for wish, degree in self._assessment.degrees.items():
            is_met = degree.extent[row] == 1
            if measure := _measure_of(wish):
                self._note_figure(fit, measure, row, card, is_met or isinstance(wish, Lean))
            elif is_met:
                self._note_fit(fit, wish, evidence, card)
            elif isinstance(wish, Avoid):
                fault = f"{'has ' * (wish.term.kind in ('food', 'words'))}{wish.term.label}"
                fit.lacks.append(fault)
                fit.faults.append(fault)
            elif isinstance(wish, Want) and not (wish.is_earlier or is_open_ended(wish)):
                fit.lacks.append(_lack(wish))
                # A soup will do for dinner, and a biscuit for a snack.
                will_do = wish.terms[0].kind == "course" and degree.extent[row] >= _WILL_DO
                if not (will_do or wish.label in self._unmet) and (fault := _fault(wish, card)):
                    fit.faults.append(fault)
        for limit, screened in self._assessment.screened.items():
            if isinstance(limit, Bound):
                self._note_figure(fit, limit.measure, row, card, is_met=True)
            elif screened.unknown[row]:
                fit.unknown.append("method unknown")
        fit.to_buy = self._to_buy(card)
        fit.fits += [fit.to_buy] if fit.to_buy else []
        return fit

    def _note_figure(self, fit: Fit, measure: Measure, row: int, card: Card, is_met: bool) -> None:
        if np.isnan(figure := float(self._index.figure(measure)[row])):
            fit.unknown.append(f"{_FIGURE_NAMES.get(measure, measure)} unknown")
            return
        is_estimate = card.facts.nutrition.estimated and measure not in _NEVER_ESTIMATED
        amount = "about " * is_estimate + amount_of(measure, figure)
        (fit.fits if is_met else fit.lacks).append(amount)
        verb = "takes" if measure == "minutes" else "has"
        (fit.details if is_met else fit.faults).append(amount if is_met else f"{verb} {amount}")

    def _note_fit(self, fit: Fit, wish: Wish, evidence: Evidence, card: Card) -> None:
        if not isinstance(wish, Want):
            fit.fits.append(wish.label)
            if isinstance(wish, Lean) and wish.towards == "health" and card.facts.scores.grade:
                fit.details.append(f"grade {card.facts.scores.grade}")
            return
        is_choice = len(wish.terms) > 1
        term = next(filter(evidence.meets, wish.terms)) if is_choice else wish.terms[0]
        name = wish.said if term.kind == "food" and wish.said and not is_choice else term.label
        verb = "uses" if wish.at_hand else "with"
        bare = f"{verb} {name}" if term.kind == "food" else described(term)
        bare = f"uses the {bare}" if term.kind == "equipment" else bare
        fit.fits.append(bare)
        if detail := evidence.of(term, is_choice):
            fit.details.append(detail.replace("with", verb, 1) if term.kind == "food" else detail)
        elif not (term == _DINNER or term.kind == "food" or evidence.is_named(term)):
            if is_choice:  # It tells which of the choices this recipe is.
                fit.details.append(bare)
            elif term.kind != "mood":
                fit.bare_fits.append(bare)

    def _to_buy(self, card: Card) -> str:
        wishes, facts = self._assessment.degrees, card.facts
        have = [t for w in wishes if isinstance(w, Want) and w.at_hand for t in w.terms]
        if not have:
            return ""
        covered = {food for term in have for food in self._vocabulary.foods_of(term)}
        missing = [
            food
            for food in facts.foods
            if food not in facts.staples and covered.isdisjoint(self._vocabulary.wider_names(food))
        ]
        return f"also needs {listed(missing, most=_MOST_TO_BUY)}" if missing else "nothing to buy"


def _joined(phrases: list[str]) -> str:
    return ", ".join(dict.fromkeys(phrases))


def _merged(faults: list[str]) -> list[str]:
    """Turn "no leeks, no ham" into "no leeks or ham"."""
    for lead in ("no ", "not obviously "):
        alike = [fault for fault in faults if fault.startswith(lead)]
        merged = lead + listed([fault.removeprefix(lead) for fault in alike], "or")
        faults = [merged if fault in alike else fault for fault in faults]
    return faults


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


def _lack(want: Want) -> str:
    kind = want.terms[0].kind
    if kind == "food":
        names = want.said or listed([term.label for term in want.terms], "or")
        return f"no {names}"
    names = listed([*map(described, want.terms)], "or")
    return f"doesn't use the {names}" if kind == "equipment" else f"not {names}"


def _fault(want: Want, card: Card) -> str:
    """Give what a cook would say against it."""
    term, grade = want.terms[0], card.facts.scores.grade
    if term.kind == "cuisine" and (own := cuisine_of(card)):
        families = [with_wider([each.name]) for each in want.terms]
        if any(own.name in names[:2] for names in families):
            return f"not strictly {want.label}"
        is_wider = any(own.name in names for names in families)
        return _lack(want) if is_wider else f"{own.label} rather than {want.label}"
    if term.name == "filling" and (card.facts.nutrition.kcal or np.inf) < SCALES["kcal"].low:
        return "on the light side"
    if term.name == "healthy":
        return f"only grade {grade}" if grade else ""
    if term.kind == "mood" and len(want.terms) == 1:  # The tables may just not know.
        return _SHORTFALLS.get(term.name, f"not obviously {described(term)}")
    return _lack(want)
