"""A table is several people who eat together. This makes their ranking and their list."""

from collections.abc import Mapping
from dataclasses import replace as changed
from datetime import date, timedelta
from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace

from engine.application.cookbook import NO_FILTERS
from engine.application.lists import Lists, personal_settings
from engine.application.models import Models
from engine.application.rendering import lasting_renderer
from engine.application.views import Recommendation, Suggestions
from engine.directory import Directory
from engine.groups.evidence import stances
from engine.groups.members import Member
from engine.groups.ranking import GroupRanking, SharedMeal
from engine.groups.wording import TableWording, lost_out
from engine.precompute.model import Model
from engine.precompute.query import RankingQuery
from engine.ranking.features import NO_BOOST, CandidateMask
from engine.sentences.phrases import short_name
from store import meals
from store.builds import Build
from store.database import Database
from store.records import Filters, Person, Profile

NOT_PERSONAL = "Nobody at the table has rated anything yet, so the list is not personal."

_REMEMBERED = timedelta(days=14)  # Meals this recent decide who has lost out.
_NOTABLE_WEIGHT = 1.2
_MOST_MEMBERS_KEPT = 8


class Tables:
    """In each method, `table` is what the directory makes of several people's ids."""

    def __init__(self, db: Database, directory: Directory, models: Models, lists: Lists) -> None:
        self._db, self._directory, self._models, self._lists = db, directory, models, lists
        self._rankings = lru_cache(maxsize=2)(self._rank)
        self._unlimited = lru_cache(maxsize=1)(self._rank_without_limits)
        self._renderer = lasting_renderer(db)
        self._unfiltered = lru_cache(maxsize=_MOST_MEMBERS_KEPT)(self._unfiltered_member)

    def ranking(self, table: Person, filters: Filters = NO_FILTERS, size: int = 0) -> GroupRanking:
        """People take turns over at least `size` places. A table of one works too."""
        build = self._models.current()
        return self._rankings(build, table, filters, max(size, build.settings.top), date.today())

    def unlimited(self, table: Person, filters: Filters) -> GroupRanking:
        """Rank as if nobody had an allergy, a diet or a dislike."""
        return self._unlimited(self._models.current(), table, filters, date.today())

    def wording(self, recipe: int) -> TableWording:
        renderer = self._renderer()
        return TableWording(
            lambda key: short_name(renderer.name_of(key)[1]),
            partial(renderer.link, recipe),
            renderer.cooked,
        )

    def imagining(
        self, group: GroupRanking, table: Person, stars: Mapping[int, float | None]
    ) -> GroupRanking:
        """Rank again as if the first person had these stars, by recipe key."""
        first, *others = group.members
        taste = self._lists.taste(table.eaters[0], self._models.current(), stars)
        return changed(
            group, members=[Member(first.id, changed(first.query, taste=taste)), *others]
        )

    def recommend(self, table: Person, count: int, filters: Filters = NO_FILTERS) -> Suggestions:
        group = self.ranking(table, filters)
        items = self.items(group, table, count)
        if not items:
            notice = "No new recipe suits everyone at the table and passes the filters in force."
        elif not any(member.has_ratings for member in group.members):
            notice = NOT_PERSONAL
        else:
            notice = self.fairness(group)
        return Suggestions(table.id, items, notice)

    def items(self, group: GroupRanking, table: Person, count: int) -> list[Recommendation]:
        rows = group.top(count)
        cards = self._directory.cards(group.model.recipe_keys[rows].tolist(), table)
        each = zip(cards, group.scores(rows), stances(group, rows), strict=True)
        return [
            Recommendation(card, rank, score, self.wording(card.key).headline(views, card))
            for rank, (card, score, views) in enumerate(each, start=1)
        ]

    def fairness(self, group: GroupRanking) -> str:
        owed = np.flatnonzero(group.weights >= _NOTABLE_WEIGHT).tolist()
        return lost_out([group.members[place].id for place in owed])

    def _rank(
        self, build: Build, table: Person, filters: Filters, size: int, today: date
    ) -> GroupRanking:
        """It can be kept for the day, since each change gives a member a new revision."""
        shared = self._lists.query(table, filters, build=build, at_least=size)
        members = [self._member(build, shared, person) for person in table.eaters]
        recent = self._recent_meals(shared.model, table, today)
        return GroupRanking(members, shared.candidate_mask, size, recent)

    def _rank_without_limits(
        self, build: Build, table: Person, filters: Filters, today: date
    ) -> GroupRanking:
        free = self._lists.query(replace(table, profile=Profile()), filters, build=build)
        return changed(self.ranking(table, filters), candidate_mask=free.candidate_mask)

    def _member(self, build: Build, shared: RankingQuery, person: Person) -> Member:
        unfiltered = self._unfiltered(build, person)
        own = unfiltered.query
        mask = changed(shared.candidate_mask, boost=own.candidate_mask.boost, shortlists=())
        query = changed(own, taste=self._lists.taste(person, build), candidate_mask=mask)
        return Member(person.id, query, unfiltered)

    def _unfiltered_member(self, build: Build, person: Person) -> Member:
        """It is kept, since a request, or a change by someone else, leaves it as it is."""
        likes, model = person.profile.likes, self._models.load(build)
        boost = self._lists.candidates.matcher(build).liking(likes) if likes else NO_BOOST
        chosen = replace(personal_settings(build.settings, person.profile), rerank=None)
        mask = CandidateMask(np.ones(len(model.features), bool), False, (), boost)
        return Member(
            person.id, RankingQuery(model, chosen, self._lists.taste(person, build), mask)
        )

    def _recent_meals(self, model: Model, table: Person, today: date) -> list[SharedMeal]:
        keys, ids = [each.key for each in table.eaters], [each.id for each in table.eaters]
        eaten = meals.between(self._db, keys, str(today - _REMEMBERED), str(today))
        return [
            (row, [place for place, id_ in enumerate(ids) if id_ in eaters])
            for _, recipe, eaters in eaten
            for row in model.rows([recipe]).tolist()
        ]
