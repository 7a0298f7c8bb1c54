import json

import numpy as np
import pandas as pd
import pytest
import surprise
from scipy.sparse import csr_array

from engine.catalog import NO_STARS
from engine.recommenders import noise


def crowd():
    """Most stars are high, and higher for the first recipes. A few are slips."""
    random = np.random.default_rng(0)
    stars = (random.normal(4.4, 0.6, (80, 25)) + np.linspace(0.6, -0.6, 25)).round().clip(1, 5)
    stars[random.random(stars.shape) < 0.02] = 1
    return (stars * (random.random(stars.shape) < 0.6)).astype(np.float32)


def test_only_what_contradicts_both_person_and_recipe_is_suspect():
    stars = np.array([[5, 5, 1, 5], [5, 2, 5, 1], [4, 5, 1, 1], [1, 1, 1, 5], [2, 5, 1, 3]])
    doubted = noise.suspects(csr_array(stars)).reshape(stars.shape)
    # The fourth person is weak and the last average. The third recipe is weak, and the last varies.
    assert np.argwhere(doubted).tolist() == [[1, 1]]


def test_corrections_are_surprises_predictions_without_that_rating():
    stars = crowd()
    fixed = noise.corrected(csr_array(stars)).toarray()
    changed = np.argwhere(fixed != stars)
    assert (fixed[stars == 1] > 2).mean() > 0.9 and (fixed[stars >= 4] == stars[stars >= 4]).all()

    table = pd.DataFrame([(u, i, stars[u, i]) for u, i in np.argwhere(stars)])
    data = surprise.Dataset.load_from_df(table, surprise.Reader()).build_full_trainset()
    options = {"name": "pearson", "min_support": 3}
    knn = surprise.KNNWithMeans(noise.NEIGHBOURS, sim_options=options, verbose=False).fit(data)
    np.fill_diagonal(knn.sim, 0)
    expected = [knn.predict(u, i).est for u, i in changed]
    assert fixed[tuple(changed.T)] == pytest.approx(expected, abs=1e-4)
    assert (abs(fixed - stars)[tuple(changed.T)] > 1).all()


@pytest.mark.parametrize("stars", [np.zeros((0, 3)), np.zeros((2, 3)), np.full((2, 3), NO_STARS)])
def test_data_without_stars_is_left_alone(stars):
    assert (noise.corrected(csr_array(stars.astype(np.float32))).toarray() == stars).all()


def test_a_build_learns_from_the_corrections_and_stores_none(whydish, tmp_path):
    recipes = [{"id": f"r{i}", "name": f"Dish {i}", "ingredients": "rice"} for i in range(25)]
    rows = [(f"u{u}", f"r{i}", crowd()[u, i]) for u, i in np.argwhere(crowd())]
    pd.DataFrame(recipes).to_csv(tmp_path / "recipes.csv", index=False)
    pd.DataFrame(rows, columns=["user", "recipe", "rating"]).to_csv(tmp_path / "r.csv", index=False)
    whydish("import", tmp_path / "recipes.csv", tmp_path / "r.csv")

    def run(*options):
        report = json.loads(whydish("build", "--model", "funk-svd", "--json", *options).out)
        listed = json.loads(whydish("recommend", "--user", "u1", "--json").out)
        accuracy = whydish(
            "evaluate", "accuracy", "--core", 2, "--model", "ease", "--stars", "--json", *options
        )
        ratings = whydish("export", "ratings").out
        return report["denoise"], listed, json.loads(accuracy.out)[0]["auc"], ratings

    plain, denoised = run(), run("--denoise")
    assert [a == b for a, b in zip(plain, denoised, strict=True)] == [False, False, False, True]
