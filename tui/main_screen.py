"""This module holds the one screen: tabs above, a pane in the middle,
and the conversation below."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Input

from engine.application.session import Session
from tui import household, teaching, upkeep
from tui.commands import ON_A_RECIPE
from tui.help import Help
from tui.jobs import Lanes
from tui.navigation import TABS, Navigator
from tui.palette import Palette
from tui.panes.base import Pane
from tui.panes.taste import ShowList
from tui.visit import Changed, Visit
from tui.widgets.bars import KeyBar, StatusLine
from tui.widgets.chat import Asked, Chat

if TYPE_CHECKING:
    from engine.application.views import Card
    from engine.conversation import Reply

_PREPARED = ("why", "recipe", "browse")
_PREPARED_LATER = ("answer", "ratings", "saved", "history", "taste")
_HELP_TOPICS = {
    "for_you": "For you",
    "browse": "Browse",
    "recipe": "Reading a recipe",
    "why": "Why?",
    "plan": "Plan",
    "shopping": "Shopping",
}
_DETAILS = {"why": "why", "show": "recipe"}  # the pane that goes with an intent
_TYPING_SECONDS = 1


class MainScreen(Screen[None]):
    BLANK = True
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
        Binding("A", "add_recipe", show=False),
        Binding("B", "tab('shopping')", show=False),
        Binding("W", "choose_eaters", show=False),
        Binding("m", "choose_model", show=False),
        Binding("U", "list_unidentified", show=False),
        *(Binding(c.keys, c.action, show=False) for c in ON_A_RECIPE if c.keys in ("H", "L", "N")),
    ]

    def __init__(self, session: Session, jobs: Lanes, newcomer: bool) -> None:
        super().__init__()
        self.visit = Visit(session, jobs, self)
        self.navigator = Navigator(self.visit, newcomer)
        self.status, self.chat = StatusLine(jobs), Chat(self.visit.complete)
        self._typed, self._typed_at = "", 0.0

    @property
    def pane(self) -> Pane:
        return self.navigator.pane

    def compose(self) -> ComposeResult:
        yield from (self.navigator.tabs, self.navigator, self.status, self.chat, KeyBar())

    async def on_mount(self) -> None:
        self.visit.application.progress = self.status.report
        self.visit.jobs.warn = self.status.warn
        await self.action_tab(self.navigator.tab)
        if notice := self.visit.session.new_person_notice:
            self.status.warn(notice)
        self._prepare()

    @work
    async def _prepare(self) -> None:
        """Once the first list is up, get ready what the next keys will need."""
        await self.visit.jobs.idle()
        for name in _PREPARED:
            await self.navigator.mounted(name)
        had_unread = self.visit.application.foods.unread_count()
        await self.visit.jobs.prepare(self.visit.warm_up)
        if had_unread:
            self.pane.reload()  # More recipes may now pass its filters.
        for name in _PREPARED_LATER:
            await self.navigator.mounted(name)

    def on_changed(self, event: Changed) -> None:
        if event.confirmation:
            self.status.say(event.confirmation, event.undoable)
        self.pane.reload()
        self._prepare_requests()

    @work(exclusive=True, group="requests")
    async def _prepare_requests(self) -> None:
        """A change to the recipes outdates all that requests and plans have loaded."""
        await self.visit.jobs.idle()
        await self.visit.jobs.prepare(self.visit.application.finder.warm_up)

    def on_app_focus(self) -> None:
        self.pane.reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Textual does not count "/" among the keys that a text box takes for itself.
        return action != "search" or not isinstance(self.focused, Input)

    async def action_tab(self, name: str) -> None:
        await self.navigator.show_tab(name)

    async def action_next_tab(self, step: int) -> None:
        await self.navigator.next_tab(step)

    def action_next_box(self, step: int) -> None:
        self.navigator.next_box(step)

    async def action_back(self) -> None:
        await self.navigator.back()

    async def action_search(self) -> None:
        await self.navigator.search()

    async def action_list_unidentified(self) -> None:
        await self.navigator.list_unidentified()

    def action_add_recipe(self, text: str = "") -> None:
        from tui.adding import RecipeForm

        def show(card: "Card") -> None:
            self.call_later(self.navigator.open_on_tab, "recipe", card.id)

        self.app.push_screen(RecipeForm(self.visit, text or self.visit.unsaved_recipe, show))

    def takes_as_recipe(self, text: str) -> bool:
        """Open the form if a text is a web address or a whole recipe, wherever it was put."""
        from tui.adding import looks_like_a_recipe

        if is_recipe := looks_like_a_recipe(text):
            self.action_add_recipe(text)
        return is_recipe

    def action_choose_eaters(self) -> None:
        household.choose_eaters(self.visit)

    def action_choose_model(self) -> None:
        upkeep.choose_model(self.visit)

    def action_switch_starter(self) -> None:
        upkeep.switch_starter(self.visit)

    def action_choose_salt(self) -> None:
        upkeep.choose_salt(self.visit)

    def action_choose_units(self) -> None:
        upkeep.choose_units(self.visit)

    def action_review_words(self) -> None:
        teaching.review_words(self.visit)

    def action_edit_likes(self) -> None:
        upkeep.edit_likes(self.visit)

    def action_get_encoder(self) -> None:
        """The first visit has made the offer already."""
        upkeep.get_encoder(self.visit, is_agreed=self.navigator.pane_name == "favourites")

    def action_forget_word(self) -> None:
        teaching.forget_word(self.visit)

    def action_undo(self) -> None:
        self.visit.undo()

    def action_help(self) -> None:
        self.app.push_screen(Help(_HELP_TOPICS.get(self.navigator.pane_name, "")))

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
        if self.navigator.talking:
            return
        self.navigator.set_talking(True)
        self.set_focus(self.chat.input)
        listed = [card.id for card in self.navigator.listed]
        focus = self.pane.card.id if self.pane.card else None
        self.visit.talk(
            lambda talk: talk.look_at(listed, focus),
            lambda _: self.chat.suggest(self.visit.suggestions),
        )

    def on_descendant_focus(self) -> None:
        if self.focused is self.chat.input:
            self._enter_chat()
        elif self.navigator.talking:
            self.navigator.set_talking(False)

    def on_asked(self, event: Asked) -> None:
        if self.takes_as_recipe(event.text):
            return
        self._enter_chat()
        self.status.say("")  # or its "Undo" would seem to belong to the answer
        self.visit.ask(event.text, partial(self.call_later, self._answered, event.text))

    async def _answered(self, question: str, reply: "Reply", for_you: bool) -> None:
        async with self.visit.jobs.in_one_frame():
            await self.chat.add(question, reply.text, [card.name for card in reply.recipes])
            self.chat.suggest(self.visit.suggestions)
            await self._follow(question, reply, for_you)
        self.chat.scroll_to_latest()

    async def _follow(self, question: str, reply: "Reply", for_you: bool) -> None:
        """The screen follows the conversation, so that keys act on what was just said."""
        detail = _DETAILS.get(reply.intent)
        if detail and reply.focus and not reply.recipes:
            await self.navigator.open_on_tab(detail, reply.focus)
        elif reply.intent in ("plan", "shopping"):
            await self.action_tab(reply.intent)
        elif for_you:
            await self.action_tab("for_you")
        elif reply.recipes:
            pairs = zip(reply.recipes, reply.remarks, strict=True)
            await self.navigator.on_show_list(
                ShowList(question, {card.id: remark for card, remark in pairs})
            )
        else:
            self.pane.reload()
            if reply.focus:
                await self.navigator.follow(reply.focus)
