"""The `evaluate` group."""

import typer

commands = typer.Typer(
    help="Measure accuracy, fidelity and faithfulness.", no_args_is_help=True, rich_markup_mode=None
)
