"""Keeps each recipe's stored facts in step with whydish's food knowledge."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from engine.application.fingerprint import fingerprint
from engine.importing.rereading import reread
from engine.progress import Progress
from store import links, recipes, settings, unread
from store.database import Database
from store.errors import NotFoundError, UsageError
from store.records import Recipe
from store.text import clean_text, fold

if TYPE_CHECKING:
    from engine.food.knowledge import FoodKnowledge


class Foods:
    def __init__(self, db: Database, progress: Progress) -> None:
        self._db, self._progress = db, progress
        self._knowing = lru_cache(maxsize=1)(_knowing)

    @property
    def knowledge(self) -> "FoodKnowledge":
        """With every word taught so far, by this whydish or by another."""
        return self._knowing(tuple(self.taught().items()))

    def note_upgrade(self) -> None:
        """Mark every recipe as unread, so that a fix to the food table reaches those stored."""
        version = fingerprint("food")
        if settings.get(self._db, "knowledge") != version:
            with self._db.bulk_transaction():
                if settings.get(self._db, "knowledge") != version:
                    unread.add_all(self._db)
                    settings.put(self._db, "knowledge", version)

    def unread_count(self) -> int:
        return unread.count(self._db)

    def read(self, keys: Iterable[int]) -> None:
        """Make sure that these recipes' stored facts are right, ahead of any other unread ones."""
        if waiting := unread.among(self._db, keys):
            reread(self._db, self, sorted(waiting))

    def read_all(self) -> None:
        if waiting := unread.most_rated_first(self._db):
            reread(self._db, self, waiting, self._progress)

    def taught(self) -> dict[str, str]:
        return recipes.taught_words(self._db)

    def without_amount(self, line: str) -> str:
        from engine.food.lines import read_line

        return read_line(line).text

    def teach(self, word: str, food: str) -> str:
        """Say once what a word in recipes means. Gives the food's plain name."""
        if not fold(word):
            raise UsageError("Give the word to teach.")
        from engine.food.lessons import NO_FOOD

        if fold(food) == NO_FOOD:
            if not _knowing(((word, NO_FOOD),)).is_plain(word):
                raise UsageError(
                    f'"{word}" names a food, or tells of one. Give a word that does not.'
                )
            self._relearn(word, NO_FOOD)
            return NO_FOOD
        known = self.knowledge.food_named(food)
        if known is None:
            from rapidfuzz import process

            near = [name for name, _, _ in process.extract(fold(food), self.knowledge.names())]
            raise NotFoundError(f'whydish knows no food "{food}". The nearest: {", ".join(near)}.')
        if _knowing(((word, known),)).analyse(Recipe("", "", "", (word,))).unidentified:
            raise UsageError(f'"{word}" cannot stand for "{food}". Give one word and one food.')
        self._relearn(word, known)
        return known

    def forget(self, word: str) -> None:
        if fold(word) not in map(fold, self.taught()):
            raise NotFoundError(f'whydish was never taught "{word}".')
        self._relearn(word, None)

    def _relearn(self, word: str, food: str | None) -> None:
        with self._db.transaction():
            for earlier in self.taught():
                if fold(earlier) == fold(word):
                    recipes.teach(self._db, earlier, None)
            recipes.teach(self._db, clean_text(word), food)
            # A stem, since the plural of a taught word is understood too.
            stem = fold(word).partition(" ")[0][:3]
            stored = recipes.stream(self._db)
            unread.add(self._db, [each.key for each in stored if stem in _all_words(each.recipe)])
            unread.add(self._db, links.linking_recipes(self._db))
            self.read_all()


def _knowing(taught: tuple[tuple[str, str], ...]) -> "FoodKnowledge":
    from engine.food.knowledge import FoodKnowledge

    return FoodKnowledge(dict(taught))


def _all_words(recipe: Recipe) -> str:
    lines = (*recipe.ingredients, *recipe.steps, *recipe.notes, *recipe.tags)
    return fold(" ".join((recipe.name, recipe.description, *lines)))
