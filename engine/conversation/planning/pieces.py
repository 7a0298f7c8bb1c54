"""Cuts the wishes for a plan apart, so that each has its own days and its own count."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Literal, NamedTuple

from engine.conversation.planning.counts import how_often
from engine.conversation.planning.days import days_in, tidy
from engine.conversation.planning.runs import speaks_of_order, with_turns_spelled_out

_DAYS = "\ue000"  # It stands in for named days, so that "Monday and Tuesday" is not cut.
_SENTENCE_END = re.compile(r"[;!?\n]|\.(?!\d)")
_JOINT = re.compile(
    r"(,? (?:and|(?<!thing )(?<!one )(?<!all )but|then|plus|also|&)(?: also| then)? |,(?!\d) ?)"
)
_REASON = re.compile(
    r",? (?:because|since|as(?= (?:it|i|we|he|she|they|my|there)\b)"
    r"|(?<!not )so(?! (?:we|i|there)\b.*\b(?:again|leftovers)\b)) "
)
_REFUSES = re.compile(r"\b(?:no|not|without|avoid|never|nothing)\b|n't\b")
_STANDS_ALONE = re.compile(r"(?:no|not|nothing|without|avoid|never|use|we|i|keep|make)\b|\w+ is\b")
_OWN_WISH = re.compile(
    r"\botherwise\b|^(?:the )?rest (?!of)|\bleft ?overs\b|\b(?:for|serves?) \d+\b"
)
HARM = re.compile(r"allerg|intoleran|coeliac|celiac|epipen")
_CONDITION = re.compile(r"\b(?:when(?:ever)?|if|unless) ")
_GOES_ON = re.compile(r"(?:she|he|they|who)\b")


class Piece(NamedTuple):
    text: str
    link: Literal["", "list", "reason"]  # It tells how the piece follows the one before.


def pieces_of(text: str, today: date) -> Iterator[Piece]:
    for sentence in map(tidy, _SENTENCE_END.split(text.replace(_DAYS, " "))):
        for at, clause in enumerate(_REASON.split(with_turns_spelled_out(sentence))):
            for place, each in enumerate(_listed(clause, today)):
                yield Piece(each, "list" if place else "reason" if at else "")


def _listed(clause: str, today: date) -> list[str]:
    named = days_in(clause, today)
    said = iter([clause[each.start : each.end] for each in named])
    for each in reversed(named):
        clause = clause[: each.start] + _DAYS + clause[each.end :]
    parts = ["", *_JOINT.split(clause)]
    joined: list[str] = []
    for joint, part in zip(parts[::2], parts[1::2], strict=True):
        if joined and _belongs(joined[-1], joint, part):
            joined[-1] += joint + part
        elif part.strip():
            joined.append(part)
    return [re.sub(_DAYS, lambda _: next(said), each) for each in joined]


def _is_anchored(part: str) -> bool:
    return _DAYS in part or how_often(part) is not None or bool(_OWN_WISH.search(part))


def _is_only_an_anchor(part: str) -> bool:
    often = how_often(part)
    rest = (often.rest if often else part).replace(_DAYS, "")
    return _is_anchored(part) and not rest.strip(" :,")


def _belongs(before: str, joint: str, part: str) -> bool:
    """Where it is in doubt, a refusal stands alone, and so holds on every day."""
    if speaks_of_order(part) or speaks_of_order(before):
        return False
    if _is_only_an_anchor(part) or (_CONDITION.match(before) and "," not in before):
        return True
    if re.search(r"\bcook once$", before) or _is_only_an_anchor(before) or _GOES_ON.match(part):
        return True
    if _CONDITION.search(before) and not _CONDITION.match(before):  # It ends its wish.
        return False
    if not _is_anchored(part):
        leads = before.lstrip().startswith(_DAYS) and not _STANDS_ALONE.match(part)
        return not _is_anchored(before) or (leads and ("," not in joint or _lists(before)))
    if _is_anchored(before) or HARM.search(before) or _STANDS_ALONE.match(part):
        return False
    if how_often(part) or part.startswith(_DAYS) or _OWN_WISH.search(part):
        return False
    is_list = _lists(before) and bool(re.search(r" (?:or|nor) ", part))
    return is_list or (joint.strip() in ("and", "&") and not before.startswith("use"))


def _lists(before: str) -> bool:
    return bool(_REFUSES.search(before))
