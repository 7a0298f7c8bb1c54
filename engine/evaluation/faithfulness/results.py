"""Shows faithfulness to people, as a summary, tables and a figure."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.evaluation.plots import Row, add_legend, draw_intervals, draw_lines, grouped, panels
from engine.explainers.evidence import MOST_CITED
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
    first, by = rows[0], rows[0].get("by")
    ranking = f"re-ranking {first['rerank']}" if first["rerank"] else f"health {first['health']:g}"
    who = f"with at least {counted(first['likes'], 'like')}" if first["likes"] else "who rated"
    model = "" if by == "model" else f"{first['model']}, "
    people = "people" if by else counted(first["people"], "person", "people")
    cases = "Recommendations" if by else counted(first["cases"], "recommendation")
    return (
        f"{cases} from the top {first['top']} of {people} {who} "
        f"({model}{ranking}, seed {first['seed']}{', noise corrected' * first['denoise']}). "
        "One with no explanation counts as a failure. Chance cites likes at random."
    )


def notes_of(rows: Sequence[Row]) -> list[str]:
    """Say where retraining noise swamps a result, and what the sample leaves out."""
    notes = []
    swamped = [row for row in rows if row.get("swamped") and row["style"] != "chance"]
    if names := [" at ".join(filter(None, (row["style"], row.get("group")))) for row in swamped]:
        notes.append(
            f"Retraining noise swamps the result for {', '.join(names)}: at least half as many "
            "recipes leave when nothing of the person's is deleted. Read the rescored figure."
        )
    if rows[0]["likes"] > 1:
        notes.append("Reasons are weaker with fewer ratings. --likes 0 samples everyone who rated.")
    return notes


def _compared(rows: Sequence[Row]) -> list[Row]:
    """A breakdown shows one length."""
    return [row for row in rows if row["retrained"] or row["length"] == MOST_CITED]


def _breakdown_table(rows: Sequence[Row]) -> ReportTable:
    groups = grouped(_compared(rows), "group")
    how = "after training again" if rows[0]["retrained"] else f"of up to {MOST_CITED} ratings"
    return ReportTable(
        [rows[0]["by"].title(), "Cases", *grouped(rows, "style")],
        [
            [name, line[0]["cases"], *(r["necessity"] for r in line)]
            for name, line in groups.items()
        ],
        f"Necessity {how}: {_MEASURES['necessity']}.",
    )


def tables_of(rows: Sequence[Row]) -> list[ReportTable]:
    if "by" in rows[0]:
        return [_breakdown_table(rows)]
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
        "both when the same model scores again and when it is trained again. "
        "The control deletes only other people's ratings."
    )
    return ReportTable(list(columns.values()), [[row[f] for f in columns] for row in rows], caption)


def figure_of(rows: Sequence[Row]) -> "Figure":
    if rows[0]["retrained"] or "by" in rows[0]:
        how = " after training again" * rows[0]["retrained"]
        named = [
            {**row, "style": ": ".join(filter(None, (row.get("group"), row["style"])))}
            for row in _compared(rows)
        ]
        title = f"Necessity{how}, with 95% confidence intervals"
        figure, [axes] = panels(title, height=1.4 + 0.3 * len(named))
        draw_intervals(axes, named, "necessity", "style")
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
