"""Reads who eats on a day, and for how many: "Sam is away", "two guests", "for 6", "eating out"."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine.conversation.planning.counts import COUNT, DINNERS, count_of
from engine.planning.days import Days
from engine.planning.wishes import Attendance, NoDinner, PlanWish, Servings

_AWAY = r"away|out|absent|gone|off|not (?:at )?(?:home|here|in|around|eating)"
_EATERS = r"(?:people|persons?|adults|servings?|portions?|of us|mouths|diners|pax)"
_NO_PEOPLE = r"(?:min|h\b|hour|cal|kcal|day|night|dinner|meal|week|time|g\b)"
_SERVINGS = re.compile(
    rf"\b(?:(?:(?:cook(?:ing)? |enough )?for|serv(?:es?|ing)|feed(?:s|ing)?"
    r"|we(?:'re| are|'ll be| will be)"
    rf"|(?:table|family|party) of) (?P<a>{COUNT})(?! ?{_NO_PEOPLE})(?: {_EATERS})?"
    rf"|(?:there (?:are|will be) )?(?P<b>{COUNT}) (?:{_EATERS}|in (?:total|all)))(?![\w-])"
)
_SEVERAL = re.compile(
    r"\b(?:guests|friends|visitors|vegans|vegetarians|parents|in[- ]laws|grandparents|neighbou?rs"
    r"|cousins|people|company|colleagues|relatives|kids|mates)\b"
)
_ONE_MORE = re.compile(
    r"\b(?:guest|(?:boy|girl)?friend|visitor|mum|mom|mother|dad|father|sister|brother|wife|husband"
    r"|gran(?:ny|dma|d?pa|d?dad|dmother|dfather)?|nan|aunt\w*|uncle|cousin|neighbou?r|colleague"
    r"|boss|niece|nephew|partner|mate)\b"
)


class When(NamedTuple):
    """A wish may hold only on the days when someone eats, or does not."""

    person: str = ""
    is_present: bool | None = None


ALWAYS = When()


def read_condition(text: str, people: Mapping[str, str]) -> tuple[When, str]:
    """Take "when Sam is home" off a wish. Give that condition, and what remains."""
    said = re.search(
        r"\b(?:(?P<unless>unless)|when(?:ever)?|if|while"
        rf"|(?:on )?(?:the )?{DINNERS}(?: when| that)?)"
        rf" (?P<who>{_names(people)})(?:'s|'m| is| am)?(?:n't(?P<denied>))?"
        rf" (?P<state>(?P<away>{_AWAY})\b|(?:at )?"
        r"(?:home|here|in|around|with us|eat(?:s|ing)(?: with us)?)\b)",
        text,
    )
    if not said:
        return ALWAYS, text
    is_present = bool(said["away"] or said["denied"] is not None) == bool(said["unless"])
    return When(people[said["who"]], is_present), text.replace(said[0], " ").strip(" ,")


def _names(people: Mapping[str, str]) -> str:
    return "|".join(map(re.escape, sorted(people, key=len, reverse=True)))


def read_servings(text: str, days: Days) -> tuple[list[PlanWish], str]:
    """Take "for 6" off a wish, and give the words that remain."""
    if (said := _SERVINGS.search(text)) and (count := count_of(said["a"] or said["b"])):
        return [Servings(days, count)], text.replace(said[0], " ")
    return [], text


def guests_in(text: str, count: int | None) -> int:
    """Without a count, "my parents" are two, and so are "my brother and his wife"."""
    return count or 2 * len(_SEVERAL.findall(text)) + len(_ONE_MORE.findall(text)) or 1


def attendance(
    kind: str, named: Sequence[str], everyone: Collection[str], days: Days
) -> list[PlanWish]:
    """`kind` is "away", "present" or "only"."""
    if kind == "only":
        people = sorted(everyone, key=lambda each: (each not in named, each))
        return [Attendance(days, each in named, each) for each in people]
    if kind == "away" and len(everyone) == 1:
        return [NoDinner(days)] if days else []
    return [Attendance(days, kind == "present", each) for each in named]
