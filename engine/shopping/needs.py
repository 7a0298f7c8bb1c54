"""A need is what one ingredient line asks for, at the servings that are planned."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.food.headings import split_heading
from engine.food.knowledge import FoodKnowledge
from engine.food.linker import share_taken
from engine.food.links import Library, link_in_line, may_link
from engine.food.parsed import ParsedLine
from engine.food.units import CENTIMETRES, CONTAINERS, GRAMS, MEASURES, ROUGH_MILLILITRES
from engine.shopping.products import OTHER, Product, product_of
from store.records import Recipe

_DRAINED_WEIGHT = re.compile(r"\bdrained weight|\bweight (?:when |once |after )?drain", re.I)
_THUMB_CM = 5
_EACH = re.compile(r"\beach\b", re.IGNORECASE)
_NEXT_AMOUNT = re.compile(r",? (?:and|plus|[&+]) (?=[0-9¼-¾⅐-⅞])(?![^(]*\))")
_AND = re.compile(r",? (?:and|&|\+) |, ")


class Pack(Struct, frozen=True):
    unit: str  # It is "can", "jar", "bottle" or "package".
    size: float
    size_unit: str


class Need(Struct, frozen=True):
    product: Product
    line: str  # It is the line as the recipe has it, scaled.
    quantity: float | None = None
    unit: str | None = None
    grams: float | None = None  # It is the weight to buy, which is an estimate unless stated.
    pack: Pack | None = None
    is_drained: bool = False  # The quantity is without the can's liquid.
    is_read: bool = True


def needs_of_recipe(
    recipe: Recipe,
    factor: float,
    knowledge: FoodKnowledge,
    library: Library,
    within: tuple[str, ...] = (),
) -> Iterator[Need]:
    """A line that links to another recipe stands for its share of that recipe's ingredients."""
    within = (*within, recipe.name)
    for text in (parsed.text for parsed in knowledge.parse_all(recipe.ingredients)):
        if linked := _linked(recipe, text, library, within):
            weights = [knowledge.parse(line).grams_eaten for line in linked.ingredients]
            share = share_taken(text, linked, sum(filter(None, weights)) or None)
            # Where the share is unknown, the cook makes the whole of it.
            yield from needs_of_recipe(linked, factor * (share or 1), knowledge, library, within)
        else:
            yield from needs_of_line(text, factor, knowledge)


def _linked(recipe: Recipe, text: str, library: Library, within: tuple[str, ...]) -> Recipe | None:
    if not may_link(text):
        return None
    names = link_in_line(text).rests
    found = library(recipe, names)
    targets = (each for name in names for each in found.get(name, ()))
    return next((each for each in targets if each.name not in within and each.ingredients), None)


def needs_of_line(text: str, factor: float, knowledge: FoodKnowledge) -> list[Need]:
    """Only a heading needs nothing."""
    if not split_heading(text)[1].strip():
        return []
    pieces = [*map(knowledge.parse, _NEXT_AMOUNT.split(text))]
    foods = {each.name for each in pieces if each.amount and each.food}
    if len(foods) == len(pieces) > 1:  # It is two lines in one: "1 egg plus 2 yolks".
        return [need for each in pieces for need in _needs(each, factor)]
    parsed = knowledge.parse(text)
    names = parsed.identity.names
    if len(names) < 2:
        return list(_needs(parsed, factor))
    if parsed.amount and parsed.amount[1] not in ROUGH_MILLILITRES and not _EACH.search(text):
        # Nothing tells how "2 cups carrots and peas" divides.
        whole = Product(" and ".join(names), parsed.line.text, product_of(parsed).aisle)
        is_staple = all(product_of(knowledge.parse(name)).is_staple for name in names)
        need = next(_needs(parsed, factor))
        return [replace(need, product=replace(whole, is_staple=is_staple), grams=None)]
    first = next(_needs(parsed, factor))
    own = {each.name: each for each in map(knowledge.parse, _AND.split(parsed.line.text))}
    products = (product_of(own.get(name) or knowledge.parse(name)) for name in names)
    # In "a knob of butter and a splash of milk", the milk has an amount of its own.
    measured = {name: next(_needs(each, factor)) for name, each in own.items() if each.amount}
    amounts = (measured.get(name, first) for name in names)
    return [
        Need(product, first.line, amount.quantity, amount.unit)
        for product, amount in zip(products, amounts, strict=True)
    ]


def _needs(parsed: ParsedLine, factor: float) -> Iterator[Need]:
    line, product = parsed.line, product_of(parsed)
    written = parsed.scaled(factor)
    is_read = product.food is not None
    factor = 1 if line.is_fixed else factor
    if not (line.amount and parsed.amount and line.amount.quantity > 0 and parsed.name):
        as_written = product if is_read else Product(product.key, written, OTHER)
        yield Need(as_written, written, is_read=is_read)
        return
    # The top of a range is bought, so that the cook is never short.
    scale = factor * line.amount.high / line.amount.quantity
    (quantity, unit), each = parsed.amount, line.each
    grams = None if line.extra else parsed.grams_bought
    pack = None
    if product.key == "garlic" and unit is None and "clove" in parsed.text.lower():
        unit = "clove"
    if each and each.unit in CENTIMETRES and product.key.endswith("ginger"):
        quantity, unit = quantity * each.quantity, each.unit
    elif product.key == "ginger" and unit is None and "thumb" in parsed.text.lower():
        quantity, unit = quantity * _THUMB_CM, "cm"
    elif each and each.unit in MEASURES and line.amount.unit in CONTAINERS:
        pack = Pack(line.amount.unit or "", each.quantity, each.unit or "")
    is_drained = unit in GRAMS and not pack and bool(_DRAINED_WEIGHT.search(parsed.text))
    if is_drained and grams and product.food:
        grams *= 100 / product.food.weights.get("drained", 100)
    yield Need(
        product, written, quantity * scale, unit, grams and grams * scale, pack, is_drained, is_read
    )
    if line.extra:
        yield Need(product, written, line.extra.high * factor, line.extra.unit, is_read=is_read)
