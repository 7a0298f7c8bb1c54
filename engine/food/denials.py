"""Tells a food that a note denies ("no nuts", "egg and dairy free") from one that it names.

A denial that is wrongly seen would hide an allergen, so only plain ones count.
"""

from engine.food.table import PLAIN, Food, is_food
from engine.food.words import Key, key_of, sections

Found = list[tuple[int, int, Food]]

_OPENERS = tuple(map(key_of, sections("prose.txt")["denials"]))
_CLOSERS = tuple(map(key_of, sections("prose.txt")["denials after"]))
_CUES = frozenset(opener[-1] for opener in _OPENERS) | {closer[0] for closer in _CLOSERS}
_NEGATIONS = frozenset({"not", "never", "isnt", "arent", "cant", "cannot", "dont", "wont", "nor"})
_VERSIONS = frozenset({"version", "option", "alternative", "variation"})
_BETWEEN = frozenset({"any", "added", "raw", "a", "an", ":", "tree", "all"})
_JOINS = frozenset({",", "and", "or", "nor", "/"})
_SHORT_NAMES = frozenset(sections("prose.txt")["before free"])


def undenied(words: Key, found: Found) -> Found:
    """The phrases that stand. In "not nut-free", the claim is turned into what it denies."""
    if _CUES.isdisjoint(words):
        return found
    foods = [phrase for phrase in found if phrase[2] is not PLAIN]
    denied = set()
    for at in range(len(foods)):
        denied |= _after_opener(words, foods, at) | _before_closer(words, foods, at)
    return [
        (start, end, _failed(entry) if entry.clears and _is_negated(words, start) else entry)
        for start, end, entry in found
        if start not in denied
    ]


def _failed(claim: Food) -> Food:
    is_about_one = claim.name.endswith("-free")
    return Food(claim.name, contains=claim.clears * is_about_one, roles=frozenset({"hint"}))


def _is_negated(words: Key, start: int) -> bool:
    """A dish that "can be made nut-free", or has steps "for a nut-free version", is not."""
    before = words[:start]
    is_version = before[-2:] in (("for", "a"), ("for", "an")) and not _VERSIONS.isdisjoint(
        words[start:][:4]
    )
    return is_version or before[-2:] == ("be", "made") or not _NEGATIONS.isdisjoint(before[-5:])


def _after_opener(words: Key, foods: Found, at: int) -> set[int]:
    """A list goes on through commas only if it ends in "or": "no nuts, walnuts are optional"."""
    start = foods[at][0]
    while start and words[start - 1] in _BETWEEN:
        start -= 1
    opener = next((each for each in _OPENERS if words[:start][-len(each) :] == each), None)
    if opener is None or _is_negated(words, start - len(opener)):
        return set()
    before = words[: start - len(opener)]
    if before[-1:] == ("if",) or (
        not before and opener == ("without",) and len(words) > foods[-1][1] + 1
    ):
        return set()  # "Without peanuts it is bland."
    is_list = opener[-1] in ("no", "contain") or "free" in opener
    denied, pending = {foods[at][0]}, set()
    for (_, last_end, _), (next_start, _, _) in zip(foods[at:], foods[at + 1 :], strict=False):
        between = set(words[last_end:next_start]) - _BETWEEN
        if not between or not between <= _JOINS or ("," in between and not is_list):
            break
        pending.add(next_start)
        if between & {"or", "nor"} or "free" in opener:
            denied, pending = denied | pending, set()
    return denied


def _before_closer(words: Key, foods: Found, at: int) -> set[int]:
    """In "egg and gluten-free flour" the egg stands, since a food follows the claim."""
    start, end, entry = foods[at]
    is_claim = bool(entry.clears) and words[end - 1] == "free"
    closer = next((each for each in _CLOSERS if words[end : end + len(each)] == each), None)
    if not (is_claim or closer) or _is_negated(words, start):
        return set()
    if closer and words[end + 1 : end + 2] in (("range",), ("from",), ("of",)):
        return set()
    denied = set() if is_claim else {start}
    if any(is_food(later) for _, _, later in foods[at + 1 : at + 2]):
        return denied
    for earlier_start, earlier_end, _ in reversed(foods[:at]):
        between = set(words[earlier_end:start]) - {"tree"}
        if not between or not between <= _JOINS or words[earlier_end - 1] not in _SHORT_NAMES:
            break
        if between == {","} and start == foods[at][0]:  # "Peanuts, gluten free" is two remarks.
            break
        if set(words[:earlier_start][-2:]) & {"with", "contain", "add", "use", "some"}:
            break
        denied.add(start := earlier_start)
    return denied
