"""Apriori on bitsets, for only those rules that lead from a person's likes to given recipes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Indices

Bitsets = NDArray[np.uint64]  # a row for each set of people

_WORDS_AT_ONCE = 1 << 18


def bitsets(rows: Indices, people: Indices, row_count: int, people_count: int) -> Bitsets:
    """Sets from distinct (row, person) pairs."""
    words = (people_count + 63) // 64
    sets = np.zeros(row_count * words, np.uint64)
    np.add.at(sets, rows * words + (people >> 6), np.uint64(1) << (people & 63).astype(np.uint64))
    return sets.reshape(row_count, words)


def sizes(sets: Bitsets) -> Indices:
    counts: Indices = np.bitwise_count(sets).sum(axis=-1, dtype=np.int32)
    return counts


def overlaps(targets: Bitsets, likes: Bitsets) -> Indices:
    """Targets by likes: how many people are in both."""
    step = max(1, _WORDS_AT_ONCE // max(likes.size, 1))
    blocks = range(0, max(len(targets), 1), step)
    return np.concatenate([sizes(targets[at : at + step, None] & likes) for at in blocks])


@dataclass(frozen=True)
class Rules:
    """Rules with the same number of antecedents, which are rows of `likes`."""

    target: Indices
    antecedents: Indices  # a row for each rule
    people: Indices  # who liked all its antecedents
    both: Indices  # and its target


def mine(
    likes: Bitsets,
    targets: Bitsets,
    least_people: int,
    *,
    most_antecedents: int | None = None,
    beam: int | None = None,
    both: Indices | None = None,
) -> list[Rules]:
    """Every rule that holds for at least so many people, by number of antecedents.

    With a beam, longer rules are made only from each target's most closely tied likes.
    `both` is `overlaps(targets, likes)`, for a caller that has it already.
    """
    both = overlaps(targets, likes) if both is None else both
    people = sizes(likes)
    usable = both >= least_people
    target, like = usable.nonzero()
    levels = [Rules(target, like[:, None], people[like], both[target, like])]
    if beam is not None and len(likes) > beam:
        ties = both / np.sqrt(np.maximum(people, 1))
        usable &= ties >= np.partition(ties, -beam, axis=1)[:, -beam, None]
        usable &= usable.cumsum(axis=1) <= beam
        target, like = usable.nonzero()

    antecedents, holders = like[:, None], likes[like]
    while len(target) and len(levels) != most_antecedents:
        parent, like = (usable[target] & (np.arange(len(likes)) > antecedents[:, -1:])).nonzero()
        holders = holders[parent] & likes[like]
        counts = sizes(holders & targets[target[parent]])
        frequent = counts >= least_people
        parent, holders = parent[frequent], holders[frequent]
        target = target[parent]
        antecedents = np.concatenate([antecedents[parent], like[frequent, None]], axis=1)
        levels.append(Rules(target, antecedents, sizes(holders), counts[frequent]))
    return levels
