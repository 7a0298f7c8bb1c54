"""Sets of recipe keys that are small to keep and quick to combine, however many they hold."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.catalog import Mask
    from engine.precompute.model import Keys


@dataclass(frozen=True)
class KeySet:
    marks: bytes = b""  # a 1 at each key

    @classmethod
    def of(cls, keys: list[int]) -> "KeySet":
        marks = bytearray(max(keys, default=-1) + 1)
        for key in keys:
            marks[key] = 1
        return cls(bytes(marks))

    def __contains__(self, key: int) -> bool:
        return key < len(self.marks) and self.marks[key] == 1

    def __bool__(self) -> bool:
        return 1 in self.marks

    def __iter__(self) -> Iterator[int]:
        key = -1
        while (key := self.marks.find(1, key + 1)) >= 0:
            yield key

    def __and__(self, other: "KeySet") -> "KeySet":
        return self._combined(operator.and_, other)

    def __or__(self, other: "KeySet") -> "KeySet":
        return self._combined(operator.or_, other)

    def __sub__(self, other: "KeySet") -> "KeySet":
        return self._combined(lambda own, theirs: own & ~theirs, other)

    def holds(self, keys: "Keys") -> "Mask":
        import numpy as np

        return np.frombuffer(self.marks + b"\0", bool).take(keys, mode="clip")

    def _combined(self, how: Callable[[int, int], int], other: "KeySet") -> "KeySet":
        own, theirs = (int.from_bytes(each.marks, "little") for each in (self, other))
        return KeySet(how(own, theirs).to_bytes(max(len(self.marks), len(other.marks)), "little"))
