"""Writes a table as LaTeX that needs only the booktabs package."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.reporting import ReportTable

_SPELLINGS = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"±": r"$\pm$", "δ": r"$\delta$", "·": r"$\cdot$", "\n": " "}
)


def latex_table(table: "ReportTable", caption: str) -> str:
    def line(cells: Sequence[object]) -> str:
        return " & ".join(_text(cell, table.decimals) for cell in cells) + r" \\"

    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{_text(caption, 0)}}}",
            rf"\begin{{tabular}}{{l{'r' * (len(table.headers) - 1)}}}",
            r"\toprule",
            line(table.headers),
            r"\midrule",
            *map(line, table.rows),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
        ]
    )


def _text(cell: object, decimals: int) -> str:
    if cell is None:
        return "--"
    return (f"{cell:z.{decimals}f}" if isinstance(cell, float) else str(cell)).translate(_SPELLINGS)
