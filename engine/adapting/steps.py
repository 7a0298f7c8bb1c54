"""Rewrites a title and steps so that they name the new foods."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from engine.food.parsed import ParsedLine
from engine.food.scaling import scale_line
from engine.food.table import Food, is_food, load_table
from engine.food.units import unit_named
from engine.food.words import Key, Phrases, key_of, stem
from store.text import plain_letters

T = TypeVar("T")
Renaming = Callable[[Key, Food | None], str | None]  # None keeps the words, and "" drops them.

_TOKEN = re.compile(r"[^\W\d_]+(?:['’]s)?|[,;:.!?()/]")
_SENTENCE_END = re.compile(r"(?<=[.!?]) +")
_LIST_GAP = re.compile(r",? (?:and |or )(?:the )?|, (?:the )?")
_LAST_CLAUSE = re.compile(r"(?:,? and|,? then|,) (?:add|(?:top|serve) with) (?:\w+ ){0,3}$")
_QUALIFIERS = re.compile(r"(?:(?:the|chopped|toasted|grated|remaining|some|a little) )+$")
_STEP_WORDS = frozenset({"meat", "fish", "cheese", "pasta", "noodles", "nuts", "wine", "stock"})
_ANIMALS = frozenset({"chicken", "turkey", "duck", "beef", "lamb", "pork", "shrimp", "salmon"})
_AMOUNT = re.compile(
    r"(?P<amount>(?<![\w°])[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞/. ]*(?P<unit>[a-z]+)?)\.? (?:of )?(?:the )?$", re.I
)
_LONGEST_AMOUNT = 40
_VERBS = {"butter": "grease", "cream": "beat", "flour": "dust", "oil": "oil", "salt": "salt"}
_BEFORE_VERB = re.compile(r"(?:^|\b(?:lightly|then|generously) |[,;] )$", re.IGNORECASE)
_AFTER_VERB = re.compile(r" (?:the|an?|your|together|two|butter|sugar|and (?:line|flour|dust))\b")
_UNTIL = re.compile(r"(,? until |, to (?=\d+ ?°))([^.;,]+)")
_DONENESS = re.compile(r"\d ?°|opaque|flakes|\bpink\b|juices run|\bwhites\b|cooked through")


class _Mention(NamedTuple):
    start: int
    end: int
    key: Key
    food: Food | None


@cache
def _foods() -> Phrases[Food]:
    return Phrases(load_table().phrases)


def _is_flesh(food: Food) -> bool:
    return "meat" in food.families or "seafood" in food.families


def _names_of(line: ParsedLine) -> tuple[set[Key], set[Key]]:
    """Give a line's full names, and the shorter ones that a step may use."""
    phrases, identity = load_table().phrases, line.identity
    short = {*identity.short_names, *(key_of(f) for f in identity.families if f in _STEP_WORDS)}
    if line.food and _is_flesh(line.food):
        words = [(word,) for word in key_of(line.line.text)]
        short |= {key for key in words if key in phrases and _is_flesh(phrases[key])}
    known = {key: phrases[key] for key in short if key in phrases and is_food(phrases[key])}
    full = {key for key, food in known.items() if food.name in identity.names}
    loose = {key for key, food in known.items() if {"vague", "made"}.isdisjoint(food.roles)}
    loose |= {key for key in known if key[0] in _STEP_WORDS and len(key) == 1}
    return full | {key_of(name) for name in identity.names}, loose


def renaming(
    lines: Sequence[ParsedLine], new_names: Mapping[int, T]
) -> Callable[[Key, Food | None], T | None]:
    """A word means the line whose full name it is, and otherwise one that has not changed."""
    names = [_names_of(line) for line in lines]
    changed_first = sorted(range(len(lines)), key=lambda place: place not in new_names)
    meant = {key: place for place in changed_first for key in names[place][1]}
    meant |= {key: place for place in changed_first for key in names[place][0]}

    def rename(key: Key, food: Food | None) -> T | None:
        wider = [food.name, *(f for f in food.families if f in _ANIMALS)] if food else []
        place = next((meant[each] for each in (key, *map(key_of, wider)) if each in meant), None)
        return None if place is None else new_names.get(place)

    return rename


def _mentions(text: str) -> list[_Mention]:
    tokens = list(_TOKEN.finditer(text))
    words = [stem(plain_letters(token[0])) for token in tokens]
    return [
        _Mention(tokens[start].start(), tokens[end - 1].end(), tuple(words[start:end]), food)
        for start, end, food in _foods().find(words)
        if is_food(food)
    ]


def lines_named(text: str, lines: Sequence[ParsedLine]) -> list[int]:
    """Give the places of the lines that a step names, in full or else by a shorter name."""
    names, found = [_names_of(line) for line in lines], []
    for _, _, key, food in _mentions(text):
        keys = {key, key_of(food.name)} if food else {key}
        in_full = [place for place, (full, _) in enumerate(names) if keys & full]
        found += in_full or [place for place, (_, short) in enumerate(names) if key in short]
    return list(dict.fromkeys(found))


def names_food(text: str, line: ParsedLine) -> bool:
    rename = renaming([line], {0: ""})
    return any(rename(each.key, each.food) is not None for each in _mentions(text))


def rewritten(text: str, rename: Renaming, *, is_title: bool = False) -> str:
    sentences = (_sentence(each, rename, is_title) for each in _SENTENCE_END.split(text))
    return " ".join(filter(None, sentences))


def _amount_before(text: str) -> re.Match[str] | None:
    amount = _AMOUNT.search(text, max(len(text) - _LONGEST_AMOUNT, 0))
    word = (amount["unit"] or "large").lower() if amount else ""
    return amount if word in ("large", "medium", "small") or unit_named(word) else None


def rescaled(step: str, ratio_of: Callable[[Key, Food | None], float | None]) -> str:
    """Scale an amount that a step repeats, as in "add 1 tsp of the salt"."""
    for mention in reversed(_mentions(step)):
        ratio = ratio_of(mention.key, mention.food)
        if ratio and (found := _amount_before(step[: mention.start])) and found["unit"]:
            amount = scale_line(f"{found['amount']} x", ratio).removesuffix(" x")
            step = step[: found.start()] + amount + step[found.end("amount") :]
    return step


def without_doneness(step: str) -> str:
    """Drop the signs that meat, fish or eggs are cooked, for a dish that now has none."""

    def kept(until: re.Match[str]) -> str:
        signs = [sign for sign in until[2].split(" and ") if not _DONENESS.search(sign)]
        return until[1] + " and ".join(signs) if signs else ""

    return _UNTIL.sub(kept, step)


def _sentence(text: str, rename: Renaming, is_title: bool) -> str:
    mentions = _mentions(text)
    names = [rename(each.key, each.food) for each in mentions]
    others = [each for each, name in zip(mentions, names, strict=True) if name != ""]
    if "" in names and not is_title and all(each.key[-1] in ("water", "ice") for each in others):
        return ""
    for at in reversed(range(len(mentions))):
        (start, end, key, _), name = mentions[at], names[at]
        if name is None:
            continue
        before, after = text[:start], text[end:]
        if key[0] in _VERBS and _BEFORE_VERB.search(before) and _AFTER_VERB.match(after):
            name = _VERBS[key[0]]
        if name and is_title:
            is_last = not after.strip() or after.split()[0].lower() in ("with", "and", "in", "&")
            text = before + (name if is_last else name.removesuffix("s")).title() + after
        elif name:
            if name.endswith(" mixture") and (amount := _amount_before(before)):
                before = before[: amount.start()] + "the "
            text = before + (name if before else name[0].upper() + name[1:]) + after
        elif is_title:
            text = re.sub(r" (?:with|and|&)$", "", before.rstrip()) + " " + after.lstrip()
        else:
            text = _without(text, mentions, at)
    for name in filter(None, names):  # Two foods may have become one.
        twice = rf"\b({re.escape(name)})(?:,| and| or)? (?:the )?\1\b"
        text = re.sub(twice, r"\1", text, flags=re.IGNORECASE)
    return text.strip()


def _without(text: str, mentions: list[_Mention], at: int) -> str:
    """Take a food out of a list, or with its own last clause. Elsewhere it has to stay."""
    start, end, _, _ = mentions[at]
    if at + 1 < len(mentions) and _LIST_GAP.fullmatch(text, end, mentions[at + 1].start):
        return text[:start] + text[mentions[at + 1].start :]
    if at:
        previous = mentions[at - 1].end
        if _LIST_GAP.fullmatch(_QUALIFIERS.sub("", text[previous:start])):
            return text[:previous] + text[end:]
        clause = _LAST_CLAUSE.search(text, previous, start)
        if clause and text[end:] in ("", "."):
            return text[: clause.start()] + text[end:]
    return text
