"""This module reads the tables in an .xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, islice
from typing import Any

from store.readers.files import File
from store.readers.ingredient_titles import lists_ingredients
from store.readers.sheet_notes import with_notes
from store.readers.tables import HEADER_WITHIN, IsHeader, Rows, Table, column_key
from store.text import clean_text


def workbook_tables(file: File, is_header: IsHeader) -> Iterator[Table]:
    from openpyxl import load_workbook

    content = io.BytesIO(file.content())
    with _parsing(file):
        # Only openpyxl's slower mode reads the comments on cells.
        has_comments = any("comment" in name for name in zipfile.ZipFile(content).namelist())
        sheets = load_workbook(content, read_only=not has_comments, data_only=True).worksheets
    tables, others = [], []
    for sheet in sheets:
        if not has_comments:
            sheet.reset_dimensions()  # some programs write a wrong size
        preamble: list[str] = []
        for number, titles in islice(_rows(file, sheet, 1), HEADER_WITHIN):
            if is_header(columns := [column_key(title) for title in titles]):
                below = partial(_rows, file, sheet, number + 1)
                unit = f"sheet {clean_text(sheet.title)}, row"
                tables.append((Table(file, columns, below, unit, preamble), sheet))
                break
            preamble.append(" ".join(titles))
        else:
            others.append(partial(_rows, file, sheet, 1))
    for table, sheet in tables:
        if lists_ingredients(tuple(table.columns)) and (others or has_comments):
            table = with_notes(table, _comments(sheet) if has_comments else {}, others)
        yield table


def _comments(sheet: Any) -> dict[int, list[str]]:
    """Give those of each row, less the name that Excel puts before each."""
    return {
        number: [c.comment.text.removeprefix(f"{c.comment.author}:") for c in row if c.comment]
        for number, row in enumerate(sheet.iter_rows(min_row=1), 1)
    }


@contextmanager
def _parsing(file: File) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            yield
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise file.error(f"the workbook is damaged ({clean_text(str(error))}).") from error


def _rows(file: File, sheet: Any, first: int) -> Rows:
    rows = sheet.iter_rows(min_row=first)
    for number in count(first):
        with _parsing(file):
            if (row := next(rows, None)) is None:
                return
            cells = [_shown(cell.value, cell.number_format or "") for cell in row]
        yield number, cells


def _shown(value: object, number_format: str) -> str:
    """Give a cell as text, with the leading zeros that a format such as 000 gives it."""
    if isinstance(value, int | float) and value % 1 == 0:
        whole = str(int(value))
        return whole if number_format.strip("0") else whole.zfill(len(number_format))
    return "" if value is None else str(value).replace("_x000D_", "")
