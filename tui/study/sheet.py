"""This module shows the page of a study: what there is to read, and below it the question.

One sheet shows every page in turn, as making widgets takes far longer than filling them.
"""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Link, Static

from engine.study import Page
from tui.study.replies import AnyOf, OneOf, Reply, SingleClickButton, Words

Block = tuple[Content, str]  # The string is its CSS class.


class Label(Static):
    def show(self, text: Content | str) -> None:
        content = Content(text) if isinstance(text, str) else text
        self.display = bool(content)
        if not content.is_same(self.content if isinstance(self.content, Content) else Content()):
            self.update(content)


class ReadingArea(VerticalScroll, can_focus=False):
    """It says so when there is more below, as a scroll bar alone is easy to miss."""

    def __init__(self) -> None:
        super().__init__()
        self._labels: list[Label] = []
        self._link = Link("")

    def compose(self) -> ComposeResult:
        yield self._link

    def on_mount(self) -> None:
        for changing in ("scroll_y", "show_vertical_scrollbar", "virtual_size"):
            self.watch(self, changing, self._moved)

    async def show(self, blocks: Sequence[Block], link: str) -> None:
        if more := [Label() for _ in blocks[len(self._labels) :]]:
            self._labels += more
            await self.mount_all(more, before=self._link)
        for label, (content, kind) in zip(
            self._labels, [*blocks, *[(Content(), "")] * len(self._labels)], strict=False
        ):
            label.show(content)
            if content and label.classes != set(kind.split()):
                label.set_classes(kind)
        self._link.text = self._link.url = link
        self._link.display = bool(link)
        self.scroll_to(y=0, animate=False, immediate=True)

    def show_last_message(self) -> None:
        if said := [label for label in self._labels if label.display and label.has_class("said")]:
            self.scroll_to_widget(said[-1], animate=False, top=True, immediate=True)

    def _moved(self) -> None:
        self.call_after_refresh(self._mark_more)

    def _mark_more(self) -> None:
        more = "↓ More to read: scroll, or press Page Down" * (self.scroll_y < self.max_scroll_y)
        if bool(more) != bool(self.border_subtitle):
            self.border_subtitle = more


class Sheet(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None
        self.reply: Reply | None = None
        self._reading, self._question, self._hint = (
            ReadingArea(),
            Label(id="question"),
            Label(id="hint"),
        )
        one_of = OneOf()
        self._replies: dict[str, Reply] = {
            **dict.fromkeys(["text", "message"], Words(one_of)),
            "scale": one_of,
            "choice": one_of,
            "several": AnyOf(),
        }
        self._next = SingleClickButton("Next", "primary", id="next", compact=True)
        self._leave = SingleClickButton(id="leave", action="app.leave", compact=True)
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._reading
        yield self._question
        yield from dict.fromkeys(self._replies.values())
        yield self._hint
        yield Horizontal(self._next, self._leave, id="buttons")

    async def show(self, page: Page) -> None:
        question = page.question
        await self._reading.show(list(_blocks(page)), page.link)
        self.page, self.display = page, True
        self.reply = self._replies[question.kind] if question else None
        for reply in self._replies.values():
            reply.display = reply is self.reply
        if question and self.reply is not None:
            self.reply.ask(question.choices)
        if isinstance(self.reply, Words):
            self.reply.value, self.reply.cursor_position = page.draft, len(page.draft)
        self._question.show(question.text if question else "")
        self._hint.show("" if self.reply is None else self.reply.KEYS)
        if question and question.kind == "message":
            self._hint.show("Type a message, or choose a dish with ↑ ↓. Then press Enter.")
            self._reading.call_after_refresh(self._reading.show_last_message)
        self._next.label = "Next" if question else "Finish"
        self._next.action = "app.answer" if question else "app.quit"
        self._leave.label = "Pause or withdraw (Esc)" if question else "Withdraw (Esc)"
        self._leave.display = page.can_withdraw
        self._take_focus()

    def complain(self, problem: str) -> None:
        self._hint.show(Content.styled(problem, "bold $text-error"))
        self._take_focus()

    def _take_focus(self) -> None:
        """The focus is never on Finish, where one Enter too many would close the page."""
        self.screen.set_focus(self.reply, scroll_visible=False)


def _blocks(page: Page) -> Iterator[Block]:
    yield Content(page.remark), ""
    yield Content(page.heading), "heading"
    for passage in page.passages:
        if passage.title:
            yield Content.assemble((passage.title, "bold"), "\n", passage.text), "recipe"
        else:
            yield Content(passage.text), "said" * (passage.speaker == "You")
    for number, card in enumerate(page.cards, start=1):
        yield Content.assemble((f"{number}. {card.title}", "bold"), "\n", card.text), "recipe"
    if page.code:
        yield Content.assemble("Your completion code: ", (page.code, "bold")), ""
