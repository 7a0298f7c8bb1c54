"""build."""

from typing import Annotated

import typer

from store.errors import UsageError
from whydish.context import AsJson, Denoise, Seed, open_app
from whydish.output import print_json, say

commands = typer.Typer()


def _n_and_p(text: str) -> tuple[int, int]:
    n, _, p = text.partition(":")
    if not (n.isdecimal() and p.isdecimal()):
        raise UsageError("--rerank takes two whole numbers as N:P, such as 10:5.")
    return int(n), int(p)


@commands.command()
def build(
    context: typer.Context,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="hybrid, funk-svd, another name, or module:Class."),
    ] = None,
    health: Annotated[
        float | None, typer.Option(metavar="W", help="From 0 (taste alone) to 1 (health alone).")
    ] = None,
    rerank: Annotated[
        str | None,
        typer.Option(
            metavar="N:P", help="The paper's re-ranking: the P best balanced of the top N."
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", max=1000, help="The length of each list. Default: 10."),
    ] = None,
    seed: Seed = 0,
    denoise: Denoise = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train, then store every person's list and all its explanations.

    \b
    Examples:
      whydish build
      whydish build --model funk-svd --rerank 10:5 --seed 1
    """
    from engine.application.wording import counted

    n_and_p = None if rerank is None else _n_and_p(rerank)
    report = open_app(context).build(model, health, n_and_p, top, seed, scheduler, denoise)
    if as_json:
        print_json(report)
        return
    ranking = f"re-ranking {rerank}" if rerank else f"health weight {report.health:g}"
    stored = counted(report.recommendations, "explained recommendation")
    people = (
        counted(report.people, "person", "people") + ", simulated ones included" * report.simulated
    )
    say(f"Stored {stored} for {people} ({report.model}, {ranking}, seed {report.seed}).")
