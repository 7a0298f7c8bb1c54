"""Says why a file gave no recipe or rating."""

import re
from collections.abc import Callable

from store.readers import markdown, pages
from store.readers.files import File
from store.readers.options import SAVE_THE_PAGE

_DATA_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".cook", ".paprikarecipe")
_MEASURE = re.compile(r"\d ?(?:k?g|ml|oz|lbs?|tsp|tbsp|cups?|tins?|cans?) [a-z]")
_FEWEST_MEASURES = 3


def was_meant(file: File) -> bool:
    """Tell whether a file in a folder or an archive looks as if it should have given a recipe."""
    suffix = file.name.suffix.lower()
    if file.is_empty:
        return suffix in _DATA_SUFFIXES or suffix in pages.SUFFIXES
    if suffix in pages.SUFFIXES:  # a browser saves a page's frames in a folder beside it
        return "_files/" not in file.place.replace("\\", "/")
    if suffix in (".csv", ".tsv"):  # Its header may have titles that we don't know.
        return len(_MEASURE.findall(file.opening)) >= _FEWEST_MEASURES
    is_text = suffix in (*markdown.SUFFIXES, ".json", ".yaml", ".yml", ".toml")
    has_list = re.search(
        r"(?im)^\W*(?:recipe_?)?ingredients?\W*?[:=\n]|\"ingredients\":", file.opening
    )
    return is_text and bool(has_list)


def why_nothing(file: File, is_json: bool, has_table: Callable[[], bool]) -> str:
    if file.is_empty:
        return "it is empty."
    if file.head.startswith(b"\xd0\xcf\x11\xe0"):
        return "it is an old or password-protected Office file. Save it as .xlsx or CSV."
    if file.name.suffix.lower() in (".json", ".jsonl") and not is_json:
        return 'it is not JSON, which would start with "{" or "[".'
    if pages.is_page(file) and file.address:
        return f"no recipe was found in the page. It may need a login or scripts. {SAVE_THE_PAGE}"
    if pages.is_page(file):
        return (
            "no recipe was found in the page, or that part is cut short. "
            "Copy the recipe's text into `whydish add`."
        )
    if has_table():
        return "it is empty below its header."
    return (
        "it is of an unknown kind. A table needs a header with name and ingredients, or with "
        'recipe and rating, and a note needs a line "Ingredients". `whydish import --help` lists '
        "the other kinds."
    )
