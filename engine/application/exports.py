"""Streams of flat rows, for everyone or for one person."""

from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import asdict

from engine.application.directory import Directory
from engine.application.lists import Lists, personal_settings
from engine.application.models import Models
from engine.application.rendering import Renderer
from engine.application.views import Explanation
from engine.explainers.evidence import Advice
from engine.explainers.styles import STYLES, Style
from engine.sentences.phrases import whole
from store import people, ratings, recipes, settings
from store.builds import Build
from store.database import Database
from store.recipes import StoredRecipe
from store.records import Person, Recipe, RecipeFacts

Row = dict[str, object]
Rows = Generator[Row, None, None]

_PROVENANCE = ("model", "seed", "health", "rerank", "simulated")
COLUMNS: dict[str, tuple[str, ...]] = {
    "recommendations": ("user", "recipe", "name", "rank", "score", *_PROVENANCE),
    "explanations": (
        "user", "recipe", "style", "explained", "because", "text", "evidence", "best", "rank",
        *_PROVENANCE,
    ),
    "recipes": (
        "id", "name", "ingredients", "steps", "servings", "minutes", "nutrition", "scores",
        "allergens", "unidentified", "source", "source_id", "tags", "description", "url",
    ),
    "ratings": (
        "user", "recipe", "stars", "date",
        "user_source", "user_source_id", "recipe_source", "recipe_source_id",
    ),
    "rules": (
        "antecedents", "consequent", "antecedent_names", "consequent_name", "people", "both",
        "support", "confidence", "lift", *_PROVENANCE,
    ),
}  # fmt: skip


def recipe_row(id_: str, recipe: Recipe, facts: RecipeFacts) -> Row:
    # "contains" sorts first, and so is written last.
    findings = sorted(facts.allergens, key=lambda finding: finding.certainty, reverse=True)
    return {
        "id": id_,
        "name": recipe.name,
        "ingredients": recipe.ingredients,
        "steps": recipe.steps,
        "servings": whole(recipe.servings),
        "minutes": recipe.minutes,
        "nutrition": asdict(facts.nutrition),
        "scores": asdict(facts.scores),
        "allergens": {finding.allergen: finding.certainty for finding in findings},
        "unidentified": facts.unidentified,
        "source": recipe.source,
        "source_id": recipe.source_id,
        "tags": recipe.tags,
        "description": recipe.description,
        "url": recipe.url,
    }


def explanation_row(explanation: Explanation) -> Row:
    row = asdict(explanation)
    del row["reason"]
    return row


class Exports:
    def __init__(self, db: Database, directory: Directory, models: Models, lists: Lists) -> None:
        self._db, self._directory, self._models, self._lists = db, directory, models, lists

    def recommendations(self, user: str | None = None) -> Rows:
        name_of = Renderer(self._db).name_of
        for person, provenance, advice in self._everyones_lists(user):
            for rank, each in enumerate(advice, start=1):
                id_, name = name_of(each.recipe)
                row = {"user": person.id, "recipe": id_, "name": name, "rank": rank}
                yield row | {"score": each.score} | provenance

    def explanations(self, user: str | None = None, styles: Sequence[Style] = STYLES) -> Rows:
        renderer = Renderer(self._db)
        for person, provenance, advice in self._everyones_lists(user):
            for rank, each in enumerate(advice, start=1):
                for explanation in renderer.explanations(person.id, each, styles):
                    yield explanation_row(explanation) | {"rank": rank} | provenance

    def recipes(self, user: str | None = None) -> Rows:
        for stored in self._stored_recipes(user):
            yield recipe_row(stored.id, stored.recipe, recipes.facts(self._db, stored.key))

    def whole_recipes(self, user: str | None = None) -> Iterator[Recipe]:
        """With their photos."""
        return (recipes.get(self._db, stored.key).recipe for stored in self._stored_recipes(user))

    def _stored_recipes(self, user: str | None = None) -> Iterator[StoredRecipe]:
        """The cookbook, or the recipes that one person rated or saved."""
        if user is None:
            return recipes.stream(self._db, visible_only=True)
        key = self._directory.person(user).key
        saved = [recipe for recipe, mark in people.marks(self._db, key).items() if mark == "saved"]
        keys = sorted({*ratings.of_person(self._db, key), *saved})
        return (recipes.get(self._db, recipe) for recipe in keys)

    def ratings(self, user: str | None = None) -> Rows:
        key = None if user is None else self._directory.person(user).key
        if user is not None and key is None:
            return
        simulated = user is not None or settings.simulated_count(self._db)
        for values in ratings.stream(self._db, key, with_simulated=simulated):
            row = dict(zip(COLUMNS["ratings"], values, strict=True))
            yield row | {"stars": whole(values[2])}

    def rules(self, user: str | None = None, least_people: int | None = None) -> Rows:
        """Every global rule, or those that start from one person's likes."""
        from engine.explainers.rulebook import all_rules

        build = self._models.current()
        model, name_of = self._models.load(build), Renderer(self._db).name_of
        person = Person(None, "") if user is None else self._directory.person(user)
        taste = self._lists.situation(person, build=build).taste
        start_from = None if user is None else taste.rated[taste.liked]
        provenance, keys = _provenance(build, person), model.recipe_keys.tolist()
        for antecedents, target, holders, both, lift in all_rules(
            model.crowd, least_people, start_from
        ):
            ids, names = zip(*[name_of(keys[row]) for row in antecedents], strict=True)
            id_, name = name_of(keys[target])
            figures = both / len(model.crowd), both / holders, lift
            values = ids, id_, names, name, holders, both, *[round(each, 6) for each in figures]
            yield dict(zip(COLUMNS["rules"], values, strict=False)) | provenance

    def _everyones_lists(self, user: str | None) -> Iterator[tuple[Person, Row, list[Advice]]]:
        if user is not None:
            person = self._directory.person(user)
            yield person, _provenance(self._models.current(), person), self._lists.of(person)
            return
        build = self._lists.complete()
        # One snapshot, so that a build or a rating meanwhile cannot mix two models in a file.
        with self._db.snapshot():
            for person in people.raters(self._db, with_simulated=build.simulated):
                advice = self._lists.stored(build, person)
                if advice is None:
                    advice = self._lists.situation(person, build=build).advise()
                yield person, _provenance(build, person), advice


def _provenance(build: Build, person: Person) -> Row:
    chosen = personal_settings(build.settings, person.profile)
    rerank = chosen.rerank and ":".join(map(str, chosen.rerank))
    values = chosen.model, chosen.seed, chosen.health, rerank, build.simulated
    return dict(zip(_PROVENANCE, values, strict=True))
