"""Defines the default recommender, which learns from who cooked what and from what is in each
recipe."""

from engine.recommenders.hybrid.model import Hybrid

__all__ = ["Hybrid"]
