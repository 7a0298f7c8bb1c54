"""ask."""

import typer

commands = typer.Typer()
