"""A visit connects the screens to a session and its conversation, off the screen's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from textual.message import Message
from textual.screen import Screen

from engine.application.session import Session
from engine.application.views import Change, Profile
from tui.dialogs import Chooser
from tui.jobs import Lanes

if TYPE_CHECKING:
    from engine.conversation import Conversation, Reply

T = TypeVar("T")


class Changed(Message):
    """What is on screen may be out of date."""

    def __init__(self, confirmation: str, undoable: bool) -> None:
        super().__init__()
        self.confirmation, self.undoable = confirmation, undoable


class Visit:
    """Only the writing thread changes the session or talks to the conversation."""

    def __init__(self, session: Session, jobs: Lanes, screen: Screen[None]) -> None:
        self.session, self.jobs = session, jobs
        self.application, self.user = session.app, session.user
        self.screen = screen
        self.suggestions: list[str] = []
        self.unsaved_recipe = ""  # The form for a new recipe opens with it again.
        self.sizes: dict[str, float] = {}  # Recipes are read at these servings, or multiples.
        self.unheeded: list[str] = []  # These words of the last request had no effect.
        self._conversation: Conversation | None = None
        self._starting = threading.Lock()
        self._profile_saved: Callable[[], bool] = lambda: True
        self._warm = False

    @property
    def conversation(self) -> "Conversation":
        from engine.conversation import Conversation

        with self._starting:
            self._conversation = self._conversation or Conversation(self.session)
        return self._conversation

    def change(self, make: Callable[[Session], Change]) -> Future[Change]:
        """Make a change that can be undone, and confirm it."""

        def made(change: Change) -> None:
            if change.changed:
                self.confirm(change.text, undoable=True)
            else:
                self.jobs.warn(change.text)

        return self.jobs.write(lambda: make(self.session), made)

    def undo(self) -> None:
        self.jobs.write(self.session.undo, lambda change: self.confirm(change.text))

    def drop(self, label: str) -> None:
        """Drop a limit or a wish. What may be an allergy is asked about first."""

        def drop(is_sure: bool) -> None:
            if is_sure:
                self.unheeded = [word for word in self.unheeded if f'"{word}"' != label]
                self.jobs.write(lambda: self.session.drop(label), lambda c: self.confirm(c.text))

        if self.session.is_protection(label):
            choices = {False: "Keep it", True: f"Drop it: {label}"}
            self.open_dialog(Chooser("That may be an allergy", choices, drop))
        else:
            drop(True)

    def ask(self, question: str, then: "Callable[[Reply, bool], object]") -> None:
        """`then` is also told whether the reply is about "For you", or has a list of its own."""

        def turn(conversation: "Conversation") -> "tuple[Reply, bool]":
            reply = conversation.ask(question)
            shown = [card.id for card in reply.recipes]
            if shown and reply.focus not in (None, *shown) and not conversation.awaits_answer:
                conversation.look_at(shown, shown[0])  # "It" must be what is now highlighted.
            if reply.recipes:
                self.unheeded = reply.unheeded
            if reply.intent not in ("recommend", "search", "refine"):
                return reply, False
            top = self.session.recommend()
            return reply, [item.card for item in top.items[: len(reply.recipes)]] == reply.recipes

        self.talk(turn, lambda answer: then(*answer))

    def change_profile(self, edit: Callable[[Profile], Profile]) -> None:
        saving = self.change(lambda session: session.change_profile(edit))
        # A box that was ticked must not stay ticked if that was not saved.
        saving.add_done_callback(
            lambda _: (
                self.confirm("") if saving.exception() or not saving.result().changed else None
            )
        )
        self._profile_saved = saving.done

    @property
    def saving_profile(self) -> bool:
        """While a profile is being saved, the screen is ahead of the stored one."""
        return not self._profile_saved()

    def write(self, work: Callable[[], object], confirmation: str) -> None:
        self.jobs.write(work, lambda _: self.confirm(confirmation))

    def complete(self, prefix: str) -> str | None:
        return self.conversation.complete(prefix) if self._warm else None

    def warm_up(self) -> None:
        """Load the model and the conversation, which the first screen did without."""
        self.application.advisor.warm_up(self.user)
        self.application.finder.warm_up()
        self.conversation.warm_up()
        self._warm = True
        self.application.additions.warm_up()

    @property
    def draws_photos(self) -> bool:
        return self.screen.app.has_class("-photos")

    def open_dialog(self, dialog: Screen[None]) -> None:
        self.screen.app.push_screen(dialog)

    def confirm(self, confirmation: str, undoable: bool = False) -> None:
        self.screen.post_message(Changed(confirmation, undoable))

    def talk(self, turn: "Callable[[Conversation], T]", then: Callable[[T], object]) -> Future[T]:
        def work() -> T:
            result = turn(self.conversation)
            self.suggestions = self.conversation.suggestions()
            return result

        return self.jobs.write(work, then)
