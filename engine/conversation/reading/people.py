"""Finds the names of this database's people in a text, before its spelling is corrected."""

from collections.abc import Iterable

from engine.conversation.reading.spelling import is_common
from engine.conversation.reading.tokens import Token
from store.text import fold

# A name that is also an everyday word, such as Will, counts only after one of these.
_BEFORE_A_PERSON = frozenset({"for", "and", "can", "feeding"})


def people_named(words: list[str], people: Iterable[str]) -> dict[int, list[Token]]:
    """Return the tokens that take the place of the words of people's names, by index."""
    found: dict[int, list[Token]] = {}
    for person in people:
        name = fold(person).split()
        forms = [name, [*name[:-1], f"{name[-1]}s"], name[:1]] if name else []
        for start in range(len(words)):
            form = next((f for f in forms if words[start : start + len(f)] == f), None)
            is_everyday = form and (form[0].isdigit() or is_common(form[0]) or len(form[0]) < 2)
            if form and (not is_everyday or (start and words[start - 1] in _BEFORE_A_PERSON)):
                found |= {start + n: [] for n in range(len(form))}
                found[start] = [Token(person.lower(), "person", (person,), " ".join(form))]
    return found
