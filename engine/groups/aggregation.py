"""These are the ways to pick a group's list from its members' scores.

Ours picks, one dish at a time, what most raises the Nash welfare: the product of what the members
have received. Its rivals take standardised scores, as members by candidates, and give the columns
of their first `count` picks.
"""

from collections.abc import Callable

import numpy as np

from engine.catalog import Floats, Indices, Mask, top_k

Strategy = Callable[[Floats, int], Indices]

_BEST = 10
# Everyone starts as if they had had this many good dishes. Less makes people take turns sooner.
_HEAD_START = 2.0


def average(scores: Floats, count: int) -> Indices:
    return top_k(scores.mean(axis=0), count)


def least_misery(scores: Floats, count: int) -> Indices:
    return top_k(scores.min(axis=0), count)


def ep_fuzzda(scores: Floats, count: int) -> Indices:
    """Malecek and Peska's method counts only the relevance that a member is still owed."""
    relevance = scores.clip(min=0)

    def gain(received: Floats) -> Floats:
        owed = (received.sum() + relevance.sum(axis=0)) / len(relevance) - received
        return np.asarray(np.minimum(relevance, owed.clip(min=0)).sum(axis=0))

    return greedily(relevance, gain, count)[0]


def nash_gain(relevance: Floats, received: Floats | float, weights: Floats) -> Floats:
    """A dish gains more with someone who has had little so far, and less if anyone dislikes it."""
    return np.asarray(weights @ np.log1p(relevance / (_HEAD_START + received)))


def most_nash_gain(relevance: Floats, weights: Floats) -> Floats:
    """No first dish gains more than this, since log(1 + x) ≤ x. The margin is for rounding."""
    return np.asarray((weights / _HEAD_START) @ relevance + 1e-5)


def relative(scores: Floats, among: Mask) -> Floats:
    """Scale a member's scores so that the best on offer are about 1, however much they rated."""
    offered = scores.compress(among)
    best = offered[top_k(offered, _BEST)].clip(min=0).mean() if len(offered) else 1
    return np.asarray(scores / max(best, np.float32(1))).clip(min=-1)


def greedily(
    relevance: Floats, gain: Callable[[Floats], Floats], count: int
) -> tuple[Indices, Floats]:
    """Pick by `gain`, which takes what each member has received. Give the picks and their gains."""
    received = np.zeros((len(relevance), 1), np.float32)
    picks: dict[int, float] = {}
    for _ in range(min(count, relevance.shape[1])):
        gains = gain(received)
        gains[list(picks)] = -np.inf
        pick = int(gains.argmax())
        picks[pick] = gains.item(pick)
        received += relevance[:, [pick]].clip(min=0)
    return np.array(list(picks), np.intp), np.array(list(picks.values()), np.float32)


RIVALS: dict[str, Strategy] = {
    "average": average,
    "least-misery": least_misery,
    "ep-fuzzda": ep_fuzzda,
}
