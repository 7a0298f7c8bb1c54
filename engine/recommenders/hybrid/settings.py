"""Holds the few things that differ from one crowd to another."""

from typing import NamedTuple


class Settings(NamedTuple):
    """Sizes are relative to the ratings of an average recipe, so they carry over between sites."""

    ridge: float = 22.0  # distrust of what single pairs of recipes show
    tastes: float = 0.4  # trust in the crowd's broad tastes, for each unit of ridge
    content: float = 0.05  # trust in what recipes are made of, for each unit of ridge
    fame: float = 0.48  # the factor on a recipe's score for ten times the popularity
    prior: float = 15.5  # the favourites start with the lift that this many average likes give them
