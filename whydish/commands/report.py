"""evaluate report."""

from pathlib import Path
from typing import Annotated

import typer

from engine.evaluation import REPORT_PARTS, report_page
from whydish.commands import results
from whydish.context import AsJson, Seed, open_app
from whydish.output import note, print_json

commands = typer.Typer()


@commands.command()
def report(
    context: typer.Context,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = Path("evaluation.html"),
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PART", help="accuracy, fidelity or faithfulness. May be repeated."),
    ] = None,
    core: Annotated[
        int | None,
        typer.Option(metavar="K", min=1, help="Default: 20, or less where that leaves too few."),
    ] = None,
    paper_filter: results.PaperFilter = False,
    samples: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="For the bootstrap. Default: 3.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Write all the evaluations as one HTML page, with plots, that needs no other file.

    \b
    Examples:
      whydish evaluate report -o evaluation.html
      whydish evaluate report --only fidelity --paper-filter -o paper.html
    """
    from whydish.row_files import destination

    app, parts = open_app(context), only or REPORT_PARTS
    with destination(output) as file:
        file.write(
            report_page(
                app, parts=parts, core=core, paper_filter=paper_filter, samples=samples, seed=seed
            )
        )
    if str(output) != "-":
        print_json({"file": str(output), "parts": parts}) if as_json else note(f"Wrote {output}.")
