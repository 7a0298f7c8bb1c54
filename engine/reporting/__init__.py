"""A report as one self-contained HTML page: no scripts, and no requests when it is opened."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import isnan
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Table:
    """None and NaN show as a dash, and floats with `decimals` places."""

    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""
    decimals: int = 2


@dataclass(frozen=True)
class Plot:
    figure: "Figure"
    caption: str  # also read out in place of the picture


@dataclass(frozen=True)
class Note:
    """A paragraph that the reader must not miss."""

    text: str


@dataclass(frozen=True)
class Section:
    """A string is a paragraph, and a section within a section gets a smaller heading."""

    heading: str
    parts: "Sequence[str | Note | Table | Plot | Section]"


def html_page(title: str, sections: Sequence[Section], subtitle: str = "") -> str:
    """All text is escaped."""
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"cell": _cell, "data_url": _data_url}
    environment.tests |= {"table": _is(Table), "plot": _is(Plot), "note": _is(Note)}
    page = environment.get_template("page.html")
    return page.render(title=title, subtitle=subtitle, sections=sections)


def _is(kind: type) -> Callable[[object], bool]:
    return lambda part: isinstance(part, kind)


def _cell(value: object, decimals: int) -> str:
    if value is None or (isinstance(value, float) and isnan(value)):
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:z,.{decimals}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _data_url(figure: "Figure") -> str:
    picture = BytesIO()
    figure.savefig(picture, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(picture.getvalue()).decode()}"
