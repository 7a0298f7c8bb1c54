"""Reads wishes about what may follow what: "no pasta two nights running"."""

import re
from typing import NamedTuple

from engine.conversation.planning.counts import COUNT, DINNERS, count_of

_RUN = re.compile(
    r"\b(?P<limit>(?:more than|at most|max(?:imum)?(?: of)?|up to) )?(?:on |for )?"
    rf"(?:(?:(?P<count>{COUNT}|twice) )?(?:(?P<what>[a-z-]+ )??(?:{DINNERS}|times) )?"
    r"(?:in a row|on the trot|back[- ]to[- ]back|one after (?:the other|another))"
    rf"|(?P<nights>{COUNT}) {DINNERS} (?:running|straight|together)"
    rf"|(?:(?P<many>{COUNT}) )?(?:consecutive|successive|adjacent))(?: {DINNERS})?"
    r"|\b(?P<spread>(?:space|spread) out|(?:spaced|spread) out)\b"
)
_DENIAL = re.compile(r"\b(?:do ?n[o']t|no|not|never|avoid|without|nothing)\b")
_FILLER = re.compile(
    r"\b(?:i|we|want|like|to|have|having|eat|eating|serve|cook|give|us|me|put|do|repeat(?:ing|s|ed)?"
    r"|the|same|of|on|for|please|but|just|them|it|any|keep)\b"
)
_SAMENESS = {
    "main_ingredient": r"\b(?:proteins?|main ingredients?|(?<=same )meat)\b",
    "cuisine": r"\b(?:cuisines?|country)\b",
    "kind": rf"\b(?:similar|(?<=same )(?:kind|sort|type|thing|{DINNERS})"
    r"(?! of (?:protein|meat|cuisine)))",
}
_ALL_DIFFERENT = re.compile(
    r"\bdifferent (?:cuisine|protein|main ingredient|country)|\b(?:no|not|never|do ?n[o']t) "
    r"(?:repeat\w* (?:the same |an? )?|the same )(?:cuisine|protein|main ingredient)"
)
_EVERY_OTHER = re.compile(rf"\b(?:every (?:other|second)|on alternate) {DINNERS}")
_ALTERNATE = re.compile(
    rf"\balternat(?:e|ing) (?:between )?([^,]+?) (?:and|with) ([^,]+?)(?: {DINNERS})?(?=,|$)"
)


class Run(NamedTuple):
    most: int  # So many days in a row are allowed.
    sameness: list[str]  # These traits of a dish are not to repeat.
    rest: str  # It names the dishes otherwise. If it is blank, they were named just before.
    in_a_row: bool = True  # Otherwise the limit is for the whole week.


def with_turns_spelled_out(text: str) -> str:
    text = _EVERY_OTHER.sub("at least 3 times a week, not two days running", text)
    return _ALTERNATE.sub(r"no \1 two days running, no \2 two days running", text)


def speaks_of_order(text: str) -> bool:
    return bool(_RUN.search(text) or _ALL_DIFFERENT.search(text)) or "the same" in text


def run_in(text: str) -> Run | None:
    """Only a limit on a run is read. Nothing asks for one dish to follow another."""
    match = _RUN.search(text)
    if not match and _ALL_DIFFERENT.search(text):
        return Run(1, _sameness(text), "", in_a_row=False)
    if not match or not (_DENIAL.search(text) or match["limit"] or match["spread"]):
        return None
    count = count_of(match["count"] or match["nights"] or match["many"] or "two")
    rest = f"{text[: match.start()]} {match['what'] or ''}{text[match.end() :]}"
    sameness = _sameness(rest)
    rest = " ".join(_FILLER.sub(" ", _DENIAL.sub(" ", rest)).split()).strip(" ,:")
    return Run(max(count - (not match["limit"]), 1), sameness, rest)


def _sameness(text: str) -> list[str]:
    return [trait for trait, words in _SAMENESS.items() if re.search(words, text)]
