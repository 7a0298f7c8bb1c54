"""This module reads rows under a header, as people save them."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from typing import TypeVar

from store.readers.files import MAX_LINE, File
from store.records import Skipped

HEADER_WITHIN = 30  # lines, which leaves room for a title and notes
_END = "\ufff9end"  # follows the last line; only an unclosed quote takes it into a cell

R = TypeVar("R")
Rows = Iterator[tuple[int, list[str]]]  # line number and cells
IsHeader = Callable[[Sequence[str]], bool]


class BadRowError(Exception):
    """Says why one row or recipe is skipped."""


@dataclass(frozen=True)
class Table:
    file: File
    columns: list[str]  # as `column_key` spells them
    rows: Callable[[], Rows]  # those below the header; can be called again
    unit: str = "line"
    preamble: Sequence[str] = ()  # the lines above the header

    def index(self, *names: str) -> int:
        """Give the first of these columns that is there, or else that of a cell
        that is always empty."""
        return next((self.columns.index(name) for name in names if name in self.columns), -1)

    def check_width(self, cells: list[str], row: str = "it") -> None:
        width = len(self.columns)
        if "".join(cells[width:]).strip():
            raise BadRowError(f"{row} has {len(cells)} cells, but the header has {width}")

    def read_rows(self, read: Callable[[list[str], str], R]) -> Iterator[R | Skipped]:
        width, prefix = len(self.columns), f"{self.file.place}, {self.unit} "
        for number, cells in self.rows():
            if not any(cells) or (not cells[0].strip() and not "".join(cells).strip()):
                continue
            place = f"{prefix}{number}"
            try:
                if len(cells) > width:
                    self.check_width(cells)
                elif len(cells) < width:
                    cells += [""] * (width - len(cells))
                cells.append("")
                yield read(cells, place)
            except BadRowError as error:
                yield Skipped(place, str(error))


class ColumnKey(str):
    """This is a key that remembers its title as it was written, which labels a note."""

    title_written: str


@lru_cache(maxsize=4096)
def column_key(title: str, written: str = "") -> str:
    """The same for "User ID", "user_id", "userId" and RecBole's "user_id:token"."""
    key = ColumnKey(re.sub(r":(?:token|float)(?:_seq)?$|[\W_]+", "", title.casefold()))
    key.title_written = written or title
    return key


def title_of(key: str) -> str:
    return key.title_written if isinstance(key, ColumnKey) else key


def text_table(file: File, is_header: IsHeader) -> Table | None:
    """The separator is the one that splits an early line into columns that we know."""
    csv.field_size_limit(MAX_LINE)
    opening = list(islice(io.StringIO(file.opening, newline=""), HEADER_WITHIN))
    for above, line in enumerate(opening):
        for separator in filter(line.__contains__, ",;\t|"):
            titles = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if is_header(columns := [column_key(title) for title in titles]):
                preamble = [text.strip(f' "\r\n{separator}') for text in opening[:above]]
                rows = partial(_text_rows, file, separator, above)
                return Table(file, columns, rows, preamble=preamble)
    return None


def _text_rows(file: File, separator: str, above: int) -> Rows:
    last_line = ""

    def lines() -> Iterator[str]:
        nonlocal last_line
        for line in islice(file.lines(), above, None):
            yield (last_line := line)

    reader = csv.reader(chain(lines(), [_END]), delimiter=separator, skipinitialspace=True)
    number = above + 1
    try:
        width = len(next(reader))
        number, all_full = above + reader.line_num + 1, True
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells != [_END]:
                    raise file.error(f"it is cut short, or a quote on line {number} never closes.")
                return
            if 0 < len(cells) < width:
                if all_full and not last_line.endswith(("\n", "\r")):
                    raise file.error(f"it is cut short: line {number} stops partway.")
                all_full = False
            yield number, cells
            number = above + reader.line_num + 1
    except csv.Error as error:
        raise file.error(f"line {number} cannot be read ({error}).") from error
