"""evaluate accuracy."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path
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
from store.errors import UsageError
from whydish.context import AsJson, Seed, open_app
from whydish.output import note, print_json, print_table, progress, say, say_wrapped

commands = typer.Typer()

_PLOT_FORMATS = (".png", ".svg", ".pdf")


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
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write CSV; - is standard output.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw a .png, .svg or .pdf file.")
    ] = None,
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
    from engine.evaluation.plots import save
    from whydish.row_files import destination, write_csv

    if plot and plot.suffix.lower() not in _PLOT_FORMATS:
        raise UsageError(f"--plot takes a file whose name ends with {', '.join(_PLOT_FORMATS)}.")
    if as_json and str(csv) == "-":
        raise UsageError("--json and --csv cannot both go to standard output. Name a CSV file.")
    models = chosen_models(experiment, model or ())
    app = open_app(context)
    # Opened first, so that a bad path fails before the long work.
    with destination(csv) if csv else nullcontext() as file:
        found = run_experiment(
            experiment,
            app.dataset(),
            core=core,
            models=models,
            seed=seed,
            samples=samples,
            progress=partial(progress, "Evaluating"),
        )
        simulated = app.simulated_raters_count()
        rows = [row | {"simulated": simulated} for row in found]
        progress.clear()
        if file:
            write_csv(rows, list(rows[0]), file)
    if simulated:
        note("These figures include the simulated raters, so they say little about real people.")
    if as_json:
        print_json(rows)
    elif str(csv) != "-":
        _print(rows)
    if plot:
        save(figure_of(experiment, rows), plot)
        note(f"Drew {plot}.")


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
