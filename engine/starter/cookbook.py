"""This module holds the starter recipes: model-written, not kitchen-tested, and kept
in one TOML file a cuisine."""

from pathlib import Path

import msgspec

from store.records import STARTER_SOURCE, Course, Recipe

QUICK_MINUTES = 30

# Neighbours differ in cuisine and kind, so the first dozen that suit a diet are varied too.
FIRST_DISHES = (
    "lasagne", "chana-masala", "greek-salad", "brownies", "pad-thai", "minestrone", "roast-chicken",
    "guacamole", "buttermilk-pancakes", "tofu-and-vegetable-stir-fry", "chili-con-carne",
    "ratatouille", "chicken-tikka-masala", "banana-bread", "hummus", "maple-mustard-salmon",
    "margherita-pizza", "black-bean-tacos", "chicken-fried-rice", "roasted-tomato-soup",
    "shakshuka", "pot-roast", "mango-sticky-rice", "mushroom-risotto", "falafel",
    "thai-green-curry", "roast-potatoes", "apple-crumble", "tarka-dal", "penne-arrabbiata",
    "three-bean-chili", "butternut-squash-soup", "aloo-gobi", "gazpacho",
)  # fmt: skip

_RECIPES = Path(__file__).with_name("recipes")


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    description: str
    course: Course
    servings: int
    minutes: int  # from start to table, with any soaking, rising and chilling
    ingredients: str
    steps: str
    tags: tuple[str, ...] = ()


def starter_recipes() -> list[Recipe]:
    """Give every starter recipe, tagged with its cuisine first and its course second."""
    return [
        _recipe(slug, path.stem, entry)
        for path in sorted(_RECIPES.glob("*.toml"))
        for slug, entry in msgspec.toml.decode(path.read_bytes(), type=dict[str, _Entry]).items()
    ]


def _recipe(slug: str, cuisine: str, entry: _Entry) -> Recipe:
    quick = ("quick",) if entry.minutes <= QUICK_MINUTES else ()
    return Recipe(
        source=STARTER_SOURCE,
        source_id=slug,
        name=entry.name,
        ingredients=tuple(entry.ingredients.splitlines()),
        steps=tuple(entry.steps.splitlines()),
        servings=entry.servings,
        minutes=entry.minutes,
        tags=(cuisine.replace("-", " "), entry.course, *entry.tags, *quick),
        description=entry.description,
    )
