"""Compares a text's meaning with that of every recipe that has a stored vector."""

import threading

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats, Indices
from engine.matching.encoder import DIMENSIONS
from engine.matching.index import RecipeIndex
from store import vectors
from store.database import Database

# No component of a unit vector comes near 127 / 400, so a byte holds each with little loss.
_SCALE = 400
_WORDS = DIMENSIONS // 64
_ROWS_AT_ONCE = 10_000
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
        exact = self._vectors[rows].astype(np.float32) @ (query / _SCALE)
        return np.where(self._is_stored[rows], exact, np.float32("nan"))


def _signs(values: NDArray[np.int8] | Floats) -> NDArray[np.uint64]:
    return np.packbits(values > 0, axis=-1).view(np.uint64)
