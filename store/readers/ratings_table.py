"""This module reads a table of who gave which recipe how many stars, such as our own export."""

import re
from collections.abc import Iterator, Sequence

from store.readers.cells import cell_id, is_missing
from store.readers.dates import DateColumn
from store.readers.options import ReadOptions
from store.readers.stars import StarColumn, with_scales
from store.readers.tables import BadRowError, Table, column_key, title_of
from store.records import Rating, Skipped

USER = (
    "usersourceid", "userid", "user", "username", "personid", "person", "raterid", "rater",
    "reviewerid", "reviewer", "memberid", "member", "participantid", "participant", "customerid",
    "customer", "authorid", "author", "uid", "cook", "who", "ratedby",
    "taster", "benutzer", "nutzer", "utilisateur", "usuario",
    "subjectid", "respondentid", "respondent", "u",
)  # fmt: skip
OTHER_ITEMS = ("foodid", "productid", "movieid", "iid")  # as research sets call their ids
RECIPE = (
    "recipesourceid", "recipeid", "recipe", "itemid", "item", "recipename", "recipetitle",
    *OTHER_ITEMS,
    "dishid", "dish", "dishname", "meal", "rezept", "recette", "receta", "title", "name", "id",
    "i",
)  # fmt: skip
_STAR_TITLES = (
    "stars", "rating", "myrating", "userrating", "starrating", "ratings", "score", "rate",
    "bewertung", "sterne", "étoiles", "valoración", "liking", "rui",
)  # fmt: skip
STARS = with_scales(_STAR_TITLES) | dict.fromkeys(("like", "liked", "isliked", "thumbsup"), 1)
DATE = (
    "date", "datelastmodified", "daterated", "ratingdate", "reviewdate", "datesubmitted",
    "ratedat", "ratedon", "datecooked", "cookedon", "timestamp", "datetime", "createdat", "when",
    "datum", "fecha", "ts",
)  # fmt: skip
_TIME = re.compile(
    r"(?P<hours>\d\d?):(?P<minutes>\d\d)(?::(?P<seconds>\d\d(?:\.\d+)?))?\s*"
    r"(?:(?P<half>[ap])\.?m\.?)?\s*(?:(?P<sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"\d{5}[.,]\d+|\d{9,13}(?:\.\d+)?")
_NEVER = re.compile(r"0([.,]0+)?|-[\d.,]+|false|no", re.IGNORECASE)
_DAY = 86_400
_ROW_NUMBERS = ("", "id", "no", "nr", "index", "row", "unnamed0", "ratingid", "reviewid")
# Without stars, only these titles are sure enough to mean people, and what they chose.
_EVENT_USER = ("userid", "user", "uid", "personid", "person", "customerid", "participantid")
_EVENT_RECIPE = ("recipeid", "recipe", "itemid", "item", "dishid", "dish", *OTHER_ITEMS)
_COUNTS = ("count", "times", "clicks", "views", "plays", "interactions", "weight")
_FLAGS = ("clicked", "click", "viewed", "label")


def recognises(columns: Sequence[str]) -> bool:
    names = set(columns)
    is_our_ranking = "rank" in names or "style" in names  # whose scores are not ratings
    if names.isdisjoint(STARS):
        return bool(names & {*_EVENT_USER} and names & {*_EVENT_RECIPE}) and not is_our_ranking
    return not (names.isdisjoint(RECIPE) or is_our_ranking)


def roles_of(titles: Sequence[str]) -> dict[str, str]:
    """Find which of these titles is the user, the recipe, the rating and the date."""
    keys = {str(column_key(title)): title for title in titles}
    known = {"user": USER, "recipe": RECIPE, "rating": STARS, "date": DATE}
    return {role: keys[n] for role, names in known.items() for n in [*names][::-1] if n in keys}


def read(
    table: Table, options: ReadOptions, source: str | None = None
) -> Iterator[Rating | Skipped]:
    """With a `source`, both people and recipes are known by that source's ids."""
    recipe_at, stars_at, date_at = table.index(*RECIPE), table.index(*STARS), table.index(*DATE)
    if stars_at < 0 and not options.implicit and not _has_only_events(table):
        return
    user_at = _user_column(table, recipe_at)
    user_source_at, recipe_source_at = table.index("usersource"), table.index("recipesource")
    shown_user_at, shown_recipe_at = table.index("user"), table.index("recipe", "recipename")
    our_scale = 5 if table.index("usersourceid") >= 0 else None  # Our own export is in stars.
    scale = options.scale or our_scale or STARS.get(table.columns[stars_at])
    is_implicit = options.implicit or stars_at < 0
    count_at = stars_at if stars_at >= 0 else table.index(*_COUNTS, *_FLAGS)
    stars = StarColumn(scale, zero_dislikes=True)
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
        # In these sources, 0 is a review without stars. Anywhere else, nothing happened.
        if is_implicit and not source and _NEVER.fullmatch(cells[count_at].strip()):
            raise BadRowError(f"its {table.columns[count_at]} says that it did not happen")
        given = None if is_implicit else stars.read(cells[stars_at])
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
            _seconds(cells[date_at]) if len(cells[date_at]) > 5 else None,
            is_implicit and not source,
        )

    yield from table.read_rows(rating)
    stars.check_scale(table.file, usually_five=source is not None)


def _has_only_events(table: Table) -> bool:
    """Any other column might hold the stars. In a folder, such a table is passed over."""
    plain = {*_EVENT_USER, *_EVENT_RECIPE, *DATE, *_COUNTS, *_ROW_NUMBERS}
    other = next((name for name in table.columns if name not in plain), None)
    if other and table.file.named:
        raise table.file.error(
            f'it has no column of stars. If "{title_of(other)}" or another holds them, call it '
            '"rating". If each row is just an event, such as a click, give --implicit.'
        )
    return not other


def _seconds(cell: str) -> float | None:
    """Give the time of day in a date's cell, counted from midnight in UTC if it names a zone."""
    if ":" in cell and (time := _TIME.search(cell)):
        hours = int(time["hours"])
        if time["half"]:
            hours = hours % 12 + 12 * (time["half"] in "pP")
        zone = 60 * int(time["zone_hours"] or 0) + int(time["zone_minutes"] or 0)
        minutes = 60 * hours + int(time["minutes"]) + (zone if time["sign"] == "-" else -zone)
        return 60 * minutes + float(time["seconds"] or 0)
    if cell[4] != "-" and _SERIAL.fullmatch(cell := cell.strip()):
        number = float(cell.replace(",", "."))
        if number < 1e5:  # A spreadsheet counts days, and Unix seconds or milliseconds.
            return number % 1 * _DAY
        return number / (1000 if number > 1e11 else 1) % _DAY
    return None


def _user_column(table: Table, recipe_at: int) -> int:
    if (user_at := table.index(*USER)) >= 0:
        return user_at
    before = table.columns[:recipe_at]
    if "name" in before and not table.columns[recipe_at].endswith("id"):
        return before.index("name")
    # Taking a whole household's ratings for the importer's own would be a silent mistake.
    if unknown := [name for name in before if name not in (*_ROW_NUMBERS, *DATE, *STARS, *RECIPE)]:
        raise table.file.error(
            f'the column "{title_of(unknown[0])}" may say who rated. If it does, call it "user"; '
            "if not, move it after the recipe."
        )
    return -1
