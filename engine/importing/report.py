"""The report says what an import did."""

from msgspec import Struct

from store.records import Skipped


class ImportReport(Struct, frozen=True):
    recipes: int  # read and accepted, whether new or not
    ratings: int
    new_recipes: int
    new_ratings: int
    skipped: list[Skipped]
