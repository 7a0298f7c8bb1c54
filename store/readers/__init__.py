"""Turns files, folders, archives, web addresses and pasted text into records."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from store.errors import DataError
from store.readers.options import ReadOptions
from store.records import Rating, Recipe, Skipped

__all__ = ["ReadOptions", "read_paths", "read_text", "web_address"]


def web_address(given: Path | str) -> str | None:
    """Give the address that a text is, if it is one. A `Path` is always a file."""
    if isinstance(given, Path) or not re.fullmatch(r"(?i)(?:https?://|www\.)\S+", given.strip()):
        return None
    if "://" in given:
        return given.strip()
    return None if Path(given).exists() else f"https://{given.strip()}"


def read_paths(
    paths: Sequence[Path | str],
    options: ReadOptions = ReadOptions(),  # noqa: B008 (it is frozen)
) -> Iterator[Recipe | Rating | Skipped]:
    """Stream what the paths hold. A bad row is a `Skipped`; a bad file raises `DataError`.

    Web addresses are fetched before this returns, so that no transaction waits for a server.
    """
    # These bring in the parsers, which must stay off the start-up path.
    from store.readers.formats import read_source
    from store.readers.keys import under_source

    sources = [
        _downloaded(address, options, len(paths) == 1)
        if (address := web_address(path))
        else read_source(Path(path), options)
        for path in paths
    ]
    records = chain.from_iterable(sources)
    return under_source(records, options.source) if options.source else records


def _downloaded(
    address: str, options: ReadOptions, is_alone: bool
) -> Iterable[Recipe | Rating | Skipped]:
    """One site's refusal does not stop the others."""
    from store.readers.formats import read_source
    from store.readers.web import download

    try:
        return list(read_source(download(address), options))
    except DataError as error:
        if is_alone:
            raise
        where, _, reason = str(error).partition(": ")
        return [Skipped(where, reason)]


def read_text(text: str) -> Recipe:
    """Give one recipe as someone typed or pasted it, in any format of text."""
    from store.readers import markdown
    from store.readers.assembly import content_digest
    from store.readers.files import MAX_WHOLE, File
    from store.readers.formats import read_file

    opened = partial(io.BytesIO, text.encode(errors="replace"))
    file = File("The text", "", PurePosixPath(""), opened, lambda _: None, MAX_WHOLE, named=True)
    records = list(read_file(file, ReadOptions())) or list(markdown.read(file))
    recipes = [record for record in records if isinstance(record, Recipe)]
    if len(recipes) > 1:
        raise DataError(f"The text has {len(recipes)} recipes. Save it as a file, and import that.")
    if not recipes:
        raise DataError(
            "Give the recipe's name on the first line, and then its ingredients, one to a line. "
            'If they are there, put a line "Ingredients" above them.'
        )
    # Each text is a source of its own, or a second soup would pass for an edit of the first.
    return replace(recipes[0], file=f"typed:{content_digest(recipes[0])}")
