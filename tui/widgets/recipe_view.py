"""A recipe to read."""

from textual.app import ComposeResult

from engine.application.views import RecipePage
from tui.drawing.recipe import recipe_lines
from tui.widgets.text import Scroller, Text


class RecipeView(Scroller):
    DEFAULT_CSS = (
        "RecipeView { padding-left: 1; scrollbar-gutter: stable; Text { padding-right: 1; } }"
    )

    def __init__(self, *, can_focus: bool = True) -> None:
        super().__init__(can_focus=can_focus)
        self._text = Text()
        self.page: RecipePage | None = None

    def compose(self) -> ComposeResult:
        yield self._text

    def show(self, page: RecipePage | None, lead: str = "") -> None:
        """`lead` goes under the name."""
        if not (page and self.page and page.card.key == self.page.card.key):
            self.scroll_home(animate=False, immediate=True)
        self.page = page
        self._text.draw(lambda width: recipe_lines(page, width, lead) if page else [])
