"""Fits a named model on a split."""

from collections.abc import Callable
from typing import Any

from engine.catalog import Catalog
from engine.evaluation.accuracy.splits import Split
from engine.plugins import blaming
from engine.recommenders.adapters.base import Adapter
from engine.recommenders.base import Recommender
from engine.recommenders.content.model import ContentModel
from engine.recommenders.registry import create
from engine.recommenders.signals import NotAvailableError
from store.errors import MissingExtraError

Row = dict[str, Any]
Steps = Callable[[int, int], None]  # steps done, and steps in all

UNAVAILABLE = (NotAvailableError, MissingExtraError)


def unwatched(done: int, total: int) -> None:
    """This stands in where a caller shows no progress."""


def fit(name: str, split: Split, catalog: Catalog, seed: int) -> Recommender:
    """Raises one of `UNAVAILABLE` where the model's data is missing."""
    model = create(name).suited_to(split.train)
    if isinstance(model, ContentModel):
        model.fit_with_stars(split.train, split.stars, catalog, seed)
        if not model.described[split.candidates].any():
            raise NotAvailableError("None of the recipes to rank has the data that it needs.")
    else:
        # A predictor of stars would learn nothing where every rating is made the same.
        wants_stars = isinstance(model, Adapter) and model.STARS and not split.keeps_stars
        with blaming(type(model)):
            model.fit(split.stars if wants_stars else split.train, catalog, seed)
    return model


def gaps(model: Recommender) -> str | None:
    """Warn where many recipes lack the model's data, or where a fold-in is inexact."""
    if isinstance(model, Adapter):
        return (
            f"Its fold-in, which lists and reasons use, gives {model.agreement:.0%} of its top 10."
        )
    if isinstance(model, ContentModel) and (share := model.described.mean()) < 0.95:
        return f"Only {share:.0%} of recipes have the data that it needs."
    return None
