"""This stores the plan: its days, the wishes behind it, and the dishes that were redrawn."""

import msgspec
from msgspec import Struct

from store.database import Database, to_json

EVERY_WEEK = 0


class DayRow(Struct, frozen=True):
    date: str
    week: int
    recipe: int
    digest: str
    servings: float | None  # With None, the recipe is made as it is written.
    kept: bool
    leftovers_of: str | None
    eaters: tuple[int, ...]


class WishRow(Struct, frozen=True):
    week: int
    person: int
    wish: str


class RedrawnRow(Struct, frozen=True):
    week: int
    person: int
    recipe: int


class StoredPlan(Struct, frozen=True):
    """It has the weeks that reach some day or a later one, and the wishes for every week."""

    days: tuple[DayRow, ...] = ()
    wishes: tuple[WishRow, ...] = ()
    redrawn: tuple[RedrawnRow, ...] = ()


_REACHING = f"(week = {EVERY_WEEK} OR week IN (SELECT week FROM plan_days WHERE date >= ?1))"


def load(db: Database, since: str) -> StoredPlan:
    with db.snapshot():
        days = db.rows(
            f"""SELECT date, week, recipe, digest, servings, kept, leftovers_of,
                json_group_array(person)
            FROM plan_days JOIN plan_eaters USING (date) WHERE {_REACHING}
            GROUP BY date ORDER BY date""",
            [since],
        )
        wishes = db.rows(
            f"SELECT week, person, wish FROM plan_wishes WHERE {_REACHING} ORDER BY week, place",
            [since],
        )
        sql = f"SELECT week, person, recipe FROM plan_redrawn WHERE {_REACHING}"
        redrawn = db.rows(sql, [since])
    return StoredPlan(
        tuple(
            DayRow(*row, bool(kept), source, tuple(sorted(msgspec.json.decode(eaters))))  # type: ignore[call-arg]
            for *row, kept, source, eaters in days
        ),
        tuple(WishRow(*row) for row in wishes),
        tuple(RedrawnRow(*row) for row in redrawn),
    )


def replace(db: Database, since: str, plan: StoredPlan) -> None:
    """Put this in the place of what `load` gives. Whoever has been erased is left out."""
    weeks = {EVERY_WEEK, *(day.week for day in plan.days)}
    with db.transaction():
        for table in ("plan_wishes", "plan_redrawn", "plan_days"):
            db.run(f"DELETE FROM {table} WHERE {_REACHING}", [since])
        for day in plan.days:
            db.run("REPLACE INTO plan_days VALUES (?, ?, ?, ?, ?, ?, ?)", _columns(day)[:-1])
            db.run(
                """INSERT INTO plan_eaters SELECT ?, key FROM people
                WHERE key IN (SELECT value FROM json_each(?))""",
                [day.date, to_json(day.eaters)],
            )
        db.run("DELETE FROM plan_days WHERE date NOT IN (SELECT date FROM plan_eaters)")
        db.run_many(
            "REPLACE INTO plan_wishes SELECT ?1, key, ?3, ?4 FROM people WHERE key = ?2",
            ((*_columns(w), place) for place, w in enumerate(plan.wishes) if w.week in weeks),
        )
        db.run_many(
            "REPLACE INTO plan_redrawn SELECT ?1, key, ?3 FROM people WHERE key = ?2",
            (_columns(each) for each in plan.redrawn if each.week in weeks),
        )


def last_day(db: Database) -> str | None:
    last: str | None = db.value("SELECT max(date) FROM plan_days")
    return last


_columns = msgspec.structs.astuple
