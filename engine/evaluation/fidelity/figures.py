"""Holds the paper's Figures 6 to 8."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from engine.evaluation.fidelity.examples import TOP, citations, linking_ingredients
from engine.evaluation.fidelity.tables import PARAMETERS, list_name
from engine.evaluation.fidelity.trial import FidelityTrial
from engine.evaluation.plots import COLOURS, Row, add_legend, draw_lines, grouped, panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_BARS = 18
_ACROSS = 3


def ingredients_figure(trial: FidelityTrial) -> "Figure":
    common = linking_ingredients(trial).most_common(_MOST_BARS)
    figure, [axes] = panels("Figure 6: the ingredients that link a recommendation to a like")
    _draw_bars(axes, [_label(name, "?") for name, _ in common], [count for _, count in common])
    axes.set_xlabel(f"Recommendations linked (top {TOP})")
    return figure


def curves_figure(rows: Sequence[Row]) -> "Figure":
    lines = [row for row in rows if (row["keep"] or row["top"]) == TOP]
    measures = grouped(
        ({**row, "measure": (row["style"], row["parameter"])} for row in lines), "measure"
    )
    across = min(len(measures), _ACROSS)
    down = -(-len(measures) // across)
    figure, plots = panels("Figure 7: fidelity", len(measures), height=0.6 + 2.8 * down)
    figure.set_figwidth(2 + 3 * across)
    grid = figure.add_gridspec(down, across)
    for place, (axes, (style, parameter)) in enumerate(zip(plots, measures, strict=True)):
        cells = measures[style, parameter]
        points = [{**row, "line": list_name(row)} for row in cells]
        points += [
            {**row, "fidelity": row["paper"], "line": f"paper's top {TOP}"}
            for row in cells
            if row["paper"] is not None and not row["keep"]
        ]
        axes.set_subplotspec(grid[place])
        draw_lines(axes, points, "value", "fidelity", by="line")
        axes.set(title=style, xlabel=PARAMETERS[parameter], ylim=(-0.03, 1.03))
        axes.set_xticks(list(grouped(cells, "value")))
        axes.set_ylabel("" if place % across else "Fidelity")
    add_legend(figure)
    return figure


def citations_figure(trial: FidelityTrial) -> "Figure":
    counts = {
        name: Counter(recipe for *_, recipe in sorted(cited))
        for name, cited in citations(trial).items()
    }
    recipes = [recipe for recipe, _ in sum(counts.values(), Counter()).most_common(_MOST_BARS)]
    data = trial.dataset
    names = [_label(data.catalog.names[recipe], data.recipe_ids[recipe]) for recipe in recipes]
    title = "Figure 8: the recipes that explanations cite"
    figure, plots = panels(title, max(len(counts), 1), height=5)
    figure.set_figwidth(11)
    for axes, (explainer, cited) in zip(plots, counts.items(), strict=False):
        _draw_bars(axes, names, [cited[recipe] for recipe in recipes])
        axes.set(title=explainer, xlabel=f"Times cited (top {TOP})")
        axes.tick_params(labelleft=axes is plots[0])
    return figure


def _label(name: str, otherwise: str) -> str:
    """The font has no letters for some scripts, and would draw them as boxes."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties()))
    drawable = all(font.get_char_index(ord(letter)) for letter in name)
    return shorten(name if drawable else otherwise, 42, placeholder="…")


def _draw_bars(axes: "Axes", names: Sequence[str], counts: Sequence[int]) -> None:
    axes.barh(range(len(names)), counts, color=COLOURS[0])
    # Between two dollar signs, a name would be read as mathematics.
    axes.set_yticks(range(len(names)), names, parse_math=False, fontsize=9)
    axes.invert_yaxis()
    axes.set_xlim(0, 1.05 * max([1, *counts]))
    axes.locator_params(axis="x", integer=True)
