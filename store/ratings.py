"""This stores who gave how many stars to which recipe."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any

from store import listing, people
from store.database import Database, to_json
from store.records import STARTER_SOURCE, OwnRating

# A row holds the person, the recipe, the stars, the date and the time of day in seconds.
# An unknown date is "" and an unknown time is 0, since sqlite3 is slow to bind None.
RatingRow = tuple[int, int, float | None, str, float]

_WORTH_REINDEXING = 100_000
_MERGE = """
    INSERT INTO ratings (person, recipe, stars, date, seconds)
    SELECT person, recipe, stars, nullif(date, ''), nullif(seconds, 0)
    FROM incoming WHERE true ORDER BY person, recipe, rowid
    ON CONFLICT DO UPDATE
    SET (stars, date, seconds, entered) = (excluded.stars, excluded.date, excluded.seconds, 0)
    WHERE excluded.stars IS NOT NULL AND ((stars, date) IS NOT (excluded.stars, excluded.date)
        OR excluded.seconds > coalesce(seconds, -1e6))
    AND CASE
        WHEN entered THEN excluded.date > date
        WHEN stars IS NULL OR date IS NULL THEN 1
        WHEN excluded.date = date AND excluded.seconds < seconds THEN 0
        ELSE coalesce(excluded.date >= date, stars != excluded.stars)
    END"""


def of_person(
    db: Database, person: int | None, recipes: Sequence[int] | None = None
) -> dict[int, OwnRating]:
    """Give all of a person's ratings, or those of some recipes."""
    among = "?2 IS NULL" if recipes is None else "recipe IN (SELECT value FROM json_each(?2))"
    rows = db.rows(
        f"SELECT recipe, stars, date, entered, ignored FROM ratings WHERE person = ?1 AND {among}",
        [person, None if recipes is None else to_json(recipes)],
    )
    return {
        recipe: OwnRating(recipe, stars, date, entered, bool(ignored))
        for recipe, stars, date, entered, ignored in rows
    }


def stars_in_use(db: Database, person: int | None) -> dict[int, float | None]:
    sql = "SELECT recipe, stars FROM ratings WHERE person = ? AND NOT ignored"
    return dict(db.rows(sql, [person]))


def passed_over(db: Database, person: int | None) -> list[int]:
    """List the recipes that a person dismissed, or whose ratings they set aside."""
    rows = db.rows(
        """SELECT recipe FROM ratings WHERE person = ?1 AND ignored
        UNION ALL SELECT recipe FROM marks WHERE person = ?1 AND mark = 'dismissed'""",
        [person],
    )
    return [recipe for (recipe,) in rows]


def people_passing_over(db: Database) -> list[int]:
    """List those for whom `passed_over` has anything."""
    sql = """SELECT person FROM ratings WHERE ignored
        UNION SELECT person FROM marks WHERE mark = 'dismissed' """
    return [person for (person,) in db.rows(sql)]


def put(db: Database, person: int, recipe: int, rating: OwnRating | None) -> None:
    """Set a person's rating of a recipe, or take it away."""
    with db.transaction():
        db.run("DELETE FROM ratings WHERE person = ? AND recipe = ?", [person, recipe])
        if rating:
            db.run(
                "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, NULL)",
                [person, recipe, rating.stars, rating.date, rating.entered, rating.ignored],
            )
        people.outdate_list(db, person)
        listing.recount(db, [recipe])


def merge(db: Database, rows: Iterable[RatingRow]) -> tuple[int, list[int]]:
    """Add imported rows. Give the number of ratings and, if any changed, their recipes' keys.

    Stars are never replaced by none or by older ones, and those given in whydish only by newer.
    """
    with db.transaction():
        # SQLite sorts them into the table's order, on disk if there are many.
        db.run("CREATE TEMP TABLE IF NOT EXISTS incoming (person, recipe, stars, date, seconds)")
        given = db.run_many("INSERT INTO incoming VALUES (?, ?, ?, ?, ?)", rows)
        is_bulk = given > _WORTH_REINDEXING and 2 * given > count(db)
        with db.without_index("ratings_by_recipe") if is_bulk else nullcontext():
            changed = db.run(_MERGE)
        raters = db.rows("SELECT recipe, count(DISTINCT person) FROM incoming GROUP BY recipe")
        db.run("DELETE FROM incoming")
    return sum(number for _, number in raters), [recipe for recipe, _ in raters if changed]


def count(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM ratings"))


def in_use(db: Database, no_stars: float) -> Iterator[tuple[int, int, float]]:
    """Give the person, recipe and stars of every rating that may be learned from, in order."""
    sql = "SELECT person, recipe, coalesce(stars, ?) FROM ratings WHERE NOT ignored ORDER BY 1, 2"
    return db.stream(sql, [no_stars])


def stream(db: Database, person: int | None, *, with_simulated: bool) -> Iterator[Any]:
    """Give the user, recipe, stars and date, and then both ids' sources and unqualified forms."""
    chosen = "people.key = ?1" if person else "?1 IS NULL"
    return db.stream(
        f"""SELECT people.id, recipes.id, iif(stars = round(stars), cast(stars AS INT), stars),
            date, people.source, people.source_id, recipes.source, recipes.source_id
        FROM ratings JOIN people ON people.key = person JOIN recipes ON recipes.key = recipe
        WHERE {chosen} AND (?2 OR people.source != ?3) ORDER BY person, recipe""",
        [person, with_simulated, STARTER_SOURCE],
    )
