"""The pieces that a sentence is read into."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from store.text import clean_text, fold

_MOST_WORDS = 80
_PIECE = re.compile(
    r"(?<![\w/])-\d+|\d{1,3}(?:,\d{3})+|\d+(?:[.,]\d(?!\d)|\.\d+)?(?:st|nd|rd|th)?(?!\d)"
    r"|[^\W\d_]+(?:['’`][^\W\d_]+)*|[?,.;:!/#<*★⭐½&\"“”]|\s[-–—]+\s|[–—]"
)
_SYMBOLS = {"&": "and", "#": "number", "“": '"', "”": '"', ";": ".", "!": ".", ":": ","}


@dataclass(frozen=True, slots=True)
class Token:
    """A word or a known phrase. A `thing` is a run of them that names foods or a dish."""

    word: str  # folded, with its spelling corrected
    kind: str = ""
    value: Any = None
    typed: str = ""
    parts: tuple["Token", ...] = ()

    def fits(self, pattern: str) -> bool:
        """A pattern is a word, or a kind in angle brackets."""
        return pattern in (self.word, f"<{self.kind}>")

    @property
    def foods(self) -> list[str]:
        """Empty unless it names foods and nothing else."""
        if self.kind == "nutrient" and self.word in ("salt", "sugar"):
            return [self.word]
        named = [part for part in self.parts if part.kind != "joint"]
        only_foods = all(part.kind in ("food", "nutrient") for part in named)
        return [part.word for part in named] if only_foods else []


Tokens = Sequence[Token]
NOTHING = Token("")


def at(tokens: Tokens, index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else NOTHING


def of_kind(tokens: Iterable[Token], *kinds: str) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def has(tokens: Iterable[Token], *patterns: str) -> bool:
    return any(token.fits(pattern) for token in tokens for pattern in patterns)


def split(text: str) -> list[str]:
    """Folded words, numbers and the punctuation that matters."""
    from unicodedata import normalize

    words: list[str] = []
    for piece in _PIECE.findall(normalize("NFC", clean_text(text)).lower().replace("？", "?")):
        if piece[0].isalpha():
            words += fold(piece).split()
        else:
            words.append("," if piece.strip(" -–—") == "" else _SYMBOLS.get(piece, piece))
    # What is cut off could have been a "not", so a long text is never an order.
    return words if len(words) <= _MOST_WORDS else [*words[:_MOST_WORDS], "?", "if"]
