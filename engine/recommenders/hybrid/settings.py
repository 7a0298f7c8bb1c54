"""The few things that differ from one crowd to another."""

from typing import NamedTuple


class Settings(NamedTuple):
    """Sizes are relative to the ratings of an average recipe, so they carry over between sites."""

    ridge: float = 18.0  # distrust of what single pairs of recipes show
    tastes: float = 0.28  # trust in the crowd's broad tastes, for each unit of ridge
    content: float = 0.05  # trust in what recipes are made of, for each unit of ridge
    tilt: float = -0.21  # a recipe's score is scaled by its popularity to this power
    prior: float = 3.0  # the crowd's opinion counts as this many of the person's ratings
