"""Patterns among people who have no taste at all must be called weak."""

from collections import defaultdict
from dataclasses import replace
from statistics import mean

import numpy as np
from scipy.sparse import csr_array

from engine.application.models import build_settings
from engine.precompute.model import Model
from engine.recommenders.registry import create


def weak_shares(dataset):
    model, ratings = Model.fit(create("hybrid"), dataset, seed=0), dataset.ratings
    candidate_mask, weak = (
        model.features.candidate_mask(np.ones(len(model.features), bool)),
        defaultdict(list),
    )
    for person in range(0, ratings.shape[0], 3):
        own = ratings[[person]]
        taste = model.taste(dict(zip(own.indices, own.data, strict=True)), person=person)
        for advice in model.advise(build_settings(health=0), taste, candidate_mask):
            for style in ("collaborative", "global-rules", "local-rules"):
                if advice.reasons.cited(style):
                    weak[style].append(advice.reasons.is_weak(style))
    return {style: mean(found) for style, found in weak.items()}


def test_keenness_alone_is_weak_evidence_and_real_taste_is_not(kitchen_template):
    dataset, random = kitchen_template.dataset(), np.random.default_rng(0)
    keenness = random.choice([0.05, 0.15, 0.6], (300, 1))
    tasteless = csr_array(5 * (random.random((300, 72)) < keenness), dtype=np.float32)
    assert min(weak_shares(replace(dataset, ratings=tasteless)).values()) > 0.85
    assert weak_shares(dataset)["collaborative"] < 0.3


def test_a_score_that_stars_cannot_move_has_no_surrogate(kitchen_template):
    dataset = kitchen_template.dataset()
    alone = replace(dataset, ratings=csr_array(dataset.ratings.shape, dtype=np.float32))
    model = Model.fit(create("random"), alone, seed=0)
    candidate_mask = model.features.candidate_mask(np.ones(len(model.features), bool))
    for count in range(11, 30):
        taste = model.taste(dict.fromkeys(range(count), 5))
        assert not any(
            each.reasons.evidence["lire"]
            for each in model.advise(build_settings(), taste, candidate_mask)
        )
