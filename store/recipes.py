"""This stores recipes as they were given, and the facts worked out about them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from store import features, unread
from store.database import Database, to_json
from store.flags import flags_of
from store.identity import key_of
from store.records import STARTER_SOURCE, LinkedRecipe, Nutrition, Recipe, RecipeFacts
from store.text import fold

_texts = msgspec.json.Decoder(tuple[str, ...]).decode
_nutrition = msgspec.json.Decoder(Nutrition).decode
_linked = msgspec.json.Decoder(tuple[LinkedRecipe, ...]).decode
decode_facts = msgspec.json.Decoder(RecipeFacts).decode

_CONTENT = (
    "name, ingredients, steps, servings, minutes, nutrition, serving_grams, tags, description, "
    "url, notes, linked"
)
_INCOMING = ", ".join(f"excluded.{column}" for column in _CONTENT.split(", "))
# A recipe keeps every name that it has had, so that links to it outlast a new one.
_ALL_ALIASES = """SELECT json_group_array(value) FROM (
    SELECT value FROM json_each(recipes.aliases) UNION SELECT value FROM json_each(excluded.aliases)
    UNION SELECT recipes.name WHERE recipes.folded_name != excluded.folded_name)"""
_UPSERT = f"""
    INSERT INTO recipes (source, source_id, id, folded_name, edited, {_CONTENT}, aliases)
    VALUES ({", ".join("?" * 18)})
    ON CONFLICT (source_id, source) DO UPDATE
    SET (folded_name, edited, {_CONTENT}) = (excluded.folded_name, excluded.edited, {_INCOMING}),
        aliases = ({_ALL_ALIASES})
    WHERE excluded.edited OR (NOT edited AND (
        ({_CONTENT}) IS NOT ({_INCOMING}) OR excluded.aliases NOT IN ('[]', aliases)))"""
# Unlike REPLACE, these need no statement journal, which copies whole pages for every row.
_SAVE_PHOTO = """INSERT INTO photos VALUES (?1, ?2)
    ON CONFLICT DO UPDATE SET image = ?2 WHERE image != ?2"""
_SAVE_FACTS = """INSERT INTO recipe_facts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
    ON CONFLICT DO UPDATE
    SET (facts, flags, course, kcal, grade_order, food_names, food_tokens, links)
    = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)"""
_COLUMNS = f"key, id, source, source_id, {_CONTENT}, aliases"
_SELECT = f"SELECT {_COLUMNS}"


class StoredRecipe(Struct, frozen=True):
    key: int
    id: str
    recipe: Recipe


class FactsRow(NamedTuple):
    """These are the columns of `recipe_facts`, and then those of `features`."""

    key: int
    facts: str
    flags: int
    course: str | None
    kcal: float | None
    grade_order: int | None
    food_names: str
    food_tokens: str
    links: str | None
    figures: bytes
    facets: bytes


def add(db: Database, recipe: Recipe) -> int:
    """Store a recipe whose id is free, inside a transaction, and give its key."""
    return _with_photo(db, db.insert(_UPSERT, _values(recipe, False)), recipe)


def save(db: Database, recipe: Recipe, *, edited: bool = False) -> tuple[int, bool]:
    """Add or update a recipe, inside a transaction. Give its key, and whether it changed.

    Only an edit replaces an edited recipe.
    """
    changed = db.run(_UPSERT, _values(recipe, edited))
    key = key_of(db, "recipes", recipe.source, recipe.source_id)
    assert key is not None
    return _with_photo(db, key, recipe), bool(changed)


def _values(recipe: Recipe, edited: bool) -> list[object]:
    return [
        recipe.source, recipe.source_id, recipe.source_id, fold(recipe.name), edited,
        recipe.name, to_json(recipe.ingredients), to_json(recipe.steps), recipe.servings,
        recipe.minutes, to_json(recipe.nutrition), recipe.serving_grams, to_json(recipe.tags),
        recipe.description, recipe.url, to_json(recipe.notes), to_json(recipe.linked),
        to_json(recipe.aliases),
    ]  # fmt: skip


def _with_photo(db: Database, key: int, recipe: Recipe) -> int:
    if recipe.photo:
        db.run(_SAVE_PHOTO, [key, recipe.photo])
    return key


@lru_cache(maxsize=1 << 14)
def food_token(name: str) -> str:
    return fold(name).replace(" ", "")


@lru_cache(maxsize=1 << 14)
def unlisted_tokens(name: str) -> str:
    """The words are marked, so that only a search for what to leave out finds them."""
    return " ".join(f"0{word}" for word in fold(name).split())


def facts_row(key: int, facts: RecipeFacts) -> FactsRow:
    names = facts.foods + facts.families
    tokens = [*map(food_token, names), *map(unlisted_tokens, facts.unlisted)]
    words = ", ".join(names), " ".join(tokens)
    kcal, links = facts.nutrition.kcal, to_json(facts.links) if facts.links else None
    order = facts.scores.grade_order
    row = key, to_json(facts), flags_of(facts), facts.course, kcal, order, *words, links
    return FactsRow(*row, *features.packed(key, facts))


def save_facts(db: Database, rows: Sequence[FactsRow]) -> None:
    with db.transaction():
        db.run_many(_SAVE_FACTS, (row[:-2] for row in rows))
        features.save(db, [(row.key, row.figures, row.facets) for row in rows])
        unread.remove(db, [row.key for row in rows])


def set_removed(db: Database, key: int, removed: bool) -> None:
    db.run("UPDATE recipes SET removed = ? WHERE key = ?", [removed, key])


def _stored(row: Sequence[Any], photo: bytes | None = None) -> StoredRecipe:
    key, id_, source, source_id, name, lines, steps, servings, minutes, nutrition = row[:10]
    grams, tags, description, url, notes, linked, aliases = row[10:17]
    return StoredRecipe(
        key,
        id_,
        Recipe(
            source, source_id, name, _texts(lines), _texts(steps), servings, minutes,
            _nutrition(nutrition), grams, _texts(tags), description, url, photo,
            notes=_texts(notes), linked=_linked(linked), aliases=_texts(aliases),
        ),
    )  # fmt: skip


def get(db: Database, key: int) -> StoredRecipe:
    [row] = db.rows(
        f"{_SELECT}, image FROM recipes LEFT JOIN photos ON recipe = key WHERE key = ?", [key]
    )
    return _stored(row, row[-1])


def has_text(db: Database, key: int, recipe: Recipe) -> bool:
    """Tell whether the stored recipe has this one's name, ingredients and steps."""
    sql = "SELECT (name, ingredients, steps) = (?, ?, ?) FROM recipes WHERE key = ?"
    texts = recipe.name, to_json(recipe.ingredients), to_json(recipe.steps)
    return bool(db.value(sql, [*texts, key]))


def is_edited(db: Database, key: int) -> bool:
    return bool(edited_among(db, [key]))


def edited_among(db: Database, keys: Iterable[int]) -> list[int]:
    return [key for (key,) in _among(db, "key", keys, "edited")]


def removed_among(db: Database, keys: Iterable[int]) -> list[int]:
    return [key for (key,) in _among(db, "key", keys, "removed")]


def folded_names(db: Database, keys: Iterable[int]) -> dict[int, str]:
    return dict(_among(db, "key, folded_name", keys))


def _among(db: Database, columns: str, keys: Iterable[int], condition: str = "true") -> list[Any]:
    where = f"key IN (SELECT value FROM json_each(?)) AND {condition}"
    return db.rows(f"SELECT {columns} FROM recipes WHERE {where}", [to_json(sorted(keys))])


def source_id_of(db: Database, key: int) -> str:
    return str(db.value("SELECT source_id FROM recipes WHERE key = ?", [key]))


def stream(db: Database) -> Iterator[StoredRecipe]:
    """Give every recipe, without its photo."""
    return map(_stored, db.stream(f"{_SELECT} FROM recipes ORDER BY key"))


def several(db: Database, keys: Sequence[int]) -> list[StoredRecipe]:
    """Give these recipes in the order of their keys, without their photos."""
    return list(map(_stored, _among(db, _COLUMNS, keys)))


def with_facts(db: Database, keys: list[int] | None) -> Iterator[tuple[str, Recipe, RecipeFacts]]:
    """Give the id, text and facts of these recipes, or else of all that are not hidden."""
    for row in _chosen(db, keys, "facts FROM recipe_facts"):
        stored = _stored(row)
        yield stored.id, stored.recipe, decode_facts(row[-1])


def with_photos(db: Database, keys: list[int] | None) -> Iterator[Recipe]:
    return (_stored(row, row[-1]).recipe for row in _chosen(db, keys, "image FROM photos"))


def _chosen(db: Database, keys: list[int] | None, more: str) -> Iterator[Any]:
    rows = f"{_SELECT}, (SELECT {more} WHERE recipe = key) FROM recipes WHERE"
    if keys is None:
        return db.stream(f"{rows} NOT (SELECT hidden FROM listing WHERE recipe = key) ORDER BY key")
    return db.stream(
        f"{rows} key IN (SELECT value FROM json_each(?)) ORDER BY key", [to_json(keys)]
    )


def id_and_name(db: Database, key: int) -> tuple[str, str]:
    [(id_, name)] = db.rows("SELECT id, name FROM recipes WHERE key = ?", [key])
    return id_, name


def source_of(db: Database, key: int) -> str:
    return str(db.value("SELECT source FROM recipes WHERE key = ?", [key]))


def facts(db: Database, key: int) -> RecipeFacts:
    return decode_facts(db.value("SELECT facts FROM recipe_facts WHERE recipe = ?", [key]))


def has_facts(db: Database, key: int, facts: RecipeFacts) -> bool:
    """The facts are compared as text, since an earlier version's facts may no longer decode."""
    sql = "SELECT facts = ? FROM recipe_facts WHERE recipe = ?"
    return bool(db.value(sql, [to_json(facts), key]))


def differing_facts(db: Database, rows: Sequence[FactsRow]) -> list[FactsRow]:
    sql = "SELECT recipe, facts FROM recipe_facts WHERE recipe IN (SELECT value FROM json_each(?))"
    stored = dict(db.rows(sql, [to_json([row.key for row in rows])]))
    return [row for row in rows if stored.get(row.key) != row.facts]


def catalog_rows(
    db: Database, *, with_starter: bool
) -> Iterator[tuple[int, str, str, tuple[str, ...], RecipeFacts]]:
    """Give the key, id, name, tags and facts of each recipe that a model learns from."""
    rows = db.stream(
        """SELECT key, id, name, tags, facts FROM recipes JOIN recipe_facts ON recipe = key
        WHERE NOT removed AND (? OR source != ?) ORDER BY key""",
        [with_starter, STARTER_SOURCE],
    )
    for key, id_, name, tags, facts in rows:
        yield key, id_, name, _texts(tags), decode_facts(facts)


def described(db: Database, keys: Sequence[int]) -> list[tuple[str, tuple[str, ...], RecipeFacts]]:
    """Give the name, tags and facts of each of these recipes in turn."""
    rows = db.rows(
        """SELECT name, tags, facts FROM json_each(?) AS wanted
        JOIN recipes ON recipes.key = wanted.value JOIN recipe_facts ON recipe = recipes.key
        ORDER BY wanted.key""",
        [to_json(keys)],
    )
    return [(name, _texts(tags), decode_facts(facts)) for name, tags, facts in rows]


def count(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM recipes"))


def any_photos(db: Database) -> bool:
    return bool(db.value("SELECT EXISTS (SELECT 1 FROM photos)"))


def any_stored(db: Database) -> bool:
    return bool(db.value("SELECT EXISTS (SELECT 1 FROM recipes)"))


def all_keys(db: Database) -> list[int]:
    return [key for (key,) in db.rows("SELECT key FROM recipes")]


def keys_of_source(db: Database, source: str) -> list[int]:
    return [key for (key,) in db.rows("SELECT key FROM recipes WHERE source = ?", [source])]


def keys_named(db: Database, name: str) -> list[int]:
    rows = db.rows(
        "SELECT key FROM recipes WHERE folded_name = ?1 AND (?1 != '' OR name = ?2)",
        [fold(name), name],
    )
    return [key for (key,) in rows]


def taught_words(db: Database) -> dict[str, str]:
    return dict(db.rows("SELECT word, food FROM taught_words"))


def teach(db: Database, word: str, food: str | None) -> None:
    """Say what a word means, or forget it."""
    if food is None:
        db.run("DELETE FROM taught_words WHERE word = ?", [word])
    else:
        db.run("REPLACE INTO taught_words VALUES (?, ?)", [word, food])


def minutes(db: Database, key: int) -> int | None:
    found: int | None = db.value("SELECT minutes FROM listing WHERE recipe = ?", [key])
    return found
