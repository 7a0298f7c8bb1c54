"""This module writes a recipe as schema.org JSON, in the plain shapes
that recipe apps all accept."""

import base64

from store.readers.photos import media_type
from store.readers.schema_org import OWN_ID_PREFIX
from store.records import LinkedRecipe, Recipe

_PROPERTIES = {
    "kcal": ("calories", "kcal"),
    "fat_g": ("fatContent", "g"),
    "saturated_fat_g": ("saturatedFatContent", "g"),
    "sugar_g": ("sugarContent", "g"),
    "sodium_mg": ("sodiumContent", "mg"),
    "protein_g": ("proteinContent", "g"),
    "carbs_g": ("carbohydrateContent", "g"),
    "fibre_g": ("fiberContent", "g"),
}


def to_schema_org(recipe: Recipe) -> dict[str, object]:
    has_comma = any("," in tag for tag in recipe.tags)
    document: dict[str, object] = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "identifier": {
            "@type": "PropertyValue",
            "propertyID": OWN_ID_PREFIX + recipe.source,
            "value": recipe.source_id,
        },
        "name": recipe.name,
        "description": recipe.description,  # Tandoor needs it, even when it is empty
        "recipeIngredient": list(recipe.ingredients),
        "recipeInstructions": list(recipe.steps),  # some versions of Nextcloud refuse HowToStep
        "keywords": list(recipe.tags) if has_comma else ",".join(recipe.tags),
    }
    if recipe.servings:
        whole = int(recipe.servings)
        document["recipeYield"] = whole if whole == recipe.servings else recipe.servings
    if recipe.minutes:  # Nextcloud needs the hours, even when there are none
        document["totalTime"] = f"PT{recipe.minutes // 60}H{recipe.minutes % 60}M"
    if recipe.notes:
        document["comment"] = [{"@type": "Comment", "text": note} for note in recipe.notes]
    if recipe.aliases:
        document["alternateName"] = list(recipe.aliases)
    if recipe.linked:
        document["hasPart"] = list(map(_part, recipe.linked))
    if recipe.url:
        document["url"] = recipe.url
    if nutrition := _nutrition(recipe):
        document["nutrition"] = {"@type": "NutritionInformation", **nutrition}
    if recipe.photo:  # not as "image", which the apps would try to download
        encoded = base64.b64encode(recipe.photo).decode("ascii")
        address = f"data:{media_type(recipe.photo)};base64,{encoded}"
        document["thumbnail"] = {"@type": "ImageObject", "contentUrl": address}
    return document


def _part(copy: LinkedRecipe) -> dict[str, object]:
    part: dict[str, object] = {
        "@type": "Recipe",
        "name": copy.name,
        "recipeIngredient": list(copy.ingredients),
        "recipeInstructions": list(copy.steps),
    }
    return part | {"recipeYield": copy.servings} if copy.servings else part


def _nutrition(recipe: Recipe) -> dict[str, str]:
    if recipe.nutrition.estimated:  # schema.org cannot say so, and it would pass for published
        return {}
    amounts = {shown: getattr(recipe.nutrition, name) for name, shown in _PROPERTIES.items()}
    amounts["servingSize", "g"] = recipe.serving_grams
    return {
        name: f"{round(amount, 2):.10g} {unit}"
        for (name, unit), amount in amounts.items()
        if amount is not None
    }
