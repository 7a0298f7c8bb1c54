"""This is the command `evaluate groups`."""

from functools import partial
from typing import Annotated

import typer

from engine.evaluation import GROUP_CORE, GROUPS, GROUPS_EXPLAINED, measure_groups
from whydish.commands import results
from whydish.context import AsJson, Seed, open_app

commands = typer.Typer()


@commands.command()
def groups(
    context: typer.Context,
    model: results.ModelName = None,
    core: Annotated[
        int, typer.Option(metavar="K", min=1, help="Keep people and recipes with K ratings each.")
    ] = GROUP_CORE,
    count: Annotated[
        int, typer.Option("--groups", metavar="N", min=1, help="How many groups of each kind.")
    ] = GROUPS,
    explained: Annotated[
        int, typer.Option(metavar="N", min=0, help="How many of them test the explanations.")
    ] = GROUPS_EXPLAINED,
    seed: Seed = 0,
    csv: results.Csv = None,
    latex: results.Latex = None,
    as_json: AsJson = False,
) -> None:
    """Compare ways of making one list for several people, and test the group's reasons.

    \b
    Example:
      whydish evaluate groups --groups 3000 --seed 1
    """
    options = {"core": core, "groups": count, "explained": explained, "seed": seed}
    results.deliver(
        partial(measure_groups, open_app(context), model, **options), csv, None, as_json, latex
    )
