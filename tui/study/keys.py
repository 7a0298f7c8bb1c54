"""This module finds what to type for each option of a question, so
that a number never picks a different number."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

_LEADING_NUMBER = re.compile(r"\W*?(-?\d+)")


def keys_for(labels: Sequence[str]) -> list[str]:
    """A scale from 0 to 10 goes by its own numbers, and options such as "1 to 2" by letters."""
    own = {at: number for at, label in enumerate(labels) if (number := _number(label)) is not None}
    places = range(len(labels))
    if all(number > len(labels) or number == at + 1 for at, number in own.items()):
        return [str(at + 1) for at in places]
    for step in (1, -1):
        if len(starts := {number - step * at for at, number in own.items()}) == 1 and len(own) > 1:
            return [str(min(starts) + step * at) for at in places]
    return [ascii_lowercase[at : at + 1] for at in places]


class Typing:
    """Collects the characters of one key, such as "10"."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.keys = keys_for(labels)
        numbers = {str(_number(label)): at for at, label in reversed(list(enumerate(labels)))}
        numbers.pop("None", None)
        self._places = numbers | {key: at for at, key in enumerate(self.keys) if key}
        self._typed = ""

    def place_after(self, character: str) -> int | None:
        """Return the option that has now been typed, or None if no option goes by that."""
        longer = self._typed + character.lower()
        continues = any(key.startswith(longer) for key in self._places)
        self._typed = longer if continues else character.lower()
        return self._places.get(self._typed)


def _number(label: str) -> int | None:
    found = _LEADING_NUMBER.match(label.replace("−", "-").replace("–", "-"))
    return int(found[1]) if found else None
