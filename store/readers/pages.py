"""Saved web pages: finds their JSON-LD, or turns their microdata into the same shape."""

import re
import warnings
from collections.abc import Iterator

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag, UnicodeDammit
from bs4.element import NavigableString

from store.readers.documents import UNREADABLE, Document, parse_json
from store.readers.files import File

_BLOCKS = frozenset({"p", "br", "li", "div", "tr", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6"})
_VALUE_ATTRIBUTES = {"img": "src", "link": "href", "time": "datetime", "data": "value"}
_JSON_LD = re.compile(r"ld\+json", re.I)
_MICRODATA = re.compile(r"itemtype\s*=[^<>=]*/Recipe", re.I)
_SCRIPT_OR_COMMENT = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|script\b.*?(?:</script\s*>|\Z))", re.I | re.S
)
_WRAPPING = re.compile(r"^\s*(?://\s*)?(?:<!--|<!\[CDATA\[)|(?://\s*)?(?:-->|\]\]>|;)\s*$")


def is_page(opening: str) -> bool:
    return opening.lstrip().startswith("<")


def page_documents(file: File) -> Iterator[Document]:
    """The JSON-LD, then the microdata, which often says the same again."""
    markup = UnicodeDammit(file.content(), user_encodings=["utf-8"], is_html=True).unicode_markup
    markup = markup or ""
    if not re.search(r"ld\+json|itemscope", markup, re.I):
        return
    if not _MICRODATA.search(markup):
        # Parsing is slow, and a page's scripts alone nearly always have its recipe.
        scripts = [part for part in _SCRIPT_OR_COMMENT.findall(markup) if _JSON_LD.search(part)]
        yield _linked_data(file, _parsed(file, "".join(scripts)))
    page = _parsed(file, markup)
    scopes = page.find_all(itemtype=re.compile(r"/Recipe/?\s*$", re.I))
    if scopes and re.search("<body", markup, re.I) and not re.search("</body|</html", markup, re.I):
        raise file.error("the page is cut short, so ingredients may be missing. Save it again.")
    yield _linked_data(file, page)
    microdata = [_item(scope) for scope in scopes]
    yield Document(file, lambda: iter([(1, microdata)]))


def _parsed(file: File, markup: str) -> BeautifulSoup:
    try:
        with warnings.catch_warnings(action="ignore"):  # about XML
            return BeautifulSoup(markup, "html.parser")
    except ParserRejectedMarkup as error:
        raise file.error("its HTML is damaged. Save the page again.") from error


def _linked_data(file: File, page: BeautifulSoup) -> Document:
    scripts = page.find_all("script", type=_JSON_LD)
    blocks = [parse_json(_WRAPPING.sub("", script.get_text())) for script in scripts]
    linked = [block for block in blocks if block is not UNREADABLE]
    return Document(file, lambda: iter([(1, linked)]))


def _item(scope: Tag) -> dict[str, object]:
    properties: dict[str, list[object]] = {}
    for tag in scope.find_all(itemprop=True):
        owner = tag.find_parent(lambda parent: parent is scope or parent.has_attr("itemscope"))
        for name in str(tag["itemprop"]).split():
            # Unclosed tags can leave an ingredient inside some other item.
            if owner is scope or (name == "recipeIngredient" and not _is_recipe(owner)):
                properties.setdefault(name, []).append(_value(tag, name))
    if not properties:
        properties["text"] = [_text(scope)]
    return {"@type": str(scope.get("itemtype", "")).strip(" /"), **properties}


def _is_recipe(scope: Tag | None) -> bool:
    return scope is not None and "recipe" in str(scope.get("itemtype")).lower()


def _value(tag: Tag, name: str) -> object:
    if tag.has_attr("itemscope") and "ingredient" not in name.lower():
        return _item(tag)
    attribute = "href" if name in ("url", "image") and tag.name == "a" else None
    value = tag.get("content") or tag.get(attribute or _VALUE_ATTRIBUTES.get(tag.name, "content"))
    return str(value) if value else _text(tag)


def _text(tag: Tag) -> str:
    """As a browser lays it out: the source's line breaks are spaces, and blocks are lines."""
    parts = []
    for child in tag.children:
        if type(child) is NavigableString:
            parts.append(re.sub(r"\s+", " ", child))
        elif isinstance(child, Tag) and child.name not in ("script", "style"):
            if child.get("itemprop") and child.get("itemprop") == tag.get("itemprop"):
                continue  # the next of a list whose tags are not closed; it is read in its turn
            gap = "\n" if child.name in _BLOCKS else " " if child.name in ("td", "th") else ""
            parts.append(gap + _text(child) + gap)
    return "".join(parts)
