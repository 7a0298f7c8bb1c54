"""Reads the recipe that a page shows, by its headings, for when its markup says less."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from store.link_text import link_to
from store.readers.blocks import MINOR, Block
from store.readers.documents import Fields
from store.readers.lines import as_list, tidy
from store.readers.outline import read_outline
from store.readers.page_layout import Element, Placed, lay_out
from store.text import fold

_AFTER_RECIPE = re.compile(
    r"\W*(?:\d+ )?(?:comments?|reviews?|related|share|leave a|you (?:may"
    r"|might)|more recipes|rate "
    r"|did you (?:make|try)|tried this|subscribe|sign up|posted|tags"
    r"|previous|next|©|copyright)\b",
    re.IGNORECASE,
)

_SEEN_TEXT = "//body//*[not(self::script)]/text()"
_TITLE_WORD = re.compile(
    r"ingr[eé]d|zutaten|allerg|contains:|(?-i:Contains)|\bnotes\b|\d ?(?:g|ml|oz|cups?|tb?sp)\b"
    r"|you(?:.ll| will)? need|[^\0-\u036f]{2}",
    re.IGNORECASE,
)
_WARNING = re.compile(r"(?:allergens?|allergy \w+|(?:may )?contains):.{2,200}$", re.IGNORECASE)
_LABEL = re.compile(r"(?:may )?contains?:?", re.IGNORECASE)
_ALLERGEN_BADGES = (
    "//body//*[@class[contains(., 'llergen')] or @id[contains(., 'llergen')]]"
    "[not(.//script or ancestor-or-self::*[self::nav or self::footer or self::form])]"
)
_RECIPE_ADDRESS = re.compile(r"/(?:recipes?/(?:\d+/)?\w+-[\w-]+|[\w-]+-recipe)(?:/|\.html)?$")
_COOK_TIME = re.compile(r"cook time:?(?: \d+| hours?| hrs?| minutes?| mins?)+", re.IGNORECASE)
_HEADNOTE = 2  # paragraphs
_REACH = 250  # blocks from the title of the ingredients


def shown_recipe(root: Element, needs_title: bool) -> Fields:
    """A page may say "Ingredients" many times. The list with the most amounts is the recipe's."""
    marked = _marked_as_allergens(root)
    if needs_title and not _TITLE_WORD.search(" ".join(root.xpath(_SEEN_TEXT))):
        return {"notes": marked}  # Laying a page out takes longer than all the rest.
    placed = [(Block("rule"), root), *lay_out(root)]
    starts = [at for at, (block, _) in enumerate(placed) if block.section == "ingredients"][:20]
    readings = [_read_from(placed, start) for start in starts or _longest_run(placed)]
    recipe = max(readings, key=_amounts, default={})
    notes = as_list(recipe.get("notes")) or _notes_apart(placed, bool(readings))
    texts = _with_labels(placed, lambda text, _: _LABEL.fullmatch(text))
    warnings = [*filter(_WARNING.match, texts), *marked]
    links = _links(root, as_list(recipe.get("ingredients")))
    return recipe | {"notes": list(dict.fromkeys([*notes, *warnings, *links]))}


def _with_labels(placed: list[Placed], is_label: Callable[[str, str], object]) -> Iterator[str]:
    """A page often gives a label and its value an element each: "Serves" and "4"."""
    texts = [block.text for block, _ in placed]
    for text, following in zip(texts, [*texts[1:], ""], strict=False):
        yield f"{text.rstrip(':')}: {following}" if is_label(text, following) else text


def _heads_a_number(text: str, following: str) -> bool:
    return not any(map(str.isdigit, text)) and following[:1].isdigit()


def _marked_as_allergens(root: Element) -> list[str]:
    """Read the badges that only their markup calls allergens, which may be pictures."""
    shown = (each.xpath(".//text() | .//@alt") for each in root.xpath(_ALLERGEN_BADGES))
    texts = (", ".join(filter(None, map(tidy, parts))) for parts in shown)
    return [text for text in texts if 0 < len(text) < 200]


def _links(root: Element, lines: list[object]) -> Iterator[str]:
    """An ingredient may link to another recipe of the site. Most links lead to shops or guides."""
    own = set(map(fold, map(str, lines)))
    for anchor in root.xpath("//li//a[contains(@href, 'recipe')]") if own else ():
        item, name = next(anchor.iterancestors("li")), tidy(anchor.text_content())
        if name and _RECIPE_ADDRESS.search(anchor.get("href")) and fold(item.text_content()) in own:
            yield link_to(name)


def _notes_apart(placed: list[Placed], has_list: bool) -> list[object]:
    """Give those of a page that shows no list to find them by."""
    at = next((at for at, (block, _) in enumerate(placed) if block.section == "notes"), None)
    if has_list or at is None:
        return []
    below = takewhile(
        lambda block: block.kind != "heading", (b for b, _ in placed[at + 1 : at + 9])
    )
    return as_list(read_outline([placed[at][0], *below]).get("notes"))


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
    runs = re.finditer("1(?:0?1){3,}", marks)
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
    above = _with_labels(
        placed[max(0, start - 30) : start + (not title[0].section)], _heads_a_number
    )
    details = read_outline([*(Block("text", text) for text in above), own[0]])
    about = {
        key: value
        for key, value in details.items()
        if re.match("serv|yield|makes|total|prep|cook", key)
    }
    titles = [
        block for block, _ in placed[: start + 1] if 0 < block.level < 3 and not block.section
    ]
    name = min(reversed(titles), key=lambda block: block.level, default=Block("text")).text
    return about | {"name": name, "headnote": _headnote(placed[:start])} | read_outline(own)


def _headnote(above: list[Placed]) -> list[str]:
    """Give the few sentences between a recipe's title and its list.

    A longer text is a blog's story.
    """
    blocks = takewhile(lambda block: not 0 < block.level < 3, (b for b, _ in reversed(above)))
    prose = (block.text for block in blocks if block.kind == "text" and block.is_sentence)
    sentences = [text for text in prose if not _COOK_TIME.fullmatch(text)]
    is_titled = any(0 < block.level < 3 for block, _ in above)
    return sentences[::-1] if is_titled and len(sentences) <= _HEADNOTE else []


def _holding(element: Element, others: list[Element]) -> Element:
    lines = [{other, *other.iterancestors()} for other in others]
    for ancestor in (element, *element.iterancestors()):
        if all(ancestor in line for line in lines):
            return ancestor
    return element
