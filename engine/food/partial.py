"""Tells when an ingredient list is plainly only a part of the whole."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.food.line_facts import LineFacts

_TRAILS_OFF = re.compile(
    r"(?:\.\.\.|…)[\])]?$|^\W*(?:etc|and (?:so on|more|others?|the rest))\W*$"
    r"|(?:\+ ?|\b)\d+ (?:more|other)(?: ingredients?| items?)?\W*$"
    r"|\b(?:read|see|show|view) (?:more|all)\W*$"
    r"|\b(?:full|complete|whole|rest of the) (?:ingredients? )?(?:list|recipe|ingredients)\b"
    r"(?! of)|^\W*(?:and |plus )?(?:other|more|further|remaining) ingredients\W*(?:$|see|in|on|at)"
    r"|^\W*(?:see|as in) (?:the )?(?:book|website|video|photo|link|original|steps|method"
    r"|directions|instructions|above|below)\W*$",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 12)
def _trails_off(line: str) -> bool:
    return bool(_TRAILS_OFF.search(line))


def signs_of_a_part(lines: Sequence[LineFacts]) -> list[str]:
    """Give its last line, if that is a heading with nothing under it,
    or trails off as "etc." does."""
    if not lines:
        return []
    last = lines[-1]
    is_empty_section = last.heading == last.line and not last.may_link
    return [last.line] if is_empty_section or _trails_off(last.line) else []
