"""Writes recipes in Nextcloud Cookbook's layout, which Tandoor and Mealie both import.

Their importers are stricter than schema.org, and keep no notes. What a recipe has to give up here
is written under other keys too, so that whydish reads it back unchanged.
"""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from store.database import to_json
from store.readers.photos import media_type
from store.records import Recipe
from store.text import fold
from store.writers.schema_org import to_schema_org

_LONGEST_NAME = 120  # Tandoor's limit is 128 characters.


def write_cookbook_zip(recipes: Iterable[Recipe], path: Path) -> int:
    """Give the number of recipes written."""
    taken: dict[str, int] = {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for recipe in recipes:
            name = _free_name(recipe.name[:_LONGEST_NAME], taken)
            # Tandoor finds a photo only in a folder of the recipe's name, inside another folder.
            folder = "Recipes/" + re.sub(r'[/\\:*?"<>|]|^[.~_]|[. ]$', "-", name)
            document = _for_apps(recipe, name)
            if photo := recipe.photo and _as_jpeg(recipe.photo):
                archive.writestr(f"{folder}/full.jpg", photo, zipfile.ZIP_STORED)
                if photo is recipe.photo:
                    del document["thumbnail"]
            archive.writestr(f"{folder}/recipe.json", to_json(document))
    return len(taken)


def _free_name(name: str, taken: dict[str, int]) -> str:
    """Mealie keeps only one of the recipes whose names have the same words."""
    free, words = name, fold(name)
    while fold(free) in taken:
        taken[words] += 1
        free = f"{name} {taken[words]}"
    taken[fold(free)] = 1
    return free


def _for_apps(recipe: Recipe, name: str) -> dict[str, object]:
    document = to_schema_org(recipe)
    # A step with a name is ours, and holds what the apps would otherwise drop.
    steps = [("", step) for step in recipe.steps]
    for copy in recipe.linked:
        text = " ".join([f"{copy.name}: {'; '.join(copy.ingredients)}.", *copy.steps])
        steps.append(("Linked recipe", text))
    steps += [("Note", note) for note in recipe.notes]
    if recipe.minutes:  # Tandoor reads no total, and Mealie shows each.
        document |= {"prepTime": document["totalTime"], "cookTime": "PT0H0M"}
    return document | {
        "name": name,
        "headline": recipe.name,
        "recipeYield": max(1, round(recipe.servings or 1)),  # Tandoor needs a whole number.
        "yield": recipe.servings or "",
        "keywords": ",".join(recipe.tags),
        "about": list(recipe.tags),
        # Tandoor attaches the ingredients to the first step, so there must be one.
        "recipeInstructions": [
            {"@type": "HowToStep", "name": title, "text": text}
            for title, text in steps or [("", "")]
        ],
    }


def _as_jpeg(photo: bytes) -> bytes | None:
    if media_type(photo) == "image/jpeg":
        return photo
    from PIL import Image

    try:
        with Image.open(io.BytesIO(photo)) as image:
            image.convert("RGB").save(converted := io.BytesIO(), "JPEG", quality=90)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    return converted.getvalue()
