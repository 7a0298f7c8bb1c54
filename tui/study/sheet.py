"""One page of a study: what there is to read, and below it the question."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Link, Static

from engine.study.pages import Page
from tui.study.replies import reply_to


class Reading(VerticalScroll, can_focus=False):
    """Says so when there is more below, as a scroll bar alone is easy to miss."""

    def on_mount(self) -> None:
        for changing in ("scroll_y", "show_vertical_scrollbar"):
            self.watch(self, changing, self._moved)

    def _moved(self) -> None:
        self.call_after_refresh(self._mark_more)

    def _mark_more(self) -> None:
        more = self.scroll_y < self.max_scroll_y
        self.border_subtitle = "↓ More to read: scroll, or press Page Down" if more else ""


class Sheet(Vertical):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page
        self.reply = reply_to(page.question) if page.question else None

    def compose(self) -> ComposeResult:
        page = self.page
        with Reading():
            yield Static(Content(page.heading), classes="heading")
            for passage in page.passages:
                if passage.title:
                    text = Content.assemble((passage.title, "bold"), "\n", passage.text)
                    yield Static(text, classes="recipe")
                else:
                    yield Static(Content(passage.text))
            if page.code:
                yield Static(Content.assemble("Your completion code: ", (page.code, "bold")))
            if page.link:
                yield Link(page.link)
            if page.code and self.app.is_web:
                yield Static("Finish opens a page from which you can copy the code.")
        if page.question and self.reply is not None:
            yield Static(Content(page.question.text), id="question")
            yield self.reply
            yield Static(self.reply.KEYS, id="hint")
        with Horizontal(id="buttons"):
            label, action = ("Next", "app.answer") if page.question else ("Finish", "app.quit")
            yield Button(label, "primary", id="next", action=action, compact=True)
            if page.can_withdraw:
                label = "Pause or withdraw (Esc)" if page.question else "Withdraw (Esc)"
                yield Button(label, id="leave", action="app.leave", compact=True)

    def take_focus(self) -> None:
        """Not on Finish, where one Enter too many would take the completion code away."""
        self.screen.set_focus(self.reply)

    def complain(self, problem: str) -> None:
        self.query_one("#hint", Static).update(Content.styled(problem, "bold $text-error"))
        self.take_focus()
