"""Asks recipe-scrapers, which knows where each of several hundred sites keeps its recipes."""

import logging
import re
import warnings
from collections import Counter
from contextlib import suppress

from store.readers.documents import Fields
from store.readers.files import File
from store.readers.page_layout import Element

_ADDRESSES = (
    "//link[@rel='canonical']/@href", "//meta[@property='og:url' or @name='og:url']/@content",
    "//meta[@name='twitter:url']/@content",
)  # fmt: skip
_SAVED_FROM = re.compile(r"<!--[^>]{0,200}?(?:saved from url=\(\d+\)|url: )(https?://\S+)")
_HOST = re.compile(r"https?://(?:www\.)?([\w.-]+)", re.IGNORECASE)
_METHODS = {
    "name": "title", "recipeingredient": "ingredients", "recipeinstructions": "instructions_list",
    "recipeyield": "yields", "totaltime": "total_time", "description": "description",
    "nutrition": "nutrients", "image": "image", "recipecategory": "category",
    "recipecuisine": "cuisine", "notes": "notes",
}  # fmt: skip


def own_address(root: Element, markup: str) -> str:
    """Give where a page says that it is, or where the browser that saved it says so."""
    named = [str(found).strip() for path in _ADDRESSES for found in root.xpath(path)]
    return next(filter(_HOST.match, [*named, *_SAVED_FROM.findall(markup[:2000])]), "")


def scraped_recipe(root: Element, markup: str, file: File, address: str, has_data: bool) -> Fields:
    """Give what the site's own scraper finds. Most only read schema.org, which is done by now."""
    if has_data and not address:
        return {}
    # On import, the library sets up logging for the whole program unless that has a handler.
    logging.getLogger().addHandler(quiet := logging.NullHandler())
    from recipe_scrapers import SCRAPERS

    logging.getLogger().removeHandler(quiet)
    host = next(filter(SCRAPERS.__contains__, _hosts(root, file, address)), None)
    if not host:
        return {}
    if has_data and vars(SCRAPERS[host]).keys().isdisjoint(("ingredients", "instructions")):
        return {}
    with warnings.catch_warnings(action="ignore"):
        # A scraper raises whatever it runs into on a page that is not laid out as it expects.
        try:
            scraper = SCRAPERS[host](markup, address or f"https://{host}/")
        except Exception:
            return {}
        fields: Fields = {}
        for key, method in _METHODS.items():
            with suppress(Exception):
                fields[key] = getattr(scraper, method)()
    return {key: value for key, value in fields.items() if value}


def _hosts(root: Element, file: File, address: str) -> list[str]:
    """A page without an address may be in a folder named for its site, or link mostly to it."""
    if named := _HOST.findall(f"{address} {file.address}"):
        return [host.lower() for host in named]
    folders = [part.removeprefix("www.") for part in re.split(r"[/\\]", file.place)[-2::-1]]
    links = Counter(_HOST.findall(" ".join(root.xpath("//@href"))))
    return folders + [host.lower() for host, _ in links.most_common(1)]
