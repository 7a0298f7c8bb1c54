"""This decides whether an incoming recipe is a stored one, perhaps edited, or a new one.

An id alone settles nothing, since unrelated files count from 1 and an id made from text changes
with it. A wrong guess would overwrite a recipe and move its ratings, so in doubt both are kept.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from engine.importing import likeness
from engine.importing.file_versions import FileVersions
from engine.importing.likeness import RecipeWords, text_of
from store import identity, origins, recipes
from store.database import Database
from store.origins import Origin
from store.readers.assembly import content_digest, has_made_id
from store.records import PUBLISHED_SOURCES, Recipe
from store.text import fold

_DIGEST = re.compile(r"(?:^|-)(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{6,}$")  # A UUID ends in one too.
_MOST_COMPARED = 8  # A feature that more recipes share says nothing about which was edited.

# It takes a recipe's place in the import, the recipe, its id in the store, and whether it is new.
Save = Callable[[int, Recipe, str, bool], int]


class Revisions:
    def __init__(self, db: Database, save: Save) -> None:
        self._db, self._save = db, save
        earlier = origins.everything(db)
        self._by_text = {(each.source, each.given_id, each.digest): each.recipe for each in earlier}
        self._by_given_id: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        self._files: defaultdict[int, set[str]] = defaultdict(set)
        for each in earlier:
            self._by_given_id[each.source, each.given_id].add(each.recipe)
            self._files[each.recipe].add(each.file)
        self._names = recipes.folded_names(db, list(self._files))
        self._known_names = set(self._names.values())
        self._versions = FileVersions(earlier)
        self._stored = cache(
            lambda key: RecipeWords(replace(recipes.get(db, key).recipe, photo=None))
        )
        self._found: set[int] = set()
        self._doubtful: dict[int, Recipe] = {}
        self._origins: list[Origin] = []
        self.kept_apart: list[int] = []  # These are new recipes whose ids were taken.

    def take(self, place: int, recipe: Recipe) -> None:
        self._versions.read.add(recipe.file)
        digest = "" if recipe.source in PUBLISHED_SOURCES else content_digest(recipe)
        if key := self._by_text.get((recipe.source, recipe.source_id, digest)):
            self._keep_unchanged(place, recipe, digest, key, recipes.source_id_of(self._db, key))
        elif key := self._holder(recipe.source, recipe.source_id):
            if recipes.has_text(self._db, key, recipe):
                self._keep_unchanged(place, recipe, digest, key, recipe.source_id)
            else:
                self._doubtful[place] = recipe
        elif digest and (
            self._versions.is_known(recipe.file) or fold(recipe.name) in self._known_names
        ):
            self._doubtful[place] = recipe  # The text that it may replace can yet turn up.
        else:
            self._keep(place, recipe, digest, recipe.source_id, is_new=True)

    def finish(self) -> None:
        """Settle the doubtful recipes, now that all the unchanged ones are known."""
        replaced = set()
        for _, place, key in sorted(self._matches(), key=lambda match: match[0], reverse=True):
            if key not in self._found and (recipe := self._doubtful.pop(place, None)):
                self._keep(
                    place, recipe, content_digest(recipe), self._stored(key).recipe.source_id
                )
                if not recipes.is_edited(self._db, key):  # Its stored text is then still the same.
                    replaced.add(key)
        for place, recipe in self._doubtful.items():
            self._keep_as_new(place, recipe)
        origins.forget(self._db, replaced)
        origins.add(self._db, self._origins)

    def _holder(self, source: str, source_id: str) -> int | None:
        return identity.key_of(self._db, "recipes", source, source_id)

    def _keep(
        self, place: int, recipe: Recipe, digest: str, source_id: str, *, is_new: bool = False
    ) -> int:
        key = self._save(place, recipe, source_id, is_new)
        self._found.add(key)
        if digest and (recipe.source not in PUBLISHED_SOURCES or source_id != recipe.source_id):
            self._by_text[recipe.source, recipe.source_id, digest] = key
            self._origins.append(Origin(key, recipe.source, recipe.file, recipe.source_id, digest))
        return key

    def _keep_unchanged(self, place: int, recipe: Recipe, digest: str, key: int, id_: str) -> None:
        self._versions.count_unchanged(self._files.get(key, ()), recipe.file)
        self._keep(place, recipe, digest, id_)

    def _keep_as_new(self, place: int, recipe: Recipe) -> None:
        digest, source_id = content_digest(recipe), recipe.source_id
        if key := self._by_text.get((recipe.source, source_id, digest)):  # It came twice.
            self._keep(place, recipe, digest, recipes.source_id_of(self._db, key))
            return
        while self._holder(recipe.source, source_id):
            source_id += f"-{digest[:6]}"
        key = self._keep(place, recipe, digest, source_id, is_new=True)
        if source_id != recipe.source_id:
            self.kept_apart.append(key)

    def _matches(self) -> Iterator[tuple[tuple[float, ...], int, int]]:
        """Pair each doubtful recipe's place with each key that it may replace, and rank them."""
        incoming = {place: RecipeWords(recipe) for place, recipe in self._doubtful.items()}
        missing = self._missing({new.name for new in incoming.values()})
        turns: Counter[str] = Counter()
        for place, new in incoming.items():
            recipe = new.recipe
            with_id = set(self._by_given_id.get((recipe.source, recipe.source_id), ()))
            if not has_made_id(recipe) and (key := self._holder(recipe.source, recipe.source_id)):
                with_id.add(key)
            groups = [missing.get(each, []) for each in _features(new, [recipe.file], turns)]
            alike = Counter(key for keys in groups if len(keys) <= _MOST_COMPARED for key in keys)
            if len(with_id) > _MOST_COMPARED:
                alike = Counter(dict(alike.most_common(_MOST_COMPARED)))
                with_id &= alike.keys()
            for key in sorted({*with_id, *dict(alike.most_common(_MOST_COMPARED))} - self._found):
                old = self._stored(key)
                if self._is_revision(key, old, new, same_id=key in with_id):
                    kept = likeness.share_kept(old.lines, new.lines)
                    is_unchanged = text_of(old.recipe) == text_of(recipe)
                    in_its_file = recipe.file in self._files.get(key, ())
                    yield (is_unchanged, key in with_id, in_its_file, kept, alike[key]), place, key

    def _missing(self, names: set[str]) -> dict[object, list[int]]:
        """Index by their features the recipes that did not turn up, and may have been edited."""
        missing, turns = defaultdict(list), Counter[str]()
        for key, name in sorted(self._names.items()):
            files = self._files[key]
            if key not in self._found and (name in names or files & self._versions.read):
                for feature in _features(self._stored(key), sorted(files), turns):
                    missing[feature].append(key)
        return missing

    def _is_revision(self, key: int, old: RecipeWords, new: RecipeWords, *, same_id: bool) -> bool:
        recipe, files = new.recipe, self._files.get(key, set())
        if old.recipe.source != recipe.source:
            return False
        is_edited = recipes.is_edited(self._db, key)
        is_next_version = self._versions.follows(files, recipe.file)
        if not same_id:
            # Where a file gives ids, a new one means a new recipe, unless rows were renumbered.
            may_differ = has_made_id(recipe) or text_of(old.recipe) == text_of(recipe)
            is_gone = is_next_version and not self._versions.may_keep_old_text(files, recipe.file)
            return (
                may_differ
                and is_gone
                and not is_edited
                and likeness.is_edit(old, new, same_id=False)
            )
        if recipe.source in PUBLISHED_SOURCES:
            # Editions of a data set word the same recipe's lines in different ways.
            return is_edited or old.name == new.name or old.ingredients == new.ingredients
        if _has_unique_id(recipe):
            is_in_place = is_next_version and old.name == new.name
            return is_edited or is_in_place or likeness.is_related(old, new)
        if is_next_version:
            return likeness.is_edit(old, new, same_id=True)
        return likeness.loses_nothing(old, new)


def _has_unique_id(recipe: Recipe) -> bool:
    """A website's own id is unique, and so is a digest, which is what the apps' ids become."""
    is_from_site_or_app = "." in recipe.source or recipe.source in ("mealie", "paprika")
    return is_from_site_or_app or bool(_DIGEST.search(recipe.source_id)) or has_made_id(recipe)


def _features(wording: RecipeWords, files: list[str], turns: Counter[str]) -> set[object]:
    """List what an edit may leave alone. `turns` counts the recipes of each name so far."""
    name, recipe = wording.name, wording.recipe
    turns[name] += 1
    parts = (turns[name], *files, *recipe.ingredients, *recipe.steps, *wording.lines)
    return {name, (recipe.ingredients, recipe.steps), *((name, part) for part in parts)}
