"""Each recipe's figures and facets, packed so that all of them load as arrays in one read."""

import struct
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from math import nan
from typing import Literal, NamedTuple

import msgspec

from store.database import Database
from store.records import NUTRIENTS, RecipeFacts

# Each is a little-endian float32, and NaN where it is unknown. Staples are no ingredients here.
FIGURES = (*NUTRIENTS, "ingredients", "facets", "key")
_pack_figures = struct.Struct(f"<{len(FIGURES) - 1}fI").pack  # The key is a uint32.


class Packed(NamedTuple):
    figures: bytes  # a row of `FIGURES` for each recipe
    facets: bytes  # the `facet_code`s of each recipe in turn


@cache
def facet_code(facet: str) -> bytes:
    """Four bytes that stay the same when other facets are added to the tables."""
    return zlib.crc32(facet.encode()).to_bytes(4, "little")


@lru_cache(maxsize=1 << 14)
def _codes(facets: tuple[str, ...]) -> bytes:
    return b"".join(map(facet_code, facets))


def packed(key: int, facts: RecipeFacts) -> Packed:
    nutrients = msgspec.structs.astuple(facts.nutrition)[: len(NUTRIENTS)]
    ingredients = len(facts.foods) - len(facts.staples) + len(facts.unidentified)
    figures = [nan if value is None else min(value, 1e30) for value in nutrients]
    return Packed(
        _pack_figures(*figures, ingredients, len(facts.facets), key), _codes(facts.facets)
    )


def save(db: Database, rows: Sequence[Sequence[object]]) -> None:
    """Each row is a key, and then its `Packed` values."""
    sql = """INSERT INTO features VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET (figures, facets) = (?2, ?3)"""
    db.run_many(sql, rows)


def load(db: Database) -> Packed:
    # Two joined values cross into Python several times faster than a row for each recipe.
    with db.scanning():
        [(figures, facets)] = db.rows(
            """SELECT CAST(group_concat(figures, '') AS BLOB),
                CAST(group_concat(facets, '') AS BLOB) FROM features"""
        )
    return Packed(figures or b"", facets or b"")


def listed(db: Database, column: Literal["minutes", "stars"]) -> tuple[list[int], list[float]]:
    """Give the keys of the recipes that have a value
    in this column of the listing, and the values."""
    value = "star_sum / nullif(raters, 0)" if column == "stars" else column
    [(keys, values)] = db.rows(
        f"""SELECT json_group_array(recipe), json_group_array({value}) FROM listing
        WHERE {value} IS NOT NULL"""
    )
    return msgspec.json.decode(keys), msgspec.json.decode(values)
