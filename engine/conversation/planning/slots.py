"""Takes from a sentence what its act is done to: the words that are no part of the act's frame."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, takewhile

from engine.conversation.planning.examples import padding
from engine.conversation.planning.marking import THINGS, Word

_BETWEEN_ITEMS = frozenset({",", "and", "&", "plus", ":"})
_BEFORE_A_REASON = frozenset(
    {"because", "as", "since", "so", "if", "unless", "when", ".", "?", "!"}
)
_WITHIN_A_NAME = frozenset({"of", "a", "the", "up", "in", "with", "and", "n"})
_TELLING = frozenset({"out", "off", "in", "just", "too", "for", "with", "again", "more", "instead"})
_ARTICLES = frozenset({"a", "an", "the", "some", "more"})
_QUALIFIERS = re.compile(r"(?:\b(?:no|not|without|nothing|less|more|under|at|only|with) )*$")


def own_words(words: Sequence[Word], frame: Collection[str]) -> list[Word]:
    return [word for word in words if _is_own(word, frame)]


def is_framed(words: Sequence[Word], frame: Collection[str]) -> bool:
    """Tell whether the sentence has any word that an example of the act has, padding aside."""
    plain = {each for word in words for each in word.plain.split()}
    return any(each in frame and (each not in padding() or each in _TELLING) for each in plain)


def _is_own(word: Word, frame: Collection[str]) -> bool:
    if word.mark in ("day", "person") or not word.text[0].isalnum():
        return False
    return word.mark == "count" or not all(each in frame for each in word.plain.split())


def name_in(text: str, words: Sequence[Word], frame: Collection[str]) -> str:
    """Give the first run of its own words that names a food or a dish, or else the first run."""
    runs = list(_runs(words, frame))
    run = next((run for run in runs if _has_a_thing(run)), runs[0] if runs else [])
    return text[run[0].start : run[-1].end] if run else ""


def phrase_in(text: str, words: Sequence[Word], frame: Collection[str]) -> str:
    """Give all from the first of its own words to the last, with a "no" or "less" before them."""
    if not (own := own_words(words, frame)):
        return ""
    lead = _QUALIFIERS.search(text[: own[0].start])
    return text[lead.start() if lead else own[0].start : own[-1].end]


def items_in(text: str, words: Sequence[Word], frame: Collection[str]) -> list[str]:
    """Give the things to buy, as they were written: "2 l milk", "bin bags"."""
    items: list[str] = []
    for _, clause in groupby(_without_a_strange_verb(words, frame), _is_a_break):
        for _, group in groupby(clause, lambda word: word.text in _BETWEEN_ITEMS):
            part = list(group)
            # Beside other items, "my sister is coming" is a remark.
            is_bare = all(
                _is_own(x, frame) or x.text in _ARTICLES | _WITHIN_A_NAME for x in _head(part)
            )
            if (name := name_in(text, part, frame)) and (
                _has_a_thing(part) or is_bare or not items
            ):
                items.append(name)
        if items:
            break
    known = [item for item in items if any(x.mark in THINGS and x.text in item for x in words)]
    is_led_by_talk = known and items[0] not in known and text.startswith(f"{items[0]},")
    return items[1:] if is_led_by_talk else items


def _is_a_break(word: Word) -> bool:
    return word.text in _BEFORE_A_REASON


def _head(part: Sequence[Word]) -> Iterator[Word]:
    return takewhile(lambda word: word.text not in ("to", "on", "off", "from", "too", "in"), part)


def _without_a_strange_verb(words: Sequence[Word], frame: Collection[str]) -> Sequence[Word]:
    """No example has the verb of "whack some milk on the list"."""
    telling = [
        at for at, word in enumerate(words) if word.plain not in padding() and word.text != ","
    ]
    if len(telling) < 2 or words[at := telling[0]].mark or not _is_own(words[at], frame):
        return words
    has_subject = at > 0 and words[at - 1].text in (*_ARTICLES, "of", "need", "want", "got", "get")
    is_verb = words[at + 1].text in _ARTICLES or words[at + 1].mark in (*THINGS, "count")
    return words[at + 1 :] if is_verb and not has_subject else words


def _runs(words: Sequence[Word], frame: Collection[str]) -> Iterator[list[Word]]:
    run: list[Word] = []
    for word in words:
        if _is_own(word, frame):
            run.append(word)
        elif run and word.text not in _WITHIN_A_NAME:
            yield run
            run = []
    if run:
        yield run


def _has_a_thing(words: Sequence[Word]) -> bool:
    return any(word.mark in THINGS for word in words)
