"""The history, the plan, its wishes and the pantry are exported, for everyone or for one person."""

from collections.abc import Iterator
from typing import Any

import msgspec

from engine.planning.wishes import PlanWish, with_person
from store import meals, people, plans, recipes, shopping
from store.database import Database

Rows = Iterator[dict[str, Any]]


def plan_rows(db: Database, who: list[int | None] | None) -> Rows:
    for day in plans.load(db, "").days:
        if who is None or not set(who).isdisjoint(day.eaters):
            id_, name = recipes.id_and_name(db, day.recipe)
            yield {
                "date": day.date, "recipe": id_, "name": name, "servings": day.servings,
                "eaters": [people.get(db, key).id for key in day.eaters], "kept": day.kept,
                "leftovers_of": day.leftovers_of,
            }  # fmt: skip


def history_rows(db: Database, who: list[int | None] | None) -> Rows:
    keys = meals.everyone(db) if who is None else who
    for day, recipe, eaters in meals.between(db, keys, "", "9"):
        id_, name = recipes.id_and_name(db, recipe)
        yield {"date": day, "recipe": id_, "name": name, "eaters": eaters}


def wish_rows(db: Database, who: list[int | None] | None) -> Rows:
    stored = plans.load(db, "")
    starts = {day.week: day.date for day in reversed(stored.days)}
    for row in stored.wishes:
        if who is None or row.person in who:
            wish, user = msgspec.json.decode(row.wish, type=PlanWish), people.get(db, row.person).id
            label = with_person(wish, user).label
            yield {"user": user, "wish": label, "plan_start": starts.get(row.week)}


def pantry_rows(db: Database, who: list[int | None] | None) -> Rows:
    for entry in shopping.entries(db):
        if who is None or entry.person in who:
            user = people.get(db, entry.person).id
            yield {"user": user, "kind": entry.kind, "food": entry.product, "text": entry.text}
