"""A shopping list is written as text, Markdown or CSV."""

import re
from pathlib import Path
from typing import Any, Literal

from engine.shopping.views import ShoppingItem, ShoppingList
from store.writers.rows import as_csv, csv_header

ListFormat = Literal["text", "markdown", "csv"]
ITEM_COLUMNS = (
    "food", "amount", "unit", "aisle", "recipes", "have", "buy", "needed", "estimated", "ticked",
    "added", "understood", "dates", "lines", "note",
)  # fmt: skip
_BY_SUFFIX: dict[str, ListFormat] = {".md": "markdown", ".markdown": "markdown", ".csv": "csv"}
_MOST_MEALS_NAMED = 2
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|]|^[#+-]|(?<=^\d)[.)]")


def format_for(path: Path | None) -> ListFormat:
    return _BY_SUFFIX.get(path.suffix.lower() if path else "", "text")


def item_row(item: ShoppingItem) -> dict[str, Any]:
    whole = item.amount is not None and item.amount.is_integer()
    special = {
        "amount": int(item.amount or 0) if whole else item.amount,
        "recipes": list(dict.fromkeys(meal.recipe for meal in item.meals)),
        "dates": [meal.day.isoformat() for meal in item.meals],
        "lines": list(item.lines),
    }
    return {
        name: special[name] if name in special else getattr(item, name) for name in ITEM_COLUMNS
    }


def list_as(shopping: ShoppingList, format_: ListFormat) -> str:
    if format_ == "csv":
        rows = [
            {k: "; ".join(v) if isinstance(v, list) else v for k, v in item_row(item).items()}
            for item in shopping.items
        ]
        return (csv_header(ITEM_COLUMNS) + as_csv(ITEM_COLUMNS, rows)).decode()
    is_markdown = format_ == "markdown"
    lines = ["# " * is_markdown + shopping.title]
    for heading, items in shopping.sections().items():
        lines += ["", f"## {heading}", ""] if is_markdown else ["", heading]
        for item in items:
            box, text = "[x]" if item.ticked else "[ ]", f"{item.text} — {_needed_for(item)}"
            lines.append(f"- {box} {_escaped(text)}" if is_markdown else f"  {box} {text}")
    meals = sorted({(meal.day, meal.name) for item in shopping.items for meal in item.meals})
    if any(len(item.meals) > _MOST_MEALS_NAMED for item in shopping.items):
        lines += ["", "## Meals", ""] if is_markdown else ["", "Meals"]
        for day, name in meals:
            text = f"{day:%a} {day.day}: {name}"
            lines.append(f"- {_escaped(text)}" if is_markdown else f"  {text}")
    for notice in shopping.notices:
        lines += ["", _escaped(notice) if is_markdown else notice]
    return "\n".join(lines) + "\n"


def _needed_for(item: ShoppingItem) -> str:
    """Many meals are given by their days, which the end of the list spells out."""
    if len(item.meals) <= _MOST_MEALS_NAMED:
        return item.needed_for
    return ", ".join(
        [f"{meal.day:%a} {meal.day.day}" for meal in item.meals] + ["added"] * item.added
    )


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", text)
