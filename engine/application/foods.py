"""Keeps each recipe's stored facts in step with whydish's food knowledge."""

from contextlib import closing
from functools import lru_cache
from typing import TYPE_CHECKING

from engine.application.fingerprint import fingerprint
from engine.importing.analysis import Analysis
from engine.importing.links import relink
from engine.progress import Progress
from store import changes, links, listing, recipes, settings
from store.database import Database
from store.errors import NotFoundError, UsageError
from store.records import Recipe
from store.text import clean_text, fold

if TYPE_CHECKING:
    from engine.food.knowledge import FoodKnowledge

_PROGRESS_EVERY = 2000


class Foods:
    def __init__(self, db: Database, progress: Progress) -> None:
        self._db, self._progress = db, progress
        self._knowing = lru_cache(maxsize=1)(_knowing)

    @property
    def knowledge(self) -> "FoodKnowledge":
        """With every word taught so far, by this whydish or by another."""
        return self._knowing(tuple(self.taught().items()))

    def bring_up_to_date(self) -> None:
        """So that a fix to the food table reaches the recipes that are stored already."""
        version = fingerprint("food")
        if settings.get(self._db, "knowledge") != version:
            with self._db.transaction():
                if settings.get(self._db, "knowledge") != version:
                    self._analyse_again()
                    settings.put(self._db, "knowledge", version)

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
            self._analyse_again(mentioning=word)

    def _analyse_again(self, mentioning: str = "") -> None:
        db, total, linking = self._db, recipes.count(self._db), links.linking_recipes(self._db)
        # A stem, since the plural of a taught word is understood too.
        stem = fold(mentioning).partition(" ")[0][:3]
        with closing(Analysis(db, self, only_changes=True)) as analysis:
            for done, stored in enumerate(recipes.stream(db)):
                if done % _PROGRESS_EVERY == 0:
                    self._progress("Reading ingredients", done, total)
                if stored.key not in linking and (not stem or stem in _all_words(stored.recipe)):
                    analysis.add(stored.key, stored.recipe)
            analysis.finish()
        changed = {*analysis.saved, *relink(db, self, [*analysis.saved, *linking])}
        if changed:
            self._progress("Indexing", 0, None)
            listing.refresh(db, changed)
            changes.outdate_recipes(db, changed)


def _knowing(taught: tuple[tuple[str, str], ...]) -> "FoodKnowledge":
    from engine.food.knowledge import FoodKnowledge

    return FoodKnowledge(dict(taught))


def _all_words(recipe: Recipe) -> str:
    lines = (*recipe.ingredients, *recipe.steps, *recipe.notes, *recipe.tags)
    return fold(" ".join((recipe.name, recipe.description, *lines)))
