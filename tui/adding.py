"""The form for a new recipe has its text on one side, and how that is read on the other."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static, TextArea

from engine.application.additions import EXAMPLE, web_address
from engine.application.views import Card, RecipePage
from store.errors import WhydishError
from tui.dialogs import Dialog
from tui.jobs import message_of
from tui.visit import Visit
from tui.widgets.recipe_view import RecipeView

_INVITATION = "Type or paste a recipe, or paste its web address."
_PASTED_FROM = 8  # So many new characters at once were not typed.


def looks_like_a_recipe(pasted: str) -> bool:
    return bool(web_address(pasted)) or len(pasted.strip().splitlines()) > 2


class RecipeForm(Dialog):
    DEFAULT_CSS = """
    RecipeForm {
        Container { layout: horizontal; height: 1fr; }
        TextArea { width: 2fr; }
        RecipeView { width: 3fr; }
        .remark { height: auto; max-height: 5; }
    }"""
    BINDINGS: ClassVar = [Binding("ctrl+s", "save", "Save", priority=True)]

    def __init__(self, visit: Visit, text: str, then: Callable[[Card], object]) -> None:
        super().__init__("Add a recipe")
        self.box.styles.width = self.box.styles.height = "100%"
        self.box.border_subtitle = "Ctrl+S saves · Tab scrolls the preview · Esc keeps it for later"
        self._visit, self._then, self._opening = visit, then, text
        self._editor = TextArea(placeholder=EXAMPLE, compact=True)
        self._preview = RecipeView()
        self._remark = Static(_INVITATION, classes="remark")
        self._text = ""
        self._page: RecipePage | None = None  # It is only ever that of the present text.
        self._saves_when_read = False

    def compose(self) -> ComposeResult:
        with self.box:
            yield Container(self._editor, self._preview)
            yield self._remark

    def on_mount(self) -> None:
        self._editor.insert(self._opening)

    def on_text_area_changed(self) -> None:
        before, text = self._text, self._editor.text
        self._text, self._page, self._saves_when_read = text, None, False
        self._visit.jobs.drop("draft")
        is_address = bool(web_address(text))
        if not is_address:
            self._visit.unsaved_recipe = text
        # Half an address that is being typed is nothing to fetch.
        is_whole = len(text) >= len(before) + _PASTED_FROM or text == f"{before}\n"
        if not text.strip() or (is_address and not is_whole):
            self._show("Press Enter to fetch it." if is_address else _INVITATION)
        else:
            self._read()

    def _read(self) -> None:
        visit, text = self._visit, self._text

        def preview() -> RecipePage | str:
            try:
                return visit.application.additions.preview(text, visit.user)
            except WhydishError as error:
                return message_of(error)

        if web_address(text):
            self._show("Fetching…")
            visit.jobs.read_web("draft", preview, self._show)
        else:
            visit.jobs.read("draft", preview, self._show)

    def _show(self, result: RecipePage | str) -> None:
        if not self.is_attached:
            return
        self._page = None if isinstance(result, str) else result
        self._preview.show(self._page)
        self._remark.update(Content(result if isinstance(result, str) else "Ctrl+S saves it."))
        if self._page and self._saves_when_read:
            self.action_save()

    def action_save(self) -> None:
        if self._text != self._editor.text:
            self.on_text_area_changed()
        if not (page := self._page):
            # A page is seen before it is saved, but someone's own text need not wait.
            self._saves_when_read = not web_address(self._text)
            self._read()
        elif self.is_active:
            visit = self._visit
            self.dismiss()
            visit.jobs.write(lambda: visit.application.additions.save(page), self._saved)

    def _saved(self, card: Card) -> None:
        if self._visit.unsaved_recipe == self._text:
            self._visit.unsaved_recipe = ""
        self._visit.confirm(f"Added {card.name}.")
        self._then(card)
