"""A set of recipe keys is small to keep and quick to combine, however many it holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.catalog import Keys, Mask


@dataclass(frozen=True, repr=False)
class KeySet:
    number: int = 0  # These are the marks, read as one number.

    @classmethod
    def of(cls, keys: list[int]) -> "KeySet":
        marks = bytearray(max(keys, default=-1) + 1)
        for key in keys:
            marks[key] = 1
        return cls(int.from_bytes(marks, "little"))

    @cached_property
    def marks(self) -> bytes:
        """Each key up to the highest has a byte: 1 if it is in the set, and else 0."""
        return self.number.to_bytes((self.number.bit_length() + 7) // 8, "little")

    def __contains__(self, key: int) -> bool:
        return key < len(self.marks) and self.marks[key] == 1

    def __bool__(self) -> bool:
        return bool(self.number)

    def __iter__(self) -> Iterator[int]:
        key = -1
        while (key := self.marks.find(1, key + 1)) >= 0:
            yield key

    def __and__(self, other: "KeySet") -> "KeySet":
        return KeySet(self.number & other.number)

    def __or__(self, other: "KeySet") -> "KeySet":
        return KeySet(self.number | other.number)

    def __sub__(self, other: "KeySet") -> "KeySet":
        return KeySet(self.number & ~other.number)

    def holds(self, keys: "Keys") -> "Mask":
        import numpy as np

        return np.frombuffer(self.marks + b"\0", bool).take(keys, mode="clip")
