"""This module reads the facet tables, read from data/facets/."""

from collections.abc import Container, Iterable
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct, field

from engine.food.words import DATA

FacetKind = Literal["cuisine", "dish", "course", "method", "equipment", "flavour", "mood"]


class _Row(Struct, forbid_unknown_fields=True):
    """Each text is a comma-separated list."""

    implies: str = field(name="is", default="")
    near: str = ""
    unless: str = ""
    names: str = ""
    asked: str = ""
    titles: str = ""
    steps: str = ""
    foods: str = ""
    hints: str = ""
    needs: int = 3


class Facet(Struct, frozen=True):
    kind: FacetKind
    name: str
    implies: list[str]  # the names of wider facets
    near: list[str]  # facets that come close when a request asks for this one
    unless: list[str]  # a recipe with one of these facets cannot have this one
    names: list[str]  # what titles, tags and requests call it
    asked: list[str]  # what only requests call it
    titles: list[str]  # dishes and other words of a title that show it
    steps: list[str]
    foods: list[str]  # each is worth two points
    hints: list[str]  # each is worth one
    needs: int  # the points that show it

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.name}"


@cache
def load_facets() -> dict[str, Facet]:
    """Give every facet by its name, which no two kinds share."""
    facets = {}
    for path in sorted((DATA / "facets").glob("*.toml")):
        table = msgspec.toml.decode(path.read_bytes(), type=dict[FacetKind, dict[str, _Row]])
        for kind, rows in table.items():
            for name, row in rows.items():
                *lists, needs = msgspec.structs.astuple(row)
                split: list[list[str]] = [cell.split(", ") if cell else [] for cell in lists]
                facets[name] = msgspec.convert(
                    dict(zip(Facet.__struct_fields__, [kind, name, *split, needs], strict=True)),
                    Facet,
                )
    return facets


def with_wider(names: Iterable[str], vetoed: Container[str] = ()) -> list[str]:
    """These facets, and then all that they imply, nearest first."""
    facets = load_facets()
    found = [name for name in dict.fromkeys(names) if name not in vetoed]
    for name in found:
        for wider in facets[name].implies:
            if wider not in found and wider not in vetoed:
                found.append(wider)
    return found
