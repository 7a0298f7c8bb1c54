"""This module holds the keys and values that say nothing about a dish, and so make no note."""

import re

from store.text import fold

# These are about the file, the web page or other people, and not about the dish.
BOOKKEEPING = frozenset(
    {"slug", "settings", "assets", "aggregaterating", "review", "reviews", "publisher",
     "ispartof", "mainentityofpage", "interactionstatistic", "potentialaction", "breadcrumb",
     "inlanguage", "sameas", "isrelatedto", "copyrightholder", "thumbnail", "thumbnailurl",
     "printimage", "photodata", "photohash", "hash", "createdby", "user", "namenormalized",
     "descriptionnormalized", "servingsize", "unitcode", "datepublished", "datemodified",
     "datecreated", "identifier"}
)  # fmt: skip
PICTURES = frozenset({"image", "images", "photo", "photos", "picture", "pictures", "video"})
# What apps know about a food in general: its aisle is "Dairy & Eggs" whichever of them it is.
CATALOGUE = frozenset(
    {"label", "supermarketcategory", "aisle", "pluralname", "fullname", "aliases", "unit",
     "properties", "conversions", "householdswithingredientfood"}
)  # fmt: skip
STRUCTURE = frozenset({"@type", "recipeid", "foodid", "unitid", "referenceid"})
SINGLE = ("name", "title", "description", "summary")  # Only the first of a list is taken.
UNLABELLED = frozenset(
    {"text", "name", "title", "value", "description", "note", "notes", "itemlistelement", "item",
     "extras", "recipeinstructions", "recipeingredient", "originaltext", "display", "food"}
)  # fmt: skip
CODE = re.compile(
    r"(?:https?://|data:|/)\S*|#[\da-f]{6}|"
    r"\S+\.(?:jpe?g|png|webp|gif|avif|heic)|[\da-f-]{24,}|[\w+/=]{80,}"
    r"|\d{4}-\d\d-\d\d[\dT :.+Z-]*|(?:howto\w+|recipe)|-?p(?=[\dt])[\dymwdths.,]+",
    re.IGNORECASE,
)
MEASURES = frozenset(
    fold(
        "serves servings serving portions portion portionen people persons personen makes yield "
        "about per for and approx minutes minute minuten mins min hours hour hrs std stunden days "
        "day kcal kkal cal calories energy grams gram milligrams fat saturated saturates total "
        "sugar sugars sodium salt protein carbs carbohydrate carbohydrates fibre fiber cholesterol "
        "tablespoon tablespoons teaspoon teaspoons tbsp tsp cup cups ounce ounces pound pounds "
        "personnes personas ingredients step yes true none null nan"
    ).split()
)
