"""This module reads the objects in a JSON or JSON Lines file."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import msgspec
import yaml

from store.readers.files import File
from store.readers.tables import ColumnKey, Rows, Table, column_key
from store.text import clean_text

Fields = dict[str, object]  # keys as `column_key` spells them
_LINES = (".jsonl", ".ndjson")
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^\1[ \t]*$", re.S | re.M)
_COMMENT = re.compile(r"(?:^|[ \t])#+[ \t]+(?!\d|yaml-|-\*-)(\S.*)", re.MULTILINE)
UNREADABLE = object()  # stands for a line that is not JSON


def _with_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Someone who types a key twice means both values, and a parser would keep only the last."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        fields = {}
        for number, (key, value) in enumerate(pairs):
            fields[key if fields.get(key, value) == value else f"{key} {number}"] = value
    return fields


_decode = json.JSONDecoder(strict=False, object_pairs_hook=_with_repeated_keys).decode


class _TextLoader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        pairs = self.construct_pairs(node, deep=True)
        return _with_repeated_keys([(str(key), value) for key, value in pairs])


@dataclass(frozen=True)
class Document:
    file: File
    items: Callable[[], Iterator[tuple[int, object]]]  # numbered; can be called again
    unit: str = ""  # what the numbers count; empty if there is one item
    comments: Sequence[str] = ()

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
    fields = {_field_key(key): item for key, item in value.items()}
    if len(fields) < len(value):  # "Note" and "note" are both kept
        for number, (key, item) in enumerate(value.items()):
            if fields[_field_key(key)] is not item:
                fields[column_key(f"{key} {number}", str(key))] = item
    return fields


@lru_cache(maxsize=4096, typed=True)
def _field_key(key: object) -> str:
    if isinstance(key, ColumnKey):
        return key
    name = re.sub(r"^\w+:(?=[\w@])|^https?://\S+/", "", str(key))
    return name if name.startswith("@") else column_key(name, str(key))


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
    return _document_of(file, value)


def open_yaml_or_toml(file: File) -> Document:
    """A YAML or TOML file, which people choose for recipes that they type."""
    text = file.text()
    try:
        values = [tomllib.loads(text)] if file.name.suffix.lower() == ".toml" else parse_yaml(text)
    except (tomllib.TOMLDecodeError, yaml.YAMLError) as error:
        raise file.error(f"it is damaged ({clean_text(str(error))}).") from error
    document = _document_of(file, values[0] if len(values) == 1 else values)
    return replace(document, comments=_comments(text, values))


def _comments(text: str, values: object) -> list[str]:
    """Find what follows a # in YAML or TOML, unless it turned out to be part of a value."""
    comments = _COMMENT.findall(text)
    parsed = str(values) if comments else ""
    return [comment for comment in map(str.strip, comments) if comment not in parsed]


def parse_yaml(text: str) -> list[object]:
    """Give its documents. All values stay text, so that "no" and "1:30" mean what they say."""
    # Aliases can multiply a few lines into gigabytes.
    if "*" in text and any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
        raise yaml.YAMLError("it uses YAML aliases")
    return list(yaml.load_all(text, _TextLoader))


def split_front_matter(text: str) -> tuple[Fields, str]:
    """Give the YAML or TOML that opens a text, and the rest.

    Faulty YAML is read a line at a time.
    """
    text = "\n".join(text.splitlines())
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text
    head, body = front[2], text[front.end() :]
    try:
        values = [tomllib.loads(head)] if front[1] == "+++" else parse_yaml(head)
    except (yaml.YAMLError, tomllib.TOMLDecodeError):
        values = [_loosely(head)]
    if not values or not isinstance(values[0], dict):
        return {}, head + body
    comments = _comments(head, values)
    return fields_of(values[0] | ({"Remarks": comments} if comments else {})), body


def _loosely(head: str) -> dict[str, object]:
    """Keys with a value or a list each, as in "title: Soup: the best", which YAML refuses."""
    lines: dict[str, list[str]] = {"": []}
    key = ""
    for line in head.splitlines():
        if pair := re.match(r"(\w[^:=]*)[:=](.*)", line):
            key, line = pair[1], pair[2]
        lines.setdefault(key, []).append(line.strip().removeprefix("- ").strip("\"'"))
    return {key: list(filter(None, values)) for key, values in lines.items()}


def _document_of(file: File, value: object) -> Document:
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
