"""This module shows a recipe one step at a time, each with its own ingredients and timers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.adapting.steps import lines_named, renaming, rescaled
from engine.food.parsed import ParsedLine
from engine.food.words import key_of
from store.readers.numbers import NUMBER, NUMBER_WORDS, to_number

_COUNT = rf"(?:{NUMBER}|\b(?:{'|'.join(NUMBER_WORDS)}|half an?|an?)\b)"
_TIME = re.compile(
    rf"(?P<low>{_COUNT})(?:(?: ?[-–—] ?| to | or ){_COUNT})?(?: more| further| extra)?[ -]?"
    r"(?P<unit>h(?:ou)?rs?|h|min(?:ute)?s?|sec(?:ond)?s?)\b"
    rf"(?:(?P<half> and a half)|,?(?: and)? (?P<minutes>\d+) ?min(?:ute)?s?\b)?",
    re.IGNORECASE,
)
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_LONGEST_TIMER = 12 * 3600
_NOT_A_WAIT = re.compile(
    r"\b(?:every|up to|last|final|after the first) $|^ (?:before|ahead|in advance)"
)
_SOME_MORE = re.compile(r"\b(?:remaining|rest of|reserved|other|half|more|of the)\b", re.IGNORECASE)
_BOILS = re.compile(r"salted|\b(?:boil|blanch|soak|poach|steam)\w* the", re.IGNORECASE)
_ALL_THE_REST = re.compile(r"\b(?:ingredients|spices|seasonings?|everything)\b", re.IGNORECASE)


class StepTimer(NamedTuple):
    words: str  # The step says it so: "10 to 12 minutes".
    seconds: int  # A range gives its shorter end, which is when to look.


class CookingStep(NamedTuple):
    text: str
    ingredients: tuple[str, ...]
    timers: tuple[StepTimer, ...]


def cooking_steps(
    steps: Sequence[str], lines: Sequence[ParsedLine], factor: float = 1
) -> list[CookingStep]:
    """`lines` are scaled already. `factor` scales the amounts that a step repeats."""
    texts = list(_with_headings(steps))
    named = [lines_named(text, lines) for text in texts]
    unnamed: list[int] = []
    for at, line in enumerate(lines):
        boiling = [places for places, text in zip(named, texts, strict=True) if _BOILS.search(text)]
        if line.line.is_poured_away and boiling:  # "The salt" of another step is another salt.
            for places in named:
                places[:] = [place for place in places if place != at]
            boiling[0].append(at)
        elif line.name and not any(at in places for places in named):
            # A step may use one word of its name: "the zest", "the paste".
            own = set(key_of(line.name))
            sharing = (n for n, text in zip(named, texts, strict=True) if own & set(key_of(text)))
            next(sharing, unnamed).append(at)
    ratio_of = renaming(lines, dict.fromkeys(range(len(lines)), factor))
    used: set[int] = set()
    found = []
    for text, places in zip(texts, named, strict=True):
        if _ALL_THE_REST.search(text):
            places, unnamed = [*places, *unnamed], []
        # "The chicken" needs its amount only the first time, unless more of it is wanted.
        new = [at for at in sorted(places) if at not in used or _wants_more(text, lines[at])]
        used.update(places)
        scaled = text if factor == 1 else rescaled(text, ratio_of)
        found.append(CookingStep(scaled, tuple(lines[at].text for at in new), timers_in(text)))
    return found


def _wants_more(text: str, line: ParsedLine) -> bool:
    following = (" ".join(text[each.end() :].split()[:3]) for each in _SOME_MORE.finditer(text))
    return any(lines_named(words, [line]) for words in following)


def _with_headings(steps: Sequence[str]) -> Iterator[str]:
    """A heading such as "For the sauce:" is no step, and goes with the next."""
    heading = ""
    for step in steps:
        if step.endswith(":"):
            heading += f"{step} "
        else:
            yield heading + step
            heading = ""
    if heading:
        yield heading.strip()


def timers_in(text: str) -> tuple[StepTimer, ...]:
    timers = []
    for time in _TIME.finditer(text):
        low = time["low"].lower()
        spelled = 0.5 if low.startswith("half") else 1 if low in ("a", "an") else None
        count = spelled or NUMBER_WORDS.get(low) or to_number(low)
        unit = _SECONDS[time["unit"][0].lower()]
        seconds = round((count + 0.5 * bool(time["half"])) * unit + 60 * int(time["minutes"] or 0))
        around = text[: time.start()].lower(), text[time.end() :].lower()
        is_wait = not any(_NOT_A_WAIT.search(words) for words in around)
        if is_wait and 0 < seconds <= _LONGEST_TIMER and not (spelled and unit == 1):
            timers.append(StepTimer(time[0], seconds))
    return tuple(timers)
