"""Tells a recipe that was edited in its file from a new one, where it has no id of its own.

A wrong guess would overwrite a recipe, so in doubt both are kept.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from store import origins, recipes
from store.database import Database
from store.origins import Origin
from store.records import Recipe
from store.text import fold

_AMOUNT = re.compile(r"\d+|s\b")  # and the plurals that follow from one

Move = tuple[Path, Path]  # a folder's old place, and its new one


class Revisions:
    """`save` stores a recipe under an id, and gives its key."""

    def __init__(self, db: Database, save: Callable[[Recipe, str], int]) -> None:
        self._db, self._save = db, save
        self._earlier = origins.by_recipe(db)
        earlier = self._earlier.values()
        self._by_made_id = {(each.source, each.made_id): each for each in earlier}
        self._ids = {(each.source, each.source_id) for each in earlier}
        self._names = {each.name for each in earlier}
        self._file_sizes = Counter(file for each in earlier for file in each.files)
        self._files_read: set[str] = set()
        self._moves: set[Move] = set()  # those that an unchanged recipe's file has made
        self._doubtful: list[Recipe] = []

    def take(self, recipe: Recipe) -> None:
        self._files_read.add(recipe.file)
        is_known = (recipe.source, recipe.source_id) in self._by_made_id
        if not is_known and (recipe.file in self._file_sizes or fold(recipe.name) in self._names):
            self._doubtful.append(recipe)  # its earlier text may yet turn up unchanged
        else:
            self._keep(recipe)

    def finish(self, read: set[int]) -> None:
        """`read` are the keys of all the recipes that this import has saved."""
        replaced: set[Origin] = set()
        for _, recipe, origin in sorted(self._matches(read), key=lambda match: -match[0]):
            if origin not in replaced and (recipe.source, recipe.source_id) not in self._by_made_id:
                replaced.add(origin)
                self._record(recipe, origin.source_id, ())
        for recipe in self._doubtful:
            self._keep(recipe)

    def _keep(self, recipe: Recipe) -> None:
        if known := self._by_made_id.get((recipe.source, recipe.source_id)):
            self._moves.update(_move(old, recipe.file) for old in known.files if old != recipe.file)
            self._record(recipe, known.source_id, known.files)
            return
        source_id = recipe.source_id
        while (recipe.source, source_id) in self._ids:  # a later text of it has that id now
            source_id += "-2"
        self._record(recipe, source_id, ())

    def _record(self, recipe: Recipe, source_id: str, files: tuple[str, ...]) -> None:
        key = self._save(recipe, source_id)
        files = tuple(dict.fromkeys([*files, recipe.file]))
        origin = Origin(recipe.source, source_id, recipe.source_id, fold(recipe.name), files)
        if origin != self._by_made_id.get((recipe.source, recipe.source_id)):
            self._by_made_id[recipe.source, recipe.source_id] = origin
            origins.put(self._db, key, origin)

    def _matches(self, read: set[int]) -> Iterator[tuple[float, Recipe, Origin]]:
        """Each doubtful recipe with each that it may be an edit of, and how alike they are."""
        still_there = Counter(
            file for key, origin in self._earlier.items() if key in read for file in origin.files
        )
        # A file that most of another's recipes are in is its next version, whatever its name.
        reread = self._files_read | {
            file for file, count in still_there.items() if 2 * count > self._file_sizes[file]
        }
        names = {fold(recipe.name) for recipe in self._doubtful}
        missing = defaultdict(list)  # by name and by text, since an edit leaves one of them alone
        for key, origin in self._earlier.items():
            if key in read or (origin.name not in names and reread.isdisjoint(origin.files)):
                continue
            if stored := recipes.as_imported(self._db, origin.source, origin.source_id):
                for mark in _marks(stored, origin.name):
                    missing[mark].append((replace(stored, photo=None), origin))
        for recipe in self._doubtful:
            for mark in _marks(recipe, fold(recipe.name)):
                for stored, origin in missing[mark]:
                    is_gone = self._has_left(origin, reread, recipe.file)
                    if is_gone and (likeness := _likeness(stored, recipe)):
                        yield likeness + (recipe.file in origin.files), recipe, origin

    def _has_left(self, origin: Origin, reread: set[str], new_file: str) -> bool:
        """Whether a text was replaced in one of its files, and can be in none of the others."""
        unread = [file for file in origin.files if file not in reread]
        if any(map(os.path.exists, unread)):
            return False
        moved = any(_move(file, new_file) in self._moves for file in unread)
        return moved or len(unread) < len(origin.files)


def _marks(recipe: Recipe, name: str) -> list[object]:
    # Without steps, the same ingredients can well make another dish.
    text = [(recipe.source, recipe.ingredients, recipe.steps)] if recipe.steps else []
    return [(recipe.source, name), *text]


def _move(old_file: str, new_file: str) -> Move:
    """The paths, less the ending that they share."""
    old, new = Path(old_file), Path(new_file)
    while old.name and old.name == new.name:
        old, new = old.parent, new.parent
    return old, new


def _likeness(old: Recipe, new: Recipe) -> float:
    """The share of the old lines that are still there, or 0 if it is too small for an edit."""
    if old.url and new.url and old.url != new.url:
        return 0
    ingredients = _share_kept(old.ingredients, new.ingredients)
    lines = _share_kept(old.ingredients + old.steps, new.ingredients + new.steps)
    return lines if ingredients == 1 or min(ingredients, lines) >= 0.5 else 0


def _share_kept(old: Iterable[str], new: Iterable[str]) -> float:
    before, after = (
        {" ".join(_AMOUNT.sub("", fold(line)).split()) for line in lines} for lines in (old, new)
    )
    return len(before & after) / max(len(before), 1)
