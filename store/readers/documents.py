"""The objects in a JSON or JSON Lines file."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

import msgspec

from store.readers.files import File
from store.readers.tables import Rows, Table, column_key

Fields = dict[str, object]  # keys as `column_key` spells them
_LINES = (".jsonl", ".ndjson")
_decode = json.JSONDecoder(strict=False).decode
UNREADABLE = object()  # stands for a line that is not JSON


@dataclass(frozen=True)
class Document:
    file: File
    items: Callable[[], Iterator[tuple[int, object]]]  # numbered; can be called again
    unit: str = ""  # what the numbers count; empty if there is one item

    def place(self, number: int) -> str:
        return f"{self.file.place}, {self.unit} {number}" if self.unit else self.file.place

    def as_table(self) -> Table:
        """Anything but an object is an empty row."""

        def rows() -> Rows:
            for number, item in self.items():
                values = map(fields_of(item).get, columns)
                yield number, ["" if value is None else str(value) for value in values]

        keys = {key: None for _, item in self.items() if isinstance(item, dict) for key in item}
        columns = list(fields_of(keys))
        return Table(self.file, columns, rows, self.unit or "item")


def fields_of(value: object) -> Fields:
    """So that recipeIngredient, recipe_ingredient and schema:recipeIngredient are one key."""
    if not isinstance(value, dict):
        return {}
    return {_field_key(key): item for key, item in value.items()}


@lru_cache(maxsize=4096)
def _field_key(key: object) -> str:
    name = str(key).rpartition(":")[2].rpartition("/")[2]
    return name if name.startswith("@") else column_key(name)


def parse_json(text: str) -> object:
    for decode in (msgspec.json.decode, _decode):  # the first is quick, and the second lenient
        try:
            return decode(text)
        except (ValueError, RecursionError):
            continue
    return UNREADABLE


def open_document(file: File) -> Document:
    opening = file.opening.lstrip()
    # JSON Lines: a line that starts an object, and right below it another.
    is_lines = re.match(r"\{[^\r\n]*[^\s,:\[{]\s*[\r\n]\{", opening)
    if is_lines or (file.name.suffix in _LINES and re.match(r'\{ ?"', opening)):
        return Document(file, partial(_lines, file), "line")
    try:
        value = _decode(file.text())
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise file.error(f"its JSON is cut short or damaged ({cause}).") from error
    except (ValueError, RecursionError) as error:
        raise file.error("its JSON is over the limit on nesting or on a number's size.") from error
    if isinstance(value, list):
        return Document(file, lambda: enumerate(value, 1), "item")
    return Document(file, lambda: iter([(1, value)]))


def _lines(file: File) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            value = parse_json(line)
            if value is UNREADABLE and not line.endswith(("\n", "\r")):
                raise file.error(f"it is cut short: line {number} stops partway.")
            yield number, value
