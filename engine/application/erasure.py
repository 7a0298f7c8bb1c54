"""An erasure also takes a person out of the models that studies have pinned.

Blanking their row would not do, since what a model learned from them can give their ratings away.
So it is trained again on all else that it held. Nothing imported or rated since comes in.
"""

import time

import numpy as np
from scipy.sparse import csc_array

from engine.application.models import Models
from engine.catalog import Catalog, Dataset
from engine.precompute.model import Model, StoreKeys
from store import builds, recipes
from store.database import Database
from store.studies import snapshots


def retrain_without(db: Database, models: Models, person: int) -> list[str]:
    """Give the names of the studies whose models held the person."""
    holding = {build.key: build for build in models.pinned_with(person)}
    # Training can be slow, so it is done before the transaction, which would block participants.
    successors = {
        key: models.pin_again(holding[key], *_data_without(db, models.load(holding[key]), person))
        for key in holding.keys() & snapshots.models_in_use(db)
    }
    with db.transaction():
        changed = snapshots.replace_models(db, successors, time.time())
        for unused in {*holding, *successors.values()} - snapshots.models_in_use(db):
            builds.delete(db, unused)
    return changed


def _data_without(db: Database, model: Model, person: int) -> tuple[Dataset, StoreKeys]:
    crowd, others = model.crowd, model.person_keys != person
    shape = len(others), len(model.recipe_keys)
    ratings = csc_array((crowd.stars, crowd.raters, crowd.starts.astype(np.int32)), shape).tocsr()
    keys = StoreKeys(model.recipe_keys, model.person_keys[others], crowd.simulated[others])
    recipe_keys = model.recipe_keys.tolist()
    known = {row[0]: row[1:] for row in recipes.catalog_rows(db, with_starter=True)}
    for removed in set(recipe_keys) - known.keys():
        stored = recipes.get(db, removed)
        recipe = stored.recipe
        known[removed] = stored.id, recipe.name, recipe.tags, recipes.facts(db, removed)
    ids, names, tags, facts = zip(*(known[key] for key in recipe_keys), strict=True)
    catalog = Catalog(names, tags, facts, lambda row: recipes.get(db, recipe_keys[row]).recipe)
    return Dataset(ratings[others], catalog, ids, list(map(str, keys.people)), model.implicit), keys
