"""Defines a linear combination of similarities, weighted on ratings held out from its training."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask, top_k
from engine.recommenders.content import shortlist
from engine.recommenders.content.model import ContentModel
from engine.recommenders.content.similarity import (
    CosineSimilarity,
    NumberSimilarity,
    ProfileSimilarity,
    Similarity,
    per_catalog,
)
from engine.recommenders.content.sketch import Sketch
from engine.recommenders.signals import NotAvailableError, compact, positives, with_values
from store.errors import MissingExtraError

Kind = type[Similarity]

_MOST_PEOPLE = 400
_PEOPLE_AT_ONCE = 20
_MOST_KNOWN = 20
_MOST_HELD = 5
_RIVALS = 50
# Equal weights count for as much as this many held-out ratings, so little data moves them little.
_PRIOR_RATINGS = 2.0
_EQUAL_WEIGHT = 0.1
_WELL_KNOWN = 1000  # Ranking measures a person's scores against these, so they are exact.


class Combination(ContentModel):
    """Uses those of its parts whose data is there. The weights are at least 0, and sum to 1."""

    PARTS: ClassVar[Sequence[Kind]]

    # Only a long catalog has these. They are what `Shortlisted` needs.
    sketch: Sketch | None = None
    well_known: Mask

    def similarities(self, rated: Indices, candidates: Indices) -> Floats:
        return shortlist.similarities_of(self._weighted(), rated, candidates)

    def totals(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        if not all(isinstance(part, ProfileSimilarity) for part in self.parts):
            # Rows must be kept for some parts, and one row serves for them all.
            return super().totals(signals, rated, candidates)
        return shortlist.totals_of(self._weighted(), signals, rated, candidates)

    def for_person(self, signal: Floats, rated: Indices) -> ContentModel:
        if self.sketch is None or not len(rated):
            return self
        numbers = [pair for pair in self._weighted() if isinstance(pair[0], NumberSimilarity)]
        rough: shortlist.Weighted = [(self.sketch, 1), *numbers]
        return shortlist.Shortlisted(self._weighted(), rough, self.well_known, signal, rated)

    def _weighted(self) -> list[tuple[Similarity, float]]:
        return list(zip(self.parts, self.shares, strict=True))

    def _learn(self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int) -> None:
        parts = _fit_available(self.PARTS, stars, catalog, seed)
        # With none, the first says what it lacks. A kept error would hold every part in memory.
        parts = parts or {self.PARTS[0]: _fitted(self.PARTS[0], stars, catalog, seed)}
        weights = _validated_weights(list(parts), ratings, stars, catalog, seed)
        used = {kind: weight for kind, weight in weights.items() if weight}
        used = used or dict.fromkeys(parts, 1.0)
        self.parts = [parts[kind] for kind in used]
        self.shares = [weight / sum(used.values()) for weight in used.values()]
        self.described = np.any([part.described for part in self.parts], axis=0)
        self.sketch, quick = None, [isinstance(part, ProfileSimilarity) for part in self.parts]
        if len(catalog) > shortlist.LONG_CATALOG and any(quick) and not all(quick):
            raters = np.bincount(ratings.indices, minlength=len(catalog)).astype(np.float32)
            self.well_known = np.isin(range(len(catalog)), top_k(raters, _WELL_KNOWN))
            self.sketch = self._sketched(seed)

    def _sketched(self, seed: int) -> Sketch:
        """Numbers are quick enough as they are, so it stands for the other parts."""
        parts = [pair for pair in self._weighted() if not isinstance(pair[0], NumberSimilarity)]
        cosines = [(p.by_recipe(), share) for p, share in parts if isinstance(p, CosineSimilarity)]
        similarities = partial(shortlist.similarities_of, parts)
        return Sketch.of(similarities, cosines, len(self.described), seed)


def _fit_available(
    kinds: Sequence[Kind], stars: csr_array, catalog: Catalog, seed: int
) -> dict[Kind, Similarity]:
    parts: dict[Kind, Similarity] = {}
    for kind in kinds:
        with suppress(NotAvailableError, MissingExtraError):
            if kind.OF_RATINGS:
                parts[kind] = _fitted(kind, stars, catalog, seed)
            else:
                parts[kind] = _fitted_once(catalog, kind, seed)
    return parts


def _fitted(kind: Kind, stars: csr_array, catalog: Catalog, seed: int) -> Similarity:
    part = kind()
    part.fit(stars, catalog, seed)
    return part


@per_catalog
def _fitted_once(catalog: Catalog, kind: Kind, seed: int) -> Similarity:
    """Validation, and every fold or sample of an evaluation, can share this one."""
    return _fitted(kind, csr_array((0, len(catalog)), dtype=np.float32), catalog, seed)


def _validated_weights(
    kinds: Sequence[Kind], ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int
) -> dict[Kind, float]:
    random = np.random.default_rng(seed)
    people, known, held = _hold_out(positives(ratings), random)
    # Some parts describe recipes by their ratings, and must not see those held out.
    parts = _fit_available(kinds, stars - stars * held, catalog, seed)
    if not parts:
        return {}
    spreads = np.array([part.spread or 1.0 for part in parts.values()])
    margins = _margins(list(parts.values()), ratings[people], known[people], held[people], random)
    weights = _weigh([margin / spreads for margin in margins], len(parts)) / spreads
    return dict(zip(parts, weights.tolist(), strict=True))


def _hold_out(
    liked: csr_array, random: np.random.Generator
) -> tuple[Indices, csr_array, csr_array]:
    """Hold out some people, with a few of their likes to go by and a few more to find."""
    people = random.permutation(np.flatnonzero(np.diff(liked.indptr) >= 2))[:_MOST_PEOPLE]
    known, held = np.zeros((2, liked.nnz), dtype=np.float32)
    for person in people:
        entries = random.permutation(np.arange(*liked.indptr[person : person + 2]))
        count = np.clip(len(entries) // 5, 1, _MOST_HELD)
        held[entries[:count]] = 1
        profile = entries[count : count + _MOST_KNOWN]
        known[profile] = 1 / len(profile)
    return people, with_values(liked, known), with_values(liked, held)


def _margins(
    parts: Sequence[Similarity],
    ratings: csr_array,
    known: csr_array,
    held: csr_array,
    random: np.random.Generator,
) -> Iterator[Floats]:
    """Find, for each pair and part, how far a held-out like scores above an unrated recipe."""
    for start in range(0, ratings.shape[0], _PEOPLE_AT_ONCE):
        rows = slice(start, start + _PEOPLE_AT_ONCE)
        rated, profiles = compact(known[rows])
        person, wanted = held[rows].nonzero()
        rivals = random.integers(ratings.shape[1], size=_RIVALS)
        candidates = np.concatenate([rivals, wanted])
        scores = np.dstack([profiles @ part.similarities(rated, candidates) for part in parts])
        margins = scores[person, _RIVALS + np.arange(len(wanted)), None] - scores[person, :_RIVALS]
        yield margins[ratings[rows][:, rivals].toarray()[person] == 0]


def _weigh(margins: Sequence[Floats], parts: int) -> Floats:
    """Minimise the pairs' logistic loss, which is a smooth stand-in for AUC."""
    from scipy.optimize import minimize
    from scipy.special import expit

    pairs = np.concatenate([np.empty((0, parts)), *margins])

    def loss(weights: Floats) -> tuple[float, Floats]:
        ahead, drift = pairs @ weights, weights - _EQUAL_WEIGHT
        value = np.logaddexp(0, -ahead).sum() / _RIVALS + _PRIOR_RATINGS * drift @ drift
        return value, 2 * _PRIOR_RATINGS * drift - expit(-ahead) @ pairs / _RIVALS

    start = np.full(parts, _EQUAL_WEIGHT)
    return np.asarray(minimize(loss, start, jac=True, bounds=[(0, None)] * parts).x)
