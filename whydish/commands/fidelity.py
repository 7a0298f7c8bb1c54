"""evaluate fidelity."""

from functools import partial
from typing import Annotated

import typer

from engine.evaluation import (
    Baskets,
    Features,
    FidelityProtocol,
    Nearness,
    SetSize,
    Similarity,
    measure_fidelity,
)
from whydish.commands import results
from whydish.context import AsJson, Denoise, Seed, open_app

commands = typer.Typer()


@commands.command()
def fidelity(
    context: typer.Context,
    lists: results.Lists = None,
    denoise: Denoise = False,
    seed: Seed = 0,
    seeds: Annotated[
        int, typer.Option(metavar="N", min=1, help="Give the mean of N seeds, from --seed on.")
    ] = 1,
    model: results.ModelName = FidelityProtocol.model,
    style: results.Styles = None,
    paper_filter: results.PaperFilter = False,
    people: Annotated[
        int, typer.Option(metavar="N", min=1, help="Explain the lists of at most N people.")
    ] = FidelityProtocol.people,
    similarity: Annotated[
        Similarity, typer.Option(help="How ingredients are compared.")
    ] = FidelityProtocol.similarity,
    neighbours: Annotated[
        Nearness, typer.Option(help="Who is near, for local rules.")
    ] = FidelityProtocol.neighbours,
    transactions: Annotated[
        Baskets, typer.Option(help="What rules are mined from.")
    ] = FidelityProtocol.transactions,
    features: Annotated[
        Features, typer.Option(help="The recipes that LIRE may pick.")
    ] = FidelityProtocol.features,
    set_size: Annotated[
        SetSize, typer.Option(help="Whether a smaller set of LIRE's counts.")
    ] = FidelityProtocol.set_size,
    cases: Annotated[
        bool, typer.Option("--cases", help="Also print the overlap and case studies.")
    ] = False,
    csv: results.Csv = None,
    latex: results.Latex = None,
    plot: results.PlotFile = None,
    as_json: AsJson = False,
) -> None:
    """Measure how often each style has an explanation, by the protocol of Yera et al.

    It gives their Tables 5 to 16. --plot draws Figure 7, and beside it Figures 6 and 8, with
    -ingredients and -citations added to the name.

    \b
    Examples:
      whydish evaluate fidelity --paper-filter --seeds 5 --cases --plot fidelity.png
      whydish evaluate fidelity --model hybrid --style global-rules --json
    """
    measure = partial(
        measure_fidelity,
        open_app(context),
        model=model or FidelityProtocol.model,
        styles=style or (),
        paper_filter=paper_filter,
        case_studies=cases,
        lists=lists,
        denoise=denoise,
        seed=seed,
        seeds=seeds,
        people=people,
        similarity=similarity,
        neighbours=neighbours,
        transactions=transactions,
        features=features,
        set_size=set_size,
    )
    results.deliver(measure, csv, plot, as_json, latex)
