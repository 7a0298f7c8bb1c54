"""This module works out a recipe's traits in a cook's words, each
with how much it says about the dish.

The facets and the food table say what is true of a recipe. This says which of it is worth naming.
"""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from engine.food.facets.table import load_facets, with_wider
from engine.food.table import foods_by_name
from engine.food.words import key_of
from store.records import RecipeFacts

Role = Literal["noun", "cuisine", "flavour", "method", "protein", "food"]


class Trait(NamedTuple):
    role: Role
    word: str
    wider: frozenset[str] = frozenset()  # the words that go without saying beside this one


# A weight of 1 is enough to link two recipes by itself.
TRIFLE = 0.6  # A trait that weighs no more is named only where there is little else.
_KINDS: dict[str, tuple[Role, float]] = {
    "dish": ("noun", 2.0), "course": ("noun", 1.2), "cuisine": ("cuisine", 1.5),
    "flavour": ("flavour", 0.8), "method": ("method", 0.8),
}  # fmt: skip
# These facets have their own word or weight. No other mood or equipment is worth naming.
_FACETS: dict[str, tuple[Role, str, float]] = {
    "curry": ("noun", "curries", 2), "stir-fry": ("noun", "stir-fries", 2),
    "chili con carne": ("noun", "chillies", 2), "pasta": ("noun", "pasta dishes", 2),
    "mac and cheese": ("noun", "macaroni cheeses", 2), "noodles": ("noun", "noodle dishes", 2),
    "rice dish": ("noun", "rice dishes", 2), "fried rice": ("noun", "fried rice dishes", 2),
    "sandwich": ("noun", "sandwiches", 2), "sushi": ("noun", "sushi", 2),
    "mash": ("noun", "mashes", 2), "egg dish": ("noun", "egg dishes", 2),
    "candy": ("noun", "sweets", 2), "meatballs": ("noun", "meatballs or meatloaves", 2),
    "finger food": ("noun", "finger food", 1.2), "trail snack": ("noun", "snacks to nibble", 1.2),
    "breakfast": ("noun", "breakfast dishes", 1.2), "condiment": ("noun", "condiments", 1),
    "side": ("noun", "side dishes", 0.7), "starter": ("noun", "starters", 0.7),
    "snack": ("noun", "snacks", 0.5), "comfort": ("noun", "comfort food", 0.6),
    "main": ("noun", "mains", 0.3),
    "spicy": ("flavour", "spicy", 1.3), "fiery": ("flavour", "fiery", 1.3),
    "chocolatey": ("flavour", "chocolatey", 1), "sweet": ("flavour", "sweet", 0.6),
    "one pan": ("method", "one-pot", 0.5), "slow cooker": ("method", "slow-cooker", 1.1),
    "air fryer": ("method", "air-fryer", 1), "pressure cooker": ("method", "pressure-cooker", 1),
    "grilled": ("method", "grilled", 1), "baked": ("method", "baked", 0.45),
    "fried": ("method", "fried", 0.45), "marinated": ("method", "marinated", 0.5),
}  # fmt: skip
# These facets take in more than their names say: a scone is filed with the muffins.
_BROAD = {
    "muffins": "quick breads", "pancakes": "griddle cakes", "tacos": "filled tortillas",
    "burger": "hot sandwiches", "wings": "crispy bites", "custard": "creamy desserts",
    "pie": "pies or pastries", "fritters": "fritters or patties", "doughnuts": "fried sweets",
}  # fmt: skip
_KIND, _NAMED_KIND = 1.3, 1.4
_UNSAID = {
    "western",
    "european",
    "american",
    "mild",
    "savoury",
    "soft",
    "umami",
    "boiled",
    "sauteed",
}
_REGIONS = {"asian", "mediterranean", "latin american", "african"}
# A cook calls none of these one-pot, although it may take one pan, or it goes without saying.
_NOT_ONE_POT = {
    "equipment:oven", "equipment:grill", "course:soup", "dish:burger", "dish:sandwich", "dish:wrap",
    "dish:tacos", "dish:fritters", "dish:meatballs", "dish:stir-fry", "dish:omelette",
}  # fmt: skip
_SAYS_TOO = {
    "dessert": "sweet", "cheesy": "cheese", "chocolatey": "chocolate", "pasta": "pasta",
    "rice dish": "rice", "noodles": "noodles", "nutty": "nuts", "slow cooker": "slow-cooked",
    "spicy": "chili", "bread": "baked", "creamy": "cream", "fries": "vegetable",
    "mash": "vegetable", "chili con carne": "chili",
}  # fmt: skip

# A cook names a food's family, such as chicken, sooner than its cut or variety.
PROTEINS = {"chicken", "beef", "pork", "lamb", "turkey", "duck", "fish", "seafood", "tofu"}
_FAMILY_WORDS = {
    "beans": "pulses", "potato": "potatoes", "tomato": "tomatoes", "apple": "apples",
    "mushroom": "mushrooms", "bell pepper": "peppers",
}  # fmt: skip
_WIDE_FAMILIES = {
    "dairy", "vegetables", "spices", "herbs", "fruit", "meat", "citrus", "grains", "seeds", "juice",
    "alcohol", "sugar", "shellfish", "meat substitute", "coriander", "bread", "canned soup",
}  # fmt: skip
# Nobody chooses a dish for these foods or families.
_BACKGROUND = {
    "flour", "oil", "stock", "vinegar", "breadcrumbs", "onion", "garlic", "milk", "butter", "eggs",
    "salt", "yeast", "parsley", "bay leaves", "food coloring", "seasoned salt", "powdered sugar",
    "corn syrup", "evaporated milk", "half-and-half", "gelatin", "ice", "celery", "plant milk",
}  # fmt: skip
# These are the base of countless dishes, so they count only where a title names them.
_ONLY_IN_TITLE = {"carrots", "corn"}
_VAGUE_HEADS = set(key_of("sauce cream powder juice paste seeds cheese soup mix pepper"))
IN_TITLE, _PROTEIN, _FOOD, _SEASONING = 1.6, 1.2, 0.55, 0.35
_GRILLING = set(key_of("grill grilled bbq barbecue barbecued kebab skewer chargrilled"))
_GRILLED, _ONE_POT = Trait("method", "grilled"), Trait("method", "one-pot")
_ROASTED, _ROASTING = Trait("method", "roasted"), set(key_of("roast roasted traybake"))
_SWEET, _DRINKS = Trait("flavour", "sweet"), Trait("noun", "drinks")
BROAD_BY_NOUN = {f"{name.removesuffix('s')}s": broad for name, broad in _BROAD.items()}
_ICINGS = set(key_of("frosting icing buttercream"))
_SAVOURY = Trait("flavour", "savoury")
_VEGETABLE = Trait("protein", "vegetable")


def traits_of(name: str, facts: RecipeFacts) -> dict[Trait, float]:
    found = dict(filter(None, map(facet_trait, facts.facets)))
    title = set(key_of(name))
    found = _with_true_nouns(found, title, facts)
    if not _NOT_ONE_POT.isdisjoint(facts.facets):
        found.pop(_ONE_POT, None)
    if _GRILLED in found and not title & _GRILLING:  # It may only be browned under the grill.
        del found[_GRILLED]
    if _ROASTED in found and not title & _ROASTING:  # It may only be in a hot oven.
        del found[_ROASTED]
    for food in facts.foods:
        for trait, weight, words in () if food in facts.staples else food_traits(food):
            if words & title or trait.word not in _ONLY_IN_TITLE:
                found[trait] = max(found.get(trait, 0), IN_TITLE if words & title else weight)
    named = [trait for trait, weight in found.items() if weight == IN_TITLE]
    is_side = facts.course == "side" and "vegetables" in facts.families
    is_plain = _SWEET not in found and facts.course != "bread"
    if is_plain and not {"meat", "seafood", "pasta", "grains"} & {*facts.families}:
        if any("vegetables" in trait.wider for trait in named):
            found[_VEGETABLE] = 1
        elif is_side:
            found[_VEGETABLE] = _FOOD
    if "flavour:savoury" in facts.facets:
        found[_SAVOURY] = 0  # It is never worth naming, but `group_of` needs it.
    return found


def _with_true_nouns(
    found: dict[Trait, float], title: set[str], facts: RecipeFacts
) -> dict[Trait, float]:
    """Call a dish only what a cook would call it."""
    true, is_baked = {}, any(food.endswith(("flour", "cake mix")) for food in facts.foods)
    for trait, weight in found.items():
        if trait.word in BROAD_BY_NOUN:
            broad = BROAD_BY_NOUN[trait.word]
            true[trait._replace(word=broad)] = _KIND
            if title.issuperset(key_of(trait.word)):
                true[trait._replace(wider=trait.wider | {broad})] = _NAMED_KIND
        elif trait.word == "pasta dishes" and facts.course == "bread":
            continue
        elif trait.word != "cakes" or is_baked or title.isdisjoint(_ICINGS):
            true[trait] = weight
    return true


def by_word(traits: Mapping[Trait, float]) -> dict[str, float]:
    """Add what goes without saying, so that a lasagne and an orzo salad both have "pasta"."""
    words: dict[str, float] = {}
    for trait, weight in traits.items():
        words[trait.word] = max(words.get(trait.word, 0), weight)
        for word in sorted(trait.wider - _WIDE_FAMILIES):  # No reason would name those.
            words[word] = max(words.get(word, 0), min(weight, _PROTEIN))
    return words


def group_of(traits: Mapping[Trait, float]) -> str:
    """Tell drinks, sweet things and savoury ones apart. A plain bread is none of them."""
    return next((each.word for each in (_DRINKS, _SWEET, _SAVOURY) if each in traits), "")


@cache
def facet_trait(facet: str) -> tuple[Trait, float] | None:
    """A facet is given by its id or its name."""
    if not (described := _described(name := facet.rpartition(":")[2])):
        return None
    implied = with_wider([name])
    wider = [other[1] for each in implied[1:] if (other := _described(each))]
    wider += [_SAYS_TOO[each] for each in implied if each in _SAYS_TOO]
    return Trait(*described[:2], frozenset(wider)), described[2]


def _described(name: str) -> tuple[Role, str, float] | None:
    facet = load_facets().get(name)
    if name in _FACETS or name in _UNSAID or not facet or facet.kind not in _KINDS:
        return _FACETS.get(name)
    role, weight = _KINDS[facet.kind]
    weight = 1 if name in _REGIONS else weight
    plural = name if name.endswith("s") else f"{name}s"
    return role, {"noun": plural, "cuisine": name.title()}.get(role, name), weight


@cache
def food_traits(name: str) -> list[tuple[Trait, float, set[str]]]:
    """Give a food and its families, each with the words that would name it in a title."""
    food = foods_by_name().get(name)
    if food is None or not _BACKGROUND.isdisjoint([name, *food.families]):
        return []
    kin, is_seasoning = set(food.families), "seasoning" in food.roles
    # Bacon or anchovies make no pork or fish dish.
    if is_seasoning or name == "anchovies" or kin & {"bacon", "ham", "sausage"}:
        kin -= PROTEINS
    if name in ("cream cheese", "mascarpone"):
        kin.discard("cheese")
    weight = _SEASONING if is_seasoning else _PROTEIN if kin & PROTEINS else _FOOD
    head = set(key_of(name)[-1:]) - _VAGUE_HEADS
    words = [
        _FAMILY_WORDS.get(each, each) for each in food.families if each in kin - _WIDE_FAMILIES
    ]
    # "Chicken thighs" and "cherry tomatoes" say no more than their families do.
    if not any(set(key_of(word)) & set(key_of(name)) for word in words):
        words.append(name)
    return [
        (
            Trait("protein" if word in PROTEINS else "food", word, _wider_foods(word)),
            weight,
            head | set(key_of(word)),
        )
        for word in dict.fromkeys(words)
    ]


def _wider_foods(word: str) -> frozenset[str]:
    food = foods_by_name().get(word)
    families = {_FAMILY_WORDS.get(each, each) for each in (food.families if food else ())}
    return frozenset((families | ({"seafood"} if word == "fish" else set())) - {word})
