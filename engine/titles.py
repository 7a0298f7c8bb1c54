"""Reads what a recipe's title says of it. A reader sees only the titles of two linked dishes."""

import re

from engine.traits import Role
from store.records import RecipeFacts

_NARROW_KIND, _ROAST = 2.2, 1.3
# These kinds are narrower than any facet. Each has its plural, and the words that it makes idle.
_KINDS = {
    "frosting": ("icings", "desserts, sweet"), "icing": ("icings", "desserts, sweet"),
    "coleslaw": ("slaws", "salads, side dishes, no-cook, cabbage, vegetable"),
    "meatloaf": ("meatloaves", "meatballs or meatloaves, baked"),
    "meatball": ("meatball dishes", "meatballs or meatloaves"),
    "chowder": ("chowders", "soups"), "salsa": ("salsas", "dips, condiments, no-cook"),
    "enchilada": ("enchiladas", "casseroles, filled tortillas, flour tortillas, baked"),
    "lasagna": ("lasagnes", "pasta dishes, casseroles, pasta, baked"),
    "frittata": ("frittatas", "egg dishes, omelettes"), "dal": ("dals", "curries, pulses"),
    "steak": ("steaks", "roasts"), "marinade": ("marinades", "condiments"),
    "fudge": ("fudges", "sweets, desserts, sweet"), "gratin": ("gratins", "casseroles, baked"),
    "chili": ("versions of chili", "chillies, stews, chili"),
    "waffle": ("waffles", "griddle cakes"),
}  # fmt: skip
_COUNTED = {
    "soup", "stew", "salad", "bread", "cake", "pie", "crumble", "pudding", "casserole", "roast",
    "cookie", "muffin", "pancake", "roll", "taco", "fajita", "enchilada", "cutlet", "egg",
}  # fmt: skip
_UNCOUNTED = {"cheese", "rice", "pork", "toast", "chocolate", "chicken"}
_METHODS = {"roasted", "steamed", "stuffed", "glazed", "breaded"}
_FLAVOURS = {"crispy": "crispy", "creamy": "creamy", "smoky": "smoky", "garlic": "garlicky"}
_NOT_FRENCH = re.compile(r"french (?:toast|fries|dip)", re.IGNORECASE)


def versions_of(name: str, dish: str) -> str:
    """Name several of one dish, as in "apple pies", if the title has that name in full."""
    if " " not in dish or dish not in name.casefold():
        return ""
    head = dish.rpartition(" ")[2]
    return f"{dish}s" if head in _COUNTED else f"versions of {dish}" * (head in _UNCOUNTED)


def kind_of(name: str, facts: RecipeFacts) -> tuple[str, float, frozenset[str]] | None:
    """Give a noun, its weight, and the words that go without saying beside it."""
    if kind := _KINDS.get(facts.dish.rpartition(" ")[2]):
        return kind[0], _NARROW_KIND, frozenset(kind[1].split(", "))
    if facts.course == "main" and "roast" in _words(name):
        return "roasts", _ROAST, frozenset({"roasted", "baked"})
    return None


def manners(name: str) -> list[tuple[Role, str]]:
    """A method or a flavour says more in a title than among the tags."""
    words = _words(name)
    methods: list[tuple[Role, str]] = [("method", word) for word in _METHODS & words]
    return [*methods, *(("flavour", _FLAVOURS[word]) for word in words & _FLAVOURS.keys())]


def is_misnamed(name: str) -> bool:
    return bool(_NOT_FRENCH.search(name))


def _words(name: str) -> set[str]:
    return set(name.casefold().replace("-", " ").split())
