"""A first visit asks for a diet, favourite cuisines and a dozen ratings. Any tab leaves it."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from engine.application.views import Card, Profile
from engine.application.wording import CHECK_LABELS
from tui.drawing.layout import HEADING, MUTED, Lines, flowed, hint, stacked, wrapped
from tui.panes.base import Pane
from tui.panes.listing import ListPane
from tui.panes.taste import ProfilePane
from tui.visit import Visit
from tui.widgets.profile_form import Ticks
from tui.widgets.text import Text

_SKIP = Binding("escape", "screen.back", "Skip")
_USUAL_LIKES = (
    "Italian", "Indian", "Chinese", "Mexican", "Thai", "Japanese", "Korean", "Vietnamese", "French",
    "Greek", "Spanish", "Middle Eastern", "British", "American", "Caribbean", "spicy", "less salt",
)  # fmt: skip


class Welcome(ProfilePane):
    BINDINGS: ClassVar = [Binding("n", "screen.tab('favourites')", "Next"), _SKIP]

    def compose(self) -> ComposeResult:
        words = Text(id="greeting")
        words.draw(_greeting)
        with Horizontal():
            yield self.form
            yield words


def _greeting(width: int) -> Lines:
    width = min(width, 60)
    return stacked(
        wrapped("Welcome to whydish", width, HEADING),
        wrapped("It suggests recipes that you will like, and tells you why.", width),
        wrapped(
            "Step 1 of 3: is there anything that you don't eat? Space ticks it, and Tab moves "
            "to the next box.",
            width,
        ),
        [
            hint("n", "", "tab('favourites')", "Next: your favourite cuisines"),
            hint("Esc", "", "back", "Skip to the recipes"),
            hint("/", "", "search", "Search for a dish"),
        ],
        wrapped(f"You can change it later, under Taste. {CHECK_LABELS}", width, MUTED),
    )


class Favourites(Pane):
    BINDINGS: ClassVar = [
        Binding("n", "screen.tab('dishes')", "Next"),
        Binding("d", "screen.get_encoder", show=False),
        _SKIP,
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._likes = Ticks("likes", "Favourites", _USUAL_LIKES, visit.change_profile)
        self._words = Text(id="greeting")

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self._likes
            yield self._words

    def reload(self) -> None:
        meaning = self.application.meaning
        self._words.draw(partial(_favourites, 0 if meaning.is_downloaded() else meaning.megabytes))
        self.visit.jobs.read(self, self.session.profile, self._show)

    def _show(self, profile: Profile) -> None:
        if not self.visit.saving_profile:
            self._likes.show(profile.likes)


def _favourites(megabytes: int, width: int) -> Lines:
    """The encoder is offered while there are `megabytes` to download."""
    width = min(width, 60)
    offer = [
        *wrapped(
            'A small language model helps with requests such as "something for a hangover". '
            "It runs on this computer, and everything works without it.",
            width,
            MUTED,
        ),
        hint("d", "", "get_encoder", f"Download it from Hugging Face ({megabytes} MB)"),
    ]
    return stacked(
        wrapped("Step 2 of 3: what do you like most?", width, HEADING),
        wrapped("Space ticks it. Your lists will lean towards these.", width),
        [
            hint("n", "", "tab('dishes')", "Next: rate a few dishes"),
            hint("Esc", "", "back", "Skip to the recipes"),
        ],
        *[offer] * bool(megabytes),
    )


class FirstDishes(ListPane):
    BINDINGS: ClassVar = [Binding("n", "screen.tab('for_you')", "Done")]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._dishes: list[str] = []

    def on_mount(self) -> None:
        self.toolbar.draw(_instructions)

    def reload(self) -> None:
        self.visit.jobs.read(self, self._cards, self._show)

    def _cards(self) -> list[Card]:
        cookbook, user = self.application.cookbook, self.visit.user
        # The dozen are chosen once, since rating them changes what is popular.
        self._dishes = self._dishes or [
            card.id for card in cookbook.first_dishes(self.application.people.profile(user))
        ]
        cards = cookbook.cards(self._dishes, user)
        return [card for card in cards if not card.conflicts]

    def _show(self, cards: list[Card]) -> None:
        rated = sum(bool(card.rating) for card in cards)
        empty = (
            "No recipe is known to fit your diet yet. Press U for those with an ingredient that "
            "whydish cannot identify, or t for your diet."
        )
        self.show_cards(cards, f"{rated} of {len(cards)} rated", empty)


def _instructions(width: int) -> Lines:
    step = Content.assemble(
        ("Step 3 of 3: ", HEADING),
        "rate the dishes that you know, from 1 (no thanks) to 5 (love it). ↑ and ↓ move.",
    )
    return [
        *wrapped(step, width),
        *flowed([hint("n", "", "tab('for_you')", "Done: show my list")], width),
    ]
