"""evaluate accuracy."""

from functools import partial
from typing import Annotated, Any

import typer

from engine.evaluation.accuracy.experiments import (
    CORE,
    SAMPLES,
    Experiment,
    chosen_models,
    figure_of,
    run_experiment,
)
from whydish.commands import results
from whydish.context import AsJson, Seed, open_app
from whydish.output import print_table, progress, say, say_wrapped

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
    seed: Seed = 0,
    csv: results.Csv = None,
    plot: results.PlotFile = None,
    as_json: AsJson = False,
) -> None:
    """Measure how well models find held-out ratings, by Trattner and Elsweiler's protocol.

    \b
    Experiments:
      models        the main models over five folds
      similarities  the 20 content similarities and their combinations
      newcomers     people with 1, 3 and 5 ratings
      unrated       recipes that nobody has rated
      bootstrap     ratings against content, by number of people
      health        accuracy against health, beside the first paper's re-ranking

    \b
    Examples:
      whydish evaluate accuracy --core 10 --model hybrid --model bpr
      whydish evaluate accuracy --experiment health --plot health.png --csv health.csv
    """
    models = chosen_models(experiment, model or ())
    app = open_app(context)
    with results.delivered(app, csv, as_json) as delivered:
        rows = run_experiment(
            experiment,
            app.dataset(),
            core=core,
            models=models,
            seed=seed,
            samples=samples,
            progress=partial(progress, "Evaluating"),
        )
        delivered += rows
    if results.for_people(csv, as_json):
        _print(rows)
    if plot:
        results.draw(figure_of(experiment, rows), plot)


def _print(rows: list[dict[str, Any]]) -> None:
    from engine.evaluation.accuracy.table import notes_of, table_of
    from engine.sentences.phrases import counted

    first = rows[0]
    say(
        f"The {first['core']}-core: {counted(first['core_people'], 'person', 'people')}, "
        f"{counted(first['core_recipes'], 'recipe')}, {counted(first['core_ratings'], 'rating')}.\n"
    )
    print_table(*table_of(rows))
    say("\n± is a 95% confidence interval.")
    for text in notes_of(rows):
        say_wrapped(text)
