"""Marks the words of a sentence that may fill a slot: days, counts, people, foods and dishes."""

import re
from collections.abc import Collection, Iterator
from datetime import date
from typing import Literal, NamedTuple

from engine.conversation.planning.counts import COUNT
from engine.conversation.planning.days import days_in
from engine.conversation.reading import lexicon
from engine.matching.vocabulary import Vocabulary
from engine.planning.days import EVERY_DAY, Days

Mark = Literal["", "day", "count", "person", "diet", "food", "dish", "term"]
THINGS = ("diet", "food", "dish")

_WORD = re.compile(rf"(?:{COUNT})(?![\w'.-])|\d+(?:[./]\d+)?|[^\W\d_]+(?:['-][^\W\d_]+)*|[,;:.?!&]")
_A_COUNT = re.compile(rf"{COUNT}|[\d./]+")
_LONGEST_TERM, _MOST_WORDS = 4, 80
_MARKS: dict[str, Mark] = {"food": "food", "dish": "dish"}


class Word(NamedTuple):
    """It is one word, or a phrase that fills a slot."""

    text: str
    mark: Mark
    start: int
    end: int
    days: Days = EVERY_DAY

    @property
    def plain(self) -> str:
        """People leave apostrophes out."""
        return self.text.replace("'", "")


def marked(text: str, vocabulary: Vocabulary, people: Collection[str] = ()) -> list[Word]:
    """The text must be `tidy`, and the people's names in lower case."""
    words: list[Word] = []
    at = 0
    for day in days_in(text, date.today(), lists=False):
        words += _between(text, at, day.start, vocabulary, people)
        words.append(Word(text[day.start : day.end], "day", day.start, day.end, day.days))
        at = day.end
    return [*words, *_between(text, at, len(text), vocabulary, people)]


def _between(
    text: str, start: int, end: int, vocabulary: Vocabulary, people: Collection[str]
) -> Iterator[Word]:
    found = list(_WORD.finditer(text, start, end))[:_MOST_WORDS]
    at = 0
    while at < len(found):
        for last in reversed(range(at, min(at + _LONGEST_TERM, len(found)))):
            first, stop = found[at].start(), found[last].end()
            if (mark := _mark(text[first:stop], vocabulary, people)) or last == at:
                yield Word(text[first:stop], mark, first, stop)
                at = last + 1
                break


def _mark(phrase: str, vocabulary: Vocabulary, people: Collection[str]) -> Mark:
    if phrase.removesuffix("'s") in people:
        return "person"
    if _A_COUNT.fullmatch(phrase):
        return "count"
    if not re.fullmatch(r"[^\W\d_][\w' -]*", phrase) or re.search(r"\d", phrase):
        return ""
    if lexicon.phrases().get(phrase.replace("-", " "), ("",))[0] == "diet":
        return "diet"
    if not (term := vocabulary.term(phrase)):
        return ""
    is_a_dish = term.kind == "course" and term.name in ("soup", "salad", "bread")
    return "dish" if is_a_dish else _MARKS.get(term.kind, "term" if " " not in phrase else "")
