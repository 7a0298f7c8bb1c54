"""The meals table records who ate which recipe on which day."""

from collections.abc import Collection, Sequence

import msgspec

from store import people
from store.database import Database, to_json

_OF_PEOPLE = "person IN (SELECT value FROM json_each(?1))"


def eaters(db: Database, recipe: int, day: str) -> list[int]:
    sql = "SELECT person FROM meals WHERE recipe = ? AND date = ? ORDER BY person"
    return [person for (person,) in db.rows(sql, [recipe, day])]


def put(db: Database, recipe: int, day: str, who: Collection[int]) -> None:
    """Say exactly who ate a recipe on a day. With nobody, the meal is gone."""
    with db.transaction():
        before = set(eaters(db, recipe, day))
        for person in before - set(who):
            sql = "DELETE FROM meals WHERE person = ? AND date = ? AND recipe = ?"
            db.run(sql, [person, day, recipe])
        for person in set(who) - before:
            sql = "INSERT INTO meals (person, date, recipe, entered) VALUES (?, ?, ?, ?)"
            db.run(sql, [person, day, recipe, db.value("SELECT max(entered) + 1 FROM meals") or 1])
        for person in before ^ set(who):
            people.outdate_list(db, person)


def between(
    db: Database, who: Sequence[int | None], since: str, until: str
) -> list[tuple[str, int, list[str]]]:
    """List each meal that any of them ate, latest first, with its recipe and all its eaters."""
    rows = db.rows(
        f"""SELECT date, recipe, json_group_array(people.id)
        FROM meals JOIN people ON people.key = person
        WHERE (date, recipe) IN (
            SELECT date, recipe FROM meals WHERE {_OF_PEOPLE} AND date BETWEEN ?2 AND ?3)
        GROUP BY date, recipe ORDER BY date DESC, max(entered) DESC""",
        [to_json(who), since, until],
    )
    return [(day, recipe, msgspec.json.decode(ids)) for day, recipe, ids in rows]


def last_eaten(db: Database, who: Sequence[int | None]) -> dict[int, str]:
    """Give the day on which any of them last ate each recipe."""
    sql = f"SELECT recipe, max(date) FROM meals WHERE {_OF_PEOPLE} GROUP BY recipe"
    return dict(db.rows(sql, [to_json(who)]))


def everyone(db: Database) -> list[int | None]:
    return [person for (person,) in db.rows("SELECT DISTINCT person FROM meals")]
