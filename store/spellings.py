"""Spells text for the search indexes, so that it is found as people type it."""

import re
import unicodedata

from store.text import fold

# These letters have no accent to remove.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h"}
)
# A German or Nordic cook without these keys types two letters for each.
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
# Thai, Lao, Khmer, Burmese, Korean, Japanese and Chinese write a dish's words without spaces.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
    "\U00020000-\U0003ffff]"
)


def plain(text: str) -> str:
    """Folded text in which each character of an unspaced script is a word."""
    if text.isascii():
        return fold(text)
    composed = unicodedata.normalize("NFC", fold(text))  # Folding takes Korean syllables apart.
    return " ".join(_UNSPACED.sub(r" \g<0> ", composed.translate(_PLAIN_LETTERS)).split())


def typings(text: str) -> list[str]:
    """Give the folded text, and any other usual way to type it: "käse" is "kase" and "kaese"."""
    doubled = unicodedata.normalize("NFC", text.casefold()).translate(_DIGRAPHS)
    return list(dict.fromkeys([fold(text), fold(doubled)]))


def indexed(text: str) -> str:
    return " ".join(map(plain, typings(text)))
