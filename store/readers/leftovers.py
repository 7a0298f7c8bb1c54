"""Keeps, as notes, all the text of a recipe that its reader made no use of.

A reader says which fields it took. Whatever else has words in it is kept, at any depth, so that a
field that nobody foresaw cannot hide an allergen.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from store.link_text import with_plain_links
from store.readers.documents import Fields, fields_of
from store.readers.ingredient_titles import INGREDIENTS
from store.readers.leftover_words import (
    BOOKKEEPING,
    CATALOGUE,
    CODE,
    MEASURES,
    PICTURES,
    SINGLE,
    STRUCTURE,
    UNLABELLED,
)
from store.readers.lines import as_list, cleaned, text_of, without_html
from store.readers.tables import column_key, title_of
from store.records import Recipe
from store.text import fold

_WORD = re.compile(r"[^\W\d_]{3,}|[\u2e80-\uffff]")
_CLAIM = re.compile(r"allerg|contain|free|\bhas\b", re.IGNORECASE)


def with_leftovers(
    recipe: Recipe, fields: Fields, taken: Collection[str], figures: Collection[str] = (),
    is_app: bool = True,
) -> Recipe:  # fmt: skip
    """Give the recipe with the rest of its `fields` as notes.

    The plain text of the `taken` fields is in it already, and so are the numbers in `figures`.
    An app's other numbers and switches are its own affair, while a person's are kept too.
    """
    finder, notes = _Leftovers(recipe, is_app), list(recipe.notes)
    for key, value in fields.items():
        if value is None or value == "" or key[:1] == "@":
            continue
        if key in taken and _is_flat(value) and not (key in SINGLE and isinstance(value, list)):
            continue
        if key in INGREDIENTS and isinstance(value, dict):
            notes += finder.section_names(value)
        keeps_all = not (is_app or key in taken or key in figures)
        notes += finder.notes_in(key, value, [], key in taken, keeps_all)
    return replace(recipe, notes=kept_notes(notes)) if notes else recipe


def other_cells(
    columns: Sequence[str], known: Collection[str]
) -> Callable[[list[str]], tuple[str, ...]]:
    """Makes notes of a row's cells in the columns that someone has added to a known format."""
    added = [(at, label_of(title_of(key))) for at, key in enumerate(columns) if key not in known]

    def notes(cells: list[str]) -> tuple[str, ...]:
        # Most such cells are empty or hold a number, and are spared the search for words.
        texts = [(label, cells[at]) for at, label in added if cells[at].strip("0123456789-")]
        worded = [
            f"{label}: {text}"
            for label, text in texts
            if stems_of(text) and not CODE.fullmatch(text)
        ]
        return kept_notes(worded) if worded else ()

    return notes


def kept_notes(notes: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(with_plain_links, cleaned(notes))))


def _is_flat(value: object) -> bool:
    return not isinstance(value, dict) and not (
        isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
    )


@lru_cache(maxsize=1024)
def label_of(title: str) -> str:
    """Give a title as people write it: "Spice mix" for spice_mix, spiceMix or schema:spiceMix."""
    if column_key(title) in ("recipeyield", "servings", "serves", "yield"):
        return "Makes"
    title = re.sub(r"^\w+:(?=\w)|^https?://\S+/", "", title.strip())
    if " " not in title:
        title = re.sub(r"(?<=[a-z])(?=[A-Z])|_+", " ", title).lower().strip()
    return title[:1].upper() + title[1:].rstrip(": ")


@lru_cache(maxsize=1024)
def _is_claim(label: str) -> bool:
    """What such a label heads is kept whatever it is, even a bare yes or no."""
    return bool(_CLAIM.search(label))


def _padded(text: str) -> str:
    return f" {' '.join(text.replace(',', ' ').split())} "


def stems_of(text: str) -> frozenset[str]:
    """Give the words of a text, less its amounts, units and plurals."""
    words = _WORD.findall(fold(text))
    return frozenset(word.rstrip("es") for word in words if word not in MEASURES)


class _Leftovers:
    def __init__(self, recipe: Recipe, is_app: bool) -> None:
        self._recipe = recipe
        # In a person's own file, any key may hold anything.
        self._dropped = BOOKKEEPING if is_app else frozenset({"slug"})
        self._catalogue = CATALOGUE if is_app else frozenset({"aisle"})

    @cached_property
    def _text(self) -> str:
        recipe = self._recipe
        return _padded(" ".join((*recipe.ingredients, *recipe.steps, *recipe.tags)))

    @cached_property
    def _lines(self) -> list[frozenset[str]]:
        recipe = self._recipe
        lines = [recipe.name, recipe.description, *recipe.ingredients, *recipe.steps, *recipe.tags]
        return list(map(stems_of, lines))

    @cached_property
    def _all(self) -> frozenset[str]:
        return frozenset().union(*self._lines)

    def _is_kept(self, stems: frozenset[str], is_taken: bool) -> bool:
        """A field's own "butter" is not in the list's "peanut butter", nor "nut" in "nut-free"."""
        if len(stems) > 3 and is_taken:
            return stems <= self._all
        if not is_taken and len(stems) <= 3:
            return stems in self._lines
        return any(stems <= line and "fr" not in line - stems for line in self._lines)

    def section_names(self, groups: dict[object, object]) -> list[str]:
        """The keys of {"Peanut topping": [...]} are in no ingredient line."""
        names = [str(key) for key, value in groups.items() if isinstance(value, list)]
        new = [n for n in names if column_key(n) not in UNLABELLED and self._is_new(n, True, False)]
        return [f"Sections: {', '.join(new)}"] if new else []

    def notes_in(
        self, key: str, value: object, labels: list[str], is_taken: bool, keeps_all: bool
    ) -> Iterator[str]:
        if key in PICTURES and not isinstance(value, str):
            pictures = map(fields_of, as_list(value))
            value = [picture.get("caption") or picture.get("description") for picture in pictures]
        is_taken = is_taken or (key in INGREDIENTS and bool(labels))  # a component's, read already
        if key[:1] == "@" or key in self._dropped or (is_taken and key in self._catalogue):
            return
        if (
            column_key(title_of(key)) not in UNLABELLED
            and not key.isdigit()
            and not (is_taken and not labels)
        ):
            labels = [*labels, label_of(title_of(key))]
        elif is_taken and not labels:
            labels = [""]
        yield from self._notes_of(value, labels, is_taken, keeps_all)

    def _notes_of(
        self, value: object, labels: list[str], is_taken: bool, keeps_all: bool
    ) -> Iterator[str]:
        label = label_of(", ".join(filter(None, labels[-2:])).lower()) if labels else ""
        is_claim = _is_claim(label)
        if isinstance(value, list):
            if _is_flat(value) and all(
                len(str(item)) < 40 and ":" not in str(item) for item in value
            ):
                value = [", ".join(str(item) for item in value if item is not None)]
            for item in value:
                yield from self._notes_of(item, labels, is_taken, keeps_all)
        elif isinstance(value, dict):
            yield from self._notes_of_object(fields_of(value), labels, is_taken, keeps_all)
        elif isinstance(value, bool):
            if keeps_all or is_claim:
                yield f"{label}: {'yes' if value else 'no'}"
        elif isinstance(value, str) or (value is not None and (keeps_all or is_claim)):
            lines = cleaned(without_html(str(value)).splitlines())
            for line in [", ".join(lines)] if lines and label.startswith("Allerg") else lines:
                if not CODE.fullmatch(line) and (
                    is_claim or self._is_new(line, is_taken, keeps_all)
                ):
                    yield f"{label}: {line}" if label else line

    def _is_new(self, text: str, is_taken: bool, keeps_all: bool) -> bool:
        stems = stems_of(text)
        return not self._is_kept(stems, is_taken) if stems else keeps_all

    def _notes_of_object(
        self, fields: Fields, labels: list[str], is_taken: bool, keeps_all: bool
    ) -> Iterator[str]:
        if labels[-1:] == ["Author"]:
            fields = {"name": fields.get("name")}
        title_key = next((key for key in ("title", "name") if isinstance(fields.get(key), str)), "")
        title = text_of(fields.get(title_key)).strip()
        text_key = "text" if "text" in fields else "value"
        if title and not is_taken and isinstance(text := fields.get(text_key), str):
            fields = {key: value for key, value in fields.items() if key != title_key}
            fields[text_key] = f"{title.rstrip(':')}: {text}"
        for key, value in fields.items():
            if not (key == "id" or (is_taken and self._says_nothing_new(key, value))):
                yield from self.notes_in(key, value, labels, is_taken, keeps_all)

    def _says_nothing_new(self, key: str, value: object) -> bool:
        """A quick test, which settles nearly every part of an ingredient or a step."""
        if value is None or key in STRUCTURE:
            return True
        if isinstance(value, dict):
            return key in self._catalogue or all(
                name == "name" and self._says_nothing_new(key, item) for name, item in value.items()
            )
        if isinstance(value, list):
            return not value
        is_known = not isinstance(value, str) or not value or _padded(value) in self._text
        return is_known and not _is_claim(key)
