"""Turns the store's rows into the arrays that models learn from."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import IMPLICIT_STARS, NO_STARS, Catalog, Dataset
from engine.precompute.model import StoreKeys
from store import people, ratings, recipes, settings
from store.database import Database
from store.errors import NO_RECIPES, DataError
from store.records import STARTER_SOURCE

# Feedback is implicit where most of it has no stars, and there is at least so much.
_FEWEST_EVENTS = 20
_ENTRY = np.dtype([("person", np.int64), ("recipe", np.int64), ("stars", np.float32)])


def load_dataset(db: Database, *, with_starter: bool = True) -> tuple[Dataset, StoreKeys]:
    with db.snapshot():
        rows = list(recipes.catalog_rows(db, with_starter=with_starter))
        raters = list(people.raters(db, with_simulated=settings.uses_simulated_raters(db)))
        entries = np.fromiter(ratings.in_use(db, NO_STARS), _ENTRY)
    if not rows:
        raise DataError(NO_RECIPES)
    recipe_keys, ids, names, tags, facts = zip(*rows, strict=True)
    person_keys = np.array([person.key for person in raters], np.int64)

    known = np.isin(entries["recipe"], recipe_keys) & np.isin(entries["person"], person_keys)
    entries = entries[known]
    present = np.isin(person_keys, entries["person"])
    raters = [person for person, kept in zip(raters, present, strict=True) if kept]
    keys = StoreKeys(
        np.array(recipe_keys, np.int64),
        person_keys[present],
        np.array([person.source == STARTER_SOURCE for person in raters], bool),
    )
    places = (
        keys.people.searchsorted(entries["person"]).astype(np.int32),
        keys.recipes.searchsorted(entries["recipe"]).astype(np.int32),
    )
    real = entries["stars"][~keys.simulated[places[0]]]
    implicit = len(real) >= _FEWEST_EVENTS and bool((real == NO_STARS).mean() > 0.5)
    if implicit:
        entries["stars"][entries["stars"] == NO_STARS] = IMPLICIT_STARS
    matrix = csr_array((entries["stars"], places), shape=(len(raters), len(ids)))
    catalog = Catalog(names, tags, facts, lambda row: recipes.get(db, recipe_keys[row]).recipe)
    return Dataset(matrix, catalog, ids, [person.id for person in raters], implicit), keys
