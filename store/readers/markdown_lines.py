"""Breaks Markdown or plain text into headings, list items and other lines."""

import re
from functools import cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote

from store.link_text import loose_link_to, with_plain_links
from store.readers.blocks import MINOR, Block, Kind
from store.readers.lines import is_preparation, tidy, without_html
from store.readers.pasted_lines import mended
from store.text import fold

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKS: dict[Kind, re.Pattern[str]] = {
    "rule": re.compile(r"(?:[-*_=~`] ?){3,}\w*$|\|?(?: ?:?-+:? ?\|)+[ :-]*$"),
    "heading": re.compile(r"#{1,6}(?: +|(?=[A-Z][a-z]+$))"),
    "item": re.compile(
        r"(?:[-*+–—] +|[•▢☐◦·▪●○‣]\s*|-(?=[^\s-])|(?=\[[ xX]?\] ))(?:\[[ xX]?\] *)?"
    ),
    "numbered": re.compile(r"(?:\d{1,2}[.)](?: +|(?=[A-Z]))|step \d+\b[.:)]? *)", re.IGNORECASE),
}
PICTURE = re.compile(
    r"!\[\[([^\[\]|]+)[^\[\]]*\]\]|!\[[^\[\]]*\]\(<?([^)>]{1,2000}?)>?(?: \"[^\"]*\")?\)"
)
# A narrow column breaks a line anywhere, but no whole line ends in one of these.
_DANGLING = re.compile(
    r" (?:and|or|for|of|with|into|to|the|a|plus|(?:fine|thin|rough|thick|coarse|light|fresh)ly)$"
)
_BOLD = re.compile(r"(\*\*|__)([^*_]{1,60})\1:?")
_TABLE_HEADER = re.compile(r"(?:(?:ingredient|amount|quantity|qty|unit|note|item)s?\W*)+", re.I)


def blocks_in(text: str) -> list[Block]:
    blocks: list[Block] = []
    is_attached = False
    text = without_html(PICTURE.sub("", re.sub(r"<!--|-->|%%", "", text)))
    for raw in mended("\n".join(text.splitlines())).splitlines():
        line = tidy(raw).lstrip("> ").removesuffix("\\")
        line = re.sub(
            r"^\[!(\w+)\][+-]?\s*(.*)", lambda callout: f"**{callout[2] or callout[1]}**", line
        )
        if re.fullmatch("={3,}|-{3,}", line) and is_attached and blocks[-1].kind == "text":
            if not blocks[-1].has_amount:  # it underlines a heading
                blocks[-1] = Block("heading", blocks[-1].text, 1 if "=" in line else 2)
        elif line and (block := _block(line, is_attached)):
            if blocks and _is_wrapped(blocks[-1], block, raw):
                blocks[-1] = blocks[-1]._replace(text=f"{blocks[-1].text} {block.text}")
            else:
                blocks.append(block)
        is_attached = bool(line and blocks)
    return blocks


def _is_wrapped(before: Block, block: Block, raw: str) -> bool:
    """Tell whether a line is the rest of the one before.

    In plain text, most are lines of their own.
    """
    if not block.is_attached or block.kind != "text" or before.kind in ("heading", "rule"):
        return False
    if before.kind != "text" and (raw.startswith(("  ", "\t")) or before.text.endswith(",")):
        return not (block.has_amount and not before.is_sentence)
    if before.text.endswith((".", "!", "?", ":")):
        return False
    if _DANGLING.search(before.text) and (before.has_amount or before.is_sentence):
        return not (block.section or (before.has_amount and block.has_amount))
    is_prose = before.is_sentence and len(before.text) > 50
    is_cut = is_prose or (before.has_amount and is_preparation(block.text))
    return is_cut and block.text[:1].islower()


def _block(line: str, is_attached: bool) -> Block | None:
    for kind, mark in _MARKS.items():
        if found := mark.match(line):
            if kind == "rule":
                return None if "|" in line else Block("rule")
            text = _plain(
                line[found.end() :].rstrip("# ") if kind == "heading" else line[found.end() :], kind
            )
            return Block(kind, text, found[0].count("#"), is_attached) if text else None
    if bold := _BOLD.fullmatch(line):
        block = Block("text", _plain(bold[2], "text"))
        return block if block.has_amount else block._replace(kind="heading", level=MINOR)
    if line.startswith("|"):
        cells = [cell for cell in map(str.strip, re.split(r"\|(?![^\[]*\]\])", line)) if cell]
        cells.sort(key=lambda cell: not cell[0].isnumeric())  # the amount goes first
        row = _plain(" ".join(cells), "item")
        return None if not row or _TABLE_HEADER.fullmatch(row) else Block("item", row)
    if " " in line and _TABLE_HEADER.fullmatch(line) and not line.endswith(":"):
        return None
    return Block("text", text, 0, is_attached) if (text := _plain(line, "text")) else None


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "link", "autolink", "escape", "backticks"])


def _plain(text: str, kind: Kind) -> str:
    """Without Markdown's marks. A link to another note stays a link."""
    text = with_plain_links(text)
    if not re.search(r"[*_\[\\`<]", text):
        return text
    words, target, start = "", "", 0
    for token in _parser().parseInline(re.sub(r"(?<=\d)\*(?=\d)", r"\\*", text))[0].children or ():
        if token.type == "link_open":
            target, start = unquote(str(token.attrs["href"])), len(words)
        elif token.type == "link_close":
            words = words[:start] + _link(words[start:], target, kind, words[:start])
        else:
            words += token.content
    return words.strip()


def _link(words: str, target: str, kind: Kind, before: str) -> str:
    if re.match(r"\w+:|#|$", target):
        return target if re.fullmatch(r"\W*(?:source|link|url)\W*", before, re.I) else words
    name = PurePosixPath(target.partition("#")[0]).stem.replace("-", " ").replace("_", " ")
    if kind != "item" and not target.endswith(".md"):  # as likely a technique as a dish
        return words
    return loose_link_to(words) if fold(name) == fold(words) else f"{words} (see {name} recipe)"
