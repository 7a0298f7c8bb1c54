"""Compares a text's meaning with that of every recipe that has a stored vector."""

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats, Indices, Mask
from engine.matching.encoder import DIMENSIONS
from engine.matching.index import RecipeIndex
from store import vectors
from store.database import Database

# No component of a unit vector comes near 127 / 400, so a byte holds each with little loss.
_SCALE = 400
_WORDS = DIMENSIONS // 64
_ROWS_AT_ONCE, _SAMPLED = 10_000, 500
_COSINES = np.cos(np.pi * np.arange(DIMENSIONS + 1) / DIMENSIONS).astype(np.float32)


def as_bytes(vector: Floats) -> bytes:
    return np.clip(np.rint(vector * _SCALE), -127, 127).astype(np.int8).tobytes()


class RecipeVectors:
    def __init__(self, db: Database, index: RecipeIndex) -> None:
        self._db, self._index = db, index
        self._lock = threading.Lock()
        self.serial = 0  # It grows whenever more vectors are read.
        size = len(index) + 1  # The last row takes the recipes that the catalog lacks.
        self._vectors = np.zeros((size, DIMENSIONS), np.int8)
        self._signs = np.zeros((_WORDS, size), np.uint64)
        self._is_stored = np.zeros(size, bool)

    def catch_up(self) -> None:
        """Read the vectors that were stored since the last call."""
        with self._lock:
            while found := vectors.since(self._db, self.serial, _ROWS_AT_ONCE):
                serials, keys, blobs = zip(*found, strict=True)
                rows = self._index.rows(list(keys))
                block = np.frombuffer(b"".join(blobs), np.int8).reshape(-1, DIMENSIONS)
                self._vectors[rows], self._signs[:, rows] = block, _signs(block).T
                self._is_stored[rows], self.serial = True, serials[-1]

    def estimates(self, query: Floats) -> Floats:
        """Rough cosines from the signs alone, which are 8 times less to read. NaN is unindexed."""
        differing = np.zeros(self._signs.shape[1], np.uint16)
        for signs, own in zip(self._signs, _signs(query), strict=True):
            differing += np.bitwise_count(signs ^ own)
        rough = _COSINES[differing] * np.linalg.norm(query)
        return np.where(self._is_stored, rough, np.float32("nan"))[:-1]

    def cosines(self, query: Floats, rows: Indices) -> Floats:
        # Unlike "@", einsum wakes no threads, which would spin for longer than the work takes.
        exact = np.einsum("ij,j->i", self._vectors[rows].astype(np.float32), query / _SCALE)
        return np.where(self._is_stored[rows], exact, np.float32("nan"))

    def likeness(self, groups: Sequence[Mask], rows: Indices) -> Floats:
        """Give each row's cosine with the typical recipe of each group, or 0 where there is none.

        Both are measured from the cookbook's mean, since all recipes are somewhat alike.
        """
        centre = self._mean(self._is_stored[:-1])
        typical = np.array([self._mean(group) - centre for group in groups])
        typical /= _lengths(typical)[:, None]
        typical[[not (group & self._is_stored[:-1]).any() for group in groups]] = 0
        own = self._vectors[rows].astype(np.float32)
        own -= centre
        cosines = np.einsum("gj,ij->gi", typical, own) / _lengths(own)
        return np.asarray(cosines * self._is_stored[rows], np.float32)

    def _mean(self, group: Mask) -> Floats:
        rows = np.flatnonzero(group & self._is_stored[:-1])
        sample = self._vectors[rows[:: len(rows) // _SAMPLED + 1]]
        return np.asarray(sample.sum(axis=0) / max(len(sample), 1), np.float32)


def _lengths(vectors: Floats) -> Floats:
    """None is below 1, so that they are safe to divide by."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1), np.float32)


def _signs(values: NDArray[np.int8] | Floats) -> NDArray[np.uint64]:
    return np.packbits(values > 0, axis=-1).view(np.uint64)
