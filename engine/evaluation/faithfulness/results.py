"""Shows faithfulness to people, as a summary, tables and a figure."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.evaluation.plots import Row, add_legend, draw_intervals, draw_lines, grouped, panels
from engine.reporting import ReportTable
from engine.sentences.phrases import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MEASURES = {
    "necessity": "the share that leave the list without the cited ratings. Higher is better",
    "sufficiency": "the share that stay with only the cited ratings. Higher is better",
    "deletion": "the score without the cited ratings, over the original. Lower is better",
    "insertion": "the score with only the cited ratings, over the original. Higher is better",
}


def summary_of(rows: Sequence[Row]) -> str:
    first = rows[0]
    ranking = f"re-ranking {first['rerank']}" if first["rerank"] else f"health {first['health']:g}"
    return (
        f"{counted(first['cases'], 'recommendation')} from the top {first['top']} of "
        f"{counted(first['people'], 'person', 'people')} with at least "
        f"{counted(first['likes'], 'like')} ({first['model']}, {ranking}, seed {first['seed']}). "
        "One with no explanation counts as a failure. Chance cites likes at random."
    )


def tables_of(rows: Sequence[Row]) -> list[ReportTable]:
    if rows[0]["retrained"]:
        return [_retrained_table(rows)]
    styles, lengths = grouped(rows, "style"), grouped(rows, "length")
    headers = ["Ratings cited, at most", *map(str, lengths)]
    tables = [
        ReportTable(
            headers,
            [[style, *(row[field] for row in line)] for style, line in styles.items()],
            f"{field.title()}: {meaning}.",
        )
        for field, meaning in _MEASURES.items()
    ]
    extents = [[style, line[-1]["explained"], line[-1]["cited"]] for style, line in styles.items()]
    caption = "The share that have an explanation, and its mean length."
    return [*tables, ReportTable(["Style", "Explained", "Ratings cited"], extents, caption)]


def _retrained_table(rows: Sequence[Row]) -> ReportTable:
    columns = {
        "style": "Style",
        "length": "Limit",
        "cited": "Deleted",
        "explained": "Explained",
        "rescored": "Rescored",
        "necessity": "Retrained",
        "necessity_low": "95% from",
        "necessity_high": "to",
    }
    caption = (
        "The share of recommendations that leave the list once the cited ratings are deleted, "
        "both when the same model scores again and when it is trained again."
    )
    return ReportTable(list(columns.values()), [[row[f] for f in columns] for row in rows], caption)


def figure_of(rows: Sequence[Row]) -> "Figure":
    if rows[0]["retrained"]:
        title = "Necessity after training again, with 95% confidence intervals"
        figure, [axes] = panels(title, height=1.4 + 0.3 * len(rows))
        draw_intervals(axes, rows, "necessity", "style")
        axes.set(xlabel="Share that leave the list", xlim=(-0.02, 1.02))
        return figure
    figure, plots = panels("Faithfulness", len(_MEASURES), height=3.8)
    figure.set_figwidth(12)
    for axes, field in zip(plots, _MEASURES, strict=True):
        draw_lines(axes, [r for r in rows if r["style"] != "chance"], "length", field, by="style")
        if chance := grouped(rows, "style").get("chance"):
            lengths, values = zip(*((row["length"], row[field]) for row in chance), strict=True)
            axes.plot(lengths, values, "--", color="0.45", label="chance")
        axes.set(title=field.title(), xlabel="Ratings cited, at most")
        axes.set_xticks(list(grouped(rows, "length")))
    for axes in plots[:2]:
        axes.set_ylim(-0.03, 1.03)
    add_legend(figure)
    return figure
