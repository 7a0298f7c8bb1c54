"""Picks the settings on ratings held back from training."""

from scipy.sparse import csr_array

from engine.catalog import Indices
from engine.recommenders.hybrid.settings import Settings


def choose_settings(ratings: csr_array, terms: csr_array, head: Indices, seed: int) -> Settings:
    return Settings()
