"""The shopping list is the Plan tab's second page."""

from datetime import date
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets.option_list import Option

from engine.application.session import Session
from engine.application.views import Change, ShoppingItem, ShoppingList, format_for, list_as
from tui import planning
from tui.dialogs import Chooser, Options, Prompt
from tui.drawing.layout import ALERT, HEADING, MUTED, Lines, flowed, hint, wrapped
from tui.panes.base import Pane
from tui.visit import Visit
from tui.widgets.text import Text

_HINTS = (
    ("+", "Add", "add"),
    ("i", "Have it", "have"),
    ("I", "Pantry", "pantry"),
    ("y", "Copy", "copy"),
    ("X", "Save", "save"),
)
_EMPTY = "There is nothing to buy. Press P to plan some dinners, or + to add an item."
_MOST_LINES_BELOW = 4


class ShoppingPane(Pane):
    origin = "plan"
    BINDINGS: ClassVar = [
        Binding("space", "tick", "Tick"),
        Binding("plus,equals_sign", "add", show=False),
        Binding("delete,backspace,minus", "remove_item", show=False),
        Binding("i", "have", show=False),
        Binding("I", "pantry", show=False),
        Binding("c", "clear", "Clear ticks"),
        Binding("y", "copy", show=False),
        Binding("X", "save", show=False),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._toolbar, self._options = Text(classes="toolbar"), Options()
        self._below = Text(classes="below")
        self._list = ShoppingList([], None, None, [])
        self._rows: list[ShoppingItem | None] = [None]  # A heading has no item.

    def compose(self) -> ComposeResult:
        yield from (self._toolbar, self._options, self._below)

    @property
    def item(self) -> ShoppingItem | None:
        return self._rows[self._options.highlighted or 0]

    def reload(self) -> None:
        self.visit.jobs.read(self, self.session.shopping.make_list, self._show)

    def _show(self, found: ShoppingList) -> None:
        place, options = self._options.highlighted or 0, []
        self._list, self._rows = found, []
        for heading, items in found.sections().items():
            self._rows += [None, *items]
            options.append(Option(Content.styled(heading, HEADING), disabled=True))
            for item in items:
                line = f"{'[x]' if item.ticked else '[ ]'} {item.text}"
                options.append(
                    Option(Content.styled(line, MUTED if item.ticked or item.have else ""))
                )
        self._rows = self._rows or [None]
        self._options.set_options(options or [Option(Content(_EMPTY), disabled=True)])
        places = [at for at, item in enumerate(self._rows) if item]
        self._options.highlighted = min(places, key=lambda at: abs(at - place - 0.1), default=None)
        hints = [Content.styled(found.title, "bold"), *(hint(*each) for each in _HINTS)]
        self._toolbar.draw(
            lambda width: (
                flowed(hints, width)
                + [line for notice in found.notices[:2] for line in wrapped(notice, width, ALERT)]
            )
        )
        self._below.draw(self._lines)

    def _lines(self, width: int) -> Lines:
        if not (item := self.item):
            return []
        said = wrapped(f"For {item.needed_for}", width) + wrapped(
            "; ".join(item.lines), width, MUTED
        )
        return said[:_MOST_LINES_BELOW]

    def on_option_list_option_highlighted(self) -> None:
        self._below.draw(self._lines)

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def action_tick(self) -> None:
        if item := self.item:

            def tick(session: Session) -> Change:
                now = session.shopping.make_list()  # A key pressed twice is quicker than a reload.
                is_ticked = any(each.ticked for each in now.items if each.key == item.key)
                return session.shopping.tick([item.key], not is_ticked, now)

            self.visit.change(tick)

    def action_add(self) -> None:
        def add(text: str) -> None:
            self.visit.change(lambda session: session.shopping.add([text]))

        self.visit.open_dialog(Prompt("Add to the list", 'Such as "2 l milk" or "bin bags".', add))

    def action_remove_item(self) -> None:
        if item := self.item:
            self.visit.change(lambda session: session.shopping.remove([item.key]))

    def action_have(self) -> None:
        """It goes into the pantry. If it is set apart already, it has run out."""
        if (item := self.item) and item.kept_as == "pantry":
            self.visit.change(lambda session: session.shopping.use_up([item.key]))
        elif item and item.have:
            self.visit.change(lambda session: session.shopping.add([item.food]))
        elif item:
            self.visit.change(lambda session: session.shopping.stock_item(item))

    def action_pantry(self) -> None:
        def chosen(food: str) -> None:
            if food:
                self.visit.change(lambda session: session.shopping.use_up([food]))
            else:
                self.visit.open_dialog(Prompt("Pantry", 'Such as "cumin" or "500 g rice".', stock))

        def stock(text: str) -> None:
            self.visit.change(lambda session: session.shopping.stock([text]))

        def show(foods: list[str]) -> None:
            choices = {"": "Add something…"} | {food: food for food in foods}
            self.visit.open_dialog(Chooser("Pantry: choose what has run out", choices, chosen))

        self.visit.jobs.read(Chooser, self.session.shopping.pantry, show)

    def action_clear(self) -> None:
        self.visit.change(lambda session: session.shopping.clear())

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(list_as(self._list, "text"))
        self.visit.confirm("Copied the list.")

    def action_save(self) -> None:
        def text_for(path: Path) -> str:
            return list_as(self._list, format_for(path))

        question = "End the name in .txt, .md or .csv."
        planning.save_as(self.visit, question, f"shopping-{date.today()}.md", text_for)
