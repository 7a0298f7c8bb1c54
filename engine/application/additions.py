"""A recipe that someone types, pastes or gives the address of is shown first, and then saved."""

from msgspec.structs import replace

from engine.application.cookbook import Cookbook
from engine.application.foods import Foods
from engine.application.views import Card, RecipePage
from engine.directory import Directory, Eaters
from engine.importing.imports import Import
from engine.importing.links import StoredLibrary
from engine.progress import silent
from engine.sentences.conflicts import conflicts
from store import recipes
from store.database import Database
from store.errors import DataError
from store.readers import read_paths, read_text
from store.readers import web_address as web_address
from store.readers.options import SAVE_THE_PAGE
from store.readers.ratings_table import roles_of as roles_of
from store.records import ME, Recipe

EXAMPLE = """Lentil soup
Serves 4 | Time: 40 min

Ingredients
200 g red lentils
1 onion, chopped

Steps
Fry the onion.
Add the lentils and water, and simmer.
"""


class Additions:
    def __init__(
        self, db: Database, foods: Foods, directory: Directory, cookbook: Cookbook
    ) -> None:
        self._db, self._foods, self._directory, self._cookbook = db, foods, directory, cookbook

    def preview(self, text: str, user: Eaters = ME) -> RecipePage:
        """Show how a text is read, and save nothing. A web address is fetched."""
        profile = self._directory.person(user).profile
        address = web_address(text)
        recipe = _only_recipe_at(address) if address else read_text(text)
        facts = self._foods.knowledge.analyse(recipe, StoredLibrary(self._db))
        card = Card(
            0, recipe.source_id, recipe.source, recipe.name, recipe.minutes, facts,
            crowd_count=0, crowd_mean=None, crowd_simulated=False, rating=None, mark=None,
            conflicts=conflicts(facts, profile, {}), hidden=False, sodium=profile.sodium,
        )  # fmt: skip
        return self._cookbook.page_of(card, recipe)

    def warm_up(self) -> None:
        """Load the readers, which the first preview would wait for."""
        self.preview(EXAMPLE)

    def save(self, preview: RecipePage, user: Eaters = ME) -> Card:
        """Store the recipe as an import would, so that adding it twice makes no second copy."""
        db, recipe = self._db, preview.recipe
        with db.transaction():
            report = Import(db, self._foods, silent, ME).run([recipe])
            if report.kept_edits:
                raise DataError(next(report.remarks()))
            stored = (recipes.get(db, key) for key in recipes.keys_named(db, recipe.name))
            id_ = next(each.id for each in stored if _text(each.recipe) == _text(recipe))
        return self._cookbook.card(id_, user)


def _text(recipe: Recipe) -> Recipe:
    return replace(recipe, source_id="", file="", photo=None, aliases=())


def _only_recipe_at(address: str) -> Recipe:
    records = list(read_paths([address]))
    found = [record for record in records if isinstance(record, Recipe)]
    if len(found) > 1:
        raise DataError(f"There are {len(found)} recipes at that address. Use `whydish import`.")
    if not found:
        reason = getattr(records[0], "reason", "it has only ratings")
        raise DataError(f"{address}: {reason}. {SAVE_THE_PAGE}")
    return found[0]
