"""What the evaluations share: where their rows, tables and figures go."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from store.errors import UsageError
from whydish.output import note, print_json, print_table, progress, say, say_wrapped

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from engine.application import Application
    from engine.reporting import Table

_PLOT_FORMATS = (".png", ".svg", ".pdf")


def _plot_file(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in _PLOT_FORMATS:
        raise UsageError(f"--plot takes a file whose name ends with {', '.join(_PLOT_FORMATS)}.")
    return path


Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write CSV; - is standard output.")]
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
Name = TypeVar("Name", bound=str)


def chosen(names: Sequence[str] | None, known: Sequence[Name]) -> tuple[Name, ...]:
    """Those of the known names that were given."""
    for name in names or ():
        if name not in known:
            raise UsageError(f'There is no "{name}" here. Choose from {", ".join(known)}.')
    return tuple(name for name in known if name in (names or ()))


@contextmanager
def delivered(
    app: "Application", csv: Path | None, as_json: bool
) -> Iterator[list[Mapping[str, Any]]]:
    """Writes the rows that are added to the list. A bad path fails before the long work."""
    from whydish.row_files import destination, write_csv

    if as_json and str(csv) == "-":
        raise UsageError("--json and --csv cannot both go to standard output. Name a CSV file.")
    found: list[Mapping[str, Any]] = []
    with destination(csv) if csv else nullcontext() as file:
        yield found
        simulated = app.simulated_raters_count()
        rows = [{**row, "simulated": simulated} for row in found]
        progress.clear()
        if file:
            write_csv(rows, list(rows[0]), file)
    if simulated:
        note("These figures include the simulated raters, so they say little about real people.")
    if as_json:
        print_json(rows)


def for_people(csv: Path | None, as_json: bool) -> bool:
    """Whether standard output is free for tables."""
    return not as_json and str(csv) != "-"


def print_tables(summary: str, tables: Sequence["Table"]) -> None:
    say_wrapped(summary)
    for table in tables:
        say()
        say_wrapped(table.caption)
        cells = [
            [f"{cell:z.{table.decimals}f}" if isinstance(cell, float) else cell for cell in row]
            for row in table.rows
        ]
        print_table(table.headers, cells) if cells else say("None.")


def draw(figure: "Figure", path: Path) -> None:
    from engine.evaluation.plots import save

    save(figure, path)
    note(f"Drew {path}.")
