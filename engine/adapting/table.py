"""This module reads the tables of substitutes,
read from data/. docs/substitutes.md describes their format."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct

from engine.food.table import Food, load_table
from engine.food.words import data_lines, key_of

ITSELF = "{}"  # In an option, this stands for the food that the line has.
_DATA = Path(__file__).with_name("data")


class Component(Struct, frozen=True):
    """This is one food of a substitute."""

    text: str
    ratio: float | None  # Without one, `text` has an amount, which replaces the role's reference.


class Option(Struct, frozen=True):
    components: tuple[Component, ...]  # With none, the food is left out.
    note: str = ""
    changes_dish: bool = False


class Role(Struct):
    """This is what some foods do in a dish, and what else can do it, best first."""

    foods: frozenset[str]  # A family's name follows a plus sign.
    label: str
    use: str = ""  # If it is set, the role holds only for a line that is used so.
    reference: str = ""
    options: list[Option] = []
    obstacle: str = ""  # It says why the dish fails if no option is allowed.

    def covers(self, food: Food) -> bool:
        return food.name in self.foods or any(f"+{name}" in self.foods for name in food.families)


def _component(text: str) -> Component:
    ratio, times, name = text.partition(" × ")
    if times:
        return Component(name, float(ratio))
    return Component(text, None if text[0].isnumeric() else 1)


def _read(paths: Iterable[Path]) -> Iterator[Role]:
    phrases, role = load_table().phrases, Role(frozenset(), "")
    for line in (line for path in paths for line in data_lines(path)):
        first, second, third, reference, *_ = [*map(str.strip, line.split("|")), "", "", ""]
        if not line.startswith(" "):
            names = (n if n[0] == "+" else phrases[key_of(n)].name for n in first.split(", "))
            yield (role := Role(frozenset(names), second, third, reference))
        elif first.startswith("!"):
            role.obstacle = first.removeprefix("! ")
        else:
            for option in first.split("; "):
                parts = () if option == "none" else tuple(map(_component, option.split(" + ")))
                role.options.append(Option(parts, second, changes_dish=bool(third)))


@cache
def substitute_roles() -> list[Role]:
    return list(_read(sorted((_DATA / "substitutes").glob("*.txt"))))


@cache
def lighter_roles() -> list[Role]:
    """Each of these is labelled with what it gives less of."""
    return list(_read([_DATA / "less.txt"]))


def roles_for(food: Food, roles: Iterable[Role]) -> list[Role]:
    """List every role of a food. Those that name it hide those that name only its family."""
    covering = [role for role in roles if role.covers(food)]
    is_named = any(food.name in role.foods and not role.use for role in covering)
    return [role for role in covering if role.use or food.name in role.foods or not is_named]


def role_in_dish(food: Food, uses: Collection[str], roles: Iterable[Role]) -> Role | None:
    """Give the first role that is particular to one of these uses, or else the general one."""
    found = roles_for(food, roles)
    particular = (role for role in found if role.use in uses)
    return next(particular, None) or next((role for role in found if not role.use), None)
