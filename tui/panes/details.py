"""One recipe, and the reasons for it."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from engine.application.views import Card, RecipePage, Why
from tui.panes.base import Open, RecipePane
from tui.session import Session
from tui.widgets.recipe_view import RecipeView
from tui.widgets.why_view import WhyView

OPENING = "opening"  # the topic of the job that loads either pane


class DetailPane(RecipePane):
    BINDINGS: ClassVar = [Binding("escape", "screen.back", "Back")]

    def load(self, recipe: str, then: Callable[[], object]) -> None:
        raise NotImplementedError

    def reload(self) -> None:
        if self.card:
            self.load(self.card.id, lambda: None)


class Reading(DetailPane):
    BINDINGS: ClassVar = [
        Binding("plus,equals_sign", "serve(1)", "Serves", key_display="+/-"),
        Binding("minus", "serve(-1)", show=False),
        Binding("y", "copy_ingredients", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = RecipeView()
        self._servings: dict[str, float] = {}

    def compose(self) -> ComposeResult:
        yield self.view

    @property
    def card(self) -> Card | None:
        return self.view.page.card if self.view.page else None

    def load(self, recipe: str, then: Callable[[], object]) -> None:
        cookbook, servings = self.application.cookbook, self._servings.get(recipe)

        def read() -> RecipePage:
            page = cookbook.page(recipe, self.session.user)
            unchanged = servings is None or servings == page.recipe.servings
            return page if unchanged else cookbook.scaled(page, servings or 1)

        def show(page: RecipePage) -> None:
            self.view.show(page)
            then()

        self.session.jobs.read(OPENING, read, show)

    def action_serve(self, more: int) -> None:
        if page := self.view.page:
            if not page.recipe.servings:
                self.session.jobs.warn(
                    "It does not say how many it serves, so it cannot be scaled."
                )
                return
            now = self._servings.get(page.card.id, page.recipe.servings)
            self._servings[page.card.id] = max(1, round(now) + more)
            self.reload()

    def action_copy_ingredients(self) -> None:
        if page := self.view.page:
            self.app.copy_to_clipboard("\n".join([page.card.name, *page.recipe.ingredients]))
            self.session.confirm("Sent the ingredients to your terminal's clipboard.")


class Reasons(DetailPane):
    BINDINGS: ClassVar = [Binding("w", "open('recipe')", "Recipe")]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = WhyView()

    def compose(self) -> ComposeResult:
        yield self.view

    @property
    def card(self) -> Card | None:
        return self.view.why.card if self.view.why else None

    def load(self, recipe: str, then: Callable[[], object]) -> None:
        session = self.session

        def explain() -> Why:
            return self.application.advisor.why(recipe, session.user, session.filters)

        def show(why: Why) -> None:
            self.view.show(why)
            then()

        session.jobs.compute(OPENING, explain, show)

    def on_why_view_jumped(self, event: WhyView.Jumped) -> None:
        self.post_message(Open("recipe", event.recipe))

    def action_ignore(self) -> None:
        if cited := self.view.cited:
            self.switch_rating(cited.id)
        else:
            super().action_ignore()
