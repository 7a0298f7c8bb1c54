"""Which recipes a person's list may hold, and how their likes and their request boost each."""

from functools import lru_cache
from typing import TYPE_CHECKING

from engine.application.cookbook import NO_FILTERS, Cookbook, with_profile
from engine.application.foods import Foods
from engine.application.models import Models
from engine.matching.filters import RequestFilters
from store import recipe_sets, settings
from store.builds import Build
from store.database import Database
from store.records import Filters, Profile

if TYPE_CHECKING:
    from engine.matching.assessment import Assessment
    from engine.matching.matcher import Matcher
    from engine.ranking.features import CandidateMask
    from engine.taste import Taste


class Candidates:
    """Each cache takes the recipes' revision, since a pinned model outlives changes to them."""

    def __init__(self, db: Database, models: Models, cookbook: Cookbook, foods: Foods) -> None:
        self._db, self._models, self._cookbook, self._foods = db, models, cookbook, foods
        self._masks = lru_cache(maxsize=16)(self._make_mask)
        self._matchers = lru_cache(maxsize=1)(self._make_matcher)

    def mask(self, build: Build, filters: Filters, profile: Profile) -> "CandidateMask":
        revision = settings.revision(self._db)
        return self._masks(build, revision, with_profile(filters, profile), profile.likes)

    def mask_for_request(
        self, build: Build, filters: RequestFilters, profile: Profile, taste: "Taste", count: int
    ) -> "CandidateMask":
        """It serves a list of `count` recipes, for a person with this taste."""
        from engine.explainers.removals import RIVALS

        assessment = self.assess(build, filters, profile)
        is_open = assessment.allowed.copy()
        is_open[taste.passed_over] = False
        boost = self.matcher(build).boost(profile.likes, assessment, is_open, count + RIVALS)
        features = self._models.load(build).features
        return features.candidate_mask(assessment.allowed, filtered=True, boost=boost)

    def assess(self, build: Build, filters: RequestFilters, profile: Profile) -> "Assessment":
        passing = self._cookbook.passing(with_profile(filters.plain, profile))
        return self.matcher(build).assess(filters, passing)

    def matcher(self, build: Build) -> "Matcher":
        return self._matchers(build, settings.revision(self._db))

    def _make_matcher(self, build: Build, revision: int) -> "Matcher":
        from engine.matching.matcher import Matcher
        from engine.matching.vocabulary import Vocabulary

        model = self._models.load(build)
        vocabulary = Vocabulary(self._foods.knowledge)
        return Matcher(self._db, vocabulary, model.recipe_keys, model.features)

    def _make_mask(
        self, build: Build, revision: int, filters: Filters, likes: tuple[str, ...]
    ) -> "CandidateMask":
        from engine.ranking.features import NO_BOOST

        model, filtered = self._models.load(build), filters != NO_FILTERS
        if filtered:
            allowed = self._cookbook.passing(filters).holds(model.recipe_keys)
        else:
            allowed = ~model.mask(recipe_sets.hidden(self._db))
        boost = self.matcher(build).liking(likes) if likes else NO_BOOST
        return model.features.candidate_mask(allowed, filtered=filtered, boost=boost)
