"""An export is a stream of flat rows, for everyone or for one person."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat
from pathlib import Path

from engine.application import export_parts as parts
from engine.application.export_parts import Block, Part, PersonList, Writer
from engine.application.lists import Lists, personal_settings
from engine.application.models import Models
from engine.application.planning import exports as household
from engine.application.rendering import Renderer
from engine.application.rows import COLUMNS, PROVENANCE, Row, recipe_row
from engine.directory import Directory
from engine.explainers.styles import StyleChoice, are_stored, find_styles
from engine.runs import in_runs
from store import builds, people, ratings, recipes, settings
from store.builds import Build
from store.database import Database
from store.records import Person, Recipe

Rows = Generator[Row, None, None]

_PEOPLE_IN_A_PART = 10
_RULES_IN_A_PART = 5000


class Exports:
    def __init__(self, db: Database, directory: Directory, models: Models, lists: Lists) -> None:
        self._db, self._directory, self._models, self._lists = db, directory, models, lists

    def recommendations(self, user: str | None = None) -> Rows:
        name_of = Renderer(self._db).name_of
        for person, provenance, rows in self._everyones_lists(user):
            for rank, (recipe, score, _) in enumerate(rows, start=1):
                id_, name = name_of(recipe)
                row = {"user": person, "recipe": id_, "name": name, "rank": rank, "score": score}
                yield row | provenance

    def explanations(self, user: str | None = None, styles: Sequence[StyleChoice] = ()) -> Rows:
        return parts.rows_of(self._db, self._explanation_parts(user, styles))

    def written_explanations(
        self, write: Writer, user: str | None = None, styles: Sequence[StyleChoice] = ()
    ) -> Iterable[Block]:
        """Other cores help with the stored styles. Any other may be a class that they lack."""
        if are_stored(find_styles(styles)):
            return parts.written(self._db, self._explanation_parts(user, styles), write)
        return ((1, write([row])) for row in self.explanations(user, styles))

    def _explanation_parts(self, user: str | None, styles: Sequence[StyleChoice]) -> Iterator[Part]:
        chosen = find_styles(styles)
        if are_stored(chosen):
            for lists in in_runs(self._everyones_lists(user), _PEOPLE_IN_A_PART):
                yield partial(parts.stored_rows, [style.name for style in chosen], lists)
            return
        build = self._models.current()
        everyone = people.raters(self._db, with_simulated=build.simulated)
        for person in list(everyone) if user is None else [self._directory.person(user)]:
            advice = self._lists.query(person, build=build).advise(chosen)
            yield partial(
                parts.advice_rows, chosen, [(person.id, _provenance(build, person), advice)]
            )

    def explained_lists(
        self, path: Path, user: str | None = None, styles: Sequence[StyleChoice] = ()
    ) -> Rows:
        """Explain the lists in a file that another system made."""
        from engine.application.given_lists import explained_lists

        yield from explained_lists(self._db, self._directory, self._lists, path, user, styles)

    def recipes(self, user: str | None = None) -> Rows:
        for id_, recipe, facts in recipes.with_facts(self._db, self._keys(user)):
            yield recipe_row(id_, recipe, facts)

    def whole_recipes(self, user: str | None = None) -> Iterator[Recipe]:
        return recipes.with_photos(self._db, self._keys(user))

    def _keys(self, user: str | None) -> list[int] | None:
        """List the keys of the recipes that one person rated or saved."""
        if user is None:
            return None
        key = self._directory.person(user).key
        saved = [recipe for recipe, mark in people.marks(self._db, key).items() if mark == "saved"]
        return [*ratings.of_person(self._db, key), *saved]

    def ratings(self, user: str | None = None) -> Rows:
        key = None if user is None else self._directory.person(user).key
        if user is not None and key is None:
            return
        simulated = user is not None or settings.uses_simulated_raters(self._db)
        rows = ratings.stream(self._db, key, with_simulated=simulated)
        yield from map(dict, map(zip, repeat(COLUMNS["ratings"]), rows))

    def history(self, user: str | None = None) -> Rows:
        yield from household.history_rows(self._db, self._who(user))

    def plan(self, user: str | None = None) -> Rows:
        yield from household.plan_rows(self._db, self._who(user))

    def wishes(self, user: str | None = None) -> Rows:
        yield from household.wish_rows(self._db, self._who(user))

    def pantry(self, user: str | None = None) -> Rows:
        yield from household.pantry_rows(self._db, self._who(user))

    def _who(self, user: str | None) -> list[int | None] | None:
        return None if user is None else [self._directory.person(user).key]

    def rules(self, user: str | None = None, least_people: int | None = None) -> Rows:
        """Give every global rule, or those that start from one person's likes."""
        return parts.rows_of(self._db, self._rule_parts(user, least_people))

    def written_rules(
        self, write: Writer, user: str | None = None, least_people: int | None = None
    ) -> Iterable[Block]:
        return parts.written(self._db, self._rule_parts(user, least_people), write)

    def _rule_parts(self, user: str | None, least_people: int | None) -> Iterator[Part]:
        from engine.explainers.rulebook import all_rules

        build = self._models.current()
        model = self._models.load(build)
        person = Person(None, "") if user is None else self._directory.person(user)
        taste = self._lists.query(person, build=build).taste
        start_from = None if user is None else taste.rated[taste.liked]
        rules = all_rules(model.crowd, model.recipe_keys, least_people, start_from)
        if removed := set(model.removed):
            rules = (rule for rule in rules if removed.isdisjoint([*rule[0], rule[1]]))
        for some in in_runs(rules, _RULES_IN_A_PART):
            yield partial(parts.rule_rows, len(model.crowd), _provenance(build, person), some)

    def _everyones_lists(self, user: str | None) -> Iterator[PersonList]:
        if user is not None:
            yield self._list(self._models.current(), self._directory.person(user))
            return
        build = self._lists.complete()
        # One snapshot, so that a build or a rating meanwhile cannot mix two models in a file.
        with self._db.snapshot():
            for person in people.raters(self._db, with_simulated=build.simulated):
                yield self._list(build, person)

    def _list(self, build: Build, person: Person) -> PersonList:
        rows = builds.list_of(self._db, build.key, person.key)
        if rows is None:
            from engine.precompute.model import as_rows

            rows = as_rows(self._lists.query(person, build=build).advise())
        return person.id, _provenance(build, person), rows


def _provenance(build: Build, person: Person) -> Row:
    chosen = personal_settings(build.settings, person.profile)
    rerank = chosen.rerank and ":".join(map(str, chosen.rerank))
    values = chosen.model, chosen.seed, chosen.health, rerank, build.simulated, chosen.denoise
    return dict(zip(PROVENANCE, values, strict=True))
