"""These queries find recipes by text. Any text is a valid search."""

from collections.abc import Iterator

from store.database import Database
from store.listing import KEY_MASK
from store.records import Sort
from store.spellings import plain, typings
from store.text import fold

_ORDERS: dict[Sort, str] = {
    "popular": "position",
    # Five imagined ratings of 4 keep one enthusiast from topping the list.
    "rating": "(star_sum + 20) / (raters + 5) DESC",
    "health": "grade_order NULLS LAST, position",
    "quick": "minutes NULLS LAST, position",
    "light": "kcal NULLS LAST, position",
    "name": "folded_name",
}
VISIBLE = "recipe NOT IN (SELECT recipe FROM listing WHERE hidden)"
_FILLER = frozenset({"a", "an", "and", "in", "n", "of", "the", "with"})
_MOST_WORDS = 24
_SHORTEST_PART = 5  # "rice" would find liquorice
_SHORTEST_PREFIX = 3  # outside names, shorter ones match nearly everything, slowly


def phrase(text: str) -> str:
    # Folded text has no quotes, so it cannot reach FTS5's own syntax.
    return f'"{plain(text)}"'


def matches_sql(index: str) -> str:
    return f"SELECT rowid & {KEY_MASK} AS recipe FROM {index} WHERE {index} MATCH ?"


def _queries(text: str) -> Iterator[tuple[str, str]]:
    """Pairs of an index and its query, from the closest kind of match to the loosest."""
    if not fold(text):
        return
    kinds = zip(*map(_queries_of, typings(text)), strict=True)
    for index, queries in zip(
        ("recipe_search", "name_search", "recipe_search"), kinds, strict=True
    ):
        yield index, " OR ".join(f"({query})" for query in queries)


def _queries_of(folded: str) -> tuple[str, str, str]:
    typed = folded.split()[:_MOST_WORDS]
    words = [word for word in typed if word not in _FILLER] or typed
    whole = list(map(phrase, words))
    return (
        f"name : ({' '.join(whole)})",
        " ".join(f"{word}*" for word in whole),
        " ".join(whole) + "*" * (len(words[-1]) >= _SHORTEST_PREFIX),
    )


def find(db: Database, text: str, sort: Sort, limit: int, among: bytes | None = None) -> list[int]:
    """Give the keys of the first matches. By popularity, closer matches come before looser ones.

    `among` has a 1 at the key of each recipe that may be found. Testing that costs far less than
    looking up every match, when few of them pass someone's filters.
    """
    where = VISIBLE
    values: list[object] = []
    if among is not None:
        where, values = "substr(?, recipe + 1, 1) = x'01'", [among]
    queries = list(_queries(text))
    if text.strip() and not queries:
        return _keys(db, f"{where} AND recipe IN (SELECT key FROM recipes WHERE instr(name, ?))",
                     [*values, text.strip()], sort, limit)  # fmt: skip
    if not queries:
        return _keys(db, where, values, sort, limit)
    if sort != "popular":
        either = " UNION ALL ".join(matches_sql(index) for index, _ in queries[1:])
        matching = [*values, *(query for _, query in queries[1:])]
        keys = _keys(db, f"{where} AND recipe IN ({either})", matching, sort, limit)
        return keys or _inside_names(db, text, where, values, sort, limit)

    named = f"{where} AND recipe IN (SELECT key FROM recipes WHERE folded_name = ?)"
    found = dict.fromkeys(_keys(db, named, [*values, fold(text)], sort, limit))
    for index, query in queries:
        if len(found) >= limit:
            break
        sql = f"{matches_sql(index)} AND {where} ORDER BY rowid LIMIT ?"
        rows = db.rows(sql, [query, *values, limit])
        found.update(dict.fromkeys(key for (key,) in rows))
    return list(found)[:limit] or _inside_names(db, text, where, values, sort, limit)


def _inside_names(
    db: Database, text: str, where: str, values: list[object], sort: Sort, limit: int
) -> list[int]:
    """Find the end of a compound, such as "suppe" in "Linsensuppe". It reads every name."""
    if len(word := fold(text)) < _SHORTEST_PART or " " in word:
        return []
    return _keys(db, f"instr(folded_name, ?) AND {where}", [word, *values], sort, limit)


def _keys(db: Database, where: str, values: list[object], sort: Sort, limit: int) -> list[int]:
    sql = f"SELECT recipe FROM listing WHERE {where} ORDER BY {_ORDERS[sort]} LIMIT ?"
    return [key for (key,) in db.rows(sql, [*values, limit])]


def named(db: Database, text: str, limit: int) -> list[int]:
    """Give recipes whose names hold all of these words, most rated first."""
    for _, query in _queries(text):
        where = f"NOT hidden AND recipe IN ({matches_sql('recipe_search')})"
        return _keys(db, where, [query], "popular", limit)
    return []


def names_starting_like(db: Database, text: str, limit: int) -> dict[int, str]:
    """Folded names that could be this one misspelled, those that share most word starts first."""
    starts = [f'"{word[:3]}"*' for word in plain(text).split()[:6] if word not in _FILLER]
    all_but_one = [" ".join(starts[:skip] + starts[skip + 1 :]) for skip in range(len(starts))]
    names: dict[int, str] = {}
    for query in filter(None, [" ".join(starts), *all_but_one]):
        names.update(
            db.rows(
                """SELECT recipe, folded_name FROM name_search
                CROSS JOIN listing ON position = name_search.rowid
                WHERE name_search MATCH ? AND NOT hidden ORDER BY name_search.rowid LIMIT ?""",
                [query, limit],
            )
        )
    return names
