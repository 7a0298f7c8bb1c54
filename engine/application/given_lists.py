"""Explains the lists that another system made, in the styles that need no black box."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from engine.application.export_parts import advice_rows
from engine.application.lists import Lists
from engine.application.rendering import Renderer
from engine.application.rows import PROVENANCE, Row
from engine.directory import Directory
from engine.explainers.styles import StyleChoice, find_styles
from store import identity
from store.database import Database
from store.errors import DataError, NotFoundError, UsageError
from store.readers.made_elsewhere import ListedRecipe, read_entries

WITHOUT_BLACK_BOX = ("content", "collaborative", "global-rules", "local-rules")


def explained_lists(
    db: Database,
    directory: Directory,
    lists: Lists,
    path: Path,
    user: str | None,
    choices: Sequence[StyleChoice],
) -> Iterator[Row]:
    styles = find_styles(choices or WITHOUT_BLACK_BOX)
    if others := [style.name for style in styles if style.name not in WITHOUT_BLACK_BOX]:
        raise UsageError(
            f"{others[0]} needs a black box, which a file of lists lacks. "
            f"Choose from {', '.join(WITHOUT_BLACK_BOX)}."
        )
    by_person: dict[str, list[ListedRecipe]] = {}
    for entry in sorted(read_entries(path), key=lambda each: each.order):
        if user in (None, entry.user):
            by_person.setdefault(entry.user, []).append(entry)
    renderer = Renderer(db)
    for id_, entries in by_person.items():
        try:
            query = lists.query(directory.person(id_))
        except NotFoundError as error:
            raise DataError(f"{entries[0].where}: {error}") from error
        model = query.model
        rows = [model.rows(identity.keys_for(db, "recipes", each.recipe)) for each in entries]
        for entry, found in zip(entries, rows, strict=True):
            if len(found) != 1:
                raise DataError(f'{entry.where}: no one recipe has the id "{entry.recipe}".')
        ranking = model.ranking(query.settings, query.taste, query.candidate_mask)
        source = dict.fromkeys(PROVENANCE) | {"model": f"file:{path.stem}"}
        source["simulated"] = bool(model.crowd.simulated_count)
        advice = model.explain(ranking, np.concatenate(rows))
        yield from advice_rows(styles, [(id_, source, advice)], renderer)
