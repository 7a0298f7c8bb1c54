"""Runs every style for some recipes of one person, and picks the one to lead with."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from engine.catalog import NO_STARS, Indices
from engine.explainers import counterfactual, rules
from engine.explainers.collaborative import FanOverlap
from engine.explainers.content import FoodIndex, FoodOverlap, explain_by_content
from engine.explainers.crowd import Crowd
from engine.explainers.evidence import DEEPEST_EXACT_RANK, Cited, Counterfactual, Reasons, Standing
from engine.explainers.fans import Fans
from engine.explainers.lire import explain_by_surrogate
from engine.explainers.styles import Style
from engine.ranking.ranking import Ranking

# A cook understands these best, so one of them leads whenever it cites the real movers.
_PLAINEST_STYLES: tuple[Style, ...] = ("content", "collaborative", "global-rules")


class Explainer:
    def __init__(
        self, ranking: Ranking, crowd: Crowd, foods: FoodIndex, keys: NDArray[Any], columns: Indices
    ) -> None:
        self._ranking, self._crowd, self._columns = ranking, crowd, columns
        taste = ranking.taste
        self._cited = [
            Cited(key, None if stars == NO_STARS else round(stars, 2))
            for key, stars in zip(keys[taste.rated].tolist(), taste.stars.tolist(), strict=True)
        ]
        liked = taste.liked.nonzero()[0].tolist()
        self._likes = [self._cited[position] for position in liked]
        self._like_at = {position: like for like, position in enumerate(liked)}
        targets = ranking.candidates[columns]
        self._fans = Fans(crowd, taste, targets)
        self._fan_overlap = FanOverlap(self._fans.everyone, self._likes)
        self._food_overlap = FoodOverlap(foods, targets, taste.rated[taste.liked])

    def reasons(self, ranks: Sequence[int | None], rivals: Indices) -> list[Reasons]:
        """`rivals` are the columns next in line for the list."""
        ranking, columns, likes = self._ranking, self._columns, self._likes
        both = ranking.probe.influence(np.concatenate([columns, rivals]))
        influence, rival_influence = both[:, : len(columns)], both[:, len(columns) :]
        taste_counts = ranking.taste_counts
        listed = [rank is not None and rank <= ranking.settings.top for rank in ranks]
        movers = counterfactual.movers(ranking, influence * taste_counts, rival_influence)
        movers = [row if is_listed else [] for row, is_listed in zip(movers, listed, strict=True)]
        moved = (influence[ranking.taste.favourable].max(axis=0, initial=0) > 0) & taste_counts

        near = self._fans.nearest(rules.NEIGHBOURS)
        found = [
            Reasons(*evidence)
            for evidence in zip(
                self._standings(ranks, listed, moved.tolist()),
                explain_by_content(self._food_overlap, likes),
                self._fan_overlap.explain(),
                rules.explain_by_rules(self._fans.everyone, rules.LEAST_PEOPLE_GLOBAL, likes),
                rules.explain_by_rules(near, rules.LEAST_PEOPLE_LOCAL, likes),
                explain_by_surrogate(
                    ranking.probe, self._crowd, ranking.taste, columns, influence, self._cited,
                    ranking.settings.seed,
                ),
                self._counterfactuals(movers),
                strict=True,
            )
        ]  # fmt: skip
        for reasons, style in zip(found, self._best_styles(found, movers), strict=True):
            reasons.best = style
        return found

    def _counterfactuals(self, movers: list[list[int]]) -> list[Counterfactual | None]:
        removals = counterfactual.smallest_removals(self._ranking, self._columns, movers)
        leads = {
            target: self._like_at[removal[0][0]]
            for target, removal in enumerate(removals)
            if removal and removal[0][0] in self._like_at
        }
        foods = dict(zip(leads, self._food_overlap.shared(list(leads.items())), strict=True))
        fans = {
            target: self._fan_overlap.link(target, like)
            for target, like in leads.items()
            if self._fan_overlap.similarity[target, like]
        }
        return [
            removal
            and Counterfactual(
                [self._cited[position] for position in removal[0]],
                removal[1] if removal[1] <= DEEPEST_EXACT_RANK else None,
                foods.get(target, []),
                fans.get(target),
            )
            for target, removal in enumerate(removals)
        ]

    def _best_styles(self, found: list[Reasons], movers: list[list[int]]) -> list[Style | None]:
        best = [_fallback_style(reasons) for reasons in found]
        trials: list[tuple[int, Style, list[int]]] = []
        for target, reasons in enumerate(found):
            if not reasons.counterfactual:
                continue
            position_of = {self._cited[position].recipe: position for position in movers[target]}
            for style in _PLAINEST_STYLES:
                positions = [position_of.get(cited.recipe, -1) for cited in reasons.cited(style)]
                cites_movers = movers[target][0] in positions and -1 not in positions
                if cites_movers and not reasons.is_weak(style):
                    trials.append((target, style, positions))
                    break
        checks = [(self._columns.item(target), positions) for target, _, positions in trials]
        ranks = counterfactual.ranks_without(self._ranking, checks)
        for (target, style, _), rank in zip(trials, ranks, strict=True):
            if counterfactual.falls_clearly(rank, self._ranking):
                best[target] = style
        return best

    def _standings(
        self, ranks: Sequence[int | None], listed: list[bool], moved: list[bool]
    ) -> list[Standing]:
        ranking = self._ranking
        size = ranking.settings.top
        health_counts = bool(ranking.settings.rerank or ranking.settings.health)
        columns: list[int] = self._columns.tolist()
        unrated = ranking.top_unrated(size).tolist()
        by_taste = ranking.top_by_taste(size).tolist() if health_counts else columns
        unfiltered = ranking.top_unfiltered(size).tolist() if ranking.offer.filtered else columns
        healthy = (ranking.wholesome(self._columns) & health_counts).tolist()
        fans = self._fans.everyone.fans.tolist()
        simulated = self._simulated()
        return [
            Standing(
                ranks[at],
                size,
                not len(ranking.taste.passed_over),
                len(self._cited),
                len(self._likes),
                fans[at],
                self._fans.everyone.population,
                simulated,
                taste_counts=ranking.taste_counts,
                moved_by_ratings=moved[at],
                listed_without_ratings=listed[at] and column in unrated,
                healthy=healthy[at],
                lifted_by_health=listed[at] and column not in by_taste,
                lifted_by_filters=listed[at] and column not in unfiltered,
            )
            for at, column in enumerate(columns)
        ]

    def _simulated(self) -> Literal["none", "some", "all"]:
        row = self._ranking.taste.crowd_row
        others = self._crowd.simulated_count - (
            row is not None and bool(self._crowd.simulated[row])
        )
        return (
            "none" if not others else "all" if others == self._fans.everyone.population else "some"
        )


def _fallback_style(reasons: Reasons) -> Style | None:
    """Those that ask the black box itself. Where no rating moved it, no style is the reason."""
    if reasons.counterfactual:
        return "counterfactual"
    standing = reasons.standing
    # Far down the list, pulls are too faint to lead with.
    near = standing.rank is not None and standing.rank <= max(
        DEEPEST_EXACT_RANK, standing.list_size
    )
    return "lire" if reasons.lire and standing.moved_by_ratings and near else None
