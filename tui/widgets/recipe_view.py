"""This module holds a recipe to read."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from engine.application.views import RecipePage
from tui.drawing.recipe import body_lines, top_lines
from tui.photos import photo_widget, thumbnail
from tui.widgets.text import Scroller, Text

# With less room, the photo follows the recipe, so that it never pushes the steps out of view.
_PHOTO_ON_TOP_FROM = (70, 30)


class RecipeView(Scroller):
    DEFAULT_CSS = """
    RecipeView {
        padding-left: 1;
        scrollbar-gutter: stable;
        Text { padding-right: 1; }
        HorizontalGroup { margin-bottom: 1; Text { width: 1fr; } }
        .photo { width: auto; height: 10; max-width: 50%; }
        & > .photo { margin-top: 1; height: 14; max-width: 100%; }
    }"""

    def __init__(self, *, draws_photos: bool = False, can_focus: bool = True) -> None:
        super().__init__(can_focus=can_focus)
        self._top, self._body = Text(), Text()
        self._draws_photos = draws_photos
        self._photo_shown: tuple[bytes | None, bool] = (None, False)
        self.page: RecipePage | None = None

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._top)
        yield self._body

    def show(self, page: RecipePage | None, lead: str = "") -> None:
        """`lead` goes under the name."""
        if not (page and self.page and page.card.key == self.page.card.key):
            self.scroll_home(animate=False, immediate=True)
        self.page = page
        self._top.draw(lambda width: top_lines(page, width, lead) if page else [])
        self._body.draw(lambda width: body_lines(page, width) if page else [])
        self.on_resize()

    def on_resize(self) -> None:
        photo = self.page.recipe.photo if self.page and self._draws_photos else None
        width, height = _PHOTO_ON_TOP_FROM
        on_top = bool(photo) and self.size.width >= width and self.size.height >= height
        if (photo, on_top) != self._photo_shown:
            self._photo_shown = photo, on_top
            self._show_photo(photo, on_top)

    @work(exclusive=True, group="photo")
    async def _show_photo(self, photo: bytes | None, on_top: bool) -> None:
        self.query(".photo").remove()
        if photo and (image := await asyncio.to_thread(thumbnail, photo)):
            (self.query_one(HorizontalGroup) if on_top else self).mount(photo_widget(image))
