"""Holds small helpers for figures. They use no pyplot, so they need no display and keep no
state."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from store.errors import DataError
from store.outputs import output_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Row = Mapping[str, Any]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "osD^vP"


def panels(title: str, count: int = 1, height: float = 4.0) -> tuple["Figure", list["Axes"]]:
    """Make a figure with a row of plots in the house style."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(3 + 4 * count, height), layout="constrained")
    figure.suptitle(title)
    plots = list(figure.subplots(1, count, squeeze=False)[0])
    for axes in plots:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="0.9")
        axes.set_axisbelow(True)
    return figure, plots


def grouped(rows: Iterable[Row], field: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[field], []).append(row)
    return groups


def column(rows: Sequence[Row], field: str) -> Any:
    """Give a field as numbers, with NaN, which is not drawn, for a missing one."""
    return np.array([row.get(field) for row in rows], dtype=float)


def draw_lines(axes: "Axes", rows: Iterable[Row], x: str, y: str, by: str) -> None:
    """Draw a labelled line for each value of `by`, with a band where rows have `y`_low and
    `y`_high."""
    for place, (label, line) in enumerate(grouped(rows, by).items()):
        colour, marker = COLOURS[place % len(COLOURS)], _MARKERS[place % len(_MARKERS)]
        axes.plot(column(line, x), column(line, y), marker=marker, color=colour, label=str(label))
        low, high = column(line, f"{y}_low"), column(line, f"{y}_high")
        axes.fill_between(column(line, x), low, high, color=colour, alpha=0.12, linewidth=0)


def draw_intervals(axes: "Axes", rows: Sequence[Row], value: str, label: str) -> None:
    """Draw a dot for each row, from the top down, with its confidence interval."""
    places = np.arange(len(rows))
    low, high = column(rows, f"{value}_low"), column(rows, f"{value}_high")
    axes.hlines(places, low, high, color=COLOURS[0])
    axes.plot(column(rows, value), places, "o", color=COLOURS[0], markersize=4)
    axes.set_yticks(places, [str(row[label]) for row in rows])
    axes.locator_params(axis="x", nbins=6)
    axes.set_ylim(max(len(rows), 1) - 0.5, -0.5)


def add_legend(figure: "Figure") -> None:
    """Put one legend beside all the plots, from the lines of the first."""
    handles, labels = figure.axes[0].get_legend_handles_labels()
    if handles:
        figure.legend(handles, labels, loc="outside right center", frameon=False)


def save(figure: "Figure", path: Path) -> None:
    """Save a figure in the format that the name ends with, such as .png, .svg or .pdf."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with output_file(path) as partial:
            figure.savefig(partial, format=path.suffix[1:] or "png", dpi=150)
    except (OSError, ValueError) as error:
        raise DataError(f"Cannot write {path}: {error}") from error
