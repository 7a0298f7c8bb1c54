"""This module holds the units of ingredient lines, and their sizes."""

from engine.food.words import sections

GRAMS = {"mg": 0.001, "g": 1.0, "kg": 1000.0, "oz": 28.35, "lb": 453.6}
_TEASPOON_ML = 4.929
# Cups, spoons and pints are US sizes.
MILLILITRES = {
    "ml": 1.0, "cl": 10.0, "dl": 100.0, "l": 1000.0, "tsp": _TEASPOON_ML, "dsp": 10.0,
    "tbsp": 3 * _TEASPOON_ML, "fl oz": 6 * _TEASPOON_ML, "cup": 48 * _TEASPOON_ML,
    "pint": 96 * _TEASPOON_ML, "quart": 192 * _TEASPOON_ML, "gallon": 768 * _TEASPOON_ML,
}  # fmt: skip
# These have a rough volume for the nutrition estimate, but a cook counts them.
ROUGH_MILLILITRES = {
    "drop": 0.05, "pinch": 0.3, "dash": 0.6, "splash": 10.0, "shot": 44.0, "glass": 180.0,
    "knob": 15.0, "dollop": 30.0, "scoop": 120.0, "handful": 120.0,
}  # fmt: skip
CENTIMETRES = {"mm": 0.1, "cm": 1.0, "inch": 2.54}

MEASURES = GRAMS | MILLILITRES
METRIC = frozenset({"mg", "g", "kg", "ml", "cl", "dl", "l"})
SPOONS = frozenset({"tsp", "dsp", "tbsp"})
CONTAINERS = frozenset({"can", "package", "sachet", "jar", "bottle"})

# Under each unit are its singular, its plural, and then other ways to write it.
SPELLINGS = sections("units.txt")
_BY_SPELLING = {spelling: unit for unit, names in SPELLINGS.items() for spelling in names}


def unit_named(written: str) -> str | None:
    """Give the unit that a word such as "Tbsp." or "sachets" means."""
    if written == "T":
        return "tbsp"
    return _BY_SPELLING.get(written.lower().replace(".", ""))


def in_unit(quantity: float, unit: str | None, target: str | None) -> float | None:
    """Give the quantity in another unit, or None unless both are weights or both are volumes."""
    if unit == target:
        return quantity
    for sizes in (GRAMS, MILLILITRES):
        if unit in sizes and target in sizes:
            return quantity * sizes[unit] / sizes[target]
    return None
