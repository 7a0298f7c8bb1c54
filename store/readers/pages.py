"""This module reads web pages. A page may tell its recipe four times,
and any of those may be only a part.

They are its site's scraper, its JSON-LD, its microdata and the text that it shows. The first with
a list gives the recipe, and the others add what that lacks.
"""

import email
import plistlib
import re
from collections.abc import Iterator

from store.readers import schema_org
from store.readers.assembly import Record, or_skipped
from store.readers.blocks import Block
from store.readers.documents import Fields
from store.readers.files import File
from store.readers.leftovers import stems_of
from store.readers.lines import as_list, cleaned, text_of
from store.readers.page_data import linked_data_recipes, microdata_recipes
from store.readers.page_layout import Element
from store.readers.page_sites import own_address, scraped_recipe
from store.readers.page_text import shown_recipe
from store.readers.step_lists import listed_steps
from store.text import fold

SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".webarchive")
_BEFORE_SITE_NAME = re.compile(r" (?:\||::|») ")
_AS_SCHEMA_ORG = {
    "ingredients": "recipeingredient", "steps": "recipeinstructions", "name": "name",
    "notes": "notes", "servings": "recipeyield", "serves": "recipeyield", "yield": "recipeyield",
    "makes": "recipeyield", "totaltime": "totaltime", "total": "totaltime", "prep": "preptime",
    "preptime": "preptime", "cook": "cooktime", "cooking": "cooktime", "cooktime": "cooktime",
    "cookingtime": "cooktime", "headnote": "headnote",
}  # fmt: skip


def is_page(file: File) -> bool:
    if file.name.suffix.lower() in (".md", ".markdown"):
        return False
    is_packed = file.name.suffix.lower() in (".mhtml", ".mht", ".webarchive")
    return is_packed or file.opening.lstrip().startswith("<")


def read(file: File) -> Iterator[Record]:
    markup = _markup(file)
    if (root := _parsed(markup)) is None:
        return
    linked, microdata = _distinct(linked_data_recipes(root)), _distinct(microdata_recipes(root))
    address = own_address(root, markup) or file.address
    if len(linked) > 1 or (len(microdata) > 1 and not any(map(_lines, linked))):
        recipes = linked if len(linked) > 1 else microdata
    else:
        has_data = any(map(_lines, linked + microdata))
        scraped = scraped_recipe(root, markup, file, address, has_data)
        shown = {
            _AS_SCHEMA_ORG[k]: v
            for k, v in shown_recipe(root, has_data).items()
            if k in _AS_SCHEMA_ORG
        }
        recipes = [_merged(scraped, linked + microdata[:1], shown)]
    is_cut = re.search("<body", markup, re.I) and not re.search("</body|</html", markup, re.I)
    if is_cut and any(recipes) and not (file.address or any(map(_lines, linked))):
        raise file.error("the page is cut short, so ingredients may be missing. Save it again.")
    title = _BEFORE_SITE_NAME.split(root.findtext(".//title") or "")
    about_page = {"name": max(title[:-1] or title, key=len), "url": address}
    about_page["image"] = root.xpath("string(//meta[@property='og:image']/@content)")
    for number, fields in enumerate(filter(None, recipes), 1):
        place = f"{file.place}, recipe {number}" if len(recipes) > 1 else file.place
        fields.pop("comment", None)  # They are the site's visitors'.
        lacking = {key: value for key, value in about_page.items() if not fields.get(key)}
        if fields.get("headline"):
            lacking.pop("name", None)
        yield from or_skipped(schema_org.read(fields | lacking, file, place), place)


def _markup(file: File) -> str:
    """Chrome and Safari can save a page with its pictures in one file."""
    from bs4 import UnicodeDammit

    content, suffix = file.content(), file.name.suffix.lower()
    if suffix in (".mhtml", ".mht"):
        parts = (
            p for p in email.message_from_bytes(content).walk() if "html" in p.get_content_type()
        )
        content = next(
            (p for part in parts if isinstance(p := part.get_payload(decode=True), bytes)), b""
        )
    elif suffix == ".webarchive":
        try:
            content = bytes(plistlib.loads(content)["WebMainResource"]["WebResourceData"])
        except Exception as error:  # plistlib lets through whatever its parsers raise
            raise file.error("it is damaged. Save the page again.") from error
    return UnicodeDammit(content, user_encodings=["utf-8"], is_html=True).unicode_markup or ""


def _parsed(markup: str) -> Element:
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    return etree.fromstring(markup.encode(errors="replace"), parser) if markup.strip() else None


def _lines(fields: Fields) -> list[str]:
    return list(cleaned(schema_org.own_lines(fields)))


def _distinct(recipes: list[Fields]) -> list[Fields]:
    """Beside a whole recipe, one without a list is a link. A second copy fills the first's gaps."""
    by_name: dict[str, Fields] = {}
    for fields in list(filter(_lines, recipes)) or recipes[:1]:
        name = fold(text_of(fields.get("name")))
        by_name[name] = _merged({}, [by_name[name], fields], {}) if name in by_name else fields
    return list(by_name.values())


def _merged(scraped: Fields, data: list[Fields], shown: Fields) -> Fields:
    sources = [scraped, *data, shown]
    lists = [source for source in sources if _lines(source)]
    if not lists:
        return data[0] if data else {}
    # A scraper knows where the list and the steps are. The markup has the rest more exactly.
    steps = {key: scraped[key] for key in ("recipeinstructions",) if key in scraped}
    merged: Fields = {"@type": "Recipe"}
    for source in (steps, *data, scraped, shown):
        merged |= {key: value for key, value in source.items() if value and not merged.get(key)}
    notes = [text_of(note) for source in sources for note in as_list(source.get("notes"))]
    main = next((source for source in lists if not _is_fragment(_lines(source))), lists[0])
    lines, listed = _lines(main), as_list(schema_org.list_of(main))
    more: list[str] = []
    for other in lists:
        if other is not main:
            missing, differing = _beyond([*lines, *more], _lines(other))
            if main is scraped and other is shown:  # the scraper knows the page better
                missing, differing = [], missing + differing
            more += missing
            notes += [f"Also listed: {line}" for line in differing]
    if not scraped and data:
        notes += _text_beyond(merged.get("recipeinstructions"), shown.get("recipeinstructions"))
    if headnote := _text_beyond(merged.get("description"), merged.pop("headnote", None)):
        merged["description"] = " ".join([text_of(merged.get("description")), *headnote])
    if _is_fragment(lines + more):
        more.append(schema_org.REST_IS_MISSING)
    is_structured = any(isinstance(item, dict) for item in listed)
    for key in ("ingredients", "recipeingredients"):
        merged.pop(key, None)
    return merged | {
        "recipeingredient": [*(listed if is_structured else lines), *more],
        "notes": list(dict.fromkeys(notes)),
    }


def _text_beyond(marked: object, shown: object) -> list[str]:
    """Give the steps or paragraphs that a page shows and its markup lacks."""
    known = stems_of(" ".join(listed_steps(marked)))
    others = ((step, stems_of(step)) for step in listed_steps(shown))
    return [
        step for step, words in others if len(words) > 1 and 2 * len(words - known) > len(words)
    ]


def _is_fragment(lines: list[str]) -> bool:
    """Some sites give only a dish's main food, such as "Chicken", or a few foods to search by."""
    return len(lines) == 1 and not any(map(str.isnumeric, lines[0]))


def _beyond(lines: list[str], others: list[str]) -> tuple[list[str], list[str]]:
    """Give the other list's ingredients that these lack, and its remaining lines with new words."""
    own, theirs = list(map(stems_of, lines)), list(map(stems_of, others))
    known, all_theirs = frozenset().union(*own), frozenset().union(*theirs)
    if 2 * sum(bool(line & all_theirs) for line in own) <= len(own):
        return [], []  # it is some other dish's list
    is_longer = sum(not line.endswith(":") for line in others) > len(lines)
    missing: list[str] = []
    differing: list[str] = []
    for line, words in zip(others, theirs, strict=True):
        if not words <= known and not line.endswith(":"):
            is_reworded = any(
                2 * len(words & each) > len(each) and each not in theirs for each in own
            )
            is_new = Block("item", line).has_amount and not is_reworded and is_longer
            (missing if is_new else differing).append(line)
    return missing, differing
