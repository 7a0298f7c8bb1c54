"""This module holds the pieces that a sentence is read into."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.matching.terms import Term
from store.records import Allergen
from store.text import clean_text, fold

_MOST_WORDS = 120
_PIECE = re.compile(
    r"(?<![\w/])-\d+|\d{1,3}(?:,\d{3})+|\d+(?:[.,]\d(?!\d)|\.\d+)?(?:st|nd|rd|th)?(?!\d)"
    r"|[^\W\d_]+(?:['’`][^\W\d_]+)*|[?,.;:!/#<*★⭐½&\"“”]|\s[-–—]+\s|[–—]"
)
_SYMBOLS = {"&": "and", "#": "number", "“": '"', "”": '"', ";": ".", "!": ".", ":": ","}
# These change meaning when they are cut into words.
_SHORTHAND = re.compile(
    r"(?P<ish>-ish\b)|(?P<alpha_gal>\balpha[- ]?gal(?: syndrome| allergy)?\b)"
    r"|(?P<keen>(?<!there )(?:^|\b(?:i['’]?m|am|is|we['’]re) )(?:nuts|bananas) (?=about \w))"
    r"|(?P<in_laws>\bin[- ]laws?\b)"
    r"|(?P<will>['’]ll\b)|(?P<are>(?<=\bwe)['’]re\b)|(?P<is_>['’]s(?= (?:too|not|so)\b))"
)
_SPELLED_OUT = {
    "will": " will",
    "are": " are",
    "is_": " is",
    "ish": "",
    "alpha_gal": "red meat allergy",
    "keen": "am mad ",
    "in_laws": "relatives",
}
_PICTURES = str.maketrans({
    "？": "?", **dict.fromkeys("☠💀🚑🏥⚠", " deadly "), **dict.fromkeys("🚫❌⛔🙅", " banned "),
    **dict.fromkeys("🤮🤢👎😖", " yuck "), "👍": " ok ",
})  # fmt: skip
_PUNCTUATION_TAGS = {",": ("<comma>",), ".": ("<stop>",), "?": ("<query>",), '"': ("<quote>",)}


@dataclass(frozen=True)
class Token:
    """This is a word or a known phrase. A `thing` is a run of them that names foods or a dish."""

    word: str  # folded, with its spelling corrected
    kind: str = ""
    value: Any = None
    typed: str = ""
    parts: tuple["Token", ...] = ()
    allergens: tuple[Allergen, ...] = ()  # A food certainly contains these, or is their name.
    term: Term | None = None  # Recipes are matched by this, if the vocabulary has the word.

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """Return what a pattern may call this token, besides its words."""
        tags = [f"<{self.kind}>"] if self.kind else [*_PUNCTUATION_TAGS.get(self.word, ())]
        tags += [f"<{self.kind}={self.value}>"] * isinstance(self.value, str)
        tags += ["<term>", f"<term={self.term.kind}>"] if self.term else []
        tags += ["<unknown>"] * (self.kind == "other" and not self.term)
        tags += ["<harmless>"] * (self.kind == "food" and not self.allergens)
        return (*tags, *["<allergen>"] * self.is_allergen)

    @property
    def is_dish(self) -> bool:
        """Tell "pasta" and "hummus", which are foods and also dishes, from "chicken"."""
        if self.kind == "course":
            return False
        return self.kind == "dish" or (
            self.term is not None and self.term.kind in ("dish", "course")
        )

    @property
    def is_allergen(self) -> bool:
        """Tell "nuts" and "dairy", which name allergens, from "cheese", which carries one."""
        return self.kind == "food" and self.value == "allergen"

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
    plain = normalize("NFC", clean_text(text)).lower().translate(_PICTURES)
    for piece in _PIECE.findall(
        _SHORTHAND.sub(lambda found: _SPELLED_OUT[found.lastgroup or ""], plain)
    ):
        if piece[0].isalpha():
            words += fold(piece).split()
        else:
            words.append("," if piece.strip(" -–—") == "" else _SYMBOLS.get(piece, piece))
    # What is cut off could have been a "not", so a long text is never an order.
    return words if len(words) <= _MOST_WORDS else [*words[:_MOST_WORDS], "?", "if"]
