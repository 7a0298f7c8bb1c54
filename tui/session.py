"""One person's visit: who they are, their conversation, and the changes that they make."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from textual.dom import DOMNode
from textual.message import Message

from engine.application import Application
from store.errors import WhydishError
from store.records import Filters, Profile
from tui.jobs import Jobs

if TYPE_CHECKING:
    from engine.conversation import Conversation, Reply

T = TypeVar("T")


class Changed(Message):
    """What is on screen may be out of date."""

    def __init__(self, confirmation: str, undoable: bool) -> None:
        super().__init__()
        self.confirmation, self.undoable = confirmation, undoable


class Session:
    """Only the writing thread talks to the conversation. Screens read the copies kept here."""

    def __init__(self, application: Application, user: str, jobs: Jobs, listener: DOMNode) -> None:
        self.application, self.user, self.jobs = application, user, jobs
        self._listener = listener
        self.filters = Filters()
        self.filter_labels: list[str] = []
        self.suggestions: list[str] = []
        self._conversation: Conversation | None = None
        self._starting = threading.Lock()
        self._profile_saved: Callable[[], bool] = lambda: True
        self._warm = False

    @property
    def conversation(self) -> "Conversation":
        from engine.conversation import Conversation

        with self._starting:
            self._conversation = self._conversation or Conversation(self.application, self.user)
        return self._conversation

    def change(self, turn: "Callable[[Conversation], Reply]") -> Future[str]:
        """A change that goes through the conversation, so that keys and words share one undo."""

        def made(conversation: "Conversation") -> str:
            reply = turn(conversation)
            if not reply.changed:
                raise WhydishError(reply.text)
            return reply.text

        return self.talk(made, lambda text: self.confirm(text, undoable=True))

    def undo(self) -> None:
        self.talk(lambda talk: talk.undo(), lambda reply: self.confirm(reply.text.split("\n")[0]))

    def ask(self, question: str, then: "Callable[[Reply, bool], object]") -> None:
        """`then` is also told whether the reply is about "For you", or has a list of its own."""

        def turn(conversation: "Conversation") -> "tuple[Reply, bool]":
            reply = conversation.ask(question)
            shown = [card.id for card in reply.recipes]
            if shown and reply.focus not in (None, *shown) and not conversation.awaits_answer:
                conversation.look_at(shown, shown[0])  # "it" must be what is now highlighted
            if reply.intent not in ("recommend", "refine"):
                return reply, False
            top = self.application.advisor.recommend(self.user, filters=conversation.filters)
            return reply, [item.card for item in top.items[: len(reply.recipes)]] == reply.recipes

        self.talk(turn, lambda answer: then(*answer))

    def change_profile(self, edit: Callable[[Profile], Profile]) -> None:
        """`edit` gets the profile as it is by then, so that no other change is overwritten."""
        people = self.application.people
        saving = self.change(lambda talk: talk.save_profile(edit(people.profile(self.user))))
        # A box that was ticked must not stay ticked if that could not be saved.
        saving.add_done_callback(lambda _: self.confirm("") if saving.exception() else None)
        self._profile_saved = saving.done

    @property
    def saving_profile(self) -> bool:
        """Meanwhile, the screen is ahead of the stored profile."""
        return not self._profile_saved()

    def write(self, work: Callable[[], object], confirmation: str) -> None:
        self.jobs.write(work, lambda _: self.confirm(confirmation))

    def register(self) -> None:
        """Store the person, so that their first visit is not offered again."""
        people = self.application.people

        def store() -> None:
            if not people.is_known(self.user):
                people.save_profile(self.user, Profile())

        self.jobs.write(store, lambda _: None)

    def complete(self, prefix: str) -> str | None:
        return self.conversation.complete(prefix) if self._warm else None

    def warm_up(self) -> None:
        """Load the model and the conversation, which the first screen did without."""
        self.application.lists.query(self.application.directory.person(self.user)).advise()
        self.conversation.warm_up()
        self._warm = True

    def confirm(self, confirmation: str, undoable: bool = False) -> None:
        self._listener.post_message(Changed(confirmation, undoable))

    def talk(self, turn: "Callable[[Conversation], T]", then: Callable[[T], object]) -> Future[T]:
        def work() -> T:
            conversation = self.conversation
            result = turn(conversation)
            self.filters, self.filter_labels = conversation.filters, conversation.filter_labels()
            self.suggestions = conversation.suggestions()
            return result

        return self.jobs.write(work, then)
