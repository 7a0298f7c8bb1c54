"""A table of who gave which recipe how many stars, such as our own export."""

from collections.abc import Iterator, Sequence

from store.readers.cells import cell_id, is_missing
from store.readers.dates import DateColumn
from store.readers.options import ReadOptions
from store.readers.stars import StarColumn, with_scales
from store.readers.tables import BadRowError, Table
from store.records import Rating, Skipped

USER = (
    "usersourceid", "userid", "user", "username", "personid", "person", "raterid", "rater",
    "reviewerid", "reviewer", "memberid", "member", "participantid", "participant", "customerid",
    "customer", "authorid", "author", "uid", "cook", "who", "ratedby",
    "taster", "benutzer", "nutzer", "utilisateur", "usuario",
)  # fmt: skip
RECIPE = (
    "recipesourceid", "recipeid", "recipe", "itemid", "item", "recipename", "recipetitle",
    "dishid", "dish", "dishname", "meal", "rezept", "recette", "receta", "title", "name", "id",
)  # fmt: skip
_STAR_TITLES = (
    "stars", "rating", "myrating", "userrating", "starrating", "ratings", "score", "rate",
    "bewertung", "sterne", "étoiles", "valoración",
)  # fmt: skip
STARS = with_scales(_STAR_TITLES)
DATE = (
    "date", "datelastmodified", "daterated", "ratingdate", "reviewdate", "datesubmitted",
    "ratedat", "ratedon", "datecooked", "cookedon", "timestamp", "datetime", "createdat", "when",
    "datum", "fecha",
)  # fmt: skip
_ROW_NUMBERS = ("", "id", "no", "nr", "index", "row", "unnamed0", "ratingid", "reviewid")


def recognises(columns: Sequence[str]) -> bool:
    names = set(columns)
    is_our_ranking = "rank" in names or "style" in names  # whose scores are not ratings
    return not (names.isdisjoint(RECIPE) or names.isdisjoint(STARS) or is_our_ranking)


def read(
    table: Table, options: ReadOptions, source: str | None = None
) -> Iterator[Rating | Skipped]:
    """With a `source`, both people and recipes are known by that source's ids."""
    recipe_at, stars_at, date_at = table.index(*RECIPE), table.index(*STARS), table.index(*DATE)
    user_at = _user_column(table, recipe_at)
    user_source_at, recipe_source_at = table.index("usersource"), table.index("recipesource")
    shown_user_at, shown_recipe_at = table.index("user"), table.index("recipe", "recipename")
    stars = StarColumn(options.scale or STARS[table.columns[stars_at]])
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
        given = stars.read(cells[stars_at])
        if given is None and source and is_missing(cells[stars_at]):  # these sources write 0
            raise BadRowError("it has no rating")
        return Rating(
            cell_id(cells[user_source_at]) or source if person else None,
            person or None,
            cell_id(cells[recipe_source_at]) or source,
            recipe,
            given,
            dates.read(cells[date_at], place),
            place,
        )

    yield from table.read_rows(rating)
    stars.check_scale(table.file, usually_five=source is not None)


def _user_column(table: Table, recipe_at: int) -> int:
    if (user_at := table.index(*USER)) >= 0:
        return user_at
    before = table.columns[:recipe_at]
    if "name" in before and not table.columns[recipe_at].endswith("id"):
        return before.index("name")
    # Taking a whole household's ratings for the importer's own would be a silent mistake.
    if unknown := [name for name in before if name not in (*_ROW_NUMBERS, *DATE, *STARS, *RECIPE)]:
        raise table.file.error(
            f'the column "{unknown[0]}" may say who rated. If it does, call it "user"; '
            "if not, move it after the recipe."
        )
    return -1
