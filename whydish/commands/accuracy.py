"""evaluate accuracy."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from engine.evaluation import CORE, SAMPLES, Experiment, SplitKind, measure_accuracy
from whydish.commands import results
from whydish.context import AsJson, Denoise, Seed, open_app

commands = typer.Typer()


@commands.command()
def accuracy(
    context: typer.Context,
    core: Annotated[
        int, typer.Option(metavar="K", min=1, help="Keep people and recipes with K ratings each.")
    ] = CORE,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A model's name, or module:Class. May be repeated."),
    ] = None,
    experiment: Annotated[Experiment, typer.Option(help="What to measure.")] = "models",
    samples: Annotated[
        int, typer.Option(metavar="N", min=1, help="For the bootstrap. The paper drew 100.")
    ] = SAMPLES,
    k: Annotated[int, typer.Option("--k", metavar="N", min=1, help="The lists' length.")] = 10,
    split: Annotated[SplitKind, typer.Option(help="Which ratings are held out.")] = "folds",
    train: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: all ratings that --test lacks.")
    ] = None,
    test: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own held-out ratings. No core is cut.")
    ] = None,
    lists: results.Lists = None,
    stars: Annotated[
        bool, typer.Option("--stars", help="Train on the real stars, and find only the likes.")
    ] = False,
    denoise: Denoise = False,
    seed: Seed = 0,
    csv: results.Csv = None,
    latex: results.Latex = None,
    plot: results.PlotFile = None,
    as_json: AsJson = False,
) -> None:
    """Measure how well models find held-out ratings, by Trattner and Elsweiler's protocol.

    \b
    Experiments:
      models        the main models over five folds
      similarities  the 20 content similarities and their combinations
      newcomers     people with 1, 3 and 5 ratings
      first-dishes  ways to choose the dishes that a newcomer is asked about
      unrated       recipes that nobody has rated
      bootstrap     ratings against content, by number of people
      health        accuracy against health, beside the first paper's re-ranking

    \b
    Examples:
      whydish evaluate accuracy --core 10 --model hybrid --model bpr
      whydish evaluate accuracy --experiment health --plot health.png --csv health.csv
      whydish evaluate accuracy --split temporal --k 20 --latex table.tex
      whydish evaluate accuracy --train train.csv --test test.csv --lists theirs.csv
    """
    measure = partial(
        measure_accuracy,
        open_app(context),
        models=model or (),
        core=core,
        experiment=experiment,
        samples=samples,
        k=k,
        split=split,
        train=train,
        test=test,
        lists=lists,
        stars=stars,
        denoise=denoise,
        seed=seed,
    )
    results.deliver(measure, csv, plot, as_json, latex)
