"""This module writes the report's plots."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.evaluation.plots import COLOURS, draw_intervals, panels
from engine.study.analysis import ConditionMean, Finding, TrustAndFaithfulness

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def means_figure(finding: Finding, scale: tuple[float, float] | None) -> "Figure":
    figure, [axes] = panels("", height=0.7 + 0.3 * len(finding.means))
    _draw(axes, finding.means, finding.measure)
    if scale:
        axes.set_xlim(scale[0] - 0.1, scale[1] + 0.1)
    elif min(each.mean for each in finding.means) < 1:
        axes.axvline(0, color="0.5", linewidth=1)
    return figure


def trust_figure(trust: Finding, found: TrustAndFaithfulness) -> "Figure":
    """Both are on the same rows, so that a style that is trusted but not true stands out."""
    figure, [left, right] = panels("", 2, height=1.2 + 0.35 * len(trust.means))
    _draw(left, trust.means, trust.measure)
    measured = {mean.condition: mean for mean in found.necessity}
    nothing = float("nan")
    rows = [
        measured.get(m.condition, ConditionMean(m.condition, 0, nothing, None, None))
        for m in trust.means
    ]
    _draw(right, rows, "share that leave the list without the cited ratings")
    chance = {mean.condition: mean.mean for mean in found.by_chance}
    by_chance = [chance.get(mean.condition, nothing) for mean in trust.means]
    right.plot(by_chance, range(len(rows)), "x", color=COLOURS[1], label="by chance")
    right.set_xlim(-0.02, 1.02)
    right.legend(frameon=False, loc="best")
    return figure


def _draw(axes: "Axes", means: Sequence[ConditionMean], label: str) -> None:
    rows = [
        {"name": each.condition, "mean": each.mean, "mean_low": each.low, "mean_high": each.high}
        for each in means
    ]
    draw_intervals(axes, rows, "mean", "name")
    axes.set_xlabel(label, parse_math=False)
