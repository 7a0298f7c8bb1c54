"""The command palette finds any command by its title."""

from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider

from tui.commands import ANYWHERE, ON_A_RECIPE, Command, labelled
from tui.navigation import Navigator
from tui.widgets.text import run_nearest


class Palette(Provider):
    def _commands(self) -> list[tuple[Command, partial[None]]]:
        pane = self.screen.query_one(Navigator).pane
        commands = (*ON_A_RECIPE, *ANYWHERE) if pane.card else ANYWHERE
        return [(command, partial(run_nearest, pane, command.action)) for command in commands]

    async def discover(self) -> Hits:
        for command, run in self._commands():
            yield DiscoveryHit(labelled(command), run, command.title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for command, run in self._commands():
            if score := matcher.match(command.title):
                yield Hit(score, labelled(command), run, command.title)
