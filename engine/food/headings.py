"""Tells the section headings of an ingredient list from its ingredients."""

import re

_HEADING = re.compile(
    r"[^\d:¼-¾⅓-⅞][^:]{0,60}:\W*$|for the(?: [a-z]+){1,4}$|"
    r"(?:to|for) (?:serv|garnish|finish|decorat|assembl|top)(?:e|ing|ping|y)?$|optional$|"
    r"garnish(?:es)?$|(?:optional )?(?:add|mix)-ins$|"
    r"\W*see notes? for (?:subs|options|tips)\w*\W*$|"
    r"(?:(?:dry|wet|main|other|optional|special) )?(?:ingredients|equipment)$|"
    r"[-=*_]{2,}\D{0,60}[-=*_]{2}$|#+ \D*$",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:for [^:]{1,40}|(?:optional |suggested )?\w+): +(?=.*[^\W\d_]{3})", re.IGNORECASE
)
_SHOUTED_HEADINGS = frozenset(
    {"SAUCE", "TOPPING", "FILLING", "CRUST", "DOUGH", "GLAZE", "MARINADE", "GARNISH", "DRESSING",
     "FROSTING", "ICING", "BATTER", "CAKE", "BASE", "INGREDIENT", "INGREDIENTS"}
)  # fmt: skip


def split_heading(line: str) -> tuple[str, str]:
    """Give a line as its section heading and its ingredient. Either may be empty."""
    if line in _SHOUTED_HEADINGS or _HEADING.match(line):
        return line, ""
    label = _LABEL.match(line)
    words = label[0].upper().replace(":", " ").split() if label else []
    if label and (words[0] == "FOR" or words[-1].removesuffix("S") in _SHOUTED_HEADINGS):
        return label[0], line[label.end() :]
    return "", line
