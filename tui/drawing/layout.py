"""Hanging indents, columns, bars and clickable hints."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from engine.application.views import Light

Lines = list[Content]

BLANK = Content("")
MUTED = "dim"
HEADING = "bold $text-primary"
KEY = "bold $text-accent"
ALERT = "bold $text-error"
LIGHT_STYLES: dict[Light, str] = {
    "green": "$text-success",
    "amber": "$text-warning",
    "red": "$text-error",
}
GAP = 3


class Drawing(Visual):
    """Lines that are drawn to fit whatever width their widget gets."""

    def __init__(self, draw: Callable[[int], Lines]) -> None:
        self._lines = lru_cache(maxsize=4)(lambda width: draw(max(width, 12)))

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        lines = (line.truncate(width) for line in self._lines(width))
        return Content("\n").join(lines).render_strips(width, height, style, options)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._lines(width))


def wrapped(text: str | Content, width: int, style: str = "", bullet: Content = BLANK) -> Lines:
    """Later lines hang under the first one's text. No text gives no lines."""
    if not text:
        return []
    content = Content.styled(text, style) if isinstance(text, str) else text
    room = max(width - bullet.cell_length, 4)
    fits = content.cell_length <= room and "\n" not in content.plain
    first, *rest = [content] if fits else content.wrap(room)
    return [bullet + first, *(line.pad_left(bullet.cell_length) for line in rest)]


def paragraphs(texts: Iterable[str], width: int, style: str = "", bullet: str = "") -> Lines:
    mark = Content.styled(bullet, MUTED)
    return [line for text in texts for line in wrapped(text, width, style, mark)]


def fitted(text: Content, width: int) -> Content:
    return text.truncate(max(width, 1), ellipsis=True, pad=True)


def stacked(*blocks: Lines) -> Lines:
    """With a blank line between them."""
    return [line for block in blocks if block for line in (BLANK, *block)][1:]


def beside(columns: Sequence[Lines], widths: Sequence[int]) -> Lines:
    gap = Content(" " * GAP)
    return [
        gap.join(fitted(cell, width) for cell, width in zip(row, widths, strict=True))
        for row in zip_longest(*columns, fillvalue=BLANK)
    ]


def flowed(items: Iterable[Content], width: int, gap: str = "  ") -> Lines:
    """Items in rows, none of them split."""
    lines: Lines = []
    for item in items:
        if lines and lines[-1].cell_length + len(gap) + item.cell_length <= width:
            lines[-1] = Content.assemble(lines[-1], gap, item)
        else:
            lines.append(item)
    return lines


def bar(share: float, width: int, style: str, fill: str = "█") -> Content:
    filled = min(width, max(round(share * width), share > 0))
    return Content.assemble((fill * filled, style), ("·" * (width - filled), MUTED))


def clickable(text: Content, action: str) -> Content:
    """A `Text` runs the action when this is clicked. It is code, so never put data in it."""
    return text.stylize(Style.from_meta({"action": action}))


def hint(key: str, label: str, action: str, value: str = "") -> Content:
    """Give a key and what it does, which the mouse can do too."""
    text = Content.assemble((key, KEY), (label and f" {label}", MUTED), value and f" {value}")
    return clickable(text, action)
