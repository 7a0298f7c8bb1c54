"""Wraps other libraries' models. No library is imported until one of its models is trained."""

from engine.recommenders.adapters.lenskit import LensKitAdapter
from engine.recommenders.adapters.libraries import CornacAdapter, ImplicitAdapter, SurpriseAdapter

__all__ = ["CornacAdapter", "ImplicitAdapter", "LensKitAdapter", "SurpriseAdapter"]
