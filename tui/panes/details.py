"""This module holds one recipe, and the reasons for it."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding

from engine.application.views import Card, RecipePage, Why
from tui.cooking_screen import open_cooking
from tui.panes.base import Open, RecipePane
from tui.visit import Visit
from tui.widgets.recipe_view import RecipeView
from tui.widgets.why_view import WhyView

T = TypeVar("T")
OPENING = "opening"  # the topic of the job that loads either pane


class DetailPane(RecipePane, Generic[T]):
    BINDINGS: ClassVar = [Binding("escape", "screen.back", "Back")]

    def fetch(self, topic: object, recipe: str, then: Callable[[T], None]) -> None:
        raise NotImplementedError

    def show(self, found: T) -> None:
        raise NotImplementedError

    def open(self, recipe: str, when_ready: Callable[[], None]) -> None:
        def show(found: T) -> None:
            self.show(found)
            when_ready()

        self.fetch(OPENING, recipe, show)

    def reload(self) -> None:
        if card := self.card:
            # By then another recipe may have been opened.
            self.fetch(self, card.id, lambda found: self.show(found) if self._shows(card) else None)

    def _shows(self, card: Card) -> bool:
        return self.card is not None and self.card.key == card.key


class ReadingPane(DetailPane[RecipePage]):
    BINDINGS: ClassVar = [
        Binding("plus,equals_sign", "serve(1)", "Serves", key_display="+/-"),
        Binding("minus", "serve(-1)", show=False),
        Binding("C,c", "cook", "Cook"),
        Binding("I", "screen.choose_units", show=False),
        Binding("y", "copy_ingredients", show=False),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.view = RecipeView(draws_photos=visit.draws_photos)
        self._sizes = visit.sizes

    def compose(self) -> ComposeResult:
        yield self.view

    @property
    def card(self) -> Card | None:
        return self.view.page.card if self.view.page else None

    def fetch(self, topic: object, recipe: str, then: Callable[[RecipePage], None]) -> None:
        cookbook, size = self.application.cookbook, self._sizes.get(recipe)

        def read() -> RecipePage:
            page = cookbook.page(recipe, self.session.viewers)
            if page.recipe.servings:
                return cookbook.scaled(page, size)
            return cookbook.scaled(page, times=size or 1)

        self.visit.jobs.read(topic, read, then)

    def show(self, found: RecipePage) -> None:
        self.view.show(found)

    def action_serve(self, more: int) -> None:
        if page := self.view.page:
            recipe, servings = page.card.id, page.recipe.servings
            if servings:
                self._sizes[recipe] = max(1, round(self._sizes.get(recipe, servings)) + more)
            else:
                self._sizes[recipe] = times = max(0.5, self._sizes.get(recipe, 1) + more / 2)
                self.visit.confirm(
                    f"It does not say how many it serves. This is {times:g} × the recipe."
                )
            self.reload()

    def action_cook(self) -> None:
        if page := self.view.page:
            open_cooking(self.visit, page.card.id, self._sizes.get(page.card.id))

    def action_copy_ingredients(self) -> None:
        if page := self.view.page:
            self.app.copy_to_clipboard("\n".join([page.card.name, *page.recipe.ingredients]))
            self.visit.confirm("Sent the ingredients to your terminal's clipboard.")


class WhyPane(DetailPane[Why]):
    BINDINGS: ClassVar = [Binding("w", "open('recipe')", "Recipe")]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.view = WhyView()

    def compose(self) -> ComposeResult:
        yield self.view

    @property
    def card(self) -> Card | None:
        return self.view.why.card if self.view.why else None

    def fetch(self, topic: object, recipe: str, then: Callable[[Why], None]) -> None:
        self.visit.jobs.compute(topic, lambda: self.session.why(recipe), then)

    def show(self, found: Why) -> None:
        self.view.show(found)

    def on_why_view_jumped(self, event: WhyView.Jumped) -> None:
        self.post_message(Open("recipe", event.recipe))

    def action_ignore(self) -> None:
        if cited := self.view.cited:
            self.switch_rating(cited.id)
        else:
            super().action_ignore()
