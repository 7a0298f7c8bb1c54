"""The navigator keeps track of the pane in view: a tab, and whatever was opened on top of it."""

import asyncio
from typing import cast

from engine.application.views import Card
from tui.panes.base import Open, Pane
from tui.panes.browse import Browse
from tui.panes.details import OPENING, DetailPane, ReadingPane, WhyPane
from tui.panes.for_you import ForYou
from tui.panes.listing import ListPane
from tui.panes.plan import PlanPane
from tui.panes.shelves import AnswerPane, HistoryPane, RatingsPane, SavedPane
from tui.panes.shopping import ShoppingPane
from tui.panes.taste import ProfilePane, ShowList, TastePane
from tui.panes.welcome import Favourites, FirstDishes, Welcome
from tui.visit import Visit
from tui.widgets.bars import TabBar
from tui.widgets.boxes import Box

TABS = {
    "for_you": ("f", "For you"),
    "browse": ("b", "Browse"),
    "ratings": ("r", "Ratings"),
    "saved": ("v", "Saved"),
    "history": ("y", "History"),
    "plan": ("P", "Plan"),
    "taste": ("t", "Taste"),
}
_PASSING_TABS = {
    "welcome": "Welcome",
    "favourites": "Welcome",
    "dishes": "Welcome",
    "answer": "Answer",
}
_QUICK_TO_READ = 1000  # recipes; after an upgrade, "For you" waits until all are read again
_WITHIN = {"shopping": "plan"}  # These panes are a second page of a tab.
_PANES: dict[str, type[Pane]] = {
    "for_you": ForYou,
    "why": WhyPane,
    "recipe": ReadingPane,
    "browse": Browse,
    "ratings": RatingsPane,
    "saved": SavedPane,
    "history": HistoryPane,
    "plan": PlanPane,
    "shopping": ShoppingPane,
    "taste": TastePane,
    "answer": AnswerPane,
    "welcome": Welcome,
    "favourites": Favourites,
    "dishes": FirstDishes,
}

Trail = list[tuple[str, str]]  # panes by name, each with the id of its recipe if it has one


class Navigator(Box):
    """Panes are mounted when first needed, and then only hidden, so that switching is instant."""

    def __init__(self, visit: Visit, newcomer: bool) -> None:
        super().__init__(id="body")
        self.tabs = TabBar()
        self.talking = False  # While it is true, panes come and go without taking the cursor.
        self._visit, self._newcomer = visit, newcomer
        self._panes: dict[str, Pane] = {}
        self._mounting = asyncio.Lock()
        is_list_far_off = visit.application.foods.unread_count() > _QUICK_TO_READ
        first = "welcome" if newcomer else "browse" if is_list_far_off else "for_you"
        self._trail: Trail = [(first, "")]

    @property
    def tab(self) -> str:
        return self._trail[0][0]

    @property
    def pane_name(self) -> str:
        return self._trail[-1][0]

    @property
    def listed(self) -> list[Card]:
        """The tab's recipes stay the list under discussion while one of them is open."""
        return self._panes[self.tab].listed

    @property
    def pane(self) -> Pane:
        return self._panes[self.pane_name]

    def set_talking(self, talking: bool) -> None:
        self.talking = talking
        if isinstance(why := self._panes.get("why"), WhyPane):
            why.view.lead.display = not talking  # The answer says it, and needs the room.

    async def mounted(self, name: str) -> Pane:
        async with self._mounting:
            if name not in self._panes:
                pane = _PANES[name](self._visit)
                pane.display = False
                await self.mount(pane)
                self._panes[name] = pane
        return self._panes[name]

    def _reveal(self, trail: Trail) -> None:
        self._trail, tab = trail, trail[0][0]
        for pane in self._panes.values():
            pane.display = pane is self.pane
        passing = {tab: ("", _PASSING_TABS[tab])} if tab in _PASSING_TABS else {}
        self.tabs.show(TABS | passing, _WITHIN.get(tab, tab), self._visit.user)
        if not self.talking:
            self.pane.take_focus()

    async def show_tab(self, name: str) -> None:
        self._visit.jobs.drop(OPENING)
        pane = await self.mounted(name)
        if name != self.tab:
            pane.arrive()
        async with self._visit.jobs.in_one_frame():
            self._reveal([(name, "")])
            pane.reload()
        if self._newcomer and name != "welcome":
            self._newcomer = False
            self._visit.jobs.write(self._visit.session.register, lambda _: None)

    async def next_tab(self, step: int) -> None:
        names, tab = list(TABS), _WITHIN.get(self.tab, self.tab)
        if len(self._trail) > 1:
            if step < 0:
                await self.back()
        elif isinstance(self.pane, ProfilePane) and (step > 0 or not self.pane.at_first_box):
            self.next_box(step)
        else:
            await self.show_tab(
                names[(names.index(tab) + step) % len(names) if tab in names else 0]
            )

    def next_box(self, step: int) -> None:
        """Tab stays within the pane, since in the conversation it has another job."""
        (self.screen.focus_next if step > 0 else self.screen.focus_previous)("#body *")

    async def _open(self, trail: Trail) -> None:
        name, recipe = trail[-1]
        pane = cast(DetailPane[object], await self.mounted(name))
        pane.open(recipe, lambda: self._reveal(trail))

    async def on_open(self, event: Open) -> None:
        step = event.detail, event.recipe
        earlier = self._trail[: self._trail.index(step)] if step in self._trail else self._trail
        await self._open([*earlier, step])

    async def open_on_tab(self, detail: str, recipe: str) -> None:
        await self._open([self._trail[0], (detail, recipe)])

    async def back(self) -> None:
        if self.talking:
            self.pane.take_focus()
        elif len(self._trail) > 2:
            await self._open(self._trail[:-1])
        elif len(self._trail) == 2:
            await self.show_tab(self.tab)
        elif not self.pane.back():
            await self.show_tab(self.pane.origin)

    async def follow(self, recipe: str) -> None:
        """Make this the recipe in view, if that needs no other pane."""
        if len(self._trail) > 1 and self._trail[-1][1] != recipe:
            await self._open([*self._trail, (self._trail[-1][0], recipe)])
        elif isinstance(self.pane, ListPane):
            self.pane.recipes.point_at(recipe)

    async def search(self) -> None:
        await self.show_tab("browse")
        self.screen.set_focus(cast(Browse, self.pane).search)

    async def list_unidentified(self) -> None:
        await self.show_tab("browse")
        cast(Browse, self.pane).list_unidentified()

    async def on_show_list(self, event: ShowList) -> None:
        answer = cast(AnswerPane, await self.mounted("answer"))
        answer.hold(event.title, event.recipes)
        if self.tab in TABS:
            answer.origin = self.tab
        await self.show_tab("answer")
