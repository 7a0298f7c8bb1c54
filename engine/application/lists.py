"""Reads people's lists from the store, or works them out for one person or for everyone."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from engine.application.candidates import Candidates
from engine.application.cookbook import NO_FILTERS, Cookbook
from engine.application.foods import Foods
from engine.application.models import Models
from engine.application.views import BuildReport
from engine.directory import Directory, eaten_lately
from engine.explainers.evidence import Advice
from engine.explainers.styles import decode_reasons
from engine.matching.filters import RequestFilters
from engine.precompute.query import RankingQuery
from engine.progress import Progress
from engine.recommenders.registry import create
from store import builds, meals, people, ratings, settings
from store.builds import Build, PersonList
from store.database import Database
from store.errors import BusyError
from store.records import BuildSettings, Filters, Person, Profile

if TYPE_CHECKING:
    from engine.precompute.shards import ListRequest
    from engine.recommenders.state import Arrays
    from engine.taste import Taste


class _Asked(NamedTuple):
    """What is worked out for this can be kept, since each change to a person is a new revision."""

    build: Build
    person: Person
    filters: Filters
    size: int  # of a request's list
    day: date
    revision: int  # of the recipes, which a pinned model outlives


def personal_settings(chosen: BuildSettings, profile: Profile) -> BuildSettings:
    return chosen if profile.health is None else replace(chosen, health=profile.health, rerank=None)


class Lists:
    def __init__(
        self,
        db: Database,
        models: Models,
        cookbook: Cookbook,
        directory: Directory,
        foods: Foods,
        progress: Progress,
    ) -> None:
        self._db, self._models, self._cookbook, self._progress = db, models, cookbook, progress
        self._directory = directory
        self.candidates = Candidates(db, models, cookbook, foods)
        self._unstored = lru_cache(maxsize=4)(lambda asked: self._kept_query(asked).advise())
        self._further = lru_cache(maxsize=1)(self._advise_further)
        self._kept_query = lru_cache(maxsize=4)(self._query)

    def of(self, person: Person, filters: Filters = NO_FILTERS, at_least: int = 0) -> list[Advice]:
        build = self._models.current()
        if filters != NO_FILTERS or person.key is None or not self._is_storable(person):
            return list(self._unstored(self._asked(build, person, filters, at_least)))
        if (stored := self.stored(build, person)) is not None:
            return stored
        from engine.precompute.model import as_rows

        advice = self.query(person, build=build).advise()
        # Storing it only saves time later, so it never waits for another writer.
        with suppress(BusyError), self._db.transaction(wait=0):
            if build.key in builds.keys(self._db):
                listed = PersonList(person.key, person.revision, as_rows(advice))
                builds.save_lists(self._db, build, [listed])
        return advice

    def further(self, person: Person, filters: Filters, count: int) -> list[Advice]:
        """Give the recipes that follow a person's list, down to this rank."""
        return self._further(self._asked(self._models.current(), person, filters, 0), count)

    def _advise_further(self, asked: _Asked, count: int) -> list[Advice]:
        query = self._kept_query(asked)
        ranking = query.ranking()
        return query.model.explain(ranking, ranking.top(count)[query.settings.top :])

    def stored(self, build: Build, person: Person) -> list[Advice] | None:
        rows = builds.list_of(self._db, build.key, person.key)
        if rows is None:
            return None
        return [Advice(recipe, score, decode_reasons(evidence)) for recipe, score, evidence in rows]

    def stars_in_use(self, person: Person) -> dict[int, float | None]:
        return ratings.stars_in_use(self._db, person.key)

    def query(
        self,
        person: Person,
        filters: Filters = NO_FILTERS,
        *,
        build: Build | None = None,
        stars: Mapping[int, float | None] | None = None,
        at_least: int = 0,
    ) -> RankingQuery:
        """Gather all that decides a list. `stars`, by recipe key, stand in for the stored ratings.

        A request's list is made `at_least` this long.
        """
        asked = self._asked(build or self._models.current(), person, filters, at_least)
        return self._kept_query(asked) if stars is None else self._query(asked, stars)

    def _asked(self, build: Build, person: Person, filters: Filters, at_least: int) -> _Asked:
        size = max(at_least, build.settings.top)
        return _Asked(build, person, filters, size, date.today(), settings.revision(self._db))

    def _query(
        self, asked: _Asked, stars: Mapping[int, float | None] | None = None
    ) -> RankingQuery:
        build, person, filters, size, *_ = asked
        model = self._models.load(build)
        taste = self.taste(person, build, stars)
        chosen = personal_settings(build.settings, person.profile)
        if not isinstance(filters, RequestFilters):
            mask = self.candidates.mask(build, filters, person.profile)
            return RankingQuery(model, chosen, taste, mask)
        # The paper's re-ranking would put worse matches first.
        chosen = replace(chosen, rerank=None, top=size)
        mask = self.candidates.mask_for_request(build, filters, person.profile, taste, chosen.top)
        return RankingQuery(model, chosen, taste, mask)

    def taste(
        self, person: Person, build: Build, stars: Mapping[int, float | None] | None = None
    ) -> "Taste":
        stars = self.stars_in_use(person) if stars is None else stars
        return self._models.load(build).taste(stars, self._passed_over(person, build), person.key)

    def build(self, chosen: BuildSettings, scheduler: str | None = None) -> BuildReport:
        """Train and store everyone's list. The last good model stays in use until all is done."""
        from engine.precompute.shards import WORTH_PROCESSES, workers_starting

        create(chosen.model)  # a wrong name fails before any worker starts
        own = ":" in chosen.model  # it gets fresh workers after the fit
        local = 0 if scheduler or own else people.real_rater_count(self._db, up_to=WORTH_PROCESSES)
        with workers_starting(local):
            build, arrays = self._models.fit(chosen, "unfinished")
        everyone = list(people.raters(self._db, with_simulated=build.simulated))
        stored = self._store_lists(build, arrays, everyone, scheduler)
        self._models.publish(build)
        return BuildReport(
            **msgspec.structs.asdict(chosen),
            simulated=build.simulated,
            recipes=self._cookbook.size(),
            people=len(everyone),
            recommendations=stored,
        )

    def complete(self) -> Build:
        """Store whichever of everyone's lists are missing."""
        build = self._models.current()
        done = set(builds.people_with_lists(self._db, build.key))
        everyone = people.raters(self._db, with_simulated=build.simulated)
        if missing := [person for person in everyone if person.key not in done]:
            self._store_lists(build, self._models.arrays(build), missing)
        return build

    def _store_lists(
        self,
        build: Build,
        arrays: "Arrays",
        everyone: Sequence[Person],
        scheduler: str | None = None,
    ) -> int:
        from engine.precompute.shards import advise_shards

        # They are made here, as a connection on joblib's thread would never be closed.
        requests = self._requests(build, everyone)
        done = stored = 0
        self._progress("Explaining", done, len(requests))
        for lists in advise_shards(arrays, requests, scheduler):
            builds.save_lists(self._db, build, lists)
            done += len(lists)
            stored += sum(len(each.rows) for each in lists)
            self._progress("Explaining", done, len(requests))
        return stored

    def _requests(self, build: Build, everyone: Sequence[Person]) -> "list[ListRequest]":
        """A site's raters have only ratings, so the rest is looked up for the few who have more."""
        from engine.precompute.shards import ListRequest

        with self._db.snapshot():
            with_more = {*meals.everyone(self._db), *ratings.people_passing_over(self._db)}
            mask_for = cache(partial(self.candidates.mask, build, NO_FILTERS))
            return [
                ListRequest(
                    person.key,
                    person.revision,
                    personal_settings(build.settings, person.profile),
                    self.stars_in_use(person),
                    self._passed_over(person, build) if person.key in with_more else [],
                    mask_for(person.profile),
                )
                for person in everyone
                if person.key is not None
                and (person.key not in with_more or self._is_storable(person))
            ]

    def _is_storable(self, person: Person) -> bool:
        """While near twins of a meal wait, a list depends on the date."""
        return not person.members and not eaten_lately(self._directory.last_eaten(person))

    def _passed_over(self, person: Person, build: Build) -> list[int]:
        """A list has only new recipes, so it passes over every meal, and twins of recent ones."""
        eaten = self._directory.last_eaten(person)
        twins = self._models.load(build).twins(recent) if (recent := eaten_lately(eaten)) else []
        aside = (key for each in person.eaters for key in ratings.passed_over(self._db, each.key))
        known_to_others = (key for each in person.members[1:] for key in self.stars_in_use(each))
        return [*aside, *known_to_others, *eaten, *twins]
