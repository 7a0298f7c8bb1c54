"""Each module has a group of commands, and keeps heavy imports inside its functions.

A module is loaded only if the command that was called is in none before it.
"""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

# They are searched and listed in this order.
_MODULES = (
    "advice", "ask", "recipes", "questions", "adapting", "profile", "teach", "history",
    "importing", "adding", "building", "exporting", "upkeep",
)  # fmt: skip
_GROUPS = ("plan", "shopping", "evaluate", "study")  # Each of these is one command, with others.


class Commands(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._waiting = [*_MODULES, *_GROUPS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        while cmd_name not in self.commands and self._waiting:
            self._load_next()
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        while self._waiting:
            self._load_next()
        return super().list_commands(ctx)

    def _load_next(self) -> None:
        name, loaded = self._waiting.pop(0), typer.Typer(rich_markup_mode=None)
        commands = import_module(f"{__name__}.{name}").commands
        if name in _GROUPS:
            loaded.add_typer(commands, name=name)
        else:
            loaded.add_typer(commands)
        self.commands.update(typer.main.get_group(loaded).commands)
