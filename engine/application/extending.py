"""Researchers subclass these to bring a model or an explainer of their own."""

from engine.explainers.base import Explainer
from engine.recommenders.adapters import (
    CornacAdapter,
    ImplicitAdapter,
    LensKitAdapter,
    SurpriseAdapter,
)
from engine.recommenders.base import Recommender

__all__ = [
    "CornacAdapter", "Explainer", "ImplicitAdapter", "LensKitAdapter", "Recommender",
    "SurpriseAdapter",
]  # fmt: skip
