"""This module holds the formats that we read, and which of them a file is in.

To add one, write a module with `recognises` and `read`, and list it here or in `objects.py`. The
first that recognises its input reads it, so the general ones come last.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from store.errors import DataError
from store.readers import (
    allrecipes,
    cooklang,
    foodcom,
    items_table,
    markdown,
    mealie_backup,
    objects,
    pages,
    ratings_table,
    recipes_table,
)
from store.readers.archives import files_in
from store.readers.assembly import Record, or_skipped
from store.readers.documents import (
    Document,
    fields_of,
    open_document,
    open_yaml_or_toml,
)
from store.readers.file_notes import general_remarks, with_file_notes
from store.readers.files import File
from store.readers.options import ReadOptions
from store.readers.tables import IsHeader, Table, text_table
from store.readers.unread import was_meant, why_nothing
from store.readers.workbooks import workbook_tables
from store.records import Recipe, Skipped
from store.text import clean_text


class TableFormat(Protocol):
    def recognises(self, columns: Sequence[str], /) -> bool: ...
    def read(self, table: Table, options: ReadOptions, /) -> Iterator[Record]: ...


class TextFormat(Protocol):
    def recognises(self, file: File, /) -> bool: ...
    def read(self, file: File, /) -> Iterator[Record]: ...


TABLE_FORMATS: tuple[TableFormat, ...] = (
    foodcom,
    allrecipes,
    recipes_table,
    ratings_table,
    items_table,
)
TEXT_FORMATS: tuple[TextFormat, ...] = (cooklang, markdown)

_GIVE_UP_AFTER = 100  # items at the start of a JSON file, none of them a recipe


def read_source(source: Path | File, options: ReadOptions) -> Iterator[Record]:
    """Read a file, a folder or an archive, on disk or downloaded."""
    found, cause = False, "it is empty."
    unread = []
    for file in files_in(source):
        try:
            records = read_file(file, options)
            if (first := next(records, None)) is not None:
                found = True
                for record in chain([first], records):
                    if isinstance(record, Recipe):
                        record = replace(record, file=file.on_disk)
                    yield record
            elif file.named:
                cause = _why_nothing(file)
            elif was_meant(file):
                unread.append(Skipped(file.place, _why_nothing(file).removesuffix(".")))
            else:
                cause = (
                    "nothing in it is a file of recipes or ratings that whydish reads. "
                    "A backup must be unpacked, and given by itself."
                )
        except RecursionError as error:
            raise file.error("it is over the limit on nesting.") from error
        except MemoryError as error:
            raise file.error("it is too large for this computer's memory.") from error
    if not found:
        place = source.place if isinstance(source, File) else clean_text(str(source))
        raise DataError(
            f"{unread[0].where}: {unread[0].reason}." if unread else f"{place}: {cause}"
        )
    yield from unread


def _why_nothing(file: File) -> str:
    return why_nothing(file, _is_json(file), lambda: any(_tables(file)))


def read_file(file: File, options: ReadOptions) -> Iterator[Record]:
    if file.is_empty:
        return
    if _is_json(file):
        yield from _read_json(open_document(file), options)
    elif file.name.suffix.lower() in (".yaml", ".yml", ".toml"):
        if file.named or re.search("ingr[eé]dient|zutat", file.opening, re.I):
            yield from _read_json(open_yaml_or_toml(file), options)
    elif pages.is_page(file):
        yield from _read_page(file)
    elif file.name.suffix.lower() in (".md", ".markdown") and markdown.recognises(file):
        yield from markdown.read(file)  # its tables are no spreadsheets
    elif tables := _tables(file):
        for table in tables:
            if file.named or not foodcom.is_split(table):
                yield from _read_table(table, options)
    elif text_format := next((f for f in TEXT_FORMATS if f.recognises(file)), None):
        yield from or_skipped(text_format.read(file), file.place)


def _is_json(file: File) -> bool:
    """In a folder, other programs' JSON is not even parsed, so that it cannot stop an import."""
    if not re.match(r'\s*(\{\s*(["}]|\Z)|\[\s*([{\[\]]|\Z))', file.opening):
        return False
    if file.named or file.name.name == mealie_backup.FILE_NAME:  # its recipes come late
        return True
    return bool(re.search("ingredient|recipe|rating|stars", file.opening, re.I))


def _is_header(columns: Sequence[str]) -> bool:
    return any(format_.recognises(columns) for format_ in TABLE_FORMATS)


def _tables(file: File, is_header: IsHeader = _is_header) -> list[Table]:
    if file.head.startswith(b"PK\x03\x04"):  # the only zip that is not unpacked
        return list(workbook_tables(file, is_header))
    table = text_table(file, is_header)
    return [table] if table else []


def tables_in(file: File, is_header: IsHeader) -> list[Table]:
    """Find the tables with such a header in a CSV, .xlsx or JSON file."""
    if file.is_empty:
        return []
    if _is_json(file):
        table = open_document(file).as_table()
        return [table] if is_header(table.columns) else []
    return _tables(file, is_header)


def _read_table(table: Table, options: ReadOptions) -> Iterator[Record]:
    format_ = next((each for each in TABLE_FORMATS if each.recognises(table.columns)), None)
    records = format_.read(table, options) if format_ else iter(())
    return with_file_notes(records, general_remarks(table.preamble))


def _read_json(document: Document, options: ReadOptions) -> Iterator[Record]:
    opening = [item for _, item in islice(document.items(), _GIVE_UP_AFTER)]
    if objects.has_recipes(opening):
        return objects.read(document, opening[0], options)
    tabular = (ratings_table, items_table)
    if any(each.recognises(list(fields_of(item))) for item in opening for each in tabular):
        strays = (
            Skipped(document.place(number), "it is not a JSON object")
            for number, item in document.items()
            if not isinstance(item, dict)
        )
        return chain(_read_table(document.as_table(), options), strays)
    return iter(())


def _read_page(file: File) -> list[Record]:
    """One bad page among many is only skipped."""
    if not (
        file.named or file.name.suffix.lower() in pages.SUFFIXES or "<html" in file.opening.lower()
    ):
        return []
    try:
        return list(pages.read(file))
    except DataError as error:
        if file.named:
            raise
        return [Skipped(file.place, str(error).removeprefix(f"{file.place}: ").removesuffix("."))]
