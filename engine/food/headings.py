"""Tells the section headings of an ingredient list from its ingredients."""

import re

_HEADING = re.compile(
    r"[^\d:¼-¾⅓-⅞][^:]{0,60}:\W*$|for the(?: [a-z]+){1,2}$|[-=*_]{2,}\D{0,60}[-=*_]{2}$|#+ \D*$",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?:for [^:]{1,40}|\w+): +(?=.*[^\W\d_]{3})", re.IGNORECASE)
_SHOUTED_HEADINGS = frozenset(
    {"SAUCE", "TOPPING", "FILLING", "CRUST", "DOUGH", "GLAZE", "MARINADE", "GARNISH", "DRESSING",
     "FROSTING", "ICING", "BATTER", "CAKE", "BASE", "INGREDIENTS"}
)  # fmt: skip


def split_heading(line: str) -> tuple[str, str]:
    """A line as its section heading and its ingredient. Either may be empty."""
    if line in _SHOUTED_HEADINGS or _HEADING.match(line):
        return line, ""
    label = _LABEL.match(line)
    if label and label[0].upper().replace(":", " ").split()[0] in {"FOR", *_SHOUTED_HEADINGS}:
        return label[0], line[label.end() :]
    return "", line
