"""Works out which foods an ingredient line names, and what they may bring with them."""

import re

from msgspec import Struct

from engine.food.alternatives import spell_out
from engine.food.doubt import Found, doubtful_words
from engine.food.english import mended
from engine.food.forms import without_form_words
from engine.food.lines import Line
from engine.food.mentions import ASIDES, BREAKS, FoodMention, find_mentions
from engine.food.states import STATES, in_its_state
from engine.food.table import EQUIPMENT, PLAIN, Food, is_food
from engine.food.traits import mask
from engine.food.words import Key, Phrases, key_of, sections, split_words, stem

# What a name means with a certain unit, or with none: "1 pepper", "1 tsp red pepper".
_BY_MEASURE = {
    ("pepper", None): "bell pepper",
    ("red pepper", "tsp"): "cayenne",
    ("red pepper", "pinch"): "cayenne",
    ("red pepper", "dash"): "cayenne",
    ("vanilla", "scoop"): "vanilla ice cream",
    ("beef cube", None): "beef bouillon",
    ("chicken cube", None): "chicken bouillon",
    ("rice cake", None): "puffed rice cakes",
}
_PRODUCTS = frozenset(sections("words.txt")["products"])
_SOLD_IN_SHAPES = frozenset({"chocolate", "cheese", "bread", "pasta", "noodles", "cookies"})
_FLAVOURED = frozenset({"pasta", "bread", "sausage"})
_BRAND_EXAMPLE = re.compile(r"\(such as [^()®™]*[®™][^()]*\)")


class Identity(Struct, frozen=True):
    names: tuple[str, ...] = ()  # the line's ingredients: two for "salt and pepper"
    food: Food | None = None  # gives the first one's weights and nutrients
    families: tuple[str, ...] = ()
    contains: int = 0
    may_contain: int = 0
    identified: bool = True
    short_names: tuple[Key, ...] = ()  # what a step may call its foods: "milk" for coconut milk
    unknown_words: tuple[str, ...] = ()  # those that keep it unidentified, folded
    likely: Food | None = None  # what an unidentified line is weighed as: "Zorgle halibut"


def identify(line: Line, phrases: Phrases[Food]) -> Identity:
    written = split_words(line.text)
    words, found, doubtful = _read_words(line, written, phrases)
    if doubtful:
        written = [new for old in written for new in (mended(old) if old in doubtful else (old,))]
        words, found, doubtful = _read_words(line, written, phrases)
    if doubtful and _BRAND_EXAMPLE.search(line.text):
        generic = Line(_BRAND_EXAMPLE.sub("", line.text))
        _, _, doubtful = _read_words(generic, split_words(generic.text), phrases)
    understood = not doubtful
    found = without_form_words(words, found, phrases)
    mentions = find_mentions(words, found) or _implied_by_unit(line, words, phrases)
    if understood and not mentions and _is_equipment(words, found):
        return Identity()

    if mentions:
        _read_by_measure(mentions[0], line, written, phrases)
    contains, may_contain = 0, spell_out(written, words, mentions, phrases)
    families: list[str] = []
    for mention in mentions:
        certain, possible = mention.traits
        contains |= certain
        may_contain |= possible
        families += families_of(mention, phrases)
    for start, end, entry in found:
        if "hint" in entry.roles and set(entry.families).isdisjoint(families):
            cleared = _cleared_beside(start, end, mentions)
            contains |= entry.contains & ~cleared
            may_contain |= entry.may_contain & ~cleared

    short_names = tuple(
        words[at:end] for start, end, e in found if e is not PLAIN for at in range(start, end)
    )
    listed = _listed(words, mentions)
    hint_ends = {end for _, end, entry in found if "hint" in entry.roles and entry.contains}
    is_product = any(_is_unlisted_product(m, words, m.start in hint_ends) for m in mentions)
    if not (understood and listed) or is_product:
        name = _cleaned_name(line.text, phrases)
        names: tuple[str, ...] = (name,) if name else ()
        is_likely = listed and not is_product and not _is_renamed(listed[0], written, doubtful)
        likely = in_its_state(listed[0], line, words, phrases) if is_likely else None
        return Identity(
            names, None, tuple(families), contains, may_contain, False, short_names,
            tuple(doubtful), likely,
        )  # fmt: skip
    food = in_its_state(listed[0], line, words, phrases)
    if food is not listed[0].foods[-1] and not listed[0].claims:
        may_contain |= food.may_contain | (food.contains & mask("eggs"))  # as in fresh penne
    names = tuple(_name(mention, written) for mention in listed)
    return Identity(names, food, tuple(families), contains, may_contain, True, short_names)


def _read_by_measure(
    mention: FoodMention, line: Line, written: list[str], phrases: Phrases[Food]
) -> None:
    name = written[mention.start : mention.end]
    meant = _BY_MEASURE.get((" ".join(map(stem, name)), line.amount.unit)) if line.amount else None
    if name == ["peppers"]:
        meant = "bell pepper"
    if meant:
        mention.foods = [phrases.meanings[key_of(meant)]]


def _cleared_beside(start: int, end: int, mentions: list[FoodMention]) -> int:
    """A claim covers a hint that touches its food: "vegan fish fillets"."""
    cleared = 0
    for mention in mentions:
        if mention.end == start or mention.start == end:
            for claim in mention.claims:
                cleared |= claim.clears
    return cleared


def _is_renamed(mention: FoodMention, written: list[str], doubtful: list[str]) -> bool:
    """Tell whether an unknown word follows the food,
    and so may be the thing itself: "lemon zorgle"."""
    return any(word in doubtful for word in written[mention.end : mention.end + 1])


def _read_words(
    line: Line, written: list[str], phrases: Phrases[Food]
) -> tuple[Key, Found, list[str]]:
    words = tuple(map(stem, written))
    found = phrases.find(words)
    return words, found, doubtful_words(line, written, words, found)


def _implied_by_unit(line: Line, words: Key, phrases: Phrases[Food]) -> list[FoodMention]:
    """A line that names no food may still tell of one: "1 small loaf" is bread."""
    is_loaf = "loaf" in words[-1:] or (line.amount and line.amount.unit == "loaf")
    return [FoodMention(0, len(words), [phrases.meanings["bread",]], [])] if is_loaf else []


def _is_equipment(words: Key, found: Found) -> bool:
    if not words:
        return True
    entries = [entry for _, _, entry in found]
    return EQUIPMENT in entries and all(entry in (EQUIPMENT, PLAIN) for entry in entries)


def families_of(mention: FoodMention, phrases: Phrases[Food]) -> list[str]:
    """Gluten-free pasta is pasta, but vegan cheese is no cheese."""
    if any(claim.clears & mention.foods[-1].contains & ~mask("gluten") for claim in mention.claims):
        return []
    names = []
    for food in mention.foods:
        names += [food.name, *food.families]
        # Golden raisins are raisins, as their nutrients show. Peanut butter is not butter.
        first, *_ = key = key_of(food.name)
        kind = phrases.meanings.get(key[1:])
        if kind and is_food(kind) and (kind.usda == food.usda or first in STATES):
            names.append(kind.name)
    return names


def _listed(words: Key, mentions: list[FoodMention]) -> list[FoodMention]:
    whole = [m for m in mentions if len(m.foods) > 1 or "part" not in m.foods[0].roles]
    listed = (whole or mentions)[:1]
    for mention in whole[1:]:
        between = words[listed[-1].end : mention.start]
        if not ASIDES.isdisjoint(between):
            break
        # "Chocolate covered raisins" are raisins, and "spinach and ricotta ravioli" are ravioli.
        if BREAKS.isdisjoint(between) or _shares_its_noun(listed[-1], between, mention):
            first = listed[-1]
            foods = first.foods + mention.foods
            listed[-1] = FoodMention(first.start, mention.end, foods, first.claims)
        elif words[mention.end : mention.end + 1] == ("or",):  # "chicken, beef or pork"
            break
        elif between[0] in (",", "and") and (len(between) == 1 or "and" in between[:2]):
            listed.append(mention)
    return listed


def _shares_its_noun(first: FoodMention, between: Key, second: FoodMention) -> bool:
    *flavours, thing = second.foods
    is_flavoured = bool(flavours) and not _FLAVOURED.isdisjoint(thing.families)
    return between == ("and",) and is_flavoured and _FLAVOURED.isdisjoint(first.foods[-1].families)


def _is_unlisted_product(mention: FoodMention, words: Key, follows_hint: bool) -> bool:
    """Knowing lemons, sauces and tarts is not knowing what is in lemon sauce or lemon tart."""
    *kind, thing = mention.foods
    if not _PRODUCTS.isdisjoint(words[mention.end : mention.end + 1]):
        return _SOLD_IN_SHAPES.isdisjoint(thing.families)
    if follows_hint and words[mention.end - 1] == "seasoning":  # "satay chicken seasoning"
        return True
    if thing.name in ("seasoning", "rub") and not any(food.contains for food in kind):
        return False  # Its row already allows for all that a dry blend of such foods may hold.
    is_vague = "vague" in thing.roles or thing.name in _PRODUCTS
    return is_vague and any(food.name != thing.name for food in kind)


def _name(mention: FoodMention, written: list[str]) -> str:
    food = mention.foods[-1]
    if all(other.name == food.name for other in mention.foods):
        name = food.name
    else:
        name = " ".join(written[mention.start : mention.end])
    claims = [claim.name for claim in mention.claims if claim.clears & food.contains]
    return " ".join([*claims, name])


def _cleaned_name(text: str, phrases: Phrases[Food]) -> str:
    """Give an unknown food as it was written, less the notes after it
    and the plain words around it."""
    words = re.findall(r"[^\W\d_][\w'’&-]*", re.split(r"[,;(]", text.lstrip("( "))[0].lower())
    telling = [i for i, word in enumerate(words) if phrases.meanings.get(key_of(word)) is not PLAIN]
    return " ".join(words[telling[0] : telling[-1] + 1] if telling else words)
