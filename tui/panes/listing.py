"""This module holds a list of recipes under a toolbar,
with a preview beside it on a wide screen."""

import asyncio
from collections.abc import Sequence

from textual import work
from textual.app import ComposeResult

from engine.application.views import Card, RecipePage
from tui.drawing.cards import Row
from tui.panes.base import RecipePane
from tui.visit import Visit
from tui.widgets.boxes import Across, Box
from tui.widgets.recipe_list import RecipeList
from tui.widgets.recipe_view import RecipeView
from tui.widgets.text import Text

_PREVIEW_FROM = 110  # columns
_SETTLE_SECONDS = 0.12  # so that a held key or a typed word draws one preview


class ListPane(RecipePane):
    PREVIEW_NEEDS_MODEL = False

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.toolbar = Text(classes="toolbar")
        self.recipes = RecipeList()
        self.preview = RecipeView(draws_photos=visit.draws_photos, can_focus=False)
        self.preview.display = False

    def compose(self) -> ComposeResult:
        with Across():
            with Box(classes="list"):
                yield from self.above()
                yield self.recipes
            yield self.preview

    def above(self) -> ComposeResult:
        yield self.toolbar

    @property
    def card(self) -> Card | None:
        return self.recipes.card

    @property
    def listed(self) -> list[Card]:
        return [row.card for row in self.recipes.rows]

    def take_focus(self) -> None:
        self.screen.set_focus(self.recipes)

    def show_cards(self, cards: Sequence[Card], title: str, when_empty: str) -> None:
        self.recipes.show([Row(card) for card in cards], title, when_empty)

    def lead(self, card: Card) -> str:
        """Give a reason to head the preview with. It is called off the screen's thread."""
        return ""

    def on_resize(self) -> None:
        wide = self.size.width >= _PREVIEW_FROM
        if wide != self.preview.display:
            self.preview.display = wide
            self._update_preview()

    def on_recipe_list_chosen(self) -> None:
        self.action_open("recipe")

    def on_recipe_list_highlighted(self) -> None:
        self._update_preview()

    def _update_preview(self) -> None:
        if self.preview.display:
            self._preview_when_settled()

    @work(exclusive=True, group="preview")
    async def _preview_when_settled(self) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        card = self.card

        def read() -> tuple[RecipePage | None, str]:
            return (
                (self.application.cookbook.page_of(card), self.lead(card)) if card else (None, "")
            )

        jobs = self.visit.jobs
        fetch = jobs.compute if self.PREVIEW_NEEDS_MODEL else jobs.read
        fetch(self.preview, read, lambda found: self.preview.show(*found))
