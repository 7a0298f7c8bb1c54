"""Runs the styles on a batch of people, and picks the one to lead with."""

from collections.abc import Sequence
from typing import Any

from engine.explainers.base import Style
from engine.explainers.batch import Batch
from engine.explainers.evidence import Reasons
from engine.explainers.placement import placements
from engine.explainers.styles import STORED, STYLES
from engine.plugins import blaming
from engine.ranking import DEEPEST_EXACT_RANK


def explain(batch: Batch, more: Sequence[Style[Any]] = ()) -> list[Reasons]:
    """Find the evidence of the stored styles, and of any more, for each case in the batch."""
    found = [Reasons(placement, {}) for placement in placements(batch)]
    for style in (*STORED, *(each for each in more if each.name not in STYLES)):
        with blaming(type(style)):
            for reasons, evidence in zip(found, style.find(batch), strict=True):
                reasons.evidence[style.name] = evidence
    for reasons in found:
        reasons.best = _best(reasons)
    firsts = {
        case: batch.cited[case].index(reasons.cited(reasons.best)[0])
        for case, reasons in enumerate(found)
        if reasons.best
    }
    for case, fans in batch.everyone.overlaps(firsts).items():
        found[case].fans = fans
    return found


def _best(reasons: Reasons) -> str | None:
    """Only the styles that test the model can lead, and none does where no rating moved it."""
    if reasons.evidence["counterfactual"]:
        return "counterfactual"
    placement = reasons.placement
    # Far down the list, pulls are too faint to lead with.
    near = 0 < (placement.rank or 0) <= max(DEEPEST_EXACT_RANK, placement.list_size)
    return "lire" if reasons.evidence["lire"] and placement.moved_by_ratings and near else None
