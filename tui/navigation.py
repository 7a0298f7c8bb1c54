"""Which pane is in view: a tab, and whatever was opened on top of it."""

import asyncio
from typing import cast

from textual.screen import Screen

from engine.application.session import Session
from engine.application.views import Card
from tui.jobs import Jobs
from tui.panes.base import Open, Pane
from tui.panes.browse import Browse
from tui.panes.details import OPENING, DetailPane, Reading, Reasons
from tui.panes.for_you import ForYou
from tui.panes.listing import ListPane
from tui.panes.shelves import Answer, Ratings, Saved
from tui.panes.taste import Listed, ProfilePane, Taste
from tui.panes.welcome import FirstDishes, Welcome
from tui.visit import Visit
from tui.widgets.bars import TabBar
from tui.widgets.boxes import Box

TABS = {
    "for_you": ("f", "For you"),
    "browse": ("b", "Browse"),
    "ratings": ("r", "Ratings"),
    "saved": ("v", "Saved"),
    "taste": ("t", "Taste"),
}
_PASSING_TABS = {"welcome": "Welcome", "dishes": "Welcome", "answer": "Answer"}
_PANES: dict[str, type[Pane]] = {
    "for_you": ForYou, "why": Reasons, "recipe": Reading, "browse": Browse, "ratings": Ratings,
    "saved": Saved, "taste": Taste, "answer": Answer, "welcome": Welcome, "dishes": FirstDishes,
}  # fmt: skip

Trail = list[tuple[str, str]]  # panes by name, each with the id of its recipe if it has one


class PaneScreen(Screen[None]):
    """Panes are mounted when first needed, and then only hidden, so that switching is instant."""

    BLANK = True

    def __init__(self, session: Session, jobs: Jobs, newcomer: bool) -> None:
        super().__init__()
        self.visit = Visit(session, jobs, self)
        self._tabs, self._body = TabBar(), Box(id="body")
        self._panes: dict[str, Pane] = {}
        self._mounting = asyncio.Lock()
        self._newcomer = newcomer
        self._trail: Trail = [("welcome" if self._newcomer else "for_you", "")]
        self._talking = False  # while it is, panes come and go without taking the cursor

    @property
    def pane(self) -> Pane:
        return self._panes[self._trail[-1][0]]

    @property
    def card(self) -> Card | None:
        return self.pane.card

    async def _mounted(self, name: str) -> Pane:
        async with self._mounting:
            if name not in self._panes:
                pane = _PANES[name](self.visit)
                pane.display = False
                await self._body.mount(pane)
                self._panes[name] = pane
        return self._panes[name]

    def _reveal(self, trail: Trail) -> None:
        self._trail, tab = trail, trail[0][0]
        for pane in self._panes.values():
            pane.display = pane is self.pane
        passing = {tab: ("", _PASSING_TABS[tab])} if tab in _PASSING_TABS else {}
        self._tabs.show(TABS | passing, tab, self.visit.user)
        if not self._talking:
            self.pane.take_focus()

    async def action_tab(self, name: str) -> None:
        self.visit.jobs.drop(OPENING)
        pane = await self._mounted(name)
        if name != self._trail[0][0]:
            pane.arrive()
        self._reveal([(name, "")])
        pane.reload()
        if self._newcomer and name != "welcome":
            self._newcomer = False
            self.visit.jobs.write(self.visit.session.register, lambda _: None)

    async def action_next_tab(self, step: int) -> None:
        names, tab = list(TABS), self._trail[0][0]
        if len(self._trail) > 1:
            if step < 0:
                await self.action_back()
        elif isinstance(self.pane, ProfilePane) and (step > 0 or not self.pane.at_first_box):
            self.action_next_box(step)
        else:
            await self.action_tab(
                names[(names.index(tab) + step) % len(names) if tab in names else 0]
            )

    def action_next_box(self, step: int) -> None:
        """Tab stays within the pane, since in the conversation it has another job."""
        (self.focus_next if step > 0 else self.focus_previous)("#body *")

    async def _open(self, trail: Trail) -> None:
        name, recipe = trail[-1]
        pane = cast(DetailPane[object], await self._mounted(name))
        pane.open(recipe, lambda: self._reveal(trail))

    async def on_open(self, event: Open) -> None:
        step = event.detail, event.recipe
        earlier = self._trail[: self._trail.index(step)] if step in self._trail else self._trail
        await self._open([*earlier, step])

    async def action_back(self) -> None:
        tab = self._trail[0][0]
        if self._talking:
            self.pane.take_focus()
        elif len(self._trail) > 2:
            await self._open(self._trail[:-1])
        elif len(self._trail) == 2:
            await self.action_tab(tab)
        elif not self.pane.back():
            await self.action_tab(self.pane.origin)

    async def follow(self, recipe: str) -> None:
        """Make this the recipe in view, if that needs no other pane."""
        if len(self._trail) > 1 and self._trail[-1][1] != recipe:
            await self._open([*self._trail, (self._trail[-1][0], recipe)])
        elif isinstance(self.pane, ListPane):
            self.pane.recipes.point_at(recipe)

    async def action_search(self) -> None:
        await self.action_tab("browse")
        self.set_focus(cast(Browse, self.pane).search)

    async def action_list_unidentified(self) -> None:
        await self.action_tab("browse")
        cast(Browse, self.pane).list_unidentified()

    async def on_listed(self, event: Listed) -> None:
        answer = cast(Answer, await self._mounted("answer"))
        answer.hold(event.title, event.recipes)
        if self._trail[0][0] in TABS:
            answer.origin = self._trail[0][0]
        await self.action_tab("answer")
