"""Holds a figure for each experiment's rows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.evaluation.accuracy.table import length_of
from engine.evaluation.plots import Row, add_legend, draw_intervals, draw_lines, grouped, panels

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _measures(rows: Sequence[Row]) -> dict[str, str]:
    k = length_of(rows[0])
    return {"auc": "AUC", f"ndcg_at_{k}": f"NDCG@{k}", "coverage": "Coverage"}


def models_figure(rows: Sequence[Row], title: str = "Accuracy") -> "Figure":
    ranked = sorted(_measured(rows), key=lambda row: -(row["auc"] or 0))
    title = f"{title}, with 95% confidence intervals"
    figure, plots = panels(title, len(_measures(rows)), height=1.6 + 0.27 * len(ranked))
    for axes, (field, label) in zip(plots, _measures(rows).items(), strict=True):
        draw_intervals(axes, ranked, field, "model")
        axes.set_xlabel(label)
        axes.tick_params(labelleft=axes is plots[0])
    plots[0].axvline(0.5, color="0.5", linestyle=":")
    return figure


def unrated_figure(rows: Sequence[Row]) -> "Figure":
    return models_figure(rows, "Ranking recipes that nobody has rated")


def first_dishes_figure(rows: Sequence[Row]) -> "Figure":
    named = [{**row, "model": f"{row['model']}: {row['asked']}"} for row in rows]
    return models_figure(named, "Ways to choose a first visit's dishes")


def newcomers_figure(rows: Sequence[Row]) -> "Figure":
    figure, plots = panels("People whom training never saw", 2)
    for axes, field in zip(plots, _measures(rows), strict=False):
        draw_lines(axes, _measured(rows), "given", field, by="model")
        axes.set(xlabel="Ratings given", ylabel=_measures(rows)[field])
        axes.set_xticks(list(grouped(rows, "given")))
    add_legend(figure)
    return figure


def bootstrap_figure(rows: Sequence[Row]) -> "Figure":
    figure, plots = panels("Accuracy by number of people", 2)
    plots[1].sharey(plots[0])
    for axes, (sampling, lines) in zip(plots, grouped(rows, "sampling").items(), strict=True):
        draw_lines(axes, lines, "people", "auc", by="model")
        axes.set(title=f"{sampling.title()} samples", xlabel="People", ylabel="AUC", xscale="log")
        sizes = list(grouped(lines, "people"))
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.minorticks_off()
    add_legend(figure)
    return figure


def trade_off_figure(rows: Sequence[Row]) -> "Figure":
    figure, [axes] = panels(f"What health costs ({rows[0]['model']})", height=4.5)
    # Re-ranking the top 5 to 5 changes no list, so that line also starts from taste alone.
    start = {**rows[0], "ranking": rows[-1]["ranking"]}
    draw_lines(axes, [rows[0], start, *rows[1:]], "grade_points", "ndcg_at_5", by="ranking")
    for row in rows:
        if row["grade_points"] is not None:
            label = f"top {row['top']}" if row["top"] else f"{row['health']:g}"
            axes.annotate(
                f"{label} (default)" if row["default"] else label,
                (row["grade_points"], row["ndcg_at_5"]),
                xytext=(-6, -12) if row["default"] else (6, 4),
                horizontalalignment="right" if row["default"] else "left",
                textcoords="offset points",
                fontsize=9,
                fontweight="bold" if row["default"] else "normal",
            )
    axes.set(xlabel="Mean grade points of the top 5 (lower is healthier)", ylabel="NDCG@5")
    axes.invert_xaxis()
    add_legend(figure)
    return figure


def _measured(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row["available"]]
