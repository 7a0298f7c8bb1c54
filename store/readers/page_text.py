"""Reads the recipe that a page shows, by its headings, for when its markup says less."""

import re
from collections.abc import Iterator
from typing import Any

from store.readers.blocks import MINOR, Block, Kind
from store.readers.documents import Fields
from store.readers.lines import as_list, tidy, unnumbered
from store.readers.outline import read_outline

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
_AFTER_RECIPE = re.compile(
    r"\W*(?:\d+ )?(?:comments?|reviews?|related|share|leave a|you (?:may"
    r"|might)|more recipes|rate "
    r"|did you (?:make|try)|tried this|subscribe|sign up|posted|tags"
    r"|previous|next|©|copyright)\b",
    re.IGNORECASE,
)
_CONTROL = re.compile(
    r"\W*(?:(?:\d\W?\d?[x×] ?)+|us customary|metric|imperial|us|units?"
    r"|scale|original|(?:print|download) ?.{0,16}"
    r"|save.{0,12}|cook mode.*|prevent your screen.*"
    r"|(?:add|copy|shop|get) .{0,24}(?:list|cart|basket"
    r"|ingredients|clipboard|favou?rites)|(?:back )?to (?:the )?top"
    r"|(?:de)?select all|advertisement|step|\d+)?\W*",
    re.IGNORECASE,
)
_YIELD = re.compile(r"(?:serves|servings|makes|yields?):?", re.IGNORECASE)
_SEEN_TEXT = "//body//*[not(self::script)]/text()"
_TITLE_WORD = re.compile(r"ingr[eé]d|zutaten|you(?:.ll| will)? need|[^\0-\u036f]{2}", re.IGNORECASE)
_REACH = 250  # blocks from the title of the ingredients


def shown_recipe(root: Element, needs_title: bool) -> Fields:
    """A page may say "Ingredients" many times. The list with the most amounts is the recipe's."""
    if needs_title and not _TITLE_WORD.search(" ".join(root.xpath(_SEEN_TEXT))):
        return {}  # Laying a page out takes longer than all the rest.
    placed = _Layout(root).placed
    starts = [at for at, (block, _) in enumerate(placed) if block.section == "ingredients"][:20]
    readings = [_read_from(placed, start) for start in starts or _longest_run(placed)]
    return max(readings, key=_amounts, default={})


def _amounts(fields: Fields) -> float:
    lines = [Block("item", str(line)) for line in as_list(fields.get("ingredients"))]
    return (
        sum(1 if line.has_amount else -0.5 * line.is_sentence for line in lines) + bool(lines) / 2
    )


def _longest_run(placed: list[Placed]) -> list[int]:
    """Without such a title, the ingredients are the most lines in a row that have amounts."""
    marks = "".join(
        "1" if block.has_amount and not block.is_sentence else "0" for block, _ in placed
    )
    runs = [run for run in re.finditer("1(?:0?1){3,}", marks) if run.start()]
    longest = max(runs, key=lambda run: len(run[0]), default=None)
    return [longest.start() - 1] if longest else []


def _read_from(placed: list[Placed], start: int) -> Fields:
    title, following = placed[start], placed[start + 1 : start + _REACH]
    steps_at = next((at for at, (block, _) in enumerate(following) if block.section == "steps"), -1)
    # The recipe is within the smallest element that holds its list and the start of its steps.
    container = _holding(title[1], [element for _, element in following[: max(steps_at + 2, 2)]])
    own = [Block("heading", "Ingredients", title[0].level or MINOR)]
    level = own[0].level
    for at, (block, element) in enumerate(following):
        is_inside = element is container or container in element.iterancestors()
        if block.section and block.section != "description":
            level = block.level or MINOR
            if not is_inside and block.section == "notes":  # they often stand beside the recipe
                container = _holding(element, [each for _, each in following[at + 1 : at + 2]])
                is_inside = True
        is_other = block.kind == "heading" and not block.section and block.level <= min(level, 6)
        heads_list = any(each.has_amount for each, _ in following[at + 1 : at + 3])
        is_end = _AFTER_RECIPE.match(block.text) and len(block.text) < 60
        if not is_inside or (at > steps_at and (is_end or (is_other and not heads_list))):
            break
        own.append(block)
    details = read_outline([*_labelled(placed[max(0, start - 30) : start]), own[0]])
    about = {
        key: value
        for key, value in details.items()
        if re.match("serv|yield|makes|total|prep|cook", key)
    }
    titles = [
        block for block, _ in placed[: start + 1] if 0 < block.level < 3 and not block.section
    ]
    name = min(reversed(titles), key=lambda block: block.level, default=Block("text")).text
    return about | {"name": name} | read_outline(own)


def _labelled(placed: list[Placed]) -> Iterator[Block]:
    """A page often gives "Serves" and "4" an element each."""
    texts = [block.text for block, _ in placed]
    for text, following in zip(texts, [*texts[1:], ""], strict=False):
        is_label = not any(map(str.isdigit, text)) and following[:1].isdigit()
        yield Block("text", f"{text.rstrip(':')}: {following}" if is_label else text)


def _holding(element: Element, others: list[Element]) -> Element:
    lines = [{other, *other.iterancestors()} for other in others]
    for ancestor in (element, *element.iterancestors()):
        if all(ancestor in line for line in lines):
            return ancestor
    return element


class _Layout:
    """Breaks a page into lines as a browser does."""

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
        if _CONTROL.fullmatch(text) and not (text.isdigit() and _YIELD.fullmatch(before)):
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
