"""The one screen: tabs above, a pane in the middle, and the conversation below."""

import asyncio
import gc
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widgets import Footer, Input

from engine.application import Application
from engine.application.views import Card
from tui.commands import ON_A_RECIPE, Palette, labelled
from tui.dialogs import Chooser
from tui.help import Help
from tui.jobs import Jobs
from tui.panes.base import Open, Pane
from tui.panes.browse import Browse
from tui.panes.details import OPENING, DetailPane, Reading, Reasons
from tui.panes.for_you import ForYou
from tui.panes.shelves import Answer, Ratings, Saved
from tui.panes.taste import Listed, Taste
from tui.panes.welcome import FirstDishes, Welcome
from tui.session import Changed, Session
from tui.upkeep import UpkeepScreen
from tui.widgets.bars import StatusLine, TabBar
from tui.widgets.chat import Asked, Chat
from tui.widgets.text import run_nearest

if TYPE_CHECKING:
    from engine.conversation import Reply

P = TypeVar("P", bound=Pane)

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
_PREPARED = ("why", "recipe", "browse")
_HELP_TOPICS = {
    "for_you": "For you",
    "browse": "Browse",
    "recipe": "Reading a recipe",
    "why": "Why?",
}
_DETAILS = {"why": "why", "show": "recipe"}  # the pane that goes with an intent
_TYPING_SECONDS = 1
_ROOMY_FROM = 100  # columns


class MainScreen(UpkeepScreen):
    AUTO_FOCUS = ""
    COMMANDS: ClassVar = {Palette}
    BINDINGS: ClassVar = [
        # These two come before other keys, so that what is typed next is never taken for commands.
        Binding("slash", "search", "Search", priority=True),
        Binding("a,colon", "ask", show=False, priority=True),
        Binding("question_mark", "help", "Help"),
        Binding("f1", "help", show=False),
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "back", show=False),
        Binding("u,ctrl+z", "undo", show=False),
        Binding("right,l", "next_tab(1)", show=False),
        Binding("left,h", "next_tab(-1)", show=False),
        *(Binding(key, f"tab('{name}')", show=False) for name, (key, _) in TABS.items()),
        Binding("p", "app.choose_person", show=False),
        Binding("m", "choose_model", show=False),
        *(Binding(c.keys, c.action, show=False) for c in ON_A_RECIPE if c.keys.isupper()),
    ]

    def __init__(self, application: Application, user: str, jobs: Jobs) -> None:
        super().__init__()
        self.session = Session(application, user, jobs, self)
        self.status, self.chat = StatusLine(jobs), Chat(self.session.complete)
        self._tabs, self._body = TabBar(), Container(id="body")
        self._panes: dict[str, Pane] = {}
        self._mounting = asyncio.Lock()
        self._newcomer = not application.people.is_known(user)
        # A tab, and then each recipe or reason that was opened on top of it.
        self._trail: list[tuple[str, str]] = [("welcome" if self._newcomer else "for_you", "")]
        self._talking = False
        self._typed, self._typed_at = "", 0.0

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._body, self.status, self.chat)
        yield Footer(compact=self.app.size.width < _ROOMY_FROM, show_command_palette=False)

    async def on_mount(self) -> None:
        self.session.application.progress = self.status.report
        self.session.jobs.warn = self.status.warn
        await self.action_tab(self._trail[0][0])
        self._prepare()

    @work
    async def _prepare(self) -> None:
        """Once the first list is up, get ready what the next keys will need."""
        await self.session.jobs.idle()
        for name in _PREPARED:
            await self._mounted(name)
        await self.session.jobs.prepare(self.session.warm_up)
        # Going through all that is now loaded, the collector would stall one key in five.
        gc.freeze()

    def on_unmount(self) -> None:
        gc.unfreeze()

    @property
    def pane(self) -> Pane:
        return self._panes[self._trail[-1][0]]

    @property
    def card(self) -> Card | None:
        return self.pane.card

    async def _mounted(self, name: str) -> Pane:
        async with self._mounting:
            if name not in self._panes:
                pane = _PANES[name](self.session)
                pane.display = False
                await self._body.mount(pane)
                self._panes[name] = pane
        return self._panes[name]

    def _reveal(self, trail: list[tuple[str, str]]) -> None:
        self._trail, tab = trail, trail[0][0]
        for pane in self._panes.values():
            pane.display = pane is self.pane
        passing = {tab: ("", _PASSING_TABS[tab])} if tab in _PASSING_TABS else {}
        self._tabs.show(TABS | passing, tab, self.session.user)
        if not self._talking:
            self.pane.take_focus()

    async def action_tab(self, name: str) -> None:
        self.session.jobs.drop(OPENING)
        pane = await self._mounted(name)
        self._reveal([(name, "")])
        pane.reload()
        if self._newcomer and name != "welcome":
            self._newcomer = False
            self.session.register()

    async def action_next_tab(self, step: int) -> None:
        names, tab = list(TABS), self._trail[0][0]
        if len(self._trail) > 1:
            if step < 0:
                await self.action_back()
        elif isinstance(self.pane, Welcome):
            (self.focus_next if step > 0 else self.focus_previous)()
        else:
            await self.action_tab(
                names[(names.index(tab) + step) % len(names) if tab in names else 0]
            )

    async def _open(self, trail: list[tuple[str, str]]) -> None:
        name, recipe = trail[-1]
        pane = cast(DetailPane, await self._mounted(name))
        pane.load(recipe, lambda: self._reveal(trail))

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

    def on_changed(self, event: Changed) -> None:
        self.status.say(event.confirmation, event.undoable)
        self.pane.reload()

    def on_resize(self) -> None:
        self.query_one(Footer).compact = self.size.width < _ROOMY_FROM

    def on_app_focus(self) -> None:
        self.pane.reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Textual does not count "/" among the keys that a text box takes for itself.
        return action != "search" or not isinstance(self.focused, Input)

    def action_undo(self) -> None:
        self.session.change(lambda talk: talk.undo(), undoable=False)

    def action_help(self) -> None:
        self.app.push_screen(Help(_HELP_TOPICS.get(self._trail[-1][0], "")))

    def action_more(self) -> None:
        if self.card:
            choices = {command.action: labelled(command) for command in ON_A_RECIPE}
            self.app.push_screen(Chooser(self.card.name, choices, partial(run_nearest, self.pane)))

    def on_key(self, event: events.Key) -> None:
        """Someone who types out "why?" has their answer at the w. The rest must do nothing."""
        typed = self._typed + (event.character or " ")
        carries_on = "why?".startswith(typed) and event.time - self._typed_at < _TYPING_SECONDS
        if carries_on and self._typed:
            event.stop()
        self._typed = typed if carries_on else "w" * (event.key == "w")
        self._typed_at = event.time

    def action_ask(self, question: str = "") -> None:
        self._enter_chat()
        if question:
            self.post_message(Asked(question))

    def action_start_question(self, beginning: str) -> None:
        self.action_ask()
        self.chat.put(beginning)

    def _enter_chat(self) -> None:
        """From now on, "it" is the highlighted recipe, and "the second one" is in this list."""
        if self._talking:
            return
        self._set_talking(True)
        self.set_focus(self.chat.input)
        listed = [card.id for card in self._panes[self._trail[0][0]].listed]
        focus = self.card.id if self.card else None
        self.session.talk(
            lambda talk: talk.look_at(listed, focus),
            lambda _: self.chat.suggest(self.session.suggestions),
        )

    def _set_talking(self, talking: bool) -> None:
        self._talking = talking
        if isinstance(why := self._panes.get("why"), Reasons):
            why.view.lead.display = not talking  # the answer says it, and needs the room

    def on_descendant_focus(self) -> None:
        if self.focused is self.chat.input:
            self._enter_chat()
        elif self._talking:
            self._set_talking(False)

    def on_asked(self, event: Asked) -> None:
        self._enter_chat()
        self.session.talk(
            lambda talk: talk.ask(event.text),
            lambda reply: self.call_later(self._answered, event.text, reply),
        )

    async def _answered(self, question: str, reply: "Reply") -> None:
        """The screen follows the conversation, so that keys act on what was just said."""
        self.chat.add(question, reply.text)
        self.chat.suggest(self.session.suggestions)
        detail = _DETAILS.get(reply.intent)
        if detail and reply.focus and not reply.recipes:
            await self._open([self._trail[0], (detail, reply.focus)])
        elif reply.intent in ("recommend", "refine"):
            await self.action_tab("for_you")
        elif reply.recipes:
            await self.on_listed(Listed(question, [card.id for card in reply.recipes]))
        else:
            self.pane.reload()
