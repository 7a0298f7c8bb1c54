"""Reads wishes to cook once for two days: "leftovers on Tuesday", "cook double on Sunday"."""

import re
from collections.abc import Sequence

from engine.conversation.planning.counts import how_often
from engine.conversation.planning.marking import Word
from engine.planning.days import EVERY_DAY, Days
from engine.planning.wishes import Leftovers, PlanWish

_REFUSAL = re.compile(r"\b(?:no|without|never|not)\b(?! cook)|n't(?! (?:want to )?cook)")
_TWO_DAYS_OF_ONE_DISH = re.compile(r"\b(?:eat (?:it )?twice|once|two (?:days|nights))\b")


def read_leftovers(text: str, words: Sequence[Word], is_batch: bool) -> list[PlanWish]:
    """Of a batch, the first day named is the one on which it is cooked."""
    if _REFUSAL.search(text):
        return []
    source = target = EVERY_DAY
    for place, day in enumerate(word for word in words if word.mark == "day"):
        is_source = text[: day.start].endswith(("from ", "of ", "as ")) or day.text.endswith("'s")
        if is_source or (is_batch and not place):
            source = day.days
        else:
            target = Days(target.weekdays + day.days.weekdays, target.dates + day.days.dates)
    often = None if is_batch and _TWO_DAYS_OF_ONE_DISH.search(text) else how_often(text)
    return [Leftovers(target, source, (often.least or often.most or 1) if often else 1)]
