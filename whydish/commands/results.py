"""This module holds what the evaluations share: where their rows, tables and figures go."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from engine.evaluation import Results
from store.errors import UsageError
from whydish.output import note, print_json, print_table, progress, say, say_wrapped

_PLOT_FORMATS = (".png", ".svg", ".pdf")


def _plot_file(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in _PLOT_FORMATS:
        raise UsageError(f"--plot takes a file whose name ends with {', '.join(_PLOT_FORMATS)}.")
    return path


Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write CSV; - is standard output.")]
Latex = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the tables as LaTeX, for booktabs.")
]
Lists = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Another system's lists: user, recipe, and rank or score."),
]
PlotFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", callback=_plot_file, help="Draw a .png, .svg or .pdf file."),
]
ModelName = Annotated[
    str | None, typer.Option(metavar="NAME", help="The black box: a name, or module:Class.")
]
Styles = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Only this style. May be repeated.")
]
PaperFilter = Annotated[
    bool,
    typer.Option(
        "--paper-filter",
        help="For fidelity, keep people with over 150 ratings, and recipes with over 500.",
    ),
]


def deliver(
    measure: Callable[[], Results],
    csv: Path | None,
    plot: Path | None,
    as_json: bool,
    latex: Path | None,
    cases: Path | None = None,
) -> None:
    """Run an evaluation and write out its results. A bad path fails before the long work."""
    from whydish.row_files import destination, write_csv

    piped = as_json + [str(csv), str(cases), str(latex)].count("-")
    if piped > 1:
        raise UsageError("Only one of --json and the files can go to standard output.")
    with ExitStack() as stack:
        files = [stack.enter_context(destination(path)) if path else None for path in (csv, cases)]
        latex_file = stack.enter_context(destination(latex)) if latex else None
        found = measure()
        progress.clear()
        if latex_file:
            latex_file.write(found.latex())
        for file, rows in zip(files, (found, found.cases), strict=True):
            if file:
                write_csv(rows, list(rows[0]), file)
    if found[0]["simulated"]:
        note("These figures include the simulated raters, so they say little about real people.")
    if as_json:
        print_json(list(found))
    elif not piped:
        _print(found)
        note(f"Made by {found.provenance}")
    for path in found.plot(plot) if plot else ():
        note(f"Drew {path}.")


def _print(found: Results) -> None:
    say_wrapped(found.summary)
    for table in found.tables:
        say()
        if table.caption:
            say_wrapped(table.caption)
        cells = [
            [f"{cell:z.{table.decimals}f}" if isinstance(cell, float) else cell for cell in row]
            for row in table.rows
        ]
        print_table(table.headers, cells) if cells else say("None.")
    for place, text in enumerate(found.notes):
        if not place:
            say()
        say_wrapped(text)
