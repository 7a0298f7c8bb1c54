"""Finding recipes by text and filters. Any text is a valid search."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from store.database import Database, to_json
from store.flags import UNIDENTIFIED, forbidden_by
from store.listing import KEY_MASK
from store.recipes import food_token, unlisted_tokens
from store.records import Allergen, Filters, Sort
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
_VISIBLE = "recipe NOT IN (SELECT recipe FROM listing WHERE hidden)"
_FILLER = frozenset({"a", "an", "and", "in", "n", "of", "the", "with"})
_MOST_WORDS = 24
_SHORTEST_PART = 5  # "rice" would find liquorice
_SHORTEST_PREFIX = 3  # outside names, shorter ones match nearly everything, slowly


def _phrase(text: str) -> str:
    # Folded text has no quotes, so it cannot reach FTS5's own syntax.
    return f'"{plain(text)}"'


def _matches(index: str) -> str:
    return f"SELECT rowid & {KEY_MASK} AS recipe FROM {index} WHERE {index} MATCH ?"


def _ingredient(word: str) -> str:
    return f"{{name ingredients}} : {_phrase(word)}"


def _conditions(filters: Filters) -> tuple[str, list[object]]:
    conditions = {
        "flags & ? = 0": forbidden_by(filters) or None,
        "flags & ?": UNIDENTIFIED if filters.only_unidentified else None,
        "course = ?": filters.course,
        "minutes <= ?": filters.max_minutes,
        "kcal <= ?": filters.max_kcal,
    }
    used = {sql: value for sql, value in conditions.items() if value is not None}
    return " AND ".join(["NOT hidden", *used]), list(used.values())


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
    whole = list(map(_phrase, words))
    return (
        f"name : ({' '.join(whole)})",
        " ".join(f"{word}*" for word in whole),
        " ".join(whole) + "*" * (len(words[-1]) >= _SHORTEST_PREFIX),
    )


def find(db: Database, text: str, sort: Sort, limit: int, among: bytes | None = None) -> list[int]:
    """The keys of the first matches. By popularity, closer matches come before looser ones.

    `among` has a 1 at the key of each recipe that may be found. Testing that costs far less than
    looking up every match, when few of them pass someone's filters.
    """
    where = _VISIBLE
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
        either = " UNION ALL ".join(_matches(index) for index, _ in queries[1:])
        matching = [*values, *(query for _, query in queries[1:])]
        keys = _keys(db, f"{where} AND recipe IN ({either})", matching, sort, limit)
        return keys or _inside_names(db, text, where, values, sort, limit)

    named = f"{where} AND recipe IN (SELECT key FROM recipes WHERE folded_name = ?)"
    found = dict.fromkeys(_keys(db, named, [*values, fold(text)], sort, limit))
    for index, query in queries:
        if len(found) >= limit:
            break
        sql = f"{_matches(index)} AND {where} ORDER BY rowid LIMIT ?"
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


def _all_keys(db: Database, where: str, values: list[object]) -> list[int]:
    # One JSON value crosses into Python several times faster than a row for each key.
    listed = db.value(f"SELECT json_group_array(recipe) FROM listing WHERE {where}", values)
    return msgspec.json.decode(listed, type=list[int])


def passing(db: Database, filters: Filters) -> list[int]:
    """Words and foods are left to `with_word`, `with_food` and `mentioning`."""
    return _all_keys(db, *_conditions(filters))


def hidden(db: Database) -> list[int]:
    return _all_keys(db, "hidden", [])


def _matching(db: Database, query: str, where: str = "TRUE") -> list[int]:
    sql = f"SELECT json_group_array(recipe) FROM ({_matches('recipe_search')}) WHERE {where}"
    return msgspec.json.decode(db.value(sql, [query]), type=list[int])


def with_word(db: Database, word: str) -> list[int]:
    return _matching(db, _phrase(word), _VISIBLE)


def with_food(db: Database, name: str) -> list[int]:
    return _matching(db, f'name : {_phrase(name)} OR foods : "{food_token(name)}"', _VISIBLE)


def with_any_food(db: Database, names: Iterable[str]) -> list[int]:
    """Those that list one of these foods or families."""
    return _matching_any(db, "recipe_search", [f'foods : "{food_token(name)}"' for name in names])


def with_allergens(db: Database, allergens: tuple[Allergen, ...]) -> list[int]:
    """Unlike an allergy, this passes over ingredients that are unidentified."""
    return _all_keys(db, "flags & ?", [forbidden_by(Filters(allergens=allergens)) & ~UNIDENTIFIED])


def with_words(db: Database, words: str) -> list[int]:
    """Those with these words in their name, ingredients or tags, in any grammatical form."""
    return _matching(db, f"{{name ingredients tags}} : {_phrase(words)}")


def with_title(db: Database, phrases: Iterable[str]) -> list[int]:
    """Those whose name has one of these phrases, in the singular or the plural."""
    forms = {form for phrase in phrases for form in _numbers(plain(phrase))}
    return _matching_any(db, "name_search", [f'"{form}"' for form in forms])


def _matching_any(db: Database, index: str, queries: list[str]) -> list[int]:
    """A key may come twice. FTS5's own OR slows down with every further term."""
    sql = f"""SELECT json_group_array({index}.rowid & {KEY_MASK})
        FROM json_each(?) CROSS JOIN {index} WHERE {index} MATCH value"""
    return msgspec.json.decode(db.value(sql, [to_json(queries)]), type=list[int])


def _numbers(phrase: str) -> set[str]:
    if phrase.endswith("s"):
        return {phrase, phrase[:-1], phrase.removesuffix("es"), re.sub("ies$", "y", phrase)}
    return {phrase, f"{phrase}s", f"{phrase}es", re.sub("y$", "ies", phrase)}


def with_ingredient(db: Database, word: str) -> list[int]:
    return _matching(db, _ingredient(word))


def mentioning(db: Database, word: str) -> list[int]:
    """Those that are left out for a food."""
    return _matching(db, f'{_ingredient(word)} OR foods : "{unlisted_tokens(word)}"')


def with_any(db: Database, foods: frozenset[str]) -> list[int]:
    """Those that have one of these foods or families, in their list or in their other words."""
    tokens = (
        token for food in sorted(foods) for token in (food_token(food), unlisted_tokens(food))
    )
    either = " OR ".join(f'"{token}"' for token in tokens)
    return _matching(db, f"foods : ({either})") if foods else []


def named(db: Database, text: str, limit: int) -> list[int]:
    """Recipes whose names hold all of these words, most rated first."""
    for _, query in _queries(text):
        where = f"NOT hidden AND recipe IN ({_matches('recipe_search')})"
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
