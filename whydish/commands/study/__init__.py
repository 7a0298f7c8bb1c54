"""This package holds the `study` commands."""

import typer

from whydish.commands.study import planning, results, running

commands = typer.Typer(
    help="Run a user study of explanations, from one file to a report.", no_args_is_help=True
)
commands.add_typer(planning.commands)
commands.add_typer(running.commands)
commands.add_typer(results.commands)
