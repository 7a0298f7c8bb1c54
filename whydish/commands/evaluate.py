"""This module holds the `evaluate` group."""

import typer

from whydish.commands import accuracy, faithfulness, fidelity, groups, report

commands = typer.Typer(
    help="Measure accuracy, fidelity, faithfulness and lists for groups.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
for group in (accuracy, fidelity, faithfulness, groups, report):
    commands.add_typer(group.commands)
