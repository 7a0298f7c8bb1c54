"""Lays a figure out again for a phone, so that its labels keep their size."""

from textwrap import fill
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH_INCHES = 3.7
_TITLE_LETTERS, _LABEL_LETTERS, _NAME_LETTERS = 38, 26, 17
_LINE_INCHES = 0.18


def stack(figure: "Figure") -> None:
    """Put the figure's plots below one another, with the legend under them. This changes it."""
    from matplotlib.ticker import FixedFormatter, FuncFormatter

    grid, heights = figure.add_gridspec(len(figure.axes), 1), []
    y_label = ""
    for place, axes in enumerate(figure.axes):
        axes.set_subplotspec(grid[place])
        axes.tick_params(labelleft=True)
        axes.xaxis.label.set_text(fill(axes.get_xlabel(), _LABEL_LETTERS))
        axes.title.set_text(fill(axes.get_title(), _LABEL_LETTERS))
        axes.set_ylabel(y_label := axes.get_ylabel() or y_label)
        if isinstance(axes.yaxis.get_major_formatter(), FixedFormatter | FuncFormatter):
            names = [fill(each.get_text(), _NAME_LETTERS) for each in axes.get_yticklabels()]
            axes.set_yticks(axes.get_yticks(), names, parse_math=False, fontsize=9, linespacing=1)
            axes.locator_params(axis="x", nbins=4)
            lines = max((name.count("\n") + 1 for name in names), default=1)
            heights.append(0.9 + len(names) * (0.08 + lines * 0.14))
        else:
            heights.append(2.6 if len(figure.axes) > 1 else 4)
    title = fill(figure.get_suptitle(), _TITLE_LETTERS)
    figure.suptitle(title, fontsize=11)
    lines = len(title.splitlines())
    if figure.legends:
        figure.legends.clear()
        handles, labels = figure.axes[0].get_legend_handles_labels()
        figure.legend(
            handles, labels, loc="outside lower center", frameon=False, ncols=2, fontsize=9
        )
        lines += len(labels) // 2 + 2
    figure.set_size_inches(WIDTH_INCHES, sum(heights) + _LINE_INCHES * lines)
