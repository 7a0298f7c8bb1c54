"""Finds how often a text wants something: "twice", "at most 3 nights", "two fish dinners"."""

import re
from typing import NamedTuple

from store.readers.numbers import NUMBER_WORDS

_WORDS = {"a couple of": 2, "couple of": 2, "a couple": 2, "a few": 3, "several": 3}
_WORDS |= {word: int(n) for word, n in NUMBER_WORDS.items() if n == int(n)}
_ADVERBS = {"once": 1, "twice": 2, "thrice": 3}
COUNT = rf"(?:\d{{1,3}}|{'|'.join(_WORDS)})"
DINNERS = r"(?:nights?|days?|dinners?|meals?|evenings?|suppers?|dishes|dish|recipes?|mains?)"
_NO_DINNERS = (
    r"(?:min|h\b|hr|hour|cal|kcal|g\b|mg|gram|ingredient|star|pot|pan|tray|dish (?:meal|dinner)"
    r"|spice|bean (?!dinner|meal|dish)|cheese (?!dinner|meal|dish)"
    r"|%|people|person|or less|or fewer)"
)
_FLOOR = r"at least|(?:a )?min(?:imum)?(?: of)?|no (?:less|fewer) than"
_CEILING = (
    r"at (?:the )?most|(?:a )?max(?:imum)?(?: of)?|(?:no|not|never) more than|up to|only|just"
    r"|limit(?:ed)?(?: to)?"
)
_OFTEN = re.compile(
    rf"\b(?:(?P<floor>{_FLOOR}) |(?P<ceiling>{_CEILING}) |(?P<over>more than) "
    r"|(?P<under>(?:less|fewer) than) )?(?:on |for )?"
    rf"(?:(?P<low>{COUNT}|once)(?: or | to | ?[-–] ?))?"
    rf"(?:(?P<adverb>{'|'.join(_ADVERBS)})|(?P<times>{COUNT}) ?(?:x|×|times?|"
    rf"{DINNERS}(?: of| with)?)"
    rf"|[x×] ?(?P<after>\d)|(?P<before>{COUNT})(?= (?!{_NO_DINNERS})[a-z]))(?![\w-])"
    rf"(?P<more> or more| at least| min(?:imum)?\b)?"
    rf"(?P<less> or (?:less|fewer)| (?:{_CEILING}|tops)$)?"
)
_LEADS = ("want", "like", "with", "include", "including", "have", "try", "add", "do", "back")
_PER_WEEK = re.compile(r"\b(?:(?:a|per|each|every) week|weekly)\b|/ ?week\b")
_SAID_APART = re.compile(
    rf"^(?P<ceiling>limit|only|just)\b|(?P<last>\b(?:{_CEILING}|tops))$|\b(?P<floor>at least)$"
)
_VAGUE = {r"most(?:ly| of the (?:time|week))?|mainly": 4, r"lots of|plenty of|often": 3}
_VAGUE[rf"half (?:of )?(?:the |our |my )?(?:{DINNERS}|week|time|them)"] = 3


class HowOften(NamedTuple):
    least: int | None
    most: int | None
    is_bare: bool  # It is "twice", with no "at least" or "at most".
    per_week: bool
    rest: str  # It is the text without the count.


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else (_WORDS | _ADVERBS)[word]


def how_often(text: str) -> HowOften | None:
    text, weekly = _PER_WEEK.subn(" ", text)
    text = re.sub(
        r"\bone of (?:them|those|which)(?: being| is)?", "at least one", " ".join(text.split())
    )
    matches = [m for m in _OFTEN.finditer(text) if not m["before"] or _leads(m, text)]
    if not (match := min(matches, key=lambda each: bool(each["before"]), default=None)):
        for words, least in _VAGUE.items():
            found = re.search(
                rf"(?<!at )(?<!at the )\b(?:{words})\b(?! veg(?:gies|etables)?\b)", text
            )
            if found and not re.search(r"\b(?:no|not|never)\b|n't", text[: found.start()]):
                return HowOften(least, None, False, True, text.replace(found[0], " "))
        return HowOften(1, None, False, True, text) if weekly else None
    count = count_of(match["adverb"] or match["times"] or match["after"] or match["before"])
    rest = f"{text[: match.start()]} {text[match.end() :]}".strip()
    apart = _SAID_APART.search(rest)
    rest = _SAID_APART.sub("", rest)
    ends: tuple[int | None, int | None] = count, count
    if match["low"]:
        ends = count_of(match["low"]), count
    elif match["floor"] or match["more"] or match["over"] or (apart and apart["floor"]):
        ends = count + bool(match["over"]), None
    elif match["ceiling"] or match["less"] or match["under"] or apart:
        ends = None, max(count - bool(match["under"]), 0)
    if match["over"] and (denial := re.search(r"\b(?:do ?n[o']t|not|never|no)\b", rest)):
        ends, rest = (None, count), rest[: denial.start()] + rest[denial.end() :]
    return HowOften(*ends, ends == (count, count), bool(weekly), rest)


def _leads(match: re.Match[str], text: str) -> bool:
    """A bare number counts dinners in "two curries", and not in "use the 2 leeks"."""
    before = text[: match.start()].split()[-1:]
    is_stock = re.search(r"\b(?:use|using|got|left)\b", text)
    is_led = not before or before[0] in _LEADS
    return is_led and not is_stock and count_of(match["before"]) <= 14
