"""The report says what an import did."""

from collections.abc import Iterator

from msgspec import Struct

from engine.sentences.phrases import counted
from store import recipes
from store.database import Database
from store.records import Skipped

_MOST_SHOWN = 20


class NamedRecipe(Struct, frozen=True):
    id: str
    name: str


def named(db: Database, keys: list[int]) -> list[NamedRecipe]:
    return [NamedRecipe(*recipes.id_and_name(db, key)) for key in keys]


class ImportReport(Struct, frozen=True):
    recipes: int  # These were read and accepted, whether new or not.
    ratings: int
    new_recipes: int
    new_ratings: int
    skipped: list[Skipped]
    updated_recipes: int = 0
    kept_edits: list[NamedRecipe] = []  # The edit made in whydish stays, not the file's text.
    kept_apart: list[NamedRecipe] = []  # These got new ids, since other recipes had theirs.
    restored: list[NamedRecipe] = []  # These had been removed.
    from_backup: bool = False

    @property
    def skipped_everything(self) -> bool:
        return bool(self.skipped) and not (self.recipes or self.ratings or self.from_backup)

    def summary(self) -> str:
        if self.skipped_everything:
            orphans = any(each.reason.startswith("no recipe has") for each in self.skipped)
            hint = " Ratings need their recipes: import those first, or with them." * orphans
            return f"Every row was skipped, so nothing was imported.{hint}"
        updated = f", {self.updated_recipes:,} updated" if self.updated_recipes else ""
        rest = " Profiles and other entries came with them." * self.from_backup
        return (
            f"Imported {counted(self.recipes, 'recipe')} ({self.new_recipes:,} new{updated}) and "
            f"{counted(self.ratings, 'rating')} ({self.new_ratings:,} new).{rest}"
        )

    def remarks(self) -> Iterator[str]:
        """Say what did not go in as it was given, up to a screenful of each kind."""
        kinds = (
            [f"Skipped {each.where}: {each.reason}" for each in self.skipped],
            [
                f"Kept your edited {each.name} ({each.id}), and passed over the imported text."
                for each in self.kept_edits
            ],
            [
                f"{each.name} is stored as {each.id}, since a different recipe has its id."
                for each in self.kept_apart
            ],
            [f"Brought back {each.name} ({each.id}), which was removed." for each in self.restored],
        )
        for remarks in kinds:
            yield from remarks[:_MOST_SHOWN]
            if len(remarks) > _MOST_SHOWN:
                yield f"There are {len(remarks) - _MOST_SHOWN:,} more of these. --json lists all."
