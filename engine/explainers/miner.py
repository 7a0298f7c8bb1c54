"""Runs Apriori on bitsets, for only the rules that lead from a person's likes to given recipes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.arrays import by_row, where
from engine.catalog import Indices, Mask, nth_largest, spans

Bitsets = NDArray[np.uint64]  # a row for each set of people

_WORDS_AT_ONCE = 1 << 16


def bitsets(rows: Indices, people: Indices, row_count: int, people_count: int) -> Bitsets:
    """Make sets from distinct (row, person) pairs."""
    words = (people_count + 63) // 64
    sets = np.zeros(row_count * words, np.uint64)
    np.add.at(sets, rows * words + (people >> 6), np.uint64(1) << (people & 63).astype(np.uint64))
    return sets.reshape(row_count, words)


def packed(members: Mask) -> Bitsets:
    """Make sets from marks, whose last axis is people."""
    sets = np.zeros((*members.shape[:-1], (members.shape[-1] + 63) // 64), "<u8")
    by_byte = np.packbits(members, axis=-1, bitorder="little")
    sets.view(np.uint8)[..., : by_byte.shape[-1]] = by_byte
    return sets


def sizes(sets: Bitsets) -> Indices:
    # A product with ones adds up short rows several times as fast as `sum` does.
    counts = np.bitwise_count(sets).astype(np.float32) @ np.ones(sets.shape[-1], np.float32)
    return np.asarray(counts, np.intp)


def overlaps(targets: Bitsets, likes: Bitsets) -> Indices:
    """Count, for each target and like, the people who are in both."""
    step = max(1, _WORDS_AT_ONCE // max(likes.size, 1))
    starts = range(0, max(targets.shape[-2], 1), step)
    blocks = (targets[..., at : at + step, None, :] for at in starts)
    return np.concatenate([sizes(block & likes[..., None, :, :]) for block in blocks], axis=-2)


@dataclass(frozen=True)
class Rules:
    """These are rules with the same number of antecedents, which are rows of `likes`."""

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
    """Give every rule that holds for at least so many people, by number of antecedents.

    `likes` and `targets` may have a first axis of people, whose targets are then numbered on.
    With a beam, longer rules are made only from each target's most closely tied likes.
    `both` is `overlaps(targets, likes)`, for a caller that has it already.
    """
    both = by_row(overlaps(targets, likes) if both is None else both)
    count, size = likes.shape[-2], targets.shape[-2]
    people = by_row(sizes(likes)).repeat(size, axis=0)
    usable = both >= least_people
    target, like = where(usable)
    levels = [Rules(target, like[:, None], people[target, like], both[target, like])]
    if beam is not None and count > beam:
        ties = both / np.sqrt(np.maximum(people, 1))
        usable &= ties >= nth_largest(ties, beam)[:, None]
        usable &= usable.cumsum(axis=1) <= beam
        target, like = where(usable)

    def sets_of(target: Indices, like: Indices) -> Bitsets:
        return np.asarray(by_row(likes).take(target // size * count + like, axis=0))

    # Each rule grows by each usable like that comes after its last, in the order of `singles`.
    singles, ends = like, target.searchsorted(target, side="right")
    antecedents, last = like[:, None], np.arange(len(like))
    holders = sets_of(target, like)
    hits = holders & by_row(targets).take(target, axis=0)
    while len(target) and len(levels) != most_antecedents:
        parent, last = spans(last + 1, ends[last])
        added = sets_of(target[parent], singles[last])
        hits = hits.take(parent, axis=0)
        hits &= added
        counts = sizes(hits)
        frequent = (counts >= least_people).nonzero()[0]
        parent, last, hits = parent[frequent], last[frequent], hits.take(frequent, axis=0)
        holders = holders.take(parent, axis=0) & added.take(frequent, axis=0)
        target = target[parent]
        antecedents = np.column_stack([antecedents[parent], singles[last]])
        levels.append(Rules(target, antecedents, sizes(holders), counts[frequent]))
    return levels
