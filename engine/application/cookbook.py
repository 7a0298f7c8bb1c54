"""The cookbook imports, finds, shows and edits recipes, and switches the starter ones."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from engine.application.fingerprint import fingerprint
from engine.application.foods import Foods
from engine.application.teaching import UnknownWord, unknown_words
from engine.application.views import Card, CookingGuide, ImportReport, ReadOptions, RecipePage
from engine.directory import Directory, Eaters
from engine.importing.imports import Import, review_simulated_raters
from engine.importing.links import StoredLibrary, relink
from engine.keyset import KeySet
from engine.progress import Progress
from engine.ranking.turns import ASKED, FAMOUS, POOL, in_turns
from engine.sentences.grade import grade_sentence
from store import builds, changes, identity, listing, recipes, search, settings, unread
from store.database import Database
from store.errors import DataError, UsageError
from store.outputs import is_database
from store.records import ME, STARTER_SOURCE, Filters, Profile, Rating, Recipe, Sort
from store.text import clean_text, fold

NO_FILTERS = Filters()
STARTER_NOTICE = "This recipe is model-written and not kitchen-tested."


class Cookbook:
    def __init__(
        self, db: Database, foods: Foods, directory: Directory, progress: Progress
    ) -> None:
        self._db, self._foods, self._directory, self._progress = db, foods, directory, progress

    def import_files(
        self, paths: Sequence[Path | str], options: ReadOptions, user: str = ME
    ) -> ImportReport:
        """A text may be a web address. `user` gets the ratings that name nobody."""
        from store.readers import read_paths

        if backups := [Path(path) for path in paths if is_database(Path(path))]:
            if len(paths) > 1:
                raise UsageError(f"{backups[0]} is a database. Import a backup by itself.")
            return self._import_backup(backups[0])
        owner = self._directory.person(user).id
        return Import(self._db, self._foods, self._progress, owner).run(read_paths(paths, options))

    def import_foodcom(self) -> ImportReport:
        """Download the Food.com data set from Kaggle, unless it is cached, and import it."""
        from store.kaggle import download_foodcom

        return self.import_files([download_foodcom()], ReadOptions())

    def _import_backup(self, path: Path) -> ImportReport:
        from engine.importing.backups import import_backup

        report = import_backup(self._db, self._foods, self._progress, path)
        self._foods.note_upgrade()
        self._foods.read_all()
        return report

    def size(self) -> int:
        return listing.visible_count(self._db)

    def search(
        self,
        text: str = "",
        user: Eaters = ME,
        filters: Filters = NO_FILTERS,
        sort: Sort = "popular",
        limit: int = 50,
        offset: int = 0,
    ) -> list[Card]:
        """Recipes against the person's profile are found too, and their cards say so. To leave
        them out, pass `with_profile(filters, profile)`."""
        keys = self._keys(text, filters, sort, offset + limit)[offset:]
        return self._directory.cards(keys, self._directory.person(user))

    def has_photos(self) -> bool:
        return recipes.any_photos(self._db)

    def has_match(self, text: str) -> bool:
        return bool(self._keys(text, NO_FILTERS, "popular", 1))

    def _keys(self, text: str, filters: Filters, sort: Sort, limit: int) -> list[int]:
        text, filters = clean_text(text), self.resolved(filters)
        keys = self._find(text, filters, sort, limit)
        if len(keys) < limit and (synonym := self._in_plain_names(text)):
            keys = list(dict.fromkeys(keys + self._find(synonym, filters, sort, limit)))
        return keys[:limit]

    def _find(self, text: str, resolved: Filters, sort: Sort, limit: int) -> list[int]:
        if resolved == NO_FILTERS:
            return search.find(self._db, text, sort, limit)
        if self._foods.unread_count():  # The best matches cannot pass until they are read.
            self._foods.read(search.find(self._db, text, sort, limit))
        return search.find(self._db, text, sort, limit, self._directory.passing(resolved).marks)

    def passing(self, filters: Filters) -> KeySet:
        return self._directory.passing(self.resolved(filters))

    def _in_plain_names(self, text: str) -> str | None:
        """ "Aubergine curry" is also "eggplant curry"."""
        words, named = fold(text).split(), self._foods.knowledge.food_named
        plain = fold(named(text) or " ".join(named(word) or word for word in words))
        return plain if plain.split() != words else None

    def resolved(self, filters: Filters) -> Filters:
        """Put each of the filters' foods under the name that stored recipes have for it."""
        named = {food: self._foods.knowledge.food_named(food) for food in filters.include}
        return replace(
            filters,
            words=(*filters.words, *(food for food, name in named.items() if not name)),
            include=tuple(filter(None, named.values())),
            exclude=tuple(
                word for food in filters.exclude for word in self._directory.spellings(food)
            ),
        )

    def card(self, recipe: str, user: Eaters = ME) -> Card:
        """`recipe`, here and everywhere, is an id or a name."""
        return self._directory.card(recipe, self._directory.person(user))

    def cards(self, recipes: Iterable[str], user: Eaters = ME) -> list[Card]:
        directory = self._directory
        return directory.cards([*map(directory.recipe, recipes)], directory.person(user))

    def lookalikes(self, name: str, user: Eaters = ME, limit: int = 5) -> list[tuple[Card, float]]:
        """Find recipes that a misspelled name could mean, each with a likeness from 70 to 100."""
        likeness = dict(self._directory.lookalikes(name, limit))
        cards = self._directory.cards(list(likeness), self._directory.person(user))
        return [(card, likeness[card.key]) for card in cards]

    def page(self, recipe: str, user: Eaters = ME) -> RecipePage:
        return self.page_of(self.card(recipe, user))

    def page_of(self, card: Card, unsaved: Recipe | None = None) -> RecipePage:
        line = grade_sentence(card.facts, sodium=card.sodium)
        notice = STARTER_NOTICE if card.source == STARTER_SOURCE else ""
        recipe, linked = unsaved or recipes.get(self._db, card.key).recipe, []
        if card.facts.links:
            linked = self._foods.knowledge.linked_recipes(recipe, StoredLibrary(self._db))
        return RecipePage(card, recipe, line, notice, tuple(linked))

    def scaled(
        self, page: RecipePage, servings: float | None = None, times: float = 1
    ) -> RecipePage:
        """Give the page for other `servings`, or so many `times` over, in its reader's units."""
        from engine.food.conversion import with_temperatures
        from engine.food.scaling import scale_line

        recipe, units = page.recipe, page.card.units
        if servings:
            if not recipe.servings:
                raise DataError(f"{page.card.name} does not say how many it serves.")
            times = servings / recipe.servings
        if times == 1 and not units:
            return page
        lines = self._foods.knowledge.parse_all(recipe.ingredients)
        written = recipe.ingredients if times == 1 else [line.text for line in lines]
        scaled = replace(
            recipe,
            ingredients=tuple(
                scale_line(text, times, units, line.food)
                for text, line in zip(written, lines, strict=True)
            ),
            steps=tuple(with_temperatures(step, units) for step in recipe.steps),
            servings=servings or (recipe.servings and recipe.servings * times),
        )
        return replace(page, recipe=scaled)

    def unknown_words(self, limit: int = 20) -> list[UnknownWord]:
        """List the words that keep the most recipes unidentified, each with a guess."""
        keys = self._keys("", Filters(only_unidentified=True), "popular", recipes.count(self._db))
        lines = (facts.unidentified for _, _, facts in recipes.with_facts(self._db, keys))
        return unknown_words(self._foods.knowledge, lines, limit)

    def cooking_guide(self, page: RecipePage, servings: float | None = None) -> CookingGuide:
        """Divide a recipe into steps, each with its ingredients for so many servings.

        For a recipe that states no servings, the number is a multiple of the whole.
        """
        from engine.adapting.cooking_steps import cooking_steps

        stated = page.recipe.servings
        factor = servings / (stated or 1) if servings else 1
        page = self.scaled(page, servings) if stated else self.scaled(page, times=factor)
        lines = [self._foods.knowledge.parse(line) for line in page.recipe.ingredients]
        return CookingGuide(page, cooking_steps(page.recipe.steps, lines, factor))

    def first_dishes(self, profile: Profile, count: int = ASKED) -> list[Card]:
        """Choose dishes for a newcomer to rate, within their profile: those that a real crowd
        knows best, and then varied ones."""
        from engine.starter.cookbook import FIRST_DISHES

        db = self._db
        filters = self.resolved(with_profile(NO_FILTERS, profile))
        keys = self._find("", filters, "popular", max(POOL, 5 * count))
        classics = []
        if settings.uses_simulated_raters(db):
            passing = self._directory.passing(filters)
            ids = (f"{STARTER_SOURCE}:{id_}" for id_ in FIRST_DISHES)
            classics = [
                k for id_ in ids for k in identity.keys_for(db, "recipes", id_) if k in passing
            ]
        nobody = replace(self._directory.person(ME), key=None, profile=profile)
        pool = self._directory.cards([k for k in keys if k not in classics], nobody)
        famous = [card for card in pool if card.crowd_count >= FAMOUS and not card.crowd_simulated]
        rest = [card for card in pool if card.crowd_count < FAMOUS or card.crowd_simulated]
        others = [rest[place] for place in in_turns([card.facts for card in rest])]
        return (self._directory.cards(classics, nobody) + famous + others)[:count]

    def save_edit(self, edited: Recipe) -> None:
        with self._db.transaction():
            key, _ = recipes.save(self._db, edited, edited=True)
            recipes.save_facts(
                self._db, [recipes.facts_row(key, self._foods.knowledge.analyse(edited))]
            )
            self._changed([key])

    def remove(self, recipe: str) -> Card:
        """Its ratings are kept, and importing it again brings it back."""
        return self._set_removed(recipe, True)

    def restore(self, recipe: str) -> Card:
        return self._set_removed(recipe, False)

    def _set_removed(self, recipe: str, removed: bool) -> Card:
        card = self.card(recipe)
        with self._db.transaction():
            recipes.set_removed(self._db, card.key, removed)
            self._changed([card.key])
        return card

    def starter_on(self) -> bool:
        return settings.starter_on(self._db)

    def switch_starter(self, on: bool) -> None:
        """People's own ratings of its recipes stay either way."""
        with self._db.transaction():
            settings.put(self._db, "starter", on)
            if on:
                from engine.starter.community import simulated_ratings
                from engine.starter.cookbook import starter_recipes

                dishes = starter_recipes()
                records: list[Recipe | Rating] = [*dishes, *simulated_ratings(dishes)]
                Import(self._db, self._foods, self._progress, ME).run(
                    records, restore_removed=False
                )
            review_simulated_raters(self._db)
            self._changed(recipes.keys_of_source(self._db, STARTER_SOURCE))

    def update_starter(self) -> None:
        """Give a database the mended starter recipes. Ratings, edits and removals all stay.

        It waits while a study has a model pinned, so that every participant sees the same recipes.
        """
        db, version = self._db, fingerprint("starter")
        if settings.get(db, "starter version") == version or builds.pinned(db):
            return
        with db.transaction():
            changed = list(self._store_mended_starter())
            if changed:
                unread.add(db, changed)
                self._changed(changed)
            settings.put(db, "starter version", version)

    def _store_mended_starter(self) -> Iterator[int]:
        if not recipes.keys_of_source(self._db, STARTER_SOURCE):
            return
        from engine.starter.cookbook import starter_recipes

        for recipe in starter_recipes():
            if identity.key_of(self._db, "recipes", STARTER_SOURCE, recipe.source_id) is not None:
                key, is_changed = recipes.save(self._db, recipe)
                if is_changed:
                    yield key

    def fill_if_empty(self) -> None:
        def untouched() -> bool:
            return not recipes.any_stored(self._db) and settings.get(self._db, "starter") is None

        if untouched():
            with self._db.transaction():
                if untouched():
                    self.switch_starter(True)

    def _changed(self, keys: Sequence[int]) -> None:
        keys = [*keys, *relink(self._db, self._foods, keys)]
        listing.refresh(self._db, keys)
        changes.outdate_recipes(self._db, keys)


def with_profile(filters: Filters, profile: Profile) -> Filters:
    return replace(
        filters,
        exclude=(*filters.exclude, *profile.dislikes),
        allergens=(*filters.allergens, *profile.allergens),
        diets=(*filters.diets, *profile.diets),
        only_identified=filters.only_identified or bool(profile.allergic_to),
        allergic_to=(*filters.allergic_to, *profile.allergic_to),
    )
