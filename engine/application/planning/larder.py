"""The larder gives the solver the cookbook, and the people's tastes, as arrays."""

from collections.abc import Sequence
from datetime import date
from functools import cache

from msgspec.structs import replace

from engine.application import Application
from engine.application.history import REPEAT_WAIT
from engine.application.planning.book import PlanBook
from engine.cards import TWIN_WAIT
from engine.catalog import Mask
from engine.matching.limits import Untried
from engine.planning.appetite import Appetite, appetite_of
from engine.planning.dishes import DishTraits, traits_of
from engine.planning.fit import WishFit, dinners_in, fit_of
from engine.planning.week import Week
from engine.planning.wishes import DishWish
from engine.shopping.perishables import is_perishable, perishables_in
from store import listing, meals, people, recipes
from store.errors import NO_RECIPES, DataError
from store.records import ME, Person


class CookbookLarder:
    """It serves one change or one question, and remembers what it has worked out."""

    def __init__(self, app: Application, book: PlanBook) -> None:
        if not app.cookbook.size():
            raise DataError(NO_RECIPES)
        self._app, self._book, build = app, book, app.models.current()
        self.model = app.models.load(build)
        self._index = index = app.lists.candidates.matcher(build).index
        self.dish = self.model.features.dish
        self.is_main, self.is_dinner = dinners_in(index)
        self._traits: dict[int, DishTraits] = {}
        self._appetites, self._fits = cache(self._appetite), cache(self._fit)

    def row(self, recipe: int | None) -> int | None:
        rows = self.model.rows([] if recipe is None else [recipe])
        return rows.item() if len(rows) else None

    def key(self, row: int) -> int:
        return int(self.model.recipe_keys[row])

    def appetite(self, eaters: tuple[str, ...], on: date) -> Appetite:
        return self._appetites(tuple(sorted(eaters)), on)

    def _appetite(self, eaters: tuple[str, ...], on: date) -> Appetite:
        app, table = self._app, self._app.directory.person(eaters)
        marks = (mark for each in table.eaters for mark in people.marks(app.db, each.key).items())
        return appetite_of(
            app.tables.ranking(table),
            self.is_main,
            [key for key, mark in marks if mark == "dismissed"],
            app.directory.last_eaten(table),
            app.history.favourite_keys(eaters, on),
        )

    def fit(self, wish: DishWish, week: Week) -> WishFit:
        fit = self._fits(DishWish(wish.request, least=1 if wish.is_counted else None))
        if not (wish.favourites or Untried() in wish.request.limits):
            return fit
        everyone = {each for slot in week.slots.values() for each in slot.eaters}
        appetite = self.appetite(tuple(everyone), week.days[0])
        if wish.favourites and not wish.is_counted:
            return fit.preferring(appetite.favourite)
        return fit.among(appetite.favourite if wish.favourites else ~appetite.familiar)

    def _fit(self, wish: DishWish) -> WishFit:
        return fit_of(wish, self._app.finder.assess(wish.request, Person(None, ME)), self._index)

    def waiting(self, week: Week, eaters: tuple[str, ...]) -> tuple[Mask, Mask]:
        """Mark what any of them ate or has planned around this week, and its near twins."""
        app, first, last = self._app, week.days[0], week.days[-1]
        keys = [each.key for each in app.directory.person(eaters).eaters]
        eaten = meals.between(app.db, keys, str(first - REPEAT_WAIT), str(last))
        around = {(date.fromisoformat(day), recipe) for day, recipe, _ in eaten}
        # The book has the changes that are not saved yet, and the store has the older weeks.
        older = PlanBook(app, first - REPEAT_WAIT).weeks
        for other in {each.id: each for each in (*older, *self._book.weeks)}.values():
            for slot in other.slots.values() if other.id != week.id else ():
                if slot.recipe is not None and not set(slot.eaters).isdisjoint(eaters):
                    around.add((slot.day, slot.recipe))
        around -= {(slot.day, slot.recipe) for slot in week.slots.values()}
        gaps = [(max(first - day, day - last), recipe) for day, recipe in around]
        near = [recipe for gap, recipe in gaps if gap < TWIN_WAIT]
        had = {recipe for gap, recipe in gaps if gap < REPEAT_WAIT}
        return self.model.mask(had), self.model.mask(self.model.twins(near) if near else [])

    def traits(self, rows: Sequence[int]) -> dict[int, DishTraits]:
        missing = {self.key(row): row for row in rows if row not in self._traits}
        for entry in listing.entries(self._app.db, list(missing)):
            spoiling: set[str] = set()
            if any(map(is_perishable, entry.facts.foods)):
                lines = recipes.get(self._app.db, entry.key).recipe.ingredients
                spoiling = perishables_in(lines, self._app.foods.knowledge)
            self._traits[missing[entry.key]] = traits_of(entry.facts, entry.minutes, spoiling)
        return {row: self._traits[row] for row in rows}

    def dangers(self, week: Week, day: date, recipe: int) -> list[str]:
        """Say, in phrases that follow "it", why someone could not eat a dish cooked on a day."""
        table = self._app.directory.person(week.eaters_of(day))
        members = tuple(
            replace(each, profile=replace(each.profile, dislikes=each.profile.allergic_to))
            for each in table.eaters
        )
        [card] = self._app.directory.cards([recipe], replace(table, members=members))
        days, row = [slot.day for slot in week.fed_by(day)], self.row(recipe)
        broken = [
            f'breaks the wish "{wish.label}"'
            for wish in week.wishes
            if wish.protects
            and any(week.holds(wish, each) for each in days)
            and (row is None or not self.fit(wish.protection, week).meets[row])
        ]
        return [*card.conflicts, *broken]
