import numpy as np
import pytest
from sklearn.linear_model import Lasso

from engine.arrays import padded
from engine.explainers.lasso import lasso
from engine.explainers.surrogate import PENALTY_SHARE, covariances, fit_surrogates


@pytest.mark.parametrize("shared", [0, 0.5, 2])
@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_scikit_learn(seed, shared):
    random = np.random.default_rng(seed)
    samples = random.normal(size=(300, 25)) + shared * random.normal(size=(300, 1))
    samples *= random.uniform(0.3, 3, 25)
    scores = samples @ (random.normal(size=(25, 4)) * (random.random((25, 4)) < 0.3))
    scores += random.normal(size=scores.shape)
    penalties = random.uniform(0.02, 0.5, 4)
    weights = lasso(samples.T @ samples / 300, samples.T @ scores / 300, penalties, tolerance=1e-7)
    for target, penalty in enumerate(penalties):
        peer = Lasso(penalty, fit_intercept=False, tol=1e-12, max_iter=10**5)
        expected = peer.fit(samples, scores[:, target]).coef_
        np.testing.assert_allclose(weights[:, target], expected, atol=1e-4)
        assert (weights[:, target] == 0).tolist() == (expected == 0).tolist()


def test_the_surrogate_is_scikit_learns_lasso_at_the_default_tolerance():
    random = np.random.default_rng(0)
    samples = random.normal(size=(200, 30)).astype(np.float32)
    scores = np.tanh(samples @ random.normal(size=(30, 1)).astype(np.float32) / 9)
    [weights], [fits] = fit_surrogates(covariances(samples, scores, perturbed=200)[None], 1)
    largest = np.abs((samples - samples.mean(axis=0)).T @ scores).max() / 200
    peer = Lasso(PENALTY_SHARE * largest, tol=1e-8).fit(samples.astype(float), scores[:, 0])
    np.testing.assert_allclose(weights[0], peer.coef_, atol=2e-3 * np.abs(peer.coef_).max())
    assert fits[0] == pytest.approx(peer.score(samples, scores[:, 0]), abs=2e-3)


def test_problems_of_different_sizes_are_solved_together_as_they_are_alone():
    random, problems = np.random.default_rng(0), []
    for features, shared in ((3, 0), (20, 3), (11, 0.5)):
        samples = random.normal(size=(90, features)) + shared * random.normal(size=(90, 1))
        moments = samples.T @ (samples @ random.normal(size=(features, 4))) / 90
        problems.append((samples.T @ samples / 90, moments, random.uniform(0.1, 0.3, (1, 4))))
    together = lasso(*map(padded, zip(*problems, strict=True)))
    np.testing.assert_allclose(together, padded([lasso(*each) for each in problems]), atol=1e-10)
