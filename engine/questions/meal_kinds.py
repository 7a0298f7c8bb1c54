"""Judges whether a cook would accept one dish in place of another."""

from engine.cards import Card
from engine.food.table import load_table
from engine.food.words import key_of
from engine.marks import marks_of
from store.records import RecipeFacts

STAND_IN = 0.4  # Below this closeness, a dish only plays the same part.
_ALIKE_IN_FOODS, _RELATED_IN_FOODS = 0.3, 0.06
_TOO_WIDE = frozenset({"starter", "finger food", "roast"})
_MAIN_FOODS = ("chicken", "turkey", "beef", "pork", "lamb", "fish", "shellfish", "tofu", "potato")
_FLATBREADS = set(key_of("flatbread chapati roti naan paratha pita tortilla"))
_PLAIN = "plain"  # stands for a dish of no named kind, such as a pork chop
# The dishes of one family play the same part in a meal.
_FAMILIES = (
    {"burger", "sandwich"},
    {"wrap", "tacos"},
    {"casserole", "savoury pie", "lasagna"},
    {"egg dish", "quiche"},
    {"rice dish", "risotto"},
    {"cake", "muffins", "brownies", "cookies", "pastries", "doughnuts"},
    {"custard", "cheesecake", "frozen dessert"},
    {"porridge", "granola"},
    {"smoothie", "milkshake"},
    {"fritters", "fries"},
)
_PUDDINGS = {"pie", "crumble", "baked pudding"}
_MEAT_WITH_SIDES = {"roast dinner", "kebab", "meatballs", "wings", _PLAIN}
_LIGHT_MEALS = {"main", "breakfast", "snack"}  # An omelette or a toastie may be filed as any.
_BAKES = {"dessert", "bread", "breakfast"}  # So may a muffin.


def closeness(other: Card, own: Card, likeness: float) -> float:
    """It is 0 for another kind of meal. Lasagne is nearest to lasagne, and then to pasta.

    `likeness` is that of their foods, from 0 to 1.
    """
    theirs, ours = other.facts, own.facts
    if ours.dish and ours.dish == theirs.dish:
        return 2
    if _has_meat(theirs) and not _has_meat(ours):
        return 0
    cuisines = _facets(ours, "cuisine:")[:1]
    same_cuisine = bool(cuisines) and cuisines == _facets(theirs, "cuisine:")[:1]
    same_food = _main_food(ours) is not None and _main_food(ours) == _main_food(theirs)
    links = 0.3 * same_cuisine + 0.3 * same_food
    is_related = bool(links) or likeness >= _RELATED_IN_FOODS
    kinds, other_kinds = _facets(ours, "dish:"), _facets(theirs, "dish:")
    if ours.course == theirs.course:
        if kinds and kinds[:1] == other_kinds[:1]:
            return 1 + links
        is_bowl = ours.course in ("soup", "salad") and not (kinds or other_kinds)
        if is_related and (is_bowl or set(kinds[:2]) & set(other_kinds[:2])):
            return 0.5 + links
        if not (kinds or other_kinds) and (likeness >= _ALIKE_IN_FOODS or (same_food and likeness)):
            return STAND_IN + links
    return (0.1 + links / 2) * _plays_its_part(other, own, same_food, is_related)


def _plays_its_part(other: Card, own: Card, same_food: bool, is_related: bool) -> bool:
    """Roast chicken may give way to baked chicken, and apple pie to baked apples."""
    (group, ours), (other_group, theirs) = (marks_of(c.name, c.facts) for c in (own, other))
    kinds, other_kinds = ({*_facets(c.facts, "dish:")[:2]} or {_PLAIN} for c in (own, other))
    courses = {own.facts.course, other.facts.course}
    if {group, other_group} == {"sweet", "savoury"}:
        return False
    is_sweet = "sweet" in (group, other_group) or "muffins" in kinds
    shared = {mark.role for mark in ours & theirs if mark.word != "sweet"}
    if is_sweet:  # Whoever wants a brownie wants chocolate.
        is_related = bool(shared & {"flavour", "main food"})
    if courses == {"main"} and kinds & other_kinds - {_PLAIN, "pie"}:
        return True
    if len(courses) == 1 or courses <= (_BAKES if is_sweet else _LIGHT_MEALS):
        families = (*_FAMILIES, _PUDDINGS) if is_sweet else _FAMILIES
        if is_related and any(kinds & family and other_kinds & family for family in families):
            return True
        is_meat = kinds & _MEAT_WITH_SIDES and other_kinds & _MEAT_WITH_SIDES
        if is_meat and same_food and _has_meat(own.facts) and _has_meat(other.facts):
            return True
    if courses == {"bread"}:
        are_flat = {_FLATBREADS.isdisjoint(key_of(each.name)) for each in (own, other)}
        return kinds == other_kinds and len(are_flat) == 1 and not is_sweet
    is_side_or_sweet = len(courses) == 1 and courses <= {"side", "dessert", "breakfast", "drink"}
    return is_side_or_sweet and ("main food" in shared or same_food)


def _facets(facts: RecipeFacts, kind: str) -> list[str]:
    names = (facet.removeprefix(kind) for facet in facts.facets if facet.startswith(kind))
    return [name for name in names if name not in _TOO_WIDE]


def _main_food(facts: RecipeFacts) -> str | None:
    """This is the first protein or potato in its list, other than a seasoning such as bacon."""
    foods = (load_table().foods.get(name) for name in facts.foods)
    families = (food.families for food in foods if food and "bacon" not in food.families)
    return next((name for each in families for name in _MAIN_FOODS if name in each), None)


def _has_meat(facts: RecipeFacts) -> bool:
    return "meat" in facts.families or "seafood" in facts.families
