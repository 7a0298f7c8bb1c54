"""The `evaluate` group."""

import typer

from whydish.commands import accuracy, faithfulness, fidelity, report

commands = typer.Typer(
    help="Measure accuracy, fidelity and faithfulness.", no_args_is_help=True, rich_markup_mode=None
)
for group in (accuracy, fidelity, faithfulness, report):
    commands.add_typer(group.commands)
