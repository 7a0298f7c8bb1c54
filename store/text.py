"""These functions keep users' text inert on a terminal and in a spreadsheet."""

import re
import unicodedata

_ESCAPE_SEQUENCE = r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"
_CONTROL = r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
_UNPRINTABLE = re.compile(f"{_ESCAPE_SEQUENCE}|{_CONTROL}")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_WORD = re.compile(r"[^\W_]+")


def clean_text(text: str) -> str:
    """Make one line, without escape sequences, control characters or runs of spaces."""
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text)
    elif "  " not in text:  # The plain space is the only printable one.
        return text.strip()
    return " ".join(text.split())


def to_cell(text: str) -> str:
    """Escape text for a CSV cell, so that no spreadsheet will run it as a formula."""
    return f"'{text}" if text[:1] in "'=+-@\t\r" and _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """Undo `to_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


class _Unmarked(dict[int, int | None]):
    """This table for `str.translate` drops accents and apostrophes."""

    def __missing__(self, code: int) -> int | None:
        self[code] = None if unicodedata.combining(chr(code)) or chr(code) in "'’" else code
        return self[code]


_UNMARKED = _Unmarked()


def plain_letters(text: str) -> str:
    """Return the text without case, accents or apostrophes, and with all else in place."""
    if text.isascii():
        return text.lower().replace("'", "")
    return unicodedata.normalize("NFKD", text).translate(_UNMARKED).casefold()


def fold(text: str) -> str:
    """Return the words without case, accents or punctuation, for comparing names."""
    return " ".join(_WORD.findall(plain_letters(text)))


def clean_lines(text: str) -> str:
    """Remove escape sequences and control characters, but keep the lines."""
    return _UNPRINTABLE.sub("", text).replace("\r", "")
