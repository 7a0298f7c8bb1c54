"""The `evaluate` group."""

import typer

from whydish.commands import accuracy

commands = typer.Typer(
    help="Measure accuracy, fidelity and faithfulness.", no_args_is_help=True, rich_markup_mode=None
)
commands.add_typer(accuracy.commands)
