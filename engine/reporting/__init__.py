"""This package writes a report as one self-contained HTML page: no scripts,
and no requests when it is opened."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import isnan
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine.reporting.glossary import Glossary as Glossary
from engine.reporting.phone_layout import stack

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class ReportTable:
    """None and NaN show as a dash, and floats with `decimals` places."""

    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""
    decimals: int = 2


@dataclass(frozen=True)
class Plot:
    figure: "Figure"
    caption: str  # It is also read out in place of the picture.


@dataclass(frozen=True)
class Note:
    """This is a paragraph that the reader must not miss."""

    text: str


@dataclass(frozen=True)
class Section:
    """A string is a paragraph, and a section within a section gets a smaller heading."""

    heading: str
    parts: "Sequence[ReportPart]"


ReportPart = str | Note | ReportTable | Plot | Section

_PIXELS_AN_INCH = 96
_LEAST_SCALE = 0.8  # A wide plot that would have to shrink more gives way to its narrow one.
_PAGE_PIXELS = 1000


def html_page(
    title: str, sections: Sequence[Section], subtitle: str = "", glossary: Glossary | None = None
) -> str:
    """All text is escaped."""
    terms = glossary or Glossary()
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"cell": _cell, "pictures": _pictures}
    environment.tests |= {"table": _is(ReportTable), "plot": _is(Plot), "note": _is(Note)}
    page = environment.get_template("page.html")
    return page.render(
        title=title,
        subtitle=subtitle,
        sections=sections,
        new_terms=lambda part: terms.new_in(_texts(part)),
    )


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


def _texts(part: ReportPart) -> list[str]:
    match part:
        case ReportTable(headers, rows, caption):
            cells = [cell for row in rows for cell in row if isinstance(cell, str)]
            return [caption, *headers, *cells]
        case Plot(figure, caption):
            from matplotlib.text import Text

            return [caption, *(" ".join(each.get_text().split()) for each in figure.findobj(Text))]
        case Note(text) | str(text):
            return [text]
    return []


def _pictures(figure: "Figure") -> tuple[str, str, int]:
    """Give the figure as it is and stacked, and the width below which the second is shown."""
    wide, pixels = _data_url(figure), figure.get_figwidth() * _PIXELS_AN_INCH
    stack(figure)
    return wide, _data_url(figure), min(round(_LEAST_SCALE * pixels), _PAGE_PIXELS)


def _data_url(figure: "Figure") -> str:
    picture = BytesIO()
    figure.savefig(picture, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(picture.getvalue()).decode()}"
