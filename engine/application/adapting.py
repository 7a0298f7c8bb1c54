"""Changes a dish instead of the list: substitutes, adapted recipes, and saving one."""

from msgspec.structs import replace

from engine.adapting.adaptation import DishAdapter
from engine.adapting.changes import DishChanges
from engine.adapting.judge import Judge
from engine.adapting.lightening import lightest
from engine.adapting.results import Adaptation, Substitutes
from engine.adapting.substitution import substitutes
from engine.adapting.wording import adaptation_text
from engine.application.change_words import read_changes
from engine.application.cookbook import NO_FILTERS, Cookbook
from engine.application.foods import Foods
from engine.directory import Directory, Eaters
from engine.importing.links import StoredLibrary
from store import identity, recipes
from store.database import Database
from store.errors import DataError
from store.records import ME, OWN_SOURCE, Filters, Person, Profile, Recipe
from store.text import clean_text, fold


class Adapting:
    """Nothing that it offers is against anyone's profile, or has what `filters` leave out."""

    def __init__(
        self, db: Database, foods: Foods, directory: Directory, cookbook: Cookbook
    ) -> None:
        self._db, self._foods, self._directory, self._cookbook = db, foods, directory, cookbook

    def read(self, text: str) -> DishChanges:
        return read_changes(clean_text(text), self._foods.knowledge)

    def substitute(
        self, food: str, user: Eaters = ME, recipe: str | None = None, filters: Filters = NO_FILTERS
    ) -> Substitutes:
        """`food` may have an amount. With a recipe, the answer is for what the food does there."""
        person = self._directory.person(user)
        page = self._cookbook.page(recipe, user) if recipe else None
        judge = self._judge(person, filters, DishChanges())
        dish, id_ = (page.recipe, page.card.id) if page else (None, None)
        return substitutes(clean_text(food), judge, person.profile.units or "metric", dish, id_)

    def adapt(
        self,
        recipe: str,
        changes: DishChanges | str = "",
        user: Eaters = ME,
        filters: Filters = NO_FILTERS,
    ) -> Adaptation:
        """Rewrite a recipe as asked, and also to fit the profiles. Nothing is saved."""
        asked = self.read(changes) if isinstance(changes, str) else changes
        page = self._cookbook.page(recipe, user)
        judge = self._judge(self._directory.person(user), filters, asked)
        adaptation = DishAdapter(page.card, page.recipe, judge, asked).adaptation()
        return replace(adaptation, text=adaptation_text(adaptation))

    def lighter(self, recipe: str, user: Eaters, filters: Filters) -> Adaptation | None:
        """Give the dish with less salt, sugar or fat, if there is any to cut."""
        return lightest(lambda changes: self.adapt(recipe, changes, user, filters))

    def as_own(self, adaptation: Adaptation, name: str = "") -> Recipe:
        """Give the recipe under an id that is free, unless this very recipe has it already."""
        if adaptation.recipe is None:
            raise DataError(f"There is no adapted {adaptation.original.name} to save.")
        name = clean_text(name) or adaptation.recipe.name
        slug = fold(name).replace(" ", "-") or "adapted"
        number = 1
        while True:
            id_ = slug if number == 1 else f"{slug}-{number}"
            recipe = replace(adaptation.recipe, source=OWN_SOURCE, source_id=id_, name=name)
            keys = identity.keys_for(self._db, "recipes", id_)
            if [recipes.get(self._db, key).recipe for key in keys] in ([], [recipe]):
                return recipe
            number += 1

    def _judge(self, person: Person, filters: Filters, asked: DishChanges) -> Judge:
        profiles = [(each.id if person.members else None, each.profile) for each in person.eaters]
        allergens, diets = (*filters.allergens, *asked.allergens), (*filters.diets, *asked.diets)
        profiles.append((None, Profile(allergens, diets, filters.exclude, filters.allergic_to)))
        return Judge(self._foods.knowledge, StoredLibrary(self._db), profiles, asked.without)
