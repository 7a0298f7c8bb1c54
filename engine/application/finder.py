"""Answers a request with ranked recipes, each with how it fits."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from engine.application.cookbook import NO_FILTERS, Cookbook, with_profile
from engine.application.foods import Foods
from engine.application.lists import Lists
from engine.application.models import Models
from engine.application.rendering import lasting_renderer
from engine.application.restrictions import allergens_named, with_restrictions
from engine.application.tables import Tables
from engine.application.views import Card, Match, Matches
from engine.directory import Directory, Eaters
from engine.matching import encoder, notices
from engine.matching.filters import RequestFilters
from engine.matching.limits import Allergy, OnDiet, Untried, Without
from engine.matching.request import Request
from engine.matching.terms import Term
from engine.matching.vocabulary import Vocabulary
from engine.matching.wishes import Want
from store import vectors
from store.database import Database
from store.errors import NO_RECIPES
from store.records import ME, Filters, Person, Profile

if TYPE_CHECKING:
    from engine.application.meaning import Meaning
    from engine.catalog import Mask
    from engine.matching.assessment import Assessment
    from engine.precompute.query import RankingQuery

_LEAST_STARS_AGAIN = 3
_MOST_LOOKED_AT = 10


class Finder:
    def __init__(
        self,
        db: Database,
        foods: Foods,
        directory: Directory,
        cookbook: Cookbook,
        models: Models,
        lists: Lists,
        meaning: "Meaning",
        tables: Tables,
    ) -> None:
        self._tables, self._renderer = tables, lasting_renderer(db)
        self._db, self._foods, self._directory, self._cookbook = db, foods, directory, cookbook
        self._models, self._lists, self._meaning = models, lists, meaning

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._foods.knowledge)

    def filters(self, request: Request) -> Filters:
        """Pass these wherever filters are taken, so that a "why?" is about the list seen."""
        return self._filters(request) if request else NO_FILTERS

    def _filters(self, request: Request) -> RequestFilters:
        limits = request.limits
        named = [n for limit in limits if isinstance(limit, Allergy) for n in self._names(limit)]
        known = [n for n in named if allergens_named(n) or self._foods.knowledge.food_named(n)]
        unknown = tuple(name for name in named if name not in known)
        refused = [limit for limit in limits if isinstance(limit, Without)]
        passing = with_restrictions(
            Profile(dislikes=unknown, allergic_to=unknown),
            self._foods,
            allergies=known,
            diets=[limit.diet for limit in limits if isinstance(limit, OnDiet)],
            dislikes=[name for limit in refused for name in self._names(limit)],
        )
        foods = [limit.term.name for limit in refused if limit.term.kind in ("food", "words")]
        return RequestFilters(
            **asdict(with_profile(NO_FILTERS, passing)),
            request=request,
            refused_allergens=tuple(each for food in foods for each in allergens_named(food)),
            latest_vector=vectors.latest(self._db) if encoder.is_downloaded() else 0,
        )

    def find(
        self, request: Request, user: Eaters = ME, count: int = 10, offset: int = 0
    ) -> Matches:
        """The profile's allergies, diets and dislikes hold as well as the request's limits."""
        from engine.matching.remarks import Remarks

        person, filters = self._directory.person(user), self._filters(request)
        if request.wishes and not self._models.fixed:  # A study's participants start no work.
            self._meaning.index_in_background()
        query = self._lists.query(person, filters, at_least=offset + count)
        build, candidates = self._models.current(), self._lists.candidates
        assessment = candidates.assess(build, filters, person.profile)
        listing = self._listing(query, assessment, request, person, offset + count)
        listing = listing[offset : offset + count]
        remarks = Remarks(assessment, candidates.matcher(build).index, self.vocabulary)
        items = []
        for rank, (row, card, score, headline) in enumerate(listing, start=offset + 1):
            fit = remarks.of(row, card)
            fits, lacks, unknown = (
                tuple(dict.fromkeys(each)) for each in (fit.fits, fit.lacks, fit.unknown)
            )
            items.append(Match(card, rank, score, headline, fits, lacks, unknown, fit.remark))
        unmet = assessment.unmet()
        if not items:
            notice = "That was all of them." if offset else self._why_empty(request, person)
        elif all(item.lacks for item in items) and not offset:
            ruled_out = self._ruled_out(assessment, query, person)
            notice = notices.nearest(ruled_out, request, unmet, assessment.unmet_moods())
        else:
            notice = notices.by_meaning(request) if assessment.is_by_meaning and not offset else ""
        return Matches(person.id, request, items, notice, unmet)

    def assess(self, request: Request, person: Person) -> "Assessment":
        """Give which recipes are allowed, and how well each fits, by the current model's rows."""
        build = self._models.current()
        return self._lists.candidates.assess(build, self._filters(request), person.profile)

    def meeting(self, wishes: Sequence[Want]) -> "Mask":
        """Which recipes meet all these wishes, by the current model's rows."""
        return self._lists.candidates.matcher(self._models.current()).meeting(wishes)

    def missed_by(self, request: Request, card: Card) -> Request:
        """Give the limits that a recipe breaks, and the wishes that it does not meet."""
        if not request:
            return request
        rows, nobody = self._models.load(self._models.current()).rows([card.key]), Person(None, ME)
        return Request(
            tuple(
                x
                for x in request.limits
                if not self.assess(Request((x,)), nobody).allowed[rows].all()
            ),
            tuple(
                x
                for x in request.wishes
                if isinstance(x, Want) and not self.meeting([x])[rows].all()
            ),
        )

    def warm_up(self) -> None:
        """Load all that a first request would wait for, and go on with any indexing."""
        self._lists.candidates.matcher(self._models.current()).warm_up()
        self._meaning.index_in_background()

    def _names(self, limit: Allergy | Without) -> list[str]:
        """Give the foods that a limit leaves out. "Red meat" is several, and "no oven" is none."""
        vocabulary = self.vocabulary
        if isinstance(limit, Without):
            own = [limit.term.name] * (limit.term.kind in ("food", "words"))
            return own + vocabulary.foods_of(limit.term)
        term = vocabulary.term(limit.name) or Term("words", limit.name)
        is_group = not (allergens_named(limit.name) or self._foods.knowledge.food_named(limit.name))
        return (vocabulary.foods_of(term) if is_group else []) or [limit.name]

    def _listing(
        self,
        query: "RankingQuery",
        assessment: "Assessment",
        request: Request,
        person: Person,
        count: int,
    ) -> list[tuple[int, Card, float, str]]:
        """Give each recipe's row, card, score and personal reason, in the order of the list."""
        if person.members:
            group = self._tables.ranking(person, self._filters(request), count)
            new = [(i.card, i.score, i.headline) for i in self._tables.items(group, person, count)]
        else:
            advice = self._lists.of(person, self._filters(request), count)[:count]
            renderer = self._renderer()
            cards = self._directory.cards([each.recipe for each in advice], person)
            pairs = zip(cards, advice, strict=True)
            new = [(card, each.score, renderer.headline(each)) for card, each in pairs]
        rows = query.model.recipe_keys.searchsorted([card.key for card, _, _ in new]).tolist()
        found = [(row, *each) for row, each in zip(rows, new, strict=True)]
        if request.wishes and Untried() not in request.limits:
            found += self._known(query, assessment, person, rows, count)
        related = [each for each in found if not assessment.is_unrelated(each[0])]
        return sorted(related or found, key=lambda each: -assessment.tiers[each[0]])

    def _known(
        self,
        query: "RankingQuery",
        assessment: "Assessment",
        person: Person,
        listed_rows: Sequence[int],
        count: int,
    ) -> Iterator[tuple[int, Card, float, str]]:
        """A dish that they have had is listed too, where it fits better than a new one."""
        tiers, rows = assessment.tiers, query.taste.passed_over
        floor = tiers[listed_rows[-1]] if len(listed_rows) == count else tiers.min()
        rows = rows[assessment.allowed[rows] & (tiers[rows] > floor)]
        rows = rows[(-tiers[rows]).argsort(kind="stable")][: 3 * count]
        cards = self._directory.cards(query.model.recipe_keys[rows].tolist(), person)
        fit = query.candidate_mask.boost.by_request
        assert fit is not None
        refused = self._directory.refused(person)
        for row, card in zip(rows.tolist(), cards, strict=True):
            given = card.rating.stars if card.rating else None
            if card.key not in refused and (given or _LEAST_STARS_AGAIN) >= _LEAST_STARS_AGAIN:
                yield row, card, round(float(fit[row]), 4), notices.familiar(card)

    def _ruled_out(
        self, assessment: "Assessment", query: "RankingQuery", person: Person
    ) -> list[Card]:
        rows = assessment.full_matches()
        rows = rows[(-assessment.nudge[rows]).argsort(kind="stable")][:_MOST_LOOKED_AT]
        keys = query.model.recipe_keys[rows[~assessment.allowed[rows]]].tolist()
        return self._directory.cards(keys, person)

    def _why_empty(self, request: Request, person: Person) -> str:
        def any_left(limits: Request, with_profile: bool) -> bool:
            eater = person if with_profile else replace(person, profile=Profile())
            return bool(self.assess(limits, eater).allowed.any())

        return notices.empty(request, any_left) if self._cookbook.size() else NO_RECIPES
