"""Holds small pieces of English."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from store.records import ME

_TAGLINE = re.compile(r" +(?:\| .*|\{[^{}]*\})$")
_ASIDE = re.compile(r" +(?:\([^()]*\)|[-–—] .*)$")
_LONGEST_NAME = 48


def listed(items: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    if most and len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    if len(items) < 2:
        return "".join(items)
    # A comma keeps "Mac and Cheese, and Chili" from reading as three dishes.
    comma = "," if f" {joiner} " in "\n".join(items) else ""
    return f"{', '.join(items[:-1])}{comma} {joiner} {items[-1]}"


@lru_cache(maxsize=4096)
def counted(count: float, singular: str, plural: str = "") -> str:
    return f"{count:,g} {singular}" if count == 1 else f"{count:,.10g} {plural or singular + 's'}"


@lru_cache(maxsize=512)
def stars(given: float | None) -> str:
    return "no stars" if given is None else counted(given, "star")


def like_without_stars(may_be_event: bool) -> str:
    """Give its verb. "Picked" is true of a click and of a meal alike."""
    return "picked" if may_be_event else "cooked"


def ratings_phrase(rated: Sequence[tuple[str, float | None]], cooked: str = "cooked") -> str:
    """Word names and stars as "your 5 stars for X and Y, and your 4 stars for Z"."""
    parts = []
    for given, alike in groupby(
        sorted(rated, key=lambda pair: -(pair[1] or 0)), lambda pair: pair[1]
    ):
        names = listed([name for name, _ in alike])
        parts.append(f"your {stars(given)} for {names}" if given else f"having {cooked} {names}")
    return listed(parts)


@cache
def short_name(name: str) -> str:
    """Leave out of a sentence what a site added to a name, as in "Dal Recipe | Gluten Free"."""
    name = _TAGLINE.sub("", name) or name
    name = _ASIDE.sub("", name) if len(name) > _LONGEST_NAME else name
    head, _, last = name.rpartition(" ")
    is_added = last.lower() == "recipe" and not head.lower().endswith(("'s", "’s", "my", "the"))
    return head if is_added and head else name


def whole(number: float | None) -> float | None:
    """Give 4 rather than 4.0."""
    return int(number) if number is not None and number == int(number) else number


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number:,}" + ("th" if teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))


def rounded_ratio(ratio: float) -> float:
    """Round as far as a sentence needs, but never down to no difference."""
    digits = 0 if ratio >= 10 else 1
    while round(ratio, digits) == 1 != ratio:
        digits += 1
    return round(ratio, digits)


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = [f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest or not hours)
    return " ".join(parts)


def capitalised(said: str) -> str:
    return said[:1].upper() + said[1:]


def sentence(clause: str) -> str:
    return clause and f"{capitalised(clause)}."


def clause(said: str) -> str:
    return said[:1].lower() + said[1:].removesuffix(".")


def joined(sentences: Sequence[str], joiner: str = "and") -> str:
    """Make one sentence of several. None but the first may begin with a name."""
    first, *rest = [*filter(None, sentences)] or [""]
    if not rest:
        return first
    *others, last = first.removesuffix("."), *map(clause, rest)
    return f"{', '.join(others)}, {joiner} {last}."


def you_or_name(person: str) -> str:
    """The default person has no name of their own, so a sentence speaks to them."""
    return "you" if person == ME else person
