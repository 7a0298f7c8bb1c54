from collections import Counter

import numpy as np
import pytest

from engine.ranking.orders import MOST_OF_ONE_DISH, PAGE, Rebalanced, Varied


def by_score(scores):
    return [c for c in sorted(range(len(scores)), key=lambda c: -scores[c]) if scores[c] > -np.inf]


def plainly_varied(scores, dish):
    page, seen = [], Counter()
    for column in by_score(scores):
        if len(page) < PAGE and seen[dish[column]] < MOST_OF_ONE_DISH:
            seen[dish[column]] += 1
            page.append(column)
    return page + [column for column in by_score(scores) if column not in page]


def case(seed):
    random = np.random.default_rng(seed)
    size = random.integers(1, 120)
    scores = random.integers(0, 40, size).astype(np.float32)  # with ties
    scores[1:][random.random(size - 1) < 0.2] = -np.inf
    return scores, random.integers(0, random.integers(1, 30), size).astype(np.int32), random


def assert_gives(order, scores, expected):
    for count in (1, PAGE, len(scores)):
        assert order.top(scores, count).tolist() == expected[:count]
    assert [order.rank(scores, each) for each in expected] == list(range(1, len(expected) + 1))


@pytest.mark.parametrize("seed", range(60))
def test_variety_agrees_with_a_plain_loop(seed):
    scores, dish, _ = case(seed)
    assert_gives(Varied(dish, scores > -np.inf), scores, plainly_varied(scores, dish))


@pytest.mark.parametrize("seed", range(30))
def test_the_papers_reranking_sorts_the_top_n_by_balance(seed):
    scores, _, random = case(seed)
    balance, n = random.random(len(scores)), int(random.integers(1, 15))
    ordered = by_score(scores)
    expected = sorted(ordered[:n], key=lambda column: balance[column]) + ordered[n:]
    assert_gives(Rebalanced(balance, n), scores, expected)
