"""Ids, text and lists in the cells of a table."""

import ast
import json
import re
import warnings
from contextlib import suppress

from store.readers.lines import tidy
from store.readers.tables import BadRowError
from store.text import from_cell

_MISSING = frozenset({"", "-", "–", "?", "n/a", "#n/a", "na", "nan", "nat", "none", "null"})
_JSON_SPELLINGS = {"u'": "'", "True": "true", "False": "false", "None": "null"}
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0")


def cell_text(cell: str) -> str:
    return tidy(from_cell(cell))


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


def cell_id(cell: str) -> str:
    """Give an id as written, with its leading zeros, but without the ".0" that tools add."""
    if not cell or (cell.isascii() and cell.isalnum()):
        return cell
    text = cell_text(cell)
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def python_literal(cell: str, what: str) -> object:
    """Give a list or a dictionary, as research data sets print them."""
    if '"' not in cell and "\\" not in cell:
        with suppress(ValueError, RecursionError):
            return json.loads(_as_json(cell))  # at ten times the speed
    try:
        with warnings.catch_warnings(action="ignore"):  # about unknown escapes
            return ast.literal_eval(cell.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise BadRowError(f"its {what} cannot be read") from None


def _as_json(literal: str) -> str:
    """Of one whose every quote opens or closes a string."""
    parts = literal.split("'")
    outside = "'".join(parts[::2])
    for python, spelled in _JSON_SPELLINGS.items():
        outside = outside.replace(python, spelled)
    parts[::2] = outside.split("'")
    return '"'.join(parts)


def python_list(cell: str, what: str) -> list[str]:
    if cell in ("", "[]"):
        return []
    if cell.startswith("['") and cell.endswith("']") and '"' not in cell and "\\" not in cell:
        items = cell[2:-2].split("', '")  # most cells, at 30 times the speed
        if cell.count("'") == 2 * len(items):
            return items
    value = python_literal(cell, what)
    if not isinstance(value, list):
        raise BadRowError(f"its {what} are not a list")
    return [str(item) for item in value]
