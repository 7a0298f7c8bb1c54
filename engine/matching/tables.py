"""Reads the model-written tables of what a request's words mean."""

from functools import cache
from pathlib import Path

import msgspec

from engine.food.facets.reader import plain_name
from engine.food.facets.table import load_facets
from engine.food.words import Key, key_of
from engine.matching.terms import Term, TermKind

IDIOM = Term("words", "")
_DATA = Path(__file__).with_name("data")
_REFUSED = "refused"


class _Words(msgspec.Struct):
    filler: str
    idioms: str
    groups: dict[str, str]
    nicknames: dict[str, str]


@cache
def _words() -> _Words:
    return msgspec.toml.decode((_DATA / "words.toml").read_bytes(), type=_Words)


@cache
def _notion_sections() -> dict[str, dict[str, str]]:
    text = (_DATA / "notions.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, dict[str, str]])


@cache
def filler() -> frozenset[str]:
    return frozenset(_words().filler.split())


@cache
def groups() -> dict[str, list[str]]:
    return {
        names.partition("/")[0]: list(map(plain_name, foods.split(", ")))
        for names, foods in _words().groups.items()
    }


@cache
def nicknames() -> dict[Key, str]:
    rows = _words().nicknames.items()
    return {key_of(name): meant for names, meant in rows for name in names.split("/")}


@cache
def notions() -> dict[str, list[str]]:
    rows = (row for section in _notion_sections().values() for row in section.items())
    return {names.partition("/")[0]: suiting.split(", ") for names, suiting in rows}


@cache
def named() -> dict[Key, Term]:
    terms = {
        key_of(phrase): Term(facet.kind, facet.name)
        for facet in load_facets().values()
        for phrase in (*facet.asked, *facet.names, facet.name)
    }
    terms |= _terms("food", _words().groups)
    for heading, section in _notion_sections().items():
        terms |= _terms("mood", section) if heading != _REFUSED else {}
    return terms | dict.fromkeys(map(key_of, _words().idioms.split(", ")), IDIOM)


@cache
def named_in_refusals() -> dict[Key, Term]:
    return _terms("mood", _notion_sections()[_REFUSED])


def _terms(kind: TermKind, table: dict[str, str]) -> dict[Key, Term]:
    rows = (names.split("/") for names in table)
    return {key_of(name): Term(kind, names[0]) for names in rows for name in names}


@cache
def titled() -> dict[Key, tuple[str, list[str]]]:
    """Give each single dish that the tables know, with its name and the facets that it shows."""
    dishes: dict[Key, tuple[str, list[str]]] = {}
    for kind in ("dish", "course", "cuisine"):
        for facet in load_facets().values():
            for title in facet.titles if facet.kind == kind else ():
                dishes.setdefault(key_of(title), (title, []))[1].append(facet.name)
    return dishes
