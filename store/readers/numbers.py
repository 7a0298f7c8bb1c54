"""Numbers as recipes write them: "7,5", "1,200", "1 1/2" and "½"."""

import re
import unicodedata

_GROUPED = r"[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.\d+)?|[1-9]\d{0,2}(?:\.\d{3})+,\d+"
NUMBER = rf"(?<![\d.,])(?:(?:\d+ )?\d+/[1-9]\d*|(?:{_GROUPED})(?!\d)|\d+(?:[.,]\d+)?|\.\d+)"


def plain_digits(text: str) -> str:
    """Lower-case text in which `NUMBER` finds every number. Long text holds no amount."""
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text[:200])
    return " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").casefold().split())


def to_number(text: str) -> float:
    """The value of a match of `NUMBER`."""
    if "/" in text:
        above, below = text.split("/")
        *whole, above = above.split()
        return sum(map(float, whole)) + float(above) / float(below)
    if re.fullmatch(_GROUPED, text):
        text = re.sub(r"\." if re.search(r"\..*,", text) else "[, '’]", "", text)
    return float(text.replace(",", "."))
