"""An export is a stream of flat rows, for everyone or for one person."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, repeat
from pathlib import Path
from typing import Any

from engine.application.lists import Lists, personal_settings
from engine.application.models import Models
from engine.application.planning import exports as household
from engine.application.rendering import Renderer
from engine.application.rows import COLUMNS, PROVENANCE, Row, explanation_row, recipe_row
from engine.directory import Directory
from engine.explainers.base import Style
from engine.explainers.evidence import Advice
from engine.explainers.styles import STORED, StyleChoice, decode_reasons, find_styles
from engine.jobs import Jobs
from store import builds, people, ratings, recipes, settings
from store.builds import Build, Listed
from store.database import Database
from store.records import Person, Recipe

Rows = Generator[Row, None, None]
Writer = Callable[[list[Row]], str]
PersonList = tuple[str, Row, list[Listed]]  # with their id, and its provenance

_PEOPLE_IN_A_TASK = 40


def _explanation_rows(
    renderer: Renderer,
    styles: Sequence[Style[Any]],
    user: str,
    provenance: Row,
    advice: list[Advice],
) -> Rows:
    for rank, each in enumerate(advice, start=1):
        ending = {"rank": rank, **provenance}
        for explanation in renderer.explanations(user, each, styles):
            row = explanation_row(explanation)
            row |= ending
            yield row


def _stored_rows(renderer: Renderer, styles: Sequence[str], listed: PersonList) -> Rows:
    user, provenance, rows = listed
    advice = [Advice(recipe, score, decode_reasons(evidence)) for recipe, score, evidence in rows]
    return _explanation_rows(renderer, find_styles(styles), user, provenance, advice)


def _written(
    renderer: Renderer, styles: Sequence[str], write: Writer, lists: list[PersonList]
) -> tuple[int, str]:
    rows = [row for listed in lists for row in _stored_rows(renderer, styles, listed)]
    return len(rows), write(rows)


@lru_cache(maxsize=1)
def _renderer(path: Path) -> Renderer:
    return Renderer(Database(path))


def _written_in_worker(
    path: Path, styles: Sequence[str], write: Writer, lists: list[PersonList]
) -> tuple[int, str]:
    return _written(_renderer(path), styles, write, lists)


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
        renderer, chosen = Renderer(self._db), find_styles(styles)
        if set(chosen) <= set(STORED):
            for listed in self._everyones_lists(user):
                yield from _stored_rows(renderer, [style.name for style in chosen], listed)
            return
        build = self._models.current()
        everyone = people.raters(self._db, with_simulated=build.simulated)
        for person in list(everyone) if user is None else [self._directory.person(user)]:
            advice = self._lists.query(person, build=build).advise(chosen)
            provenance = _provenance(build, person)
            yield from _explanation_rows(renderer, chosen, person.id, provenance, advice)

    def explained_lists(
        self, path: Path, user: str | None = None, styles: Sequence[StyleChoice] = ()
    ) -> Rows:
        """Explain the lists in a file that another system made."""
        from engine.application.given_lists import explained_lists

        yield from explained_lists(self._db, self._directory, self._lists, path, user, styles)

    def written_explanations(
        self, write: Writer, user: str | None = None, styles: Sequence[StyleChoice] = ()
    ) -> Generator[tuple[int, str], None, None]:
        """Give blocks of rows as counts and texts, made on all cores. `write` must pickle."""
        chosen = find_styles(styles)
        if not set(chosen) <= set(STORED):
            yield from ((1, write([row])) for row in self.explanations(user, chosen))
            return
        db, lists, names = self._db, self._everyones_lists(user), [style.name for style in chosen]
        jobs: Jobs[list[PersonList], tuple[int, str]] = Jobs(
            partial(_written, Renderer(db), names, write),
            partial(_written_in_worker, db.path.resolve(), names, write),
        )
        yield from jobs.map(iter(lambda: list(islice(lists, _PEOPLE_IN_A_TASK)), []))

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
        from engine.explainers.rulebook import all_rules

        build = self._models.current()
        model, name_of = self._models.load(build), Renderer(self._db).name_of
        person = Person(None, "") if user is None else self._directory.person(user)
        taste = self._lists.query(person, build=build).taste
        start_from = None if user is None else taste.rated[taste.liked]
        provenance, keys = _provenance(build, person), model.recipe_keys.tolist()
        everyone = len(model.crowd)
        for antecedents, target, holders, both, lift in all_rules(
            model.crowd, least_people, start_from
        ):
            if model.removed and any(keys[row] in model.removed for row in (*antecedents, target)):
                continue
            ids, names = zip(*[name_of(keys[row]) for row in antecedents], strict=True)
            id_, name = name_of(keys[target])
            yield {
                "antecedents": ids,
                "consequent": id_,
                "antecedent_names": names,
                "consequent_name": name,
                "people": holders,
                "both": both,
                "support": _share(both, everyone),
                "confidence": _share(both, holders),
                "lift": round(lift, 6),
                **provenance,
            }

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


@lru_cache(maxsize=1 << 14)
def _share(part: int, total: int) -> float:
    return round(part / total, 6)


def _provenance(build: Build, person: Person) -> Row:
    chosen = personal_settings(build.settings, person.profile)
    rerank = chosen.rerank and ":".join(map(str, chosen.rerank))
    values = chosen.model, chosen.seed, chosen.health, rerank, build.simulated, chosen.denoise
    return dict(zip(PROVENANCE, values, strict=True))
