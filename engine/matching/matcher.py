"""Turns a request and lasting likes into the candidates and boosts of a person's ranking."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from engine.catalog import Floats, Keys, Mask, nth_largest
from engine.keyset import KeySet
from engine.matching.assessment import Assessment, assess
from engine.matching.closeness import Meaning, common_meaning
from engine.matching.degrees import Degrees
from engine.matching.encoder import load_encoder
from engine.matching.filters import RequestFilters
from engine.matching.index import RecipeIndex
from engine.matching.likes import read_like
from engine.matching.limits import Limit, NotRecipe
from engine.matching.meaning import RecipeVectors
from engine.matching.screening import Screened, screen
from engine.matching.vocabulary import Vocabulary
from engine.matching.wishes import Lean, Wish
from engine.ranking.features import NO_BOOST, Boost, RankingFeatures
from engine.ranking.health import DEFAULT_HEALTH_WEIGHT
from engine.ranking.orders import PAGE
from store import identity
from store.database import Database

# These are in the units of the blend of taste and health, whose deviation is about 1.
TIER_GAP = 256  # No taste makes up for a tier.
_LIKE = 2.0  # A like is worth at least this.
_FURTHER_LIKES = 0.3  # They add less, so that one corner of the cookbook cannot fill the list.
_SAMPLED = 200


class Matcher:
    """It serves one catalog, at one revision of the recipes."""

    def __init__(
        self, db: Database, vocabulary: Vocabulary, keys: Keys, features: RankingFeatures
    ) -> None:
        self._db, self._vocabulary, self._features = db, vocabulary, features
        self.index = RecipeIndex(db, keys, features.health, features.wholesome)
        self._degrees = Degrees(self.index, vocabulary)
        self.assess = lru_cache(maxsize=2)(self._assess)
        self.liking = lru_cache(maxsize=16)(self._liking)

    def warm_up(self) -> None:
        self.index.figure("minutes")
        self.index.facet("course:main")
        for wish in self._vocabulary.wants("meat, vegetables"):  # They have the most names.
            self._degrees.of(wish)
        if meaning := self._meaning():
            common_meaning(meaning.encoder)

    def boost(
        self, likes: tuple[str, ...], assessment: Assessment, is_open: Mask, depth: int
    ) -> Boost:
        """`depth` is how many of the open recipes will be looked at."""
        tiers = assessment.tiers
        open_tiers = tiers[is_open]
        lowest = int(nth_largest(open_tiers, min(depth, len(open_tiers)))) if len(open_tiers) else 0
        contenders = is_open & (tiers >= lowest)
        # Variety must not bring a worse match forward, as it would for "banana bread".
        dishes = self._features.dish[contenders][:_SAMPLED]
        varied = open_tiers.max(initial=lowest) == lowest and len(np.unique(dishes)) >= PAGE
        fit = (tiers - lowest).astype(np.float32) * TIER_GAP + assessment.nudge
        liking = self.liking(likes)
        return Boost(liking.by_likes, liking.meeting, fit, contenders, bool(varied))

    def meeting(self, wishes: Iterable[Wish]) -> Mask:
        met = np.ones(len(self.index), bool)
        for wish in wishes:
            met &= self._degrees.of(wish).extent == 1
        return met

    def _assess(self, filters: RequestFilters, passing: KeySet) -> Assessment:
        """`passing` are the recipes that meet the allergies, diets and foods of the filters."""
        index, request = self.index, filters.request
        allowed = passing.holds(index.keys)
        if filters.refused_allergens:
            allowed &= ~index.with_allergens(filters.refused_allergens)
        screened: dict[Limit, Screened] = {}
        for limit in request.limits:
            if isinstance(limit, NotRecipe):
                allowed &= ~np.isin(index.keys, identity.keys_for(self._db, "recipes", limit.id))
            elif found := screen(limit, index, self._degrees):
                allowed &= ~found.failed
                screened[limit] = found
        meaning = self._meaning() if request.wishes else None
        return assess(request, index, self._degrees, allowed, screened, meaning)

    def _meaning(self) -> Meaning | None:
        if (encoder := load_encoder()) is None:
            return None
        self._vectors.catch_up()
        return Meaning(encoder, self._vectors) if self._vectors.serial else None

    @cached_property
    def _vectors(self) -> RecipeVectors:
        return RecipeVectors(self._db, self.index)

    def _liking(self, likes: tuple[str, ...]) -> Boost:
        if not likes:
            return NO_BOOST
        largest, total, leaning = np.zeros((3, len(self.index)), np.float32)
        meeting = {}
        for like in likes:
            for wish in read_like(like, self._vocabulary):
                extent = self._degrees.of(wish).extent
                meeting[like] = met = extent == 1
                if isinstance(wish, Lean):
                    leaning += _LIKE * self._beside_its_kind(extent)
                else:
                    boost = met * np.float32(self._worth(met))
                    largest, total = np.maximum(largest, boost), total + boost
        return Boost(largest + _FURTHER_LIKES * (total - largest) + leaning, meeting)

    def _worth(self, met: Mask) -> float:
        """A like must lift its best recipes to where the best of all are. In a large cookbook,
        the best Korean ones are far behind those."""
        popularity = self._features.popularity_prior
        if (count := int(met.sum())) == 0:
            return 0
        best_of_all = nth_largest(popularity, min(PAGE, len(popularity)))
        best_liked = nth_largest(popularity[met], min(PAGE // 2, count))
        gap = (best_of_all - best_liked) / (popularity[self._features.reference_recipes].std() or 1)
        return max(_LIKE, (1 - DEFAULT_HEALTH_WEIGHT) * float(gap))

    def _beside_its_kind(self, extent: Floats) -> Floats:
        """Every dessert is low in salt, and "less salt" must not turn a list into desserts."""
        is_extra = self.index.any_facet("course:dessert", "course:drink", "course:condiment")
        centred = extent.copy()
        for kind in (is_extra, ~is_extra):
            centred[kind] -= extent[kind].mean() if kind.any() else 0
        return centred
