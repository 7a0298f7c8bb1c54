"""Picks out what a cook would notice in a recipe, as a set that is quick to compare with others.

A recipe's traits include whatever its tags claim and every pinch of spice, which suits a model.
A sentence must be choosier.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from engine.food.facets.reader import plain_name
from engine.food.facets.table import load_facets, with_wider
from engine.food.words import key_of
from engine.titles import is_misnamed, kind_of, manners, versions_of
from engine.traits import (
    BROAD_BY_NOUN,
    IN_TITLE,
    PROTEINS,
    Role,
    Trait,
    facet_trait,
    food_traits,
    group_of,
    traits_of,
)
from store.records import RecipeFacts

SAME_DISH, MAIN_FOOD, SIGNATURE, PLAIN_FOOD, COMMON_FOOD = 5, 1.5, 0.7, 0.5, 0.25
_MAIN_SHARE, _MAIN_GRAMS = 0.2, 150  # The share is of all the foods that are worth naming.
# So many recipes have these that sharing one says little, unless both are built around it.
_COMMON = {
    "cheese", "cream", "tomatoes", "lemon", "honey", "mustard", "paprika", "oregano", "thyme",
    "passata", "wine", "mayonnaise", "peppers", "cloves", "nutmeg", "yogurt", "ketchup",
    "worcestershire sauce", "buttermilk", "cream cheese", "chives", "allspice", "rice", "lettuce",
}  # fmt: skip
_NEVER = {
    "mains", "comfort food", "savoury", "nutty", "marinated", "garlic salt", "celery seeds",
    "italian seasoning", "mixed herbs", "spirits", "Canadian", "Australian", "snacks", "cayenne",
    "pie crust", "miracle whip", "splenda",
}  # fmt: skip
# One spoonful of something earns a recipe the first three. "Barbecued" stands in for "grilled".
_WEIGHTS = {"creamy": 0.6, "smoky": 0.6, "spiced": 0.6, "no-cook": 0.5, "barbecued": 1.2}
_WEIGHTS |= {"cheese": 1, "cream": 1, "chili": 1}  # A title's cheese is often just a topping.
_BATTERS = {"breads", "quick breads", "cakes", "cookies"}  # Cream in these makes nothing creamy.
_CLAIMED = ("noun", "cuisine")  # Tags claim too many of these.
_SMALL_PLATES = {"starter", "finger food"}
_SAVOURY_COURSES = ("salad", "side", "main", "soup")
# A dish can be one of these as well as something else, as a noodle soup is.
_ALSO = {"noodles", "pasta", "curry", "stir-fry", "stew", "casserole", "rice dish", "meatballs"}
_BAKING = {"flour", "eggs", "oats", "pastry", "cake mix"}
_DOUGHS = set(key_of("flour yeast dough cornmeal mix oats starter baking"))
_BARBECUE = set(key_of("bbq barbecue barbecued"))
_ONE_POT = set(key_of("pot pan skillet traybake"))
_CREAMY_KINDS = {"soups", "pasta dishes", "curries", "casseroles", "desserts", "dips", "drinks"}
# Nobody calls a pizza's dough pastry, or the noodles of a stir-fry pasta.
_MISNOMERS = {"pastry": "pizzas", "pasta": "Asian", "pasta dishes": "Asian", "fried": "stir-fries"}
_OF_POTATOES = {"fries", "mashes"}


@dataclass(frozen=True, eq=False)
class Mark:
    """Each is made once, by `_mark`, so that sets of them compare by identity."""

    role: Role | Literal["main food", "dish"]
    word: str
    weight: float
    wider: frozenset[str]


class Marks(NamedTuple):
    group: str  # sweet, savoury, drinks or none
    marks: frozenset[Mark]


_mark = cache(Mark)
_GRILLED = Trait("method", "grilled")
_YEAST = _mark("method", "yeast", 0.8, frozenset({"baked"}))
_BARBECUE_STYLE = _mark("flavour", "barbecue", 1.3, frozenset({"smoky", "barbecued"}))
_BY_MACHINE = _mark("method", "machine-made", 1.2, frozenset({"baked", "yeast"}))


def marks_of(name: str, facts: RecipeFacts) -> Marks:
    traits, title = traits_of(name, facts), set(key_of(name))
    names, bulk = _nouns(facts, title) | _cuisines(traits), _bulk(facts)
    if is_misnamed(name):
        names.discard("French")
    found = {*_cuts(facts, title), *_by_name(name, facts)}
    is_creamy = bool(names & _CREAMY_KINDS) and _BATTERS.isdisjoint(names)
    if group_of(traits) == "sweet" and _BAKING.isdisjoint([*facts.foods, *facts.families]):
        traits.pop(Trait("method", "baked"), None)  # An icing is tagged as its cake is.
    if title & _BARBECUE:
        found.add(_BARBECUE_STYLE)
    if _GRILLED not in traits:  # It may only have barbecue sauce.
        traits = {trait: weight for trait, weight in traits.items() if trait.word != "barbecued"}
    for trait, weight in traits.items():
        role, word, wider = trait
        if word in _NEVER or (word == "one-pot" and title.isdisjoint(_ONE_POT)):
            continue
        if (word == "creamy" and not is_creamy) or _MISNOMERS.get(word) in names:
            continue
        if role == "food":
            if word != "chili":  # It is worth naming only where it makes a dish spicy.
                found.add(_mark(role, word, _food_weight(word), wider))
            is_main = weight == IN_TITLE or trait in bulk or not PROTEINS.isdisjoint(wider)
            is_main |= word == "potatoes" and bool(names & _OF_POTATOES)
            if is_main and not word.endswith((" juice", " extract", " powder")):
                found.add(_mark("main food", word, _WEIGHTS.get(word, MAIN_FOOD), wider))
        elif role == "protein":
            found.add(_mark(role, word, 1.2 if word in PROTEINS else 0.9, wider))
        elif role not in _CLAIMED or word in names:
            found.add(_mark(role, word, _WEIGHTS.get(word, weight), wider))
    if facts.course == "bread" and "yeast" in facts.foods:
        found |= {_YEAST, _BY_MACHINE} if "equipment:bread machine" in facts.facets else {_YEAST}
    return Marks(_group(traits, facts), frozenset(found))


def _group(traits: Mapping[Trait, float], facts: RecipeFacts) -> str:
    """A sweet coleslaw is still savoury, and a fruit salad is not."""
    group, has_vegetables = group_of(traits), "vegetables" in facts.families
    if facts.course not in _SAVOURY_COURSES or (group and not has_vegetables):
        return group
    is_fruit = facts.course == "salad" and "fruit" in facts.families and not has_vegetables
    return "sweet" if is_fruit else "savoury"


def _by_name(name: str, facts: RecipeFacts) -> list[Mark]:
    found = [_mark(role, word, 1, frozenset()) for role, word in manners(name)]
    if dish := versions_of(name, facts.dish):
        found.append(_mark("dish", dish, SAME_DISH, frozenset()))
    if kind := kind_of(name, facts):
        found.append(_mark("noun", *kind))
    return found


def _nouns(facts: RecipeFacts, title: set[str]) -> set[str]:
    """Give what its course and the head of its title call it. Tags file a cake under bread too."""
    dishes = [facet.removeprefix("dish:") for facet in facts.facets if facet.startswith("dish:")]
    dishes = [dish for dish in dishes if facts.course != "main" or dish not in _SMALL_PLATES]
    names = [*dishes[:1], *_ALSO.intersection(dishes), *filter(None, [facts.course])]
    names += title & {"breakfast"}
    if "pasta" in with_wider(names) and "salad" not in title:  # Tags file hot pasta with salads.
        names = [name for name in names if name != "salad"]
    if "bread" in names and facts.foods and _DOUGHS.isdisjoint(key_of(" ".join(facts.foods))):
        names = [name for name in names if name != "bread"]  # It is a filled roll.
    words = {found[0].word for name in with_wider(names) if (found := facet_trait(name))}
    return words | {BROAD_BY_NOUN[word] for word in words if word in BROAD_BY_NOUN}


def _cuisines(traits: Mapping[Trait, float]) -> set[str]:
    """Give the first cuisine that was found, with those that are wider or narrower."""
    first, *others = [trait for trait in traits if trait.role == "cuisine"] or [
        Trait("cuisine", "")
    ]
    narrower = (trait for trait in others if first.word in trait.wider)
    return {word for trait in (first, *narrower) for word in (trait.word, *trait.wider)}


def _bulk(facts: RecipeFacts) -> set[Trait]:
    """Give the foods that make up much of its weight."""
    weighed = zip(facts.foods, facts.grams, strict=False)
    grams = {
        food: g for food, g in weighed if g and food not in facts.staples and food_traits(food)
    }
    least = _MAIN_SHARE * sum(grams.values())
    return {
        trait
        for food, weight in grams.items()
        if weight >= max(least, _MAIN_GRAMS)
        for trait, *_ in food_traits(food)
        if trait.word not in _COMMON
    }


def _cuts(facts: RecipeFacts, title: set[str]) -> list[Mark]:
    """Pork chops are more than pork, where the title names them."""
    return [
        _mark("main food", food, MAIN_FOOD, frozenset({trait.word}))
        for food in facts.foods
        for trait, _, words in food_traits(food)
        if trait.role == "protein" and " " in food and len(words) > 1 and words <= title
    ]


@cache
def _food_weight(word: str) -> float:
    return COMMON_FOOD if word in _COMMON else SIGNATURE if word in _signatures() else PLAIN_FOOD


@cache
def _signatures() -> frozenset[str]:
    """These foods tell of a cuisine, as miso and tahini do."""
    cuisines = (facet for facet in load_facets().values() if facet.kind == "cuisine")
    return frozenset(plain_name(food) for facet in cuisines for food in facet.foods)
