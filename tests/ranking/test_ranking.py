from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

from engine.catalog import Catalog, Dataset
from engine.precompute.model import Model
from engine.ranking import contenders, probe
from engine.ranking.features import Boost
from engine.recommenders.base import LinearRecommender
from engine.recommenders.state import attributes, to_arrays
from store.records import BuildSettings, RecipeFacts, Scores

RECIPES = 7000


class FewNeighbours(LinearRecommender):
    def fit(self, ratings, catalog, seed):
        random = np.random.default_rng(seed)
        self.links = csr_array(
            random_array((RECIPES, RECIPES), density=0.004, rng=random, dtype="f")
        )
        self.prior = 0.2 * random.random(RECIPES, np.float32)

    def baseline(self, candidates):
        return self.prior[candidates]

    def signal(self, stars):
        return np.where(stars > 0, stars - 3, 0).astype(np.float32)

    def weights(self, rated, candidates):
        return self.links[rated][:, candidates].toarray()

    def reach(self, rated):
        return np.unique(self.links[rated].indices)

    def score(self, ratings, candidates):
        signals = csr_array(
            (self.signal(ratings.data), ratings.indices, ratings.indptr), ratings.shape
        )
        return (signals @ self.links)[:, candidates].toarray() + self.baseline(candidates)


@pytest.fixture(scope="module")
def model():
    random = np.random.default_rng(1)
    facts = [
        RecipeFacts(scores=Scores(1.0, int(who), 6), dish=f"dish {row % 900}")
        for row, who in enumerate(random.integers(0, 7, RECIPES))
    ]
    ratings = csr_array(random_array((200, RECIPES), density=0.01, rng=random, dtype="f"))
    ratings.data[:] = 5
    catalog = Catalog([""] * RECIPES, [()] * RECIPES, facts, recipe=None)
    return Model.fit(FewNeighbours(), Dataset(ratings, catalog, [], []), seed=0)


def person(model, seed):
    random = np.random.default_rng(seed)
    rated = random.choice(RECIPES, random.integers(0, 25), replace=False).tolist()
    taste = model.taste({row: int(random.choice([1, 4, 5, 5])) for row in rated})
    return taste, model.features.candidate_mask(random.random(RECIPES) < 0.9)


def gist(advice):
    return [(each.recipe, each.reasons.evidence["counterfactual"]) for each in advice]


@pytest.mark.parametrize("health", [0, 0.4, 1])
@pytest.mark.parametrize("seed", range(8))
def test_a_shortlist_gives_the_answers_of_the_whole_catalog(model, seed, health):
    settings, (taste, candidate_mask) = BuildSettings("test", health), person(model, seed)
    whole = model.ranking(settings, taste, candidate_mask)
    assert (
        len(
            model.ranking(
                settings, taste, candidate_mask, shortlist=candidate_mask.shortlists[0]
            ).candidates
        )
        < RECIPES / 2
    )
    assert gist(model.advise(settings, taste, candidate_mask)) == gist(
        model.explain(whole, whole.top(10))
    )


@pytest.mark.parametrize("seed", range(6))
def test_so_does_one_with_likes_and_a_request(model, seed):
    random = np.random.default_rng(seed)
    settings, (taste, plain) = BuildSettings("test", 0.35), person(model, seed)
    likes = np.float32(2) * (random.random(RECIPES) < 0.2)
    best = plain.allowed & (random.random(RECIPES) < 0.5)
    request = np.float32(256) * best + random.random(RECIPES, np.float32)
    for boost in Boost(likes), Boost(likes, {}, request, best):
        mask = model.features.candidate_mask(plain.allowed, boost=boost)
        whole = model.ranking(settings, taste, mask)
        assert gist(model.advise(settings, taste, mask)) == gist(
            model.explain(whole, whole.top(10))
        )
    assert best[whole.top(10)].all()


@pytest.mark.parametrize("most_weights", [0, 1 << 30])
def test_the_linear_shortcut_agrees_with_scoring_again(model, monkeypatch, most_weights):
    monkeypatch.setattr(probe, "_MOST_KEPT_WEIGHTS", most_weights)
    taste, _ = person(model, 3)
    candidates = np.unique(model.recommender.reach(taste.rated))
    plain, quick = (
        kind(model.recommender, taste, candidates, RECIPES)
        for kind in (probe.Probe, probe.LinearProbe)
    )
    random = np.random.default_rng(0)
    removed, columns = random.random((6, len(taste.rated))) < 0.3, np.array([40, 2, 17])
    varied = np.array([0, 2]), random.uniform(1, 5, (9, 2)).astype(np.float32), columns
    assert quick.influence(columns).any()
    for ask in (
        lambda each: each.scores,
        lambda each: each.without(removed),
        lambda each: each.influence(columns),
        lambda each: each.varied(*varied),
    ):
        np.testing.assert_allclose(ask(quick), ask(plain), atol=1e-5)


def test_a_model_survives_being_stored(kitchen_template):
    now = kitchen_template.lists.query(kitchen_template.directory.person("u1"))
    arrays = to_arrays(now.model)
    assert all(array.dtype != object for array in arrays.values())
    assert (
        Model(**attributes(arrays)).advise(now.settings, now.taste, now.candidate_mask)
        == now.advise()
    )


def test_people_get_together_what_they_get_alone(model):
    few = np.arange(RECIPES) < 7
    people = [
        (BuildSettings("test", health, rerank, top), *person(model, seed))
        for seed in range(12)
        for health, rerank, top in ((0.4, None, 10), (1, None, 10), (0, (8, 3), 3))
    ]
    people += [
        (*people[3][:2], model.features.candidate_mask(some, filtered=True))
        for some in (few, few & ~few)
    ]
    together = [advice for _, advice in sorted(model.advise_many(people))]
    assert {len(advice) for advice in together} == {0, 3, 7, 10}
    assert together == [model.advise(*each) for each in people]


@pytest.mark.parametrize("dishes", [RECIPES, 900, 12, 4])
@pytest.mark.parametrize("count", [40, 384])
def test_a_rank_that_the_closed_form_proves_is_the_true_one(model, monkeypatch, dishes, count):
    monkeypatch.setattr(contenders, "_CONTENDERS", count)
    features = replace(model.features, dish=np.arange(RECIPES, dtype=np.int32) % dishes)
    model, proven, doubted = replace(model, features=features), 0, 0
    for seed in range(12):
        taste, mask = person(model, seed)
        if len(taste.rated) < 2:
            continue
        shortlist = mask.shortlists[0] if seed % 2 else None
        ranking = model.ranking(BuildSettings("test", 0.3), taste, mask, shortlist=shortlist)
        columns, random = ranking.top(10), np.random.default_rng(seed)
        removed = random.random((40, len(taste.rated))) < 0.25
        removed[:, 0], targets = False, np.arange(40) % 10
        rivals = contenders.Contenders.of(ranking, np.arange(len(taste.rated)), columns)
        [ranks] = contenders.proven_ranks([rivals], removed[None], targets)
        for rank, rank_of, target in zip(ranks, ranking.without(removed), targets, strict=True):
            if rank:
                assert min(rank, 101) == min(rank_of(columns[target]), 101)
        proven, doubted = proven + np.count_nonzero(ranks), doubted + np.sum(ranks == 0)
    assert proven and doubted
