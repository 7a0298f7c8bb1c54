"""This module writes one sentence on what decides a recipe's grade."""

from bisect import bisect_right

from engine.food.scores import daily_shares
from engine.sentences.phrases import listed
from store.records import GradeParts, RecipeFacts

BATCH_KCAL = 1500  # A serving with more is probably a whole batch.
_LARGE_KCAL = 800

# Each share of a day's amount starts at its number.
_SHARES = {
    0.22: "a quarter of a day's", 0.29: "a third of a day's", 0.4: "nearly half a day's",
    0.48: "half a day's", 0.55: "over half a day's", 0.63: "two thirds of a day's",
    0.71: "three quarters of a day's", 0.83: "nearly a day's", 0.97: "a whole day's",
    1.1: "more than a day's",
}  # fmt: skip
_NOTABLE_SHARE = 0.29  # A serving's share is told from here on, whatever 100 g earn.
# From these points on, there is a lot of something.
_A_LOT = {"energy": 4, "sugars": 4, "saturates": 4, "salt": 5}
_LEAST_PROTEIN_PRAISED = 3


def grade_sentence(facts: RecipeFacts, *, sodium: bool = False) -> str:
    """Say what counts for and against the grade, or why there is none."""
    parts, scores = facts.grade_parts, facts.scores
    if parts is None:
        return _why_ungraded(facts)
    names = {"salt": "sodium" if sodium else "salt", "saturates": "saturated fat"}
    names |= {"sugars": "sugar"}
    is_good = scores.is_healthy
    merits, faults = _merits(parts), _faults(facts, parts, names, is_good=is_good)
    praise = f"plenty of {listed(merits)}" if merits else ""
    if is_good and not praise:
        low = [
            word for name, word in names.items() if name not in faults and not getattr(parts, name)
        ]
        praise = f"little {' or '.join(low[-2:])}" if low else "moderate in most things"
    by_amount: dict[str, list[str]] = {}
    for amount, what in faults.values():
        by_amount.setdefault(amount, []).append(what)
    blame = listed([f"{amount} {listed(what)}" for amount, what in by_amount.items()])
    if scores.grade in ("D", "E"):
        said = f"{blame}, despite its {listed(merits)}" if merits else blame
    else:
        # The grade is for 100 g, so a fair one beside a day's salt needs its cause.
        is_large = (
            (facts.nutrition.kcal or 0) >= _LARGE_KCAL
            and "day's" in blame
            and "weight" not in blame
        )
        said = ", but ".join(filter(None, [praise, blame + " in a large serving" * is_large]))
    label = "Estimated grade" if scores.grade_estimated else "Grade"
    return f"{label} {scores.grade}{' for a drink' * (parts.category == 'drink')}: {said}."


def _merits(parts: GradeParts) -> list[str]:
    has_protein = parts.protein >= (2 if parts.category == "red meat" else _LEAST_PROTEIN_PRAISED)
    merits = ["fibre" * bool(parts.fibre), parts.main_produce, "protein" * has_protein]
    return [merit for merit in merits if merit]


def _faults(
    facts: RecipeFacts, parts: GradeParts, names: dict[str, str], *, is_good: bool
) -> dict[str, tuple[str, str]]:
    """Word the two that cost most points. A good grade admits only what a serving has much of."""
    is_batch = (facts.nutrition.kcal or 0) > BATCH_KCAL
    shares = {} if is_batch else daily_shares(facts.nutrition)
    points = {name: getattr(parts, name) for name in (*names, "energy")}
    ranked = sorted(points, key=lambda name: (-points[name], -shares.get(name, 0)))
    if is_good:
        notable = [name for name in names if shares.get(name, 0) >= _NOTABLE_SHARE]
        worst = sorted(notable, key=lambda name: -shares[name])[:1]
    else:
        worst = [name for name in ranked[:2] if 2 * points[name] >= points[ranked[0]] > 0]
    faults = {}
    for name in worst:
        is_much = points[name] >= _A_LOT[name]
        step = bisect_right(list(_SHARES), shares.get(name, 0))
        if name == "energy":
            faults[name] = "many" if is_much else "a fair few", "calories for its weight"
        elif step:
            faults[name] = list(_SHARES.values())[step - 1], names[name]
        else:
            faults[name] = "a lot of" if is_much else "a fair amount of", names[name]
    return faults | ({"sweetener": ("a", "sweetener")} if parts.sweetener and not is_good else {})


def _why_ungraded(facts: RecipeFacts) -> str:
    if facts.course == "drink" and "alcohol" in facts.families:
        return "Alcoholic drinks get no grade."
    if facts.nutrition.kcal is None:
        return "Its nutrition is not known, so it has no grade."
    return "Too little is known of what is in it to give it a grade."


def grade_line(facts: RecipeFacts, *, sodium: bool = False) -> tuple[str, dict[str, object]]:
    """Give the sentence that ends an explanation, and the figures behind it."""
    scores, kcal = facts.scores, facts.nutrition.kcal
    figures: dict[str, object] = {}
    if scores.grade:
        figures |= {"grade": scores.grade, "grade_points": scores.grade_points}
        figures |= {"grade_estimated": scores.grade_estimated}
    line = grade_sentence(facts, sodium=sodium)
    if kcal is not None:
        figures["kcal"] = round(kcal)
        about = "about " * facts.nutrition.estimated
        portion = ", perhaps for the whole batch" if kcal > BATCH_KCAL else " a serving"
        line = f"{line[:-1]} ({about}{round(kcal):,} kcal{portion})."
    return line, figures
