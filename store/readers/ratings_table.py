"""A table of who gave which recipe how many stars, such as our own export."""

from collections.abc import Iterator, Sequence

from store.readers.cells import cell_id
from store.readers.dates import DateColumn
from store.readers.options import ReadOptions
from store.readers.stars import StarColumn
from store.readers.tables import BadRowError, Table
from store.records import Rating, Skipped

USER = (
    "usersourceid", "userid", "user", "username", "personid", "person", "raterid", "rater",
    "reviewerid", "reviewer", "memberid", "member", "participantid", "participant", "customerid",
    "customer", "authorid", "author", "uid", "cook", "who", "ratedby", "name",
)  # fmt: skip
RECIPE = (
    "recipesourceid", "recipeid", "recipe", "itemid", "item", "recipename", "recipetitle",
    "dishid", "dish", "dishname", "meal", "title", "name", "id",
)  # fmt: skip
STARS = ("stars", "rating", "myrating", "userrating", "starrating", "ratings", "score", "rate")
DATE = (
    "date", "datelastmodified", "daterated", "ratingdate", "reviewdate", "datesubmitted",
    "ratedat", "ratedon", "datecooked", "cookedon", "timestamp", "datetime", "createdat", "when",
)  # fmt: skip


def recognises(columns: Sequence[str]) -> bool:
    return not set(columns).isdisjoint(RECIPE) and not set(columns).isdisjoint(STARS)


def read(
    table: Table, options: ReadOptions, source: str | None = None
) -> Iterator[Rating | Skipped]:
    """With a `source`, both people and recipes are known by that source's ids."""
    recipe_at, stars_at, date_at = table.index(*RECIPE), table.index(*STARS), table.index(*DATE)
    user_at = table.index(*(name for name in USER if name != table.columns[recipe_at]))
    user_source_at, recipe_source_at = table.index("usersource"), table.index("recipesource")
    shown_user_at, shown_recipe_at = table.index("user"), table.index("recipe", "recipename")
    recipe_source = source and (options.source or source)
    stars = StarColumn(options.scale)
    dates = DateColumn(
        lambda: (cells[date_at] for _, cells in table.rows() if len(cells) > date_at),
        options.day_first,
    )

    def rating(cells: list[str], place: str) -> Rating:
        person = cell_id(cells[user_at] or cells[shown_user_at])
        recipe = cell_id(cells[recipe_at] or cells[shown_recipe_at])
        if not recipe:
            raise BadRowError("it names no recipe")
        if not person and user_at >= 0:
            raise BadRowError("it names no user")
        return Rating(
            cell_id(cells[user_source_at]) or options.source or source if person else None,
            person or None,
            cell_id(cells[recipe_source_at]) or recipe_source,
            recipe,
            stars.read(cells[stars_at]),
            dates.read(cells[date_at], place),
            place,
        )

    yield from table.read_rows(rating)
    stars.check_scale(table.file)
