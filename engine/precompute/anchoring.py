"""Describes changed recipes for folding in, and finds the anchors of the new ones."""

from collections.abc import Collection, Sequence

import numpy as np

from engine.catalog import Catalog, Floats, Indices, distinct, top_k
from engine.precompute.folding import FoldedRecipe
from engine.precompute.model import Model
from engine.ranking.features import is_wholesome
from engine.ranking.health import health_of
from engine.recommenders.terms import describe
from engine.recommenders.traits import SharedTraits
from store import recipes, search
from store.changes import MOST_CHANGED
from store.database import Database

_MOST_SHARE = 0.05  # of the catalog
_QUICK_TO_FIT = 1000  # recipes, for the model that needs no crowd
_POOL = 40  # from each way of looking
_ANCHORS = 12
_FAINT = 0.05  # Anchors that are no more alike than this count for little.


def refolded(
    db: Database, model: Model, earlier: Sequence[FoldedRecipe], changed: Collection[int]
) -> list[FoldedRecipe] | None:
    """Bring what is folded into a fitted model up to date, or give None if it is better fitted."""
    folded, size = {each.key: each for each in earlier}, len(model.features)
    if len(folded.keys() | changed) > min(MOST_CHANGED, _MOST_SHARE * size):
        return None
    if isinstance(model.recommender, SharedTraits) and size <= _QUICK_TO_FIT:
        return None
    keys = sorted(changed)
    catalog, removed = _catalog(db, keys), recipes.removed_among(db, keys)
    for row, (key, facts) in enumerate(zip(keys, catalog.facts, strict=True)):
        is_later = key > model.recipe_keys[-1]
        if not is_later and not len(model.rows([key])):
            if key in removed:
                continue
            return None  # It was restored, and the catalog's keys must rise.
        pool = _pool(db, model, catalog, row)
        beside = _catalog(db, [*model.recipe_keys[pool].tolist(), key])
        anchors, shares = _anchors(model, pool, beside) if is_later else ([], [])
        folded[key] = FoldedRecipe(
            key,
            key in removed,
            health_of([facts]).item(),
            bool(health_of([facts]).item() > 0 and is_wholesome(facts)),
            facts.scores.balance,
            _dish_number(db, model, key, pool, beside, folded),
            catalog.distinctive_foods[row],
            anchors,
            shares,
        )
    return [folded[key] for key in sorted(folded)]


def _catalog(db: Database, keys: Sequence[int]) -> Catalog:
    names, tags, facts = zip(*recipes.described(db, keys), strict=True)
    return Catalog(names, tags, facts, lambda row: recipes.get(db, keys[row]).recipe)


def _pool(db: Database, model: Model, catalog: Catalog, row: int) -> Indices:
    """Gather fitted recipes with the same foods, well-known ones among them, and namesakes."""
    by_foods = model.foods.likeness_to_foods(catalog.distinctive_foods[row])
    by_fame = by_foods * np.log1p(np.diff(model.crowd.starts), dtype=np.float32)
    dish = catalog.facts[row].dish
    names = {dish, dish.rpartition(" ")[2]} - {""}
    namesakes = model.rows({key for name in names for key in search.named(db, name, _POOL)})
    return distinct(np.concatenate([top_k(by_foods, _POOL), top_k(by_fame, _POOL), namesakes]))


def _anchors(model: Model, pool: Indices, beside: Catalog) -> tuple[list[int], list[float]]:
    """The new recipe is the last of `beside`. A recipe that few have rated is a poor anchor."""
    terms = describe(beside)
    raters = np.diff(model.crowd.starts)[pool]
    weights: Floats = (terms[:-1] @ terms[[-1]].toarray()[0]) ** 2 * (raters + 1) / (raters + 10)
    closest = top_k(weights, _ANCHORS)
    shares = weights[closest] / (weights[closest].sum() + _FAINT**2)
    return pool[closest].tolist(), shares.tolist()


def _dish_number(
    db: Database,
    model: Model,
    key: int,
    pool: Indices,
    beside: Catalog,
    folded: dict[int, FoldedRecipe],
) -> int:
    """Take the number of another version of the dish. A new dish's is below all fitted ones."""
    *others, own = beside.facts
    if own.dish:
        for row, facts in zip(pool.tolist(), others, strict=True):
            other = model.recipe_keys.item(row)
            if facts.dish == own.dish and other not in folded and other != key:
                return int(model.features.dish[row])
        for each in folded.values():
            if each.key != key and recipes.facts(db, each.key).dish == own.dish:
                return each.dish
    return -key
