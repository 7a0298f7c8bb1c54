"""A file is the next version of another if it has its path, or enough of its recipes."""

import os
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from store.origins import Origin


class FileVersions:
    def __init__(self, origins: Iterable[Origin]) -> None:
        self._sizes = Counter(file for _, file in {(each.recipe, each.file) for each in origins})
        self._shared: Counter[tuple[str, str]] = Counter()
        self._moves: set[tuple[Path, Path]] = set()
        self.read: set[str] = set()

    def is_known(self, file: str) -> bool:
        return file in self._sizes

    def count_unchanged(self, old_files: Iterable[str], new: str) -> None:
        """Note a recipe of the old files that is the same in the new one."""
        for old in old_files:
            if old != new:
                if (old, new) not in self._shared:
                    self._moves.add(_move(old, new))
                self._shared[old, new] += 1

    def follows(self, old_files: Iterable[str], new: str) -> bool:
        """Tell whether the new file is the next version of one of the old ones."""
        return any(
            old == new
            or 2 * self._shared[old, new] >= self._sizes[old]
            or (_move(old, new) in self._moves and not os.path.exists(old))  # noqa: PTH110
            for old in old_files
        )

    def may_keep_old_text(self, old_files: Collection[str], new: str) -> bool:
        """A copy that was edited must leave the original alone, if that is still on disk."""
        unread = (old for old in old_files if old not in self.read and not self.follows([old], new))
        return any(map(os.path.exists, unread))


def _move(old_file: str, new_file: str) -> tuple[Path, Path]:
    """Give a folder's old place and its new one: the paths, less the ending that they share."""
    old, new = Path(old_file), Path(new_file)
    while old.name and old.name == new.name:
        old, new = old.parent, new.parent
    return old, new
