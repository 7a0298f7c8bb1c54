"""Breaks a page into the lines that a browser would show."""

import re
from typing import Any

from store.readers.blocks import MINOR, Block, Kind, is_control
from store.readers.lines import tidy, unnumbered

Element = Any  # lxml has no type annotations
Placed = tuple[Block, Element]

_UNSEEN = frozenset(
    {"script", "style", "nav", "footer", "svg", "select", "noscript", "template", "head", "iframe",
     "textarea", "figcaption"}
)  # fmt: skip
_INLINE = frozenset(
    {"a", "b", "strong", "i", "em", "u", "span", "sup", "sub", "small", "font", "mark", "abbr",
     "label", "input", "img", "td", "th", "time", "data", "meta", "link", "wbr", "code", "s"}
)  # fmt: skip
_YIELD = re.compile(r"(?:serves|servings|makes|yields?):?", re.IGNORECASE)


def lay_out(root: Element) -> list[Placed]:
    """Give each line, with the element that it is in."""
    return _Layout(root).placed


class _Layout:
    def __init__(self, root: Element) -> None:
        self.placed: list[Placed] = []
        self._text = self._bold = ""
        self._walk(root, root, "text", False)

    def _walk(self, element: Element, owner: Element, kind: Kind, is_bold: bool) -> None:
        tag = element.tag
        if not isinstance(tag, str) or tag in _UNSEEN:
            return
        # The parts of one list item are one line, whatever elements they are in.
        is_part = kind == "item" and tag in ("div", "p") and len(owner.text_content()) < 200
        is_block = tag not in _INLINE and not is_part
        if is_block:
            self._end_line(owner, kind)
            if tag != "br":
                owner, kind = element, _kind_of(element, kind)
        is_bold = is_bold or tag in ("b", "strong")
        # Styles set an amount, a unit and a food apart, where the markup has no spaces.
        previous = element.getprevious()
        is_apart = is_part or (previous is not None and not previous.tail and tag != "sub")
        self._add(" " * is_apart + (element.text or ""), is_bold)
        for child in element:
            self._walk(child, owner, kind, is_bold)
            self._add(child.tail or "", is_bold)
        if is_block:
            self._end_line(owner, kind)

    def _add(self, text: str, is_bold: bool) -> None:
        self._text += text
        self._bold += text * is_bold

    def _end_line(self, owner: Element, kind: Kind) -> None:
        if not self._text:
            return
        text, bold = tidy(self._text), tidy(self._bold)
        self._text = self._bold = ""
        before = self.placed[-1][0].text if self.placed else ""
        is_step = kind == "numbered" and " " in text  # "Add the dry ingredients" is no button.
        if is_control(text) and not (is_step or (text.isdigit() and _YIELD.fullmatch(before))):
            return
        is_marked = (bare := unnumbered(text)) != text and not text[0].isdigit()
        block = Block("item" if is_marked and kind == "text" else kind, bare)
        if kind == "heading":
            level = next(
                (int(e.tag[1]) for e in (owner, *owner.iterancestors()) if _is_heading(e)), MINOR
            )
            block = block._replace(level=level)
        elif text.rstrip(":") == bold.rstrip(":") and len(text) < 60 and not block.has_amount:
            block = Block("heading", text, MINOR)
        if block.text:
            self.placed.append((block, owner))


def _is_heading(element: Element) -> bool:
    return bool(re.fullmatch("h[1-6]", element.tag))


def _kind_of(element: Element, outer: Kind) -> Kind:
    if element.tag == "li":
        return "numbered" if element.getparent().tag == "ol" else "item"
    return "heading" if _is_heading(element) else "item" if element.tag == "tr" else outer
