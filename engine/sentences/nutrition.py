"""This module writes the line about nutrition in studies and in the paper's mode,
which quotes the papers' scores."""

from collections.abc import Mapping

from engine.food.scores import daily_shares
from engine.sentences.grade import BATCH_KCAL
from engine.sentences.nutrients import nutrient_word
from store.records import RecipeFacts

_TO_LIMIT = {"salt": "salt", "saturates": "saturated fat", "sugars": "sugar", "fat": "fat"}
_CAUTION_FROM = 0.5  # of a day's amount, in one serving
_FEWEST_TARGETS = 3


def nutrition_line(
    facts: RecipeFacts, templates: Mapping[str, str], sodium: bool = False
) -> tuple[str, dict[str, object]]:
    """Give the sentence, and the numbers in it."""
    scores, kcal = facts.scores, facts.nutrition.kcal
    numbers: dict[str, object] = {}
    figures = []
    for name, value, wording in (
        ("kcal", kcal, "{:,} kcal"),
        ("balance", scores.balance, "balance score {:,}"),
        ("fsa", scores.fsa, "FSA score {}"),
    ):
        if value is not None:
            numbers[name] = round(value)
            figures.append(wording.format(round(value)))
    if "balance" in numbers or "fsa" in numbers:
        figures[-1] += "; lower is better"
    if not figures:
        return templates["nutrition_none"], numbers
    if scores.who is None or not scores.who_out_of or scores.who_out_of < _FEWEST_TARGETS:
        return templates["nutrition_partial"].format(figures=", ".join(figures)), numbers

    numbers |= {"who": scores.who, "who_out_of": scores.who_out_of}
    shares = daily_shares(facts.nutrition)
    worst = max(_TO_LIMIT, key=lambda name: shares.get(name, 0))
    caution = ""
    if shares.get(worst, 0) >= _CAUTION_FROM:
        numbers[f"daily_{worst}_percent"] = percent = round(100 * shares[worst])
        joiner = "but" if 2 * scores.who >= scores.who_out_of else "and"
        name = nutrient_word(_TO_LIMIT[worst], sodium)
        caution = f", {joiner} one serving has {percent:,}% of a day's {name}"
    line = templates["nutrition_estimated" if facts.nutrition.estimated else "nutrition"].format(
        met=scores.who, targets=scores.who_out_of, caution=caution, figures=", ".join(figures)
    )
    batch = kcal is not None and kcal > BATCH_KCAL
    return f"{line} {templates['nutrition_batch']}" if batch else line, numbers
