"""Finds a person's nearest people. The paper says only "considering their rating values"."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Indices, gather, top_k
from engine.evaluation.fidelity.protocol import Nearness
from engine.explainers.crowd import Crowd
from engine.explainers.styles.rules import NEIGHBOURS
from engine.taste import Taste
from store.records import LIKED_STARS


class Neighbours:
    def __init__(self, ratings: csr_array, crowd: Crowd, nearness: Nearness) -> None:
        self._crowd, self._nearness = crowd, nearness
        self._lengths = np.maximum(np.sqrt(ratings.maximum(0).power(2).sum(axis=1)), 1)

    def of(self, taste: Taste) -> Indices:
        crowd = self._crowd
        owners, entries = gather(crowd.starts, taste.rated)
        own, theirs = taste.stars[owners].clip(min=0), crowd.stars[entries].clip(min=0)
        raters, people = crowd.raters[entries], len(crowd)
        match self._nearness:
            case "msd":  # Surprise's default, over the recipes that both rated
                common = np.bincount(raters, minlength=people)
                apart = np.bincount(raters, (own - theirs) ** 2, people)
                near = common / np.maximum(common + apart, 1)
            case "cosine":
                near = np.bincount(raters, own * theirs, people) / self._lengths
            case "shared-likes":
                near = np.bincount(raters, np.minimum(own, theirs) >= LIKED_STARS, people)
        nearest = top_k(near.astype(np.float32), NEIGHBOURS + 1)
        return nearest.compress(nearest != taste.crowd_row)[:NEIGHBOURS]
