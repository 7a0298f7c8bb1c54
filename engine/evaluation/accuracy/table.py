"""Lays out any experiment's rows as a table for people to read."""

from collections.abc import Mapping, Sequence
from typing import Any

# Each field's heading and format. A table has those that its rows have.
_COLUMNS = {
    "model": ("Model", ""),
    "given": ("Ratings given", ""),
    "asked": ("Dishes asked about", ""),
    "sampling": ("Sampling", ""),
    "people": ("People", ","),
    "ranking": ("Ranking", ""),
    "health": ("Health", "g"),
    "top": ("Top n", ""),
    "auc": ("AUC", ".3f"),
    "ndcg_at_{k}": ("NDCG@{k}", ".4f"),
    "recall_at_{k}": ("Recall@{k}", ".4f"),
    "coverage": ("Coverage", ".2f"),
    "ndcg_change": ("Change", "+.1%"),
    "mean_who": ("WHO", ".2f"),
    "grade_points": ("Grade points", ".1f"),
}
# Only the chief figures show their interval, so that a table fits in 80 columns.
_WITH_INTERVAL = ("auc", "ndcg_at_{k}")


def table_of(rows: Sequence[Mapping[str, Any]]) -> tuple[list[str], list[list[str]]]:
    """Give the headings and the cells."""
    k = length_of(rows[0])
    fields = [field for field in _COLUMNS if field.format(k=k) in rows[0]]
    headings = [_COLUMNS[field][0].format(k=k) for field in fields]
    return headings, [[_cell(row, field, k) for field in fields] for row in rows]


def length_of(row: Mapping[str, Any]) -> str:
    """Find the k in the name of a row's NDCG."""
    return next((field.split("_")[2] for field in row if field.startswith("ndcg_at_")), "")


def notes_of(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Give each note once, after the models that it is about."""
    models: dict[str, dict[str, None]] = {}
    for row in rows:
        if row.get("note"):
            models.setdefault(row["note"], {})[row["model"]] = None
    return [f"{', '.join(names)}: {note}" for note, names in models.items()]


def _cell(row: Mapping[str, Any], column: str, k: str) -> str:
    field = column.format(k=k)
    value, style = row[field], _COLUMNS[column][1]
    if value is None:
        return "not available" if field == "auc" else ""
    if field == "health" and row["default"]:
        return f"{value:g} (default)"
    if column not in _WITH_INTERVAL or "ndcg_change" in row or row[f"{field}_low"] is None:
        return format(value, style)
    margin = max(row[f"{field}_high"] - value, value - row[f"{field}_low"])
    return f"{value:{style}} ±{margin:{style.lstrip('+')}}"
