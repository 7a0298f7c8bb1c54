"""Published nutrition, under any of its usual labels and in any usual unit."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from store.readers.numbers import NUMBER, plain_digits, to_number
from store.readers.tables import column_key
from store.records import Nutrition

_LABELS = {
    "kcal": "kcal|cal|calorie|energy|energie|kalorien|brennwert|kj",
    "fat_g": "fat|fett",
    "saturated_fat_g": "saturatedfat|saturated|saturate|satfat",
    "sugar_g": "sugar|zucker",
    "sodium_mg": "sodium|natrium",
    "salt_g": "salt|salz",
    "protein_g": "protein|eiweiss",
    "carbs_g": "carb|carbohydrate|kohlenhydrate",
    "fibre_g": "fibre|fiber|ballaststoffe",
}
_NUTRIENTS = {label: name for name, labels in _LABELS.items() for label in labels.split("|")}
_LABEL = re.compile(
    rf"(?:nutrition|total|dietary|ofwhich|of)*({'|'.join(_NUTRIENTS)})s?(?:content)?"
    r"(?:in)?(kcal|kj|mg|g)?(?:perserving)?"
)
_UNITS = {
    "kcal": r"k[ck]als?|(?:kilo)?cal\w*|kalorien",
    "kj": r"kj|kilojoules?",
    "mg": r"mg|milligram\w*",
    "μg": r"μg|mcg|microgram\w*",
    "g": r"g|gr|gram\w*",
    "kg": r"kg",
    "oz": r"oz|ounces?",
}
_GRAMS = {"μg": 1e-6, "mg": 1e-3, "g": 1, "kg": 1000, "oz": 28.3495}
_KCAL = {"kcal": 1, "kj": 1 / 4.184}
_AMOUNT = re.compile(rf"({NUMBER}) ?((?:{'|'.join(_UNITS.values())})(?![^\W\d])|%)?")
_SODIUM_MG_IN_A_GRAM_OF_SALT = 400
_MAX_AMOUNT = 1e6


def read_nutrition(values: object) -> Nutrition:
    """From labelled values, or from text such as "Calories: 250, Fat: 7 g"."""
    if isinstance(values, list):
        return read_nutrition(values[0]) if values else Nutrition()
    if isinstance(values, str):
        values = dict(reversed(list(_labelled(values))))  # the first of a label counts
    if not isinstance(values, Mapping):
        return Nutrition()
    found: dict[str, float] = {}
    for label, value in values.items():
        if match := _LABEL.fullmatch(column_key(str(label))):
            nutrient = _NUTRIENTS[match[1]]
            unit = "kj" if match[1] == "kj" else match[2] or ""
            if (amount := read_amount(value, nutrient, unit)) is not None:
                found.setdefault(nutrient, amount)
    if (salt := found.pop("salt_g", None)) is not None:
        found.setdefault("sodium_mg", round(salt * _SODIUM_MG_IN_A_GRAM_OF_SALT, 2))
    if not any(found.values()):  # apps fill an empty form with zeros
        return Nutrition()
    return Nutrition(**found, estimated=False)


def read_amount(value: object, nutrient: str, unit: str = "") -> float | None:
    """In the unit that the nutrient's name ends in. A bare number is in `unit`, or else that."""
    own_unit = nutrient.rpartition("_")[2]
    amounts = [amount for amount in _amounts(value) if amount[1] != "%"]
    if nutrient == "kcal":
        amounts.sort(key=lambda amount: amount[1] != "kcal")  # "1046 kJ / 250 kcal"
    sizes = _KCAL if nutrient == "kcal" else _GRAMS
    if not amounts or (unit := amounts[0][1] or unit or own_unit) not in sizes:
        return None
    # A serving has 1,250 mg or kJ, but never 1,250 g, and never 250,125 of anything.
    number = amounts[0][0]
    thousands = unit != "g" and len(number) == len("1,250")
    amount = to_number(number, thousands) * sizes[unit] / sizes[own_unit]
    return round(amount, 2) if amount < _MAX_AMOUNT else None


def read_grams(size: object, unit: str = "") -> float | None:
    """Give the weight in a serving size such as "1 cup (240 g)". A bare number is in `unit`."""
    for number, stated in _amounts(size):
        if (stated or unit) in _GRAMS:
            grams = round(to_number(number) * _GRAMS[stated or unit], 2)
            # Recipe plug-ins print "1 g" where the author typed "1", meaning one serving.
            return grams if 5 <= grams < _MAX_AMOUNT else None
    return None


def _labelled(text: str) -> Iterator[tuple[str, str]]:
    """Labels stand before their amounts, as in "Fat 7 g", or after them, as in "7 g fat"."""
    for piece in re.split(r"[\n;|•()]|, |(?i:per serving|nutrition):?", text):
        plain = plain_digits(piece)
        between = _AMOUNT.split(plain)[::3]
        labels = between if column_key(between[0]) else between[1:]
        for label, amount in zip(labels, _AMOUNT.finditer(plain), strict=False):
            yield column_key(label) or amount[2] or "", amount[0]


def _amounts(value: object) -> list[tuple[str, str]]:
    if isinstance(value, list):
        return _amounts(value[0]) if value else []
    if isinstance(value, Mapping):
        number = value.get("value", value.get("amount", value.get("@value")))
        return _amounts(f"{number} {value.get('unitText', value.get('unit', ''))}")
    if isinstance(value, float):
        value = f"{value:.4f}"
    if isinstance(value, bool) or (text := plain_digits(str(value))).startswith(("-", "−")):
        return []
    return [(number, _unit_named(unit)) for number, unit in _AMOUNT.findall(text)]


@lru_cache(maxsize=256)
def _unit_named(word: str) -> str:
    return next((name for name in _UNITS if re.fullmatch(_UNITS[name], word)), word)
