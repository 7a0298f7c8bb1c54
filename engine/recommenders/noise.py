"""Finds and corrects natural noise, after Yera Toledo, Caballero Mota and Martínez (2015).

Stars are weak, average or strong. A person or a recipe belongs to one of those classes if at least
half of their stars do. A rating is suspect where its person and its recipe share a class that it is
not in. It is replaced by its neighbours' prediction, if that is more than a star away.
"""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Floats, Indices, Mask, row_runs, top_k
from engine.recommenders.signals import with_values

CLASS_BOUNDS = (2, 4)  # Stars below the first are weak, and from the second on strong.
NEIGHBOURS = 60
LEAST_CHANGE = 1

_VARIABLE = -1
_FEWEST_SHARED = 3  # With two recipes in common, every correlation is 1 or -1.


def corrected(ratings: csr_array) -> csr_array:
    """Give a copy with the noisy stars replaced. "Cooked, no stars" plays no part."""
    stars = with_values(ratings, ratings.data.clip(min=0))
    doubted = suspects(stars)
    predicted = _predictions(stars, _owners(stars)[doubted], stars.indices[doubted])
    is_noise = np.abs(predicted - stars.data[doubted]) > LEAST_CHANGE
    data = ratings.data.copy()
    data[np.flatnonzero(ratings.data > 0)[doubted][is_noise]] = predicted[is_noise]
    return with_values(ratings, data)


def suspects(stars: csr_array) -> Mask:
    """Mark the entries that contradict both their person's class and their recipe's."""
    classes = np.digitize(stars.data, CLASS_BOUNDS)
    of_person, of_recipe = (
        _usual_class(owners, classes)[owners] for owners in (_owners(stars), stars.indices)
    )
    return np.asarray((of_person == of_recipe) & (of_person != _VARIABLE) & (of_person != classes))


def _owners(stars: csr_array) -> Indices:
    return np.repeat(np.arange(stars.shape[0]), np.diff(stars.indptr))


def _usual_class(owners: Indices, classes: Indices) -> Indices:
    counts = np.zeros((owners.max(initial=0) + 1, len(CLASS_BOUNDS) + 1), int)
    np.add.at(counts, (owners, classes), 1)
    has_class = 2 * counts.max(axis=1) >= counts.sum(axis=1)
    return np.where(has_class, counts.argmax(axis=1), _VARIABLE)


def _predictions(stars: csr_array, people: Indices, recipes: Indices) -> Floats:
    """Predict by the nearest other raters of each recipe. It is NaN where there are none."""
    means = stars.sum(axis=1) / np.maximum(np.diff(stars.indptr), 1)
    raters = csr_array(stars.T, dtype=np.float64)
    predicted = np.full(len(people), np.nan, np.float32)
    asked = np.unique(people)
    for run in row_runs(len(asked), stars.shape[0], 1 << 20):
        likeness = _correlations(stars[asked[run]].astype(np.float64), raters)
        for place in np.flatnonzero(np.isin(people, asked[run])):
            entries = slice(*raters.indptr[recipes[place] :][:2])
            others, person = raters.indices[entries], people[place]
            weights = likeness[asked[run].searchsorted(person), others] * (others != person)
            nearest = top_k(weights, NEIGHBOURS)
            if (weights := weights[nearest].clip(min=0)).any():
                deviations = (raters.data[entries] - means[others])[nearest]
                predicted[place] = means[person] + np.average(deviations, weights=weights)
    return predicted.clip(1, 5)


def _correlations(rows: csr_array, raters: csr_array) -> Floats:
    """Give Pearson's correlation of each row with every person, over what both rated."""

    def total(own_power: int, other_power: int) -> Floats:
        own = with_values(rows, rows.data**own_power)
        return np.asarray((own @ with_values(raters, raters.data**other_power)).toarray())

    shared, own, other = total(0, 0), total(1, 0), total(0, 1)
    spreads = (shared * total(2, 0) - own**2) * (shared * total(0, 2) - other**2)
    usable = (shared >= _FEWEST_SHARED) & (spreads > 1e-6)
    covariances = shared * total(1, 1) - own * other
    return np.asarray(covariances * usable / np.sqrt(np.where(usable, spreads, 1)))
