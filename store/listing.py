"""Keeps the browsing table and the search indexes in step with recipes and ratings."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from store import settings, vectors
from store.database import Database, to_json
from store.recipes import decode_facts
from store.records import STARTER_SOURCE, RecipeFacts
from store.spellings import indexed

# A position is (how far from most rated, key). The indexes hold rows in that order, so a search
# can stop at its first page instead of sorting every match.
KEY_MASK = (1 << 32) - 1
_MOST_RATERS = 1 << 24

_WORTH_RECREATING = 1000  # rows; a full-text index reads each row's words again to delete it

_KEYS = "(SELECT value FROM json_each(?1))"
_CROWD = f"""
    SELECT count(stars), total(stars) FROM ratings WHERE ratings.recipe = listing.recipe
    AND (?2 OR person NOT IN (SELECT key FROM people WHERE source = '{STARTER_SOURCE}'))"""


class Entry(Struct, frozen=True):
    key: int
    id: str
    source: str
    name: str
    minutes: int | None
    facts: RecipeFacts
    raters: int
    star_sum: float
    hidden: bool  # removed, or part of a starter cookbook that is switched off


def refresh(db: Database, keys: Collection[int]) -> None:
    """Rebuild all that is derived for these recipes."""
    listed = to_json(sorted(keys))
    with db.transaction():
        is_all = len(keys) > _WORTH_RECREATING and db.value(
            f"SELECT min(recipe IN {_KEYS}) FROM listing", [listed]
        )
        for index in ("name_search", "recipe_search"):
            if is_all:
                db.empty_table(index)
            db.run(
                f"""DELETE FROM {index}
                WHERE rowid IN (SELECT position FROM listing WHERE recipe IN {_KEYS})""",
                [listed],
            )
        db.run(
            f"""REPLACE INTO listing
            SELECT key, key, removed OR (source = '{STARTER_SOURCE}' AND NOT ?2), folded_name,
                minutes, flags, course, kcal, grade_order, 0, 0
            FROM recipes JOIN recipe_facts ON recipe = key WHERE key IN {_KEYS}""",
            [listed, settings.starter_on(db)],
        )
        recount(db, keys)
        vectors.drop_outdated(db, listed)
        db.run(
            f"""UPDATE listing SET position = (({_MOST_RATERS} - raters) << 32) | recipe
            WHERE recipe IN {_KEYS}""",
            [listed],
        )
        rows = f"""FROM listing JOIN recipes ON key = listing.recipe
            JOIN recipe_facts USING (recipe) WHERE recipe IN {_KEYS} ORDER BY position"""
        db.define("indexed", indexed)
        name = _searchable("recipes.name", "listing.folded_name")
        db.run(f"INSERT INTO name_search (rowid, name) SELECT position, {name} {rows}", [listed])
        db.run(
            f"""INSERT INTO recipe_search (rowid, name, ingredients, tags, foods)
            SELECT position, {name}, {_searchable("ingredients")} || ' ' || food_names,
                {_searchable("tags")} || ' ' || coalesce(listing.course, ''), food_tokens {rows}""",
            [listed],
        )


def _searchable(column: str, if_ascii: str = "") -> str:
    """Most text is ASCII, which needs no call into Python."""
    is_ascii = f"length({column}) = length(CAST({column} AS BLOB))"
    return f"iif({is_ascii}, {if_ascii or column}, indexed({column}))"


def recount(db: Database, keys: Collection[int]) -> None:
    """Bring the crowd's average up to date."""
    db.run(
        f"UPDATE listing SET (raters, star_sum) = ({_CROWD}) WHERE recipe IN {_KEYS}",
        [to_json(sorted(keys)), settings.uses_simulated_raters(db)],
    )


def entries(db: Database, keys: Sequence[int]) -> list[Entry]:
    rows = db.rows(
        """SELECT recipes.key, recipes.id, source, name, listing.minutes, facts, raters, star_sum,
            hidden
        FROM json_each(?) AS wanted JOIN recipes ON recipes.key = wanted.value
        JOIN listing ON listing.recipe = recipes.key JOIN recipe_facts USING (recipe)
        ORDER BY wanted.key""",
        [to_json(keys)],
    )
    return [
        Entry(key, id_, source, name, minutes, decode_facts(facts), raters, total, bool(hidden))
        for key, id_, source, name, minutes, facts, raters, total, hidden in rows
    ]


def visible_count(db: Database) -> int:
    # Both counts come from indexes, where `NOT hidden` would read every row.
    hidden = db.value("SELECT count(*) FROM listing WHERE hidden")
    return int(db.value("SELECT count(*) FROM listing") - hidden)
