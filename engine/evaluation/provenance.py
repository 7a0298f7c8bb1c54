"""Records what it takes to repeat a result."""

import hashlib
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from engine.application.fingerprint import fingerprint

if TYPE_CHECKING:
    from engine.catalog import Dataset

_DIGITS = 12


def provenance(dataset: "Dataset", settings: Mapping[str, object]) -> dict[str, str]:
    """Give the fields `version`, `data` and `settings`. A file stands there with its digest."""
    return {
        "version": f"{version('whydish')}+{fingerprint(''):08x}",
        "data": _digest(dataset),
        "settings": msgspec.json.encode(settings, enc_hook=_described).decode(),
    }


def provenance_line(row: Mapping[str, object]) -> str:
    return f"whydish {row['version']}, data {row['data']}, settings {row['settings']}"


def _digest(dataset: "Dataset") -> str:
    ratings, catalog = dataset.ratings.sorted_indices(), dataset.catalog
    named = dataset.person_ids, dataset.recipe_ids, catalog.names, catalog.tags, catalog.facts
    digest = hashlib.sha256(msgspec.msgpack.encode(named))
    for part in (ratings.indptr, ratings.indices, ratings.data):
        digest.update(part.astype("<f8"))
    return digest.hexdigest()[:_DIGITS]


def _described(value: object) -> object:
    if isinstance(value, Path):
        content = value.read_bytes() if value.is_file() else b""
        return f"{value.name}@{hashlib.sha256(content).hexdigest()[:_DIGITS]}"
    return getattr(value, "item", value.__str__)()  # NumPy's numbers have `item`.
