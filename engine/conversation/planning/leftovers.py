"""Reads wishes to cook once for two days: "leftovers on Tuesday", "cook double on Sunday"."""

import re
from datetime import date

from engine.conversation.planning.counts import how_often
from engine.conversation.planning.days import days_in
from engine.planning.days import EVERY_DAY, Days
from engine.planning.wishes import Leftovers, PlanWish

_LEFTOVERS = re.compile(r"\bleft[- ]?overs\b|\bleft ?over (?:night|day)\b")
_BATCH = re.compile(
    r"\b(?:(?:cook|make) (?:double|extra|enough|twice as much)|double (?:up|portions?|batch)"
    r"|batch[- ]cook\w*|(?:big|large) (?:batch|pot)|cook once,? (?:and )?eat twice)\b"
)


def speaks_of_leftovers(text: str) -> bool:
    return bool(_LEFTOVERS.search(text) or (_BATCH.search(text) and not re.search(r"for \d", text)))


def read_leftovers(piece: str, text: str) -> list[PlanWish]:
    """`text` is the piece without its days."""
    if re.search(r"\b(?:no|without|never|not)\b(?! cook)|n't(?! (?:want to )?cook)", text):
        return []
    source = target = EVERY_DAY
    mentions = days_in(piece, date.today(), lists=False)
    for place, each in enumerate(mentions):
        is_source = piece[: each.start].endswith(("from ", "of ")) or piece[: each.end].endswith(
            "'s"
        )
        if is_source or (_BATCH.search(text) and not place):
            source = each.days
        else:
            target = Days(target.weekdays + each.days.weekdays, target.dates + each.days.dates)
    often = None if "eat twice" in text else how_often(text)
    return [Leftovers(target, source, (often.least or often.most or 1) if often else 1)]
