"""Explains each of a report's terms and symbols once, where it first appears."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path


class Glossary:
    """A term of one character counts only as a table's heading, or before a figure."""

    def __init__(self, subject: str = "", own: Mapping[str, str] | None = None) -> None:
        """It has the common terms of glossary.toml, those of its table `subject`, and `own`."""
        tables = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text("utf-8"))
        self._unexplained: dict[str, str] = tables["common"] | tables.get(subject, {})
        self._unexplained |= own or {}

    def new_in(self, texts: Iterable[str]) -> dict[str, str]:
        """Give the meanings of the terms in these texts that have not been given yet."""
        text = "\n".join(texts)
        places = {
            term: found.start()
            for term in self._unexplained
            if (found := re.search(_pattern(term), text, re.MULTILINE))
        }
        return {
            term: self._unexplained.pop(term) for term in sorted(places, key=places.__getitem__)
        }


def _pattern(term: str) -> str:
    if len(term) == 1 and term.isascii():
        return rf"^{term}$|(?<![\w']){term}( ?[=<(]| \d)"
    word = re.escape(term) if term.isupper() else f"(?i:{re.escape(term)})"
    return (
        rf"(?<![a-zA-Z_-]){word}s?(?![a-zA-Z_-])" if re.match("[a-zA-Z]", term) else re.escape(term)
    )
