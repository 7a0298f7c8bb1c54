"""Tells a food that a note denies ("no nuts", "egg and dairy free") from one that it names.

A denial that is wrongly seen would hide an allergen, so only plain ones count.
"""

from engine.food.table import PLAIN, Food, is_food
from engine.food.traits import mask
from engine.food.words import Key, key_of, sections

Found = list[tuple[int, int, Food]]

_OPENERS = tuple(map(key_of, sections("prose.txt")["denials"]))
_CLOSERS = tuple(map(key_of, sections("prose.txt")["denials after"]))
_COELIAC = frozenset(key_of("coeliac celiac"))
_CUES = {opener[-1] for opener in _OPENERS} | {closer[0] for closer in _CLOSERS} | {"gf", *_COELIAC}
_NEGATIONS = frozenset({"not", "never", "isnt", "arent", "cant", "cannot", "dont", "wont", "nor"})
_VERSIONS = frozenset({"version", "option", "alternative", "variation"})
_BETWEEN = frozenset({"any", "added", "raw", "a", "an", ":", "tree", "all"})
_JOINS = frozenset({",", "and", "or", "nor", "/"})
_SHORT_NAMES = frozenset(sections("prose.txt")["before free"])
_BEFORE_WITHOUT = frozenset(sections("prose.txt")["before without"])
_CONDITIONS = tuple(map(key_of, sections("prose.txt")["conditions"]))
_PEOPLE = frozenset(key_of(" ".join(sections("prose.txt")["allergic people"])))


def undenied(words: Key, found: Found) -> Found:
    """Give the phrases that stand. In "not nut-free", the claim is turned into what it denies."""
    if _CUES.isdisjoint(words):
        return found
    foods = [phrase for phrase in found if phrase[2] is not PLAIN]
    denied = set()
    for at, (start, end, _) in enumerate(foods):
        denied |= _after_opener(words, foods, at) | _before_closer(words, foods, at)
        if _is_safe_for(words, start, end):
            denied.add(start)
    return [
        (start, end, _failed(entry) if entry.clears and _fails(words, start, end) else entry)
        for start, end, entry in found
        if start not in denied
    ]


def _failed(claim: Food) -> Food:
    denied = claim.clears * claim.name.endswith("-free")
    # People who say "not nut-free" mean peanuts as often as tree nuts.
    possible = mask("peanuts") if denied == mask("tree nuts") else 0
    return Food(claim.name, contains=denied, may_contain=possible, roles=frozenset({"hint"}))


def _fails(words: Key, start: int, end: int) -> bool:
    """Tell whether the claim in these words is negated, or holds only on a condition."""
    after = words[end + (words[end : end + 1] in ((",",), ("(",))) :]
    return _is_negated(words, start) or any(after[: len(each)] == each for each in _CONDITIONS)


def _is_safe_for(words: Key, start: int, end: int) -> bool:
    while start and words[start - 1] in _PEOPLE:
        start -= 1
    if words[:start][-2:] not in (("safe", "for"), ("suitable", "for")):
        return False
    is_doubted = not {"be", "less", "no"}.isdisjoint(words[:start][-5:])
    is_allergy = words[end : end + 1] == ("allergy",) or words[end - 1] in _COELIAC
    return is_allergy and not is_doubted and not _fails(words, start - 2, end + 1)


def _is_left_out(words: Key, foods: Found, at: int, start: int) -> bool:
    """Tell whether the "without" at `start` says what the dish is, and not what it would be."""
    if words[start + 1] == "any":
        return True
    if not start:  # "Without peanuts it is bland."
        return len(words) <= foods[-1][1] + 1
    return words[start - 1] in _BEFORE_WITHOUT or (at > 0 and foods[at - 1][1] == start)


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
    if words[start : start + 2] == ("free", "of"):  # The table has "free of gluten" as one phrase.
        start += 2
    while start and words[start - 1] in _BETWEEN:
        start -= 1
    opener = next((each for each in _OPENERS if words[:start][-len(each) :] == each), None)
    if opener is None or _is_negated(words, start - len(opener)):
        return set()
    before = words[: start - len(opener)]
    if "if" in before[-3:] or words[-1] == "?":  # "No peanuts? Use seeds."
        return set()
    if opener == ("without",) and not _is_left_out(words, foods, at, len(before)):
        return set()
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
    closers = (*_CLOSERS, ("friendly",), ("safe",)) if words[end - 1] in _COELIAC else _CLOSERS
    closer = next((each for each in closers if words[end : end + len(each)] == each), None)
    if not (is_claim or closer) or _fails(words, start, end + len(closer or ())):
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
