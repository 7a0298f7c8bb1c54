"""Runs the styles on a batch of people, and picks the one to lead with."""

from collections.abc import Sequence
from typing import Any

from engine.explainers.base import Style
from engine.explainers.batch import Batch
from engine.explainers.evidence import Reasons
from engine.explainers.placement import placements
from engine.explainers.removals import clear_fall, ranks_of_trials
from engine.explainers.styles import STORED, STYLES
from engine.plugins import blaming
from engine.ranking import DEEPEST_EXACT_RANK

# A cook understands these best, so one of them leads whenever it cites the real movers.
_PLAINEST_STYLES = ("content", "collaborative", "global-rules")


def explain(batch: Batch, more: Sequence[Style[Any]] = ()) -> list[Reasons]:
    """Find the evidence of the stored styles, and of any more, for each case in the batch."""
    found = [Reasons(placement, {}) for placement in placements(batch)]
    for style in (*STORED, *(each for each in more if each.name not in STYLES)):
        with blaming(type(style)):
            for reasons, evidence in zip(found, style.find(batch), strict=True):
                reasons.evidence[style.name] = evidence
    proven = _proven_plain_styles(batch, found)
    for case, reasons in enumerate(found):
        decided = case in batch.removals
        reasons.best = proven.get(case, "counterfactual") if decided else _last_resort(reasons)
    return found


def _proven_plain_styles(batch: Batch, found: list[Reasons]) -> dict[int, str]:
    """Find, by case, the plain style without whose ratings the recipe clearly falls."""
    proven: dict[int, str] = {}
    for person, cases in enumerate(batch.people):
        ranks, untried, claims = {}, {}, {}
        for case, column in enumerate(cases.columns.tolist(), start=person * batch.size):
            if case in batch.removals and (claim := _plain_claim(batch, case, found[case])):
                claims[case], positions = claim
                removed, ranks[case] = batch.removals[case]
                if set(positions) != set(removed):
                    untried[case] = column, positions
        ranks.update(zip(untried, ranks_of_trials(cases.ranking, [*untried.values()]), strict=True))
        proven |= {case: claims[case] for case in claims if ranks[case] > clear_fall(cases.ranking)}
    return proven


def _plain_claim(batch: Batch, case: int, reasons: Reasons) -> tuple[str, list[int]] | None:
    """Find the first sound plain style that cites the strongest mover and only movers."""
    movers = batch.movers[case]
    position_of = {batch.cited[case][position].recipe: position for position in movers}
    for style in _PLAINEST_STYLES:
        positions = [position_of.get(cited.recipe, -1) for cited in reasons.cited(style)]
        if movers[0] in positions and -1 not in positions and not reasons.is_weak(style):
            return style, positions
    return None


def _last_resort(reasons: Reasons) -> str | None:
    """Where no rating moved the recipe, no style is the reason."""
    placement = reasons.placement
    # Far down the list, pulls are too faint to lead with.
    near = 0 < (placement.rank or 0) <= max(DEEPEST_EXACT_RANK, placement.list_size)
    return "lire" if reasons.evidence["lire"] and placement.moved_by_ratings and near else None
