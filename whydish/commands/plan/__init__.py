"""These commands make, show and change the plan."""

import typer

from whydish.commands.plan import changing, reading

commands = typer.Typer(help="Plan dinners, and change or question the plan.")
commands.add_typer(changing.commands)
commands.add_typer(reading.commands)


@commands.callback(invoke_without_command=True)
def by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        reading.show(context)
