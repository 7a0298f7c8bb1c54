"""Turns sentences to a person into sentences about them."""

import re
from collections.abc import Collection

from store.records import ME

_PRONOUNS = r"\b(?P<before>(?:for|to|with|like|than|of|compare) )?(?P<pronoun>you|yours?)\b"
_THIRD_PERSON = {"you": "they", "your": "their", "yours": "theirs"}


def about(person: str, text: str, names: Collection[str]) -> str:
    """Recipes' `names` stay as they are."""
    if person == ME:
        return f"For you: {text}"

    def turned(match: re.Match[str]) -> str:
        if not (pronoun := match["pronoun"]):
            return match[0]
        is_object = match["before"] and pronoun == "you"
        word = "them" if is_object else _THIRD_PERSON[pronoun.lower()]
        return (match["before"] or "") + (word.capitalize() if pronoun.istitle() else word)

    # Few names have a pronoun, and each other set of them is another pattern to compile.
    at_risk = (name for name in names if re.search(_PRONOUNS, name, re.I))
    kept = [f"(?-i:{re.escape(name)})" for name in sorted(at_risk, key=len, reverse=True)]
    return f"For {person}: {re.sub('|'.join([*kept, _PRONOUNS]), turned, text, flags=re.I)}"
