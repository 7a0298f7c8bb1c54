"""This module holds the keys of all the recipes that meet one condition, for filters
and for matching."""

import re
from collections.abc import Iterable

import msgspec

from store.database import Database, to_json
from store.flags import UNIDENTIFIED, forbidden_by
from store.listing import KEY_MASK
from store.recipes import food_token, unlisted_tokens
from store.records import Allergen, Filters
from store.search import VISIBLE, matches_sql, phrase
from store.spellings import plain


def _ingredient(word: str) -> str:
    return f"{{name ingredients}} : {phrase(word)}"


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
    sql = f"SELECT json_group_array(recipe) FROM ({matches_sql('recipe_search')}) WHERE {where}"
    return msgspec.json.decode(db.value(sql, [query]), type=list[int])


def with_word(db: Database, word: str) -> list[int]:
    return _matching(db, phrase(word), VISIBLE)


def with_food(db: Database, name: str) -> list[int]:
    return _matching(db, f'name : {phrase(name)} OR foods : "{food_token(name)}"', VISIBLE)


def with_any_food(db: Database, names: Iterable[str]) -> list[int]:
    """Give those that list one of these foods or families."""
    return _matching_any(db, "recipe_search", [f'foods : "{food_token(name)}"' for name in names])


def with_allergens(db: Database, allergens: tuple[Allergen, ...]) -> list[int]:
    """Unlike an allergy, this passes over ingredients that are unidentified."""
    return _all_keys(db, "flags & ?", [forbidden_by(Filters(allergens=allergens)) & ~UNIDENTIFIED])


def with_words(db: Database, words: str) -> list[int]:
    """Give those with these words in their name, ingredients or tags, in any grammatical form."""
    return _matching(db, f"{{name ingredients tags}} : {phrase(words)}")


def with_title(db: Database, phrases: Iterable[str]) -> list[int]:
    """Give those whose name has one of these phrases, in the singular or the plural."""
    forms = {form for words in phrases for form in _numbers(plain(words))}
    return _matching_any(db, "name_search", [f'"{form}"' for form in forms])


def _matching_any(db: Database, index: str, queries: list[str]) -> list[int]:
    """A key may come twice. FTS5's own OR slows down with every further term."""
    sql = f"""SELECT json_group_array({index}.rowid & {KEY_MASK})
        FROM json_each(?) CROSS JOIN {index} WHERE {index} MATCH value"""
    return msgspec.json.decode(db.value(sql, [to_json(queries)]), type=list[int])


def _numbers(words: str) -> set[str]:
    if words.endswith("s"):
        return {words, words[:-1], words.removesuffix("es"), re.sub("ies$", "y", words)}
    return {words, f"{words}s", f"{words}es", re.sub("y$", "ies", words)}


def with_ingredient(db: Database, word: str) -> list[int]:
    return _matching(db, _ingredient(word))


def mentioning(db: Database, word: str) -> list[int]:
    """Give those that are left out for a food."""
    return _matching(db, f'{_ingredient(word)} OR foods : "{unlisted_tokens(word)}"')


def mentioning_itself(db: Database, food: tuple[str, ...]) -> list[int]:
    """Give those that mention the first of these names, other than as a part of the rest."""
    word, *namesakes = food
    either = " OR ".join(map(phrase, namesakes))
    unlisted = " OR ".join(f'"{unlisted_tokens(name)}"' for name in namesakes)
    return _matching(
        db,
        f"""name : ({phrase(word)} NOT ({either})) OR ingredients : ({phrase(word)} NOT ({either}))
        OR foods : ("{food_token(word)}" OR ("{unlisted_tokens(word)}" NOT ({unlisted})))""",
    )


def with_any(db: Database, foods: frozenset[str]) -> list[int]:
    """Give those that have one of these foods or families, in their list or
    in their other words."""
    tokens = (
        token for food in sorted(foods) for token in (food_token(food), unlisted_tokens(food))
    )
    either = " OR ".join(f'"{token}"' for token in tokens)
    return _matching(db, f"foods : ({either})") if foods else []
