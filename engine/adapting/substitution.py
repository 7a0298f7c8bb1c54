"""Answers "what can I use instead of soy sauce?", in general or for one recipe."""

from collections.abc import Iterator

from engine.adapting.amounts import unit_system
from engine.adapting.choices import has_food
from engine.adapting.judge import Judge
from engine.adapting.offers import LABELS, Offer, OfferFinder
from engine.adapting.results import Substitute, Substitutes
from engine.adapting.table import Role, role_in_dish, roles_for, substitute_roles
from engine.adapting.uses import uses_of
from engine.adapting.wording import substitutes_text
from engine.food.conversion import is_liquid
from engine.food.grading.usual_weights import usual_grams
from engine.food.parsed import ParsedLine
from engine.food.table import Food, load_table
from engine.food.units import MEASURES, SPOONS
from store.errors import NotFoundError
from store.records import Recipe, UnitSystem

_MOST_FOR_A_ROLE = 5
_MOST_SPOONED_G = 35
_DRY_WELL = frozenset(
    {"basil", "mint", "dill", "tarragon", "rosemary", "thyme", "sage", "oregano", "marjoram"}
)
_BY_SYSTEM = MEASURES.keys() - SPOONS


def substitutes(
    wanted: str, judge: Judge, system: UnitSystem, recipe: Recipe | None, recipe_id: str | None
) -> Substitutes:
    """`wanted` is a food, with or without an amount."""
    asked = judge.knowledge.parse(wanted)
    name = judge.knowledge.food_named(wanted) or (asked.name if asked.food else None)
    if name is None:
        raise NotFoundError(f'"{wanted}" is no food that whydish knows.')
    if recipe:
        lines = [judge.knowledge.parse(text) for text in recipe.ingredients]
        system, cases = unit_system(lines), list(_in_recipe(name, lines, recipe, judge))
    else:
        system = unit_system([asked]) if asked.amount and asked.amount[1] in _BY_SYSTEM else system
        cases = list(_in_general(asked, name, judge, system))
    finder, options, ruled_out, obstacles = OfferFinder(judge, system), [], 0, []
    for line, role in cases:
        offers, refused = finder.from_table(line, role)
        if not judge.offences_of([line.text]):  # Another make is no help to someone who has none.
            offers = [offer for offer in offers if not _is_a_make(offer, line)]
        offers = [*finder.from_the_line(line), *offers][:_MOST_FOR_A_ROLE]
        options += [_described(offer, line, role, judge) for offer in offers]
        ruled_out += refused
        obstacles += [role.obstacle] * bool(recipe and role.obstacle and not offers)
    text = substitutes_text(name, recipe.name if recipe else None, options, ruled_out, obstacles)
    if not any(judge.offences_of([line.text]) for line, _ in cases):
        text += _dried_for_fresh(name)
    return Substitutes(name, recipe_id, options, ruled_out, text)


def _dried_for_fresh(name: str) -> str:
    if name == "yeast":
        return "\nAs for its kinds, 7 g of dried yeast does for 20 g of fresh."
    is_herb = name in _DRY_WELL
    return f"\nIn a cooked dish, 1 tsp of dried {name} does for 1 tbsp of fresh." * is_herb


def _in_recipe(
    name: str, lines: list[ParsedLine], recipe: Recipe, judge: Judge
) -> Iterator[tuple[ParsedLine, Role]]:
    found = [line for line in lines if has_food(line, name)]
    found = found or [line for line in lines if name in judge.knowledge.foods_in(line.text)]
    found = found or [line for line in lines if f" {name}" in f" {line.name}"]
    if not found:
        raise NotFoundError(f"{recipe.name} lists no {name}.")
    facts = judge.facts(recipe)
    for line in found:
        uses = uses_of(line, recipe, facts)
        role = role_in_dish(line.food, uses, substitute_roles()) if line.food else None
        yield line, role or Role(frozenset(), "")


def _in_general(
    asked: ParsedLine, name: str, judge: Judge, system: UnitSystem
) -> Iterator[tuple[ParsedLine, Role]]:
    """Roles that are particular to a few dishes are left for a question about one of those."""
    members = (food for food in load_table().foods.values() if name in food.families)
    food = asked.food or next(members)
    roles = roles_for(food, substitute_roles())
    common = [role for role in roles if role.use in ("", "baking", "binding", "thickening", "slow")]
    for role in common or roles:
        if asked.amount:
            yield asked, role
        else:
            reference = judge.knowledge.parse(role.reference)
            is_its_own = reference.food is food
            # "Dried basil" has the figures and roles of mixed herbs, but keeps its name.
            called = asked.line.text if asked.food and name not in food.name else food.name
            usual = role.reference if is_its_own else f"{_usual_amount(food, system)} {called}"
            yield judge.knowledge.parse(usual), role


def _usual_amount(food: Food, system: UnitSystem) -> str:
    if usual_grams(food) <= _MOST_SPOONED_G:
        return "1 tbsp"
    if system == "us":
        return "8 oz" if {"meat", "seafood", "pasta", "cheese"} & {*food.families} else "1 cup"
    return "100 ml" if is_liquid(food) else "100 g"


def _is_a_make(offer: Offer, line: ParsedLine) -> bool:
    if len(offer.lines) != 1:
        return False
    label, _, food = offer.lines[0].name.partition(" ")
    return offer.is_same_food or (food == line.name and label in (*LABELS.values(), "unsalted"))


def _described(offer: Offer, line: ParsedLine, role: Role, judge: Judge) -> Substitute:
    found = judge.facts(Recipe("", "", "", tuple(offer.texts))).allergens
    allergens: dict[str, str] = {each.allergen: each.certainty for each in found}
    lines = tuple(text if offer.is_same_food else text.partition(", ")[0] for text in offer.texts)
    return Substitute(role.label, line.text, lines, offer.note, allergens)
