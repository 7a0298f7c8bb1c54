"""Mines the paper's rules, with any number of antecedents, for as long as there is room."""

from math import ceil, inf, log

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Indices
from engine.evaluation.fidelity.protocol import CONFIDENCES
from engine.explainers.lasso import Doubles
from engine.explainers.miner import Bitsets, Rules, bitsets, mine

# Four people who share 30 likes make a billion rules, so one level may take only this many words.
_ROOM = 1 << 22


class Transactions:
    """`baskets` is people by recipes."""

    def __init__(self, baskets: csr_array, support: float) -> None:
        people = baskets.shape[0]
        self._least = max(ceil(round(support * people, 6)), 1)
        holders = np.arange(people).repeat(np.diff(baskets.indptr))
        recipes, places, counts = np.unique(
            baskets.indices, return_inverse=True, return_counts=True
        )
        frequent = counts >= self._least
        kept = frequent[places]
        self._recipes = recipes[frequent]
        rows = (frequent.cumsum() - 1)[places[kept]]
        self._sets = bitsets(rows, holders[kept], len(self._recipes), people)

    def confidences(self, targets: Indices, liked: Indices) -> tuple[Doubles, bool]:
        """Find, for each target and like, the confidence of the surest rule that includes the like.

        With it comes whether every rule that could change a table was seen.
        """
        (rows, target_sets), (columns, like_sets) = self._among(targets), self._among(liked)
        levels, complete = self._mine(like_sets, target_sets, enough=CONFIDENCES[-1])
        surest = np.zeros((len(targets), len(liked)))
        for rules in levels:
            places = rows[rules.target, None], columns[rules.antecedents]
            np.maximum.at(surest, places, (rules.both / rules.people)[:, None])
        return surest, complete

    def count(self) -> list[int] | None:
        """Count the rules at each confidence, or give None if they are too many."""
        levels, complete = self._mine(self._sets, self._sets)
        if not complete:
            return None
        proper = [
            (rules.both / rules.people)[(rules.antecedents != rules.target[:, None]).all(axis=1)]
            for rules in levels
        ]
        return [sum(int((each >= least).sum()) for each in proper) for least in CONFIDENCES]

    def _among(self, recipes: Indices) -> tuple[Indices, Bitsets]:
        """Find which of these recipes are frequent, and who holds those."""
        places = np.flatnonzero(np.isin(recipes, self._recipes))
        return places, self._sets[self._recipes.searchsorted(recipes[places])]

    def _mine(
        self, likes: Bitsets, targets: Bitsets, enough: float = inf
    ) -> tuple[list[Rules], bool]:
        """Go as many levels deeper as are sure to fit, until no rule is left to lengthen.

        A target drops out once it has a rule with `enough` confidence.
        """
        found: list[Rules] = []
        sought = np.arange(len(targets))
        words = len(targets) * likes.size
        while words:
            if words > _ROOM:
                return found, False
            depth = len(found) + 1 + int(log(_ROOM / words, max(len(likes), 2)))
            levels = mine(likes, targets[sought], self._least, most_antecedents=depth)
            for rules in levels[len(found) :]:
                found.append(
                    Rules(sought[rules.target], rules.antecedents, rules.people, rules.both)
                )
            if len(levels) < depth:
                break
            sure = [rules.target[rules.both / rules.people >= enough] for rules in found]
            sought = np.setdiff1d(found[-1].target, np.concatenate(sure))
            words = _next_level(found, sought, likes)
        return found, True


def _next_level(found: list[Rules], sought: Indices, likes: Bitsets) -> int:
    """Give the words that the miner takes to add each later like to each of the longest rules."""
    count, width = likes.shape
    singles, longest = (
        rules.target * count + rules.antecedents[:, -1] for rules in (found[0], found[-1])
    )
    longest = longest[np.isin(found[-1].target, sought)]
    later = singles.searchsorted((longest // count + 1) * count) - singles.searchsorted(longest) - 1
    return int(later.sum()) * width + len(longest) * count // 8 if later.any() else 0
