"""evaluate faithfulness."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from engine.evaluation import LEAST_LIKES, PEOPLE, Breakdown, measure_faithfulness
from whydish.commands import results
from whydish.context import AsJson, Denoise, Seed, open_app

commands = typer.Typer()


@commands.command()
def faithfulness(
    context: typer.Context,
    model: results.ModelName = None,
    health: Annotated[
        float | None, typer.Option(metavar="W", help="The health weight of the lists.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(metavar="N", max=1000, help="The length of the lists.")
    ] = None,
    style: results.Styles = None,
    core: Annotated[
        int | None,
        typer.Option(metavar="K", min=1, help="Keep people and recipes with K ratings each."),
    ] = None,
    people: Annotated[int, typer.Option(metavar="N", min=1, help="The sample's size.")] = PEOPLE,
    likes: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            help=f"Sample people with N likes; 0 is everyone. Default: {LEAST_LIKES} or fewer.",
        ),
    ] = None,
    by: Annotated[
        Breakdown | None, typer.Option(help="Break the figures down, over everyone who rated.")
    ] = None,
    explanations: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Score those made elsewhere: user, recipe, because."),
    ] = None,
    retrain: Annotated[
        bool, typer.Option("--retrain", help="Delete the cited ratings, and train again.")
    ] = False,
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, help="With --retrain, test N recipes a person.")
    ] = 1,
    denoise: Denoise = False,
    seed: Seed = 0,
    cases: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write CSV with a row for each recipe and style."),
    ] = None,
    csv: results.Csv = None,
    latex: results.Latex = None,
    plot: results.PlotFile = None,
    as_json: AsJson = False,
) -> None:
    """Measure whether the ratings that each style cites are why a recipe is listed.

    The lists have the settings of the last build, but for --model, --health and --top.
    Besides the six styles, --style takes best, leave-one-out, shapley and module:Class.

    \b
    Examples:
      whydish evaluate faithfulness --model funk-svd --plot faithfulness.png
      whydish evaluate faithfulness --core 10 --retrain
      whydish evaluate faithfulness --by ratings --style best --style shapley
    """
    measure = partial(
        measure_faithfulness,
        open_app(context),
        styles=style or (),
        model=model,
        health=health,
        top=top,
        core=core,
        people=people,
        likes=likes,
        by=by,
        explanations=explanations,
        retrain=retrain,
        rounds=rounds,
        denoise=denoise,
        seed=seed,
    )
    results.deliver(measure, csv, plot, as_json, latex, cases)
