"""Mealie's whole backup, whose database.json holds its tables: joins them into recipes."""

from collections import defaultdict
from collections.abc import Iterator

from store.readers import mealie
from store.readers.assembly import Record, or_skipped, stars_given
from store.readers.documents import Fields, fields_of
from store.readers.files import File
from store.readers.lines import as_list, text_of, tidy
from store.records import Recipe

FILE_NAME = "database.json"


def recognises(fields: Fields) -> bool:
    return "recipes" in fields and "recipesingredients" in fields


def read(tables: Fields, file: File, place: str) -> Iterator[Record]:
    def rows(table: str) -> list[Fields]:
        return [fields_of(row) for row in as_list(tables.get(table))]

    def names(table: str, column: str = "name") -> dict[str, str]:
        return {text_of(row.get("id")): text_of(row.get(column)) for row in rows(table)}

    def by_recipe(table: str, **lookups: dict[str, str]) -> dict[str, list[Fields]]:
        """Give each row in order, with a name beside each id: "food" for "foodid"."""
        grouped = defaultdict(list)
        for row in sorted(rows(table), key=lambda row: text_of(row.get("position")).zfill(9)):
            named = {key: by_id.get(text_of(row.get(f"{key}id"))) for key, by_id in lookups.items()}
            grouped[text_of([row.get("recipeid"), row.get("recipeeid")])].append(row | named)
        return grouped

    parts = {
        "recipeingredient": by_recipe(
            "recipesingredients",
            food=names("ingredientfoods"),
            unit=names("ingredientunits"),
            referencedrecipe=names("recipes"),
        ),
        "recipeinstructions": by_recipe("recipeinstructions"),
        "nutrition": by_recipe("recipenutrition"),
        "notes": by_recipe("notes"),
        "comments": by_recipe("recipecomments"),
    }
    tags = by_recipe("recipestotags", tag=names("tags"))
    categories = by_recipe("recipestocategories", category=names("categories"))
    ratings = by_recipe("userstorecipes", user=names("users", "username"))
    extras = by_recipe("apiextras")
    is_shared = len(rows("users")) > 1
    for number, row in enumerate(rows("recipes"), 1):
        own_id, where = text_of(row.get("id")), f"{place}, recipe {number}"
        fields = row | {name: grouped[own_id] for name, grouped in parts.items()}
        fields["tags"] = [link["tag"] for link in tags[own_id]]
        fields["categories"] = [link["category"] for link in categories[own_id]]
        fields["extras"] = {text_of(row.get("keyname")): row.get("value") for row in extras[own_id]}
        if "userstorecipes" in tables:
            fields["rating"] = None  # it is the average of those below
        for record in or_skipped(mealie.read(fields, file, where), where):
            yield record
            if isinstance(record, Recipe):
                for rated in ratings[own_id]:
                    person = tidy(text_of([rated["user"], rated.get("userid")]))
                    yield from stars_given(
                        record, rated.get("rating"), where, person if is_shared else None
                    )
