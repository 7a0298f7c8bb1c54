"""evaluate faithfulness."""

from functools import partial
from typing import Annotated

import typer

from engine.evaluation.faithfulness.sources import LEAST_LIKES, PEOPLE, RETRAINED, SOURCES
from store.errors import UsageError
from whydish.commands import results
from whydish.context import AsJson, Seed, open_app
from whydish.output import progress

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
            min=1,
            help=f"Sample people with N likes. Default: {LEAST_LIKES}, or fewer if few have.",
        ),
    ] = None,
    retrain: Annotated[
        bool, typer.Option("--retrain", help="Delete the cited ratings, and train again.")
    ] = False,
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, help="With --retrain, test N recipes a person.")
    ] = 1,
    seed: Seed = 0,
    csv: results.Csv = None,
    plot: results.PlotFile = None,
    as_json: AsJson = False,
) -> None:
    """Measure whether the ratings that each style cites are why a recipe is listed.

    The lists have the settings of the last build, but for --model, --health and --top.
    Besides the six styles, there are "best" and "chance".

    \b
    Examples:
      whydish evaluate faithfulness --model funk-svd --plot faithfulness.png
      whydish evaluate faithfulness --core 10 --retrain
    """
    from engine.application.models import build_settings
    from engine.evaluation.accuracy.splits import p_core
    from engine.evaluation.faithfulness import cases, rescoring, retraining
    from engine.evaluation.faithfulness.results import figure_of, summary_of, tables_of

    if rounds > 1 and not retrain:
        raise UsageError("--rounds is for --retrain.")
    sources = results.chosen(style and [*style, "chance"], SOURCES)
    app = open_app(context)
    built = app.models.settings()
    rerank = built.rerank if health is None else None
    if health is None and not rerank:
        health = built.health
    settings = build_settings(model or built.model, health, rerank, top or built.top, seed)
    with results.delivered(app, csv, as_json) as rows:
        dataset = p_core(app.dataset(), core) if core else app.dataset()
        sample = cases.keen_people(dataset, settings, people, likes)
        progress(f"Training {settings.model}", 0, None)
        bench, steps = cases.Bench(dataset, settings), partial(progress, "Testing explanations")
        if retrain:
            found = retraining.retrain(bench, sample, sources or RETRAINED, rounds, steps)
        else:
            found = rescoring.rescore(bench, sample, sources or SOURCES, steps)
        rows += [row | {"core": core} for row in found]
    if results.for_people(csv, as_json):
        results.print_tables(summary_of(rows), tables_of(rows))
    if plot:
        results.draw(figure_of(rows), plot)
