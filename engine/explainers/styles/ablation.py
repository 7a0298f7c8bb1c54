"""Holds two standard attributions to compare the other styles with. They run only when asked
for."""

from collections.abc import Callable
from typing import Any

from engine.explainers.base import Explainer

_ORDERS = 8


class LeaveOneOut(Explainer):
    name, label = "leave-one-out", "Each rating alone"
    summary = "Leave-one-out measures how far the score falls without each rating."

    def weigh(self, stars: Any, score: Callable[[Any], Any]) -> Any:
        import numpy as np

        scores = score(np.vstack([stars, stars * (1 - np.eye(len(stars)))]))
        return scores[0] - scores[1:]


class Shapley(Explainer):
    name, label = "shapley", "Each rating's fair share"
    summary = "Shapley values average what each rating adds, over random orders of the ratings."

    def weigh(self, stars: Any, score: Callable[[Any], Any]) -> Any:
        import numpy as np

        random, gains = np.random.default_rng(0), np.zeros(len(stars))
        for _ in range(_ORDERS):
            turns = random.permutation(len(stars))
            # An order and its reverse cancel much of each other's noise.
            for turn in (turns, len(stars) - 1 - turns):
                gains += np.diff(score(stars * (turn < np.arange(len(stars) + 1)[:, None])))[turn]
        return gains / (2 * _ORDERS)
