"""Cuts the wishes for a plan apart, so that each has its own days and its own count."""

import re
from datetime import date

from engine.conversation.planning.counts import how_often
from engine.conversation.planning.days import days_in, tidy
from engine.conversation.planning.runs import speaks_of_order, with_turns_spelled_out

_DAYS = "\ue000"  # It stands in for named days, so that "Monday and Tuesday" is not cut.
_SENTENCE_END = re.compile(r"[;!?\n]|\.(?!\d)")
_JOINT = re.compile(r"(,? (?:and|but|then|plus|also|&)(?: also| then)? |,(?!\d) ?)")
_REFUSES = re.compile(r"\b(?:no|not|without|avoid|never|nothing)\b|n't\b")
_STANDS_ALONE = re.compile(r"(?:no|not|nothing|without|avoid|never|use|we|i|keep|make)\b|\w+ is\b")
_OWN_WISH = re.compile(
    r"\botherwise\b|^(?:the )?rest (?!of)|\bleft ?overs\b|\b(?:for|serves?) \d+\b"
)
HARM = re.compile(r"allerg|intoleran|coeliac|celiac|epipen")
_CONDITION = re.compile(r"\b(?:when(?:ever)?|if|unless) ")
_GOES_ON = re.compile(r"(?:she|he|they|who)\b")
# These mean little without a day, so they take the one just named.
_NEEDS_A_DAY = re.compile(
    r"\b(?:guests?|friends|visitors|in[- ]laws)(?: are)? (?:coming|over|round|visiting|staying)"
    r"(?: over| round)?$|(?<!no )\btake[- ]?(?:away|out)$|^(?:just )?left ?overs$"
    r"|^\w+ (?:in total|in all|of us)$"
)


def pieces_of(text: str, today: date) -> list[str]:
    found = []
    for sentence in map(tidy, _SENTENCE_END.split(text.replace(_DAYS, " "))):
        sentence = with_turns_spelled_out(sentence)
        named = days_in(sentence, today)
        said = iter([sentence[each.start : each.end] for each in named])
        for each in reversed(named):
            sentence = sentence[: each.start] + _DAYS + sentence[each.end :]
        parts = ["", *_JOINT.split(sentence)]
        joined: list[str] = []
        for joint, part in zip(parts[::2], parts[1::2], strict=True):
            if joined and _belongs(joined[-1], joint, part):
                joined[-1] += joint + part
            elif part.strip():
                joined.append(part)
        found += [re.sub(_DAYS, lambda _, own=said: next(own), each) for each in joined]  # type: ignore[misc]
    return found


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
    if _DAYS in before and _DAYS not in part and _NEEDS_A_DAY.search(part):
        return True
    if _is_only_an_anchor(part) or (_CONDITION.match(before) and "," not in before):
        return True
    if _is_only_an_anchor(before) or _GOES_ON.match(part):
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
