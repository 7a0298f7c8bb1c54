"""Reads every whole recipe once, for all the similarities that need more than the catalog."""

from typing import NamedTuple

from engine.catalog import Catalog
from engine.recommenders.content.similarity import per_catalog


class Texts(NamedTuple):
    ingredients: str
    steps: str
    has_photo: bool  # the photos themselves are too large to keep


@per_catalog
def texts_of(catalog: Catalog) -> list[Texts]:
    recipes = map(catalog.recipe, range(len(catalog)))
    return [Texts(" ".join(r.ingredients), " ".join(r.steps), bool(r.photo)) for r in recipes]
