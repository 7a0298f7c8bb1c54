"""The one screen: tabs above, a pane in the middle, and the conversation below."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from engine.application.session import Session
from tui.commands import ON_A_RECIPE, Palette, labelled
from tui.dialogs import Chooser
from tui.help import Help
from tui.jobs import Jobs
from tui.navigation import TABS
from tui.panes.details import Reasons
from tui.panes.taste import Listed
from tui.upkeep import UpkeepScreen
from tui.visit import Changed
from tui.widgets.bars import KeyBar, StatusLine
from tui.widgets.chat import Asked, Chat
from tui.widgets.text import run_nearest

if TYPE_CHECKING:
    from engine.conversation import Reply

_PREPARED = ("why", "recipe", "browse")
_PREPARED_LATER = ("answer", "ratings", "saved", "taste")
_HELP_TOPICS = {
    "for_you": "For you",
    "browse": "Browse",
    "recipe": "Reading a recipe",
    "why": "Why?",
}
_DETAILS = {"why": "why", "show": "recipe"}  # the pane that goes with an intent
_TYPING_SECONDS = 1


class MainScreen(UpkeepScreen):
    AUTO_FOCUS = ""
    COMMANDS: ClassVar = {Palette}
    BINDINGS: ClassVar = [
        # These two come before other keys, so that what is typed next is never taken for commands.
        Binding("slash", "search", "Search", priority=True),
        Binding("a,colon,f2", "ask", show=False, priority=True),
        Binding("question_mark", "help", "Help"),
        Binding("f1", "help", show=False),
        Binding("q", "app.quit", "Quit"),
        Binding("tab", "next_box(1)", show=False),
        Binding("shift+tab", "next_box(-1)", show=False),
        Binding("escape", "back", show=False),
        Binding("u,ctrl+z", "undo", show=False),
        Binding("right,l", "next_tab(1)", show=False),
        Binding("left,h", "next_tab(-1)", show=False),
        *(Binding(key, f"tab('{name}')", show=False) for name, (key, _) in TABS.items()),
        Binding("p", "app.choose_person", show=False),
        Binding("m", "choose_model", show=False),
        Binding("U", "list_unidentified", show=False),
        *(Binding(c.keys, c.action, show=False) for c in ON_A_RECIPE if c.keys.isupper()),
    ]

    def __init__(self, session: Session, jobs: Jobs, newcomer: bool) -> None:
        super().__init__(session, jobs, newcomer)
        self.status, self.chat = StatusLine(jobs), Chat(self.visit.complete)
        self._typed, self._typed_at = "", 0.0

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._body, self.status, self.chat, KeyBar())

    async def on_mount(self) -> None:
        self.visit.application.progress = self.status.report
        self.visit.jobs.warn = self.status.warn
        await self.action_tab(self._trail[0][0])
        if notice := self.visit.session.new_person_notice:
            self.status.warn(notice)
        self._prepare()

    @work
    async def _prepare(self) -> None:
        """Once the first list is up, get ready what the next keys will need."""
        await self.visit.jobs.idle()
        for name in _PREPARED:
            await self._mounted(name)
        await self.visit.jobs.prepare(self.visit.warm_up)
        for name in _PREPARED_LATER:
            await self._mounted(name)

    def on_changed(self, event: Changed) -> None:
        if event.confirmation:
            self.status.say(event.confirmation, event.undoable)
        self.pane.reload()

    def on_app_focus(self) -> None:
        self.pane.reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Textual does not count "/" among the keys that a text box takes for itself.
        return action != "search" or not isinstance(self.focused, Input)

    def action_undo(self) -> None:
        self.visit.undo()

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
        self.visit.talk(
            lambda talk: talk.look_at(listed, focus),
            lambda _: self.chat.suggest(self.visit.suggestions),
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
        self.status.say("")  # or its "Undo" would seem to belong to the answer
        self.visit.ask(event.text, partial(self.call_later, self._answered, event.text))

    async def _answered(self, question: str, reply: "Reply", for_you: bool) -> None:
        """The screen follows the conversation, so that keys act on what was just said."""
        await self.chat.add(question, reply.text)
        self.chat.suggest(self.visit.suggestions)
        detail = _DETAILS.get(reply.intent)
        if detail and reply.focus and not reply.recipes:
            await self._open([self._trail[0], (detail, reply.focus)])
        elif for_you:
            await self.action_tab("for_you")
        elif reply.recipes:
            pairs = zip(reply.recipes, reply.remarks, strict=True)
            await self.on_listed(Listed(question, {card.id: remark for card, remark in pairs}))
        else:
            self.pane.reload()
            if reply.focus:
                await self.follow(reply.focus)
