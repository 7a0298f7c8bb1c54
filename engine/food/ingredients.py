"""Works out which foods an ingredient line names, and what they may bring with them."""

import re

from msgspec import Struct
from msgspec.structs import replace

from engine.food.lines import Line
from engine.food.table import EQUIPMENT, PLAIN, Food, is_food
from engine.food.words import PUNCTUATION, Key, Phrases, key_of, split_words, stem

# After one of these, foods are alternatives or details, not further ingredients.
_ASIDES = frozenset({"or", "(", "/", "in", "with", "for", "such", "like", "from", "plus", "to"})
_BREAKS = PUNCTUATION | _ASIDES | {"and"}
# Words that change a food's nutrients, wherever they stand: "rice, cooked".
_STATES = {
    "cooked": "cooked", "leftover": "cooked", "steamed": "cooked", "dried": "dried",
    "dry": "dried", "soaked": "dried", "can": "canned", "tin": "canned", "canned": "canned",
    "tinned": "canned", "ground": "ground",
}  # fmt: skip
_HEADING = re.compile(
    r"[^\d:]{1,60}:\W*$|for the [^\d,:]*$|[-=*_#]{2,}[^\d]*[-=*_#]{2}$|#+ \D*$", re.IGNORECASE
)
_LABEL = re.compile(r"(?:for [^:]{1,40}|\w+): +(?=.*[^\W\d_]{3})", re.IGNORECASE)
_BRAND_EXAMPLE = re.compile(r"\(such as [^()®™]*[®™][^()]*\)")
_SHOUTED_HEADINGS = frozenset(
    {"SAUCE", "TOPPING", "FILLING", "CRUST", "DOUGH", "GLAZE", "MARINADE", "GARNISH", "DRESSING",
     "FROSTING", "ICING", "BATTER", "CAKE", "BASE", "INGREDIENTS"}
)  # fmt: skip


class Mention(Struct):
    """Foods that stand together, as in "walnut oil". The last is the thing itself."""

    start: int
    end: int
    foods: list[Food]
    claims: list[Food]

    @property
    def traits(self) -> tuple[int, int]:
        """What it contains and may contain, once claims such as "vegan" are applied."""
        contains = may_contain = cleared = 0
        for food in self.foods:
            contains |= food.contains
            may_contain |= food.may_contain
        for claim in self.claims:
            cleared |= claim.clears
            # Something else has taken the place of what is gone.
            kinds = set(claim.families)
            if claim.clears & contains and (not kinds or kinds & set(self.foods[-1].families)):
                may_contain |= claim.may_contain
        return contains & ~cleared, may_contain & ~cleared


class Identity(Struct, frozen=True):
    names: tuple[str, ...] = ()  # the line's ingredients: two for "salt and pepper"
    food: Food | None = None  # gives the first one's weights and nutrients
    families: tuple[str, ...] = ()
    contains: int = 0
    may_contain: int = 0
    identified: bool = True


def split_heading(line: str) -> tuple[str, str]:
    """A line as its section heading and its ingredient. Either may be empty."""
    if line in _SHOUTED_HEADINGS or _HEADING.match(line):
        return line, ""
    label = _LABEL.match(line)
    if label and label[0].lower().startswith("for "):
        return label[0], line[label.end() :]
    if label and label[0].upper().rstrip(": ") in _SHOUTED_HEADINGS:
        return label[0], line[label.end() :]
    return "", line


def find_mentions(words: Key, found: list[tuple[int, int, Food]]) -> list[Mention]:
    """Groups the foods among found phrases, each group with the claims made of it."""
    mentions: list[Mention] = []
    claims: list[Food] = []
    claimed_at = 0
    for start, end, entry in found:
        if "claim" in entry.roles:
            alone = words[start - 1 : start] in (("(",), (",",)) and words[end:] in ((), (")",))
            if alone and len(mentions) == 1 and mentions[0].end == start - 1:
                mentions[0].claims.append(entry)  # "soy sauce (gluten-free)"
            elif "or" not in words[max(0, start - 1) : start] or _after_food(mentions, start - 1):
                claims = [*claims, entry] if _joined(words[claimed_at:start]) else [entry]
                claimed_at = end
        elif is_food(entry):
            if mentions and mentions[-1].end == start:
                if not _only_names_the_kind(entry, mentions[-1].foods[-1]):
                    mentions[-1].foods.append(entry)
                mentions[-1].end = end
            else:
                applies = claims and _BREAKS.isdisjoint(words[claimed_at:start])
                mentions.append(Mention(start, end, [entry], claims if applies else []))
            claims = []
    return mentions


def _only_names_the_kind(word: Food, food: Food) -> bool:
    """As "cheese" does in "cheddar cheese"."""
    return stem(word.name) in map(stem, food.families)


def _after_food(mentions: list[Mention], at: int) -> bool:
    """Tells "milk or dairy-free milk" from "plain or gluten-free flour", which may be plain."""
    return bool(mentions) and mentions[-1].end >= at - 1


def _joined(between: Key) -> bool:
    return all(word in (",", "and") for word in between)


def identify(line: Line, phrases: Phrases[Food]) -> Identity:
    written = split_words(line.text)
    words = tuple(map(stem, written))
    found = phrases.find(words)
    understood = _all_known(words, found)
    if not understood and _BRAND_EXAMPLE.search(line.text):
        generic = key_of(_BRAND_EXAMPLE.sub("", line.text))
        understood = _all_known(generic, phrases.find(generic))
    mentions = find_mentions(words, found)
    if understood and _is_equipment(words, found, mentions):
        return Identity()

    contains = may_contain = 0
    for _, _, entry in found:
        if "hint" in entry.roles:
            contains |= entry.contains
            may_contain |= entry.may_contain
    _share_last_words(words, mentions, phrases)
    families: list[str] = []
    for mention in mentions:
        certain, possible = mention.traits
        contains |= certain
        may_contain |= possible
        families += _families(mention)

    listed = _listed(words, mentions)
    if not (understood and listed) or any(map(_is_unlisted_product, mentions)):
        name = _cleaned_name(line.text, phrases)
        names = (name,) if name else ()
        return Identity(names, None, tuple(families), contains, may_contain, identified=False)
    food = _in_its_state(listed[0].foods[-1], line, words, phrases)
    if not listed[0].claims:
        may_contain |= food.may_contain
    names = tuple(_name(mention, written) for mention in listed)
    return Identity(names, food, tuple(families), contains, may_contain)


def _all_known(words: Key, found: list[tuple[int, int, Food]]) -> bool:
    known = sum(end - start for start, end, _ in found)
    return known + sum(word in PUNCTUATION for word in words) >= len(words)


def _is_equipment(words: Key, found: list[tuple[int, int, Food]], foods: list[Mention]) -> bool:
    if not words:
        return True
    return not foods and any(entry is EQUIPMENT for _, _, entry in found)


def _share_last_words(words: Key, mentions: list[Mention], phrases: Phrases[Food]) -> None:
    """Reads "chicken or vegetable stock" as chicken stock or vegetable stock."""
    for first, second in zip(mentions[-2::-1], mentions[::-1], strict=False):
        if words[first.end : first.end + 1] not in (("or",), ("/",)):
            continue
        for shared in range(second.start + 1, second.end):
            food = phrases.meanings.get(words[first.start : first.end] + words[shared : second.end])
            if food and is_food(food):
                # The word may be meant alone after all, so what it brings still counts.
                alone = first.traits
                possible = food.may_contain | alone[0] | alone[1]
                first.foods = [replace(food, may_contain=possible)]
                break


def _families(mention: Mention) -> list[str]:
    """Vegan cheese is no cheese, and chicken-flavoured noodles are no chicken."""
    if any(claim.clears & mention.foods[-1].contains for claim in mention.claims):
        names = [claim.name for claim in mention.claims]
        if "gluten-free" not in names:
            return []
    return [name for food in mention.foods for name in (food.name, *food.families)]


def _listed(words: Key, mentions: list[Mention]) -> list[Mention]:
    whole = [m for m in mentions if len(m.foods) > 1 or "part" not in m.foods[0].roles]
    listed = (whole or mentions)[:1]
    for mention in whole[1:]:
        between = words[listed[-1].end : mention.start]
        if not _ASIDES.isdisjoint(between):
            break
        if _BREAKS.isdisjoint(between):  # "chocolate covered raisins" are raisins, of a kind
            first = listed[-1]
            foods = first.foods + mention.foods
            listed[-1] = Mention(first.start, mention.end, foods, first.claims)
        elif between[0] in (",", "and") and (len(between) == 1 or "and" in between[:2]):
            listed.append(mention)
    return listed


def _is_unlisted_product(mention: Mention) -> bool:
    *kind, thing = mention.foods
    return "vague" in thing.roles and any(food.name != thing.name for food in kind)


def _name(mention: Mention, written: list[str]) -> str:
    food = mention.foods[-1]
    if all(other.name == food.name for other in mention.foods):
        name = food.name
    else:
        name = " ".join(written[mention.start : mention.end])
    claims = [claim.name for claim in mention.claims if claim.clears & food.contains]
    return " ".join([*claims, name])


def _in_its_state(food: Food, line: Line, words: Key, phrases: Phrases[Food]) -> Food:
    unit = line.amount.unit if line.amount else None
    for word in (unit, *words):
        if word in _STATES and (
            variant := phrases.meanings.get(key_of(f"{_STATES[word]} {food.name}"))
        ):
            return variant
    return food


def _cleaned_name(text: str, phrases: Phrases[Food]) -> str:
    """An unknown food as it was written, less the notes after it and the plain words around it."""
    words = re.findall(r"[^\W\d_][\w'’&-]*", re.split(r"[,;(]", text.lstrip("( "))[0].lower())
    telling = [i for i, word in enumerate(words) if phrases.meanings.get(key_of(word)) is not PLAIN]
    return " ".join(words[telling[0] : telling[-1] + 1] if telling else words)
