import hashlib
from collections import Counter

import numpy as np
import pytest

from engine.starter.community import FEWEST_FANS, RATERS, simulated_ratings
from store.records import LIKED_STARS, STARTER_SOURCE, Recipe


@pytest.fixture(scope="module", params=[0, 1])
def ratings(request, recipes):
    return simulated_ratings(recipes, seed=request.param)


@pytest.fixture(scope="module")
def stars(ratings, recipes):
    """Raters by recipes, with 0 for unrated."""
    column = {recipe.source_id: index for index, recipe in enumerate(recipes)}
    matrix = np.zeros((RATERS, len(recipes)))
    for rating in ratings:
        matrix[int(rating.person.removeprefix("sim-")) - 1, column[rating.recipe]] = rating.stars
    return matrix


@pytest.fixture(scope="module")
def likes(stars):
    return (stars >= LIKED_STARS).astype(float)


def test_the_seed_alone_decides_the_ratings(recipes):
    assert simulated_ratings(recipes) == simulated_ratings(recipes[::-1])
    assert simulated_ratings(recipes) != simulated_ratings(recipes, seed=1)


def test_the_ratings_are_the_same_on_every_platform():
    kinds = [("thai", "spicy"), ("italian", "main"), ("dessert",), ("soup", "light"), ()]
    dishes = [
        Recipe(STARTER_SOURCE, f"dish-{n}", "Dish", ("beef",) * (n % 2), tags=kinds[n % 5])
        for n in range(60)
    ]
    text = " ".join(f"{r.person} {r.recipe} {r.stars}" for r in simulated_ratings(dishes))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "db32b32efc9cd50a"


def test_raters_are_plainly_simulated_and_rate_a_dish_once(ratings):
    assert {r.person for r in ratings} == {f"sim-{n:03}" for n in range(1, RATERS + 1)}
    assert {(r.person_source, r.recipe_source, r.date) for r in ratings} == {
        (STARTER_SOURCE, STARTER_SOURCE, None)
    }
    assert len({(r.person, r.recipe) for r in ratings}) == len(ratings)


def test_most_ratings_are_kind_and_some_are_low(ratings):
    counts = Counter(rating.stars for rating in ratings)
    assert set(counts) == {1, 2, 3, 4, 5}
    assert 0.6 < (counts[4] + counts[5]) / len(ratings) < 0.85
    assert 0.03 < (counts[1] + counts[2]) / len(ratings) < 0.15


def test_activity_and_popularity_have_long_tails(stars):
    for counts in ((stars > 0).sum(axis=1), (stars > 0).sum(axis=0)):
        assert counts.max() > 3 * np.median(counts)
        assert counts.mean() > np.median(counts)


def test_every_recipe_has_fans(likes):
    assert likes.sum(axis=0).min() >= FEWEST_FANS


def test_a_dish_shares_its_fans_with_a_dish_of_its_kind(likes, recipes):
    both = likes.T @ likes
    fans = likes.sum(axis=0)
    jaccard = both / (fans[:, None] + fans - both)
    np.fill_diagonal(jaccard, 0)
    nearest = [recipes[index] for index in jaccard.argmax(axis=1)]
    same_cuisine = [a.tags[0] == b.tags[0] for a, b in zip(recipes, nearest, strict=True)]
    assert np.median(jaccard.max(axis=1)) > 0.2
    assert np.mean(same_cuisine) > 0.35  # chance is about 0.07


def test_two_liked_dishes_lead_to_a_list_of_new_ones(likes, stars):
    reachable = []
    for liked, rated in zip(likes[::5], stars[::5], strict=True):
        dishes = np.flatnonzero(liked)
        first, second = np.triu_indices(len(dishes), 1)
        pairs = likes[:, dishes[first]] * likes[:, dishes[second]]
        support = pairs.T @ likes
        holds = (support >= 0.015 * RATERS) & (support >= 0.5 * pairs.sum(axis=0)[:, None])
        reachable.append((holds.any(axis=0) & (rated == 0)).sum())
    assert np.mean(np.array(reachable) >= 10) > 0.85


def test_any_number_of_recipes_can_be_rated(recipes):
    assert simulated_ratings([]) == []
    assert {r.recipe for r in simulated_ratings(recipes[:1])} == {recipes[0].source_id}
