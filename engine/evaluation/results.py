"""Defines what every evaluation returns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from engine.reporting import ReportTable


class Results(list[dict[str, Any]]):
    """This is a list of rows, which also knows how to show them to people."""

    def __init__(
        self,
        rows: Iterable[dict[str, Any]],
        summary: str,
        tables: Sequence["ReportTable"],
        figures: Mapping[str, Callable[[], "Figure"]],
        notes: Sequence[str] = (),
        cases: Sequence[dict[str, Any]] = (),
    ) -> None:
        super().__init__(rows)
        self.summary, self.tables, self.notes = summary, tables, notes
        self.figures = figures  # what draws each, by the ending of its file's name
        self.cases = cases  # for faithfulness: a row for each recommendation and style

    @property
    def provenance(self) -> str:
        from engine.evaluation.provenance import provenance_line

        return provenance_line(self[0])

    def latex(self) -> str:
        from engine.evaluation.latex import latex_table

        tables = [
            latex_table(each, f"{each.caption} {self.summary}".strip()) for each in self.tables
        ]
        comments = [
            f"% {line}" for each in (self.provenance, *self.notes) for line in each.splitlines()
        ]
        return "\n\n".join(["\n".join(comments), *tables]) + "\n"

    def plot(self, path: Path) -> list[Path]:
        """Save the main figure under this name, and any others beside it."""
        from engine.evaluation.plots import save

        paths = {path.with_stem(path.stem + end): draw for end, draw in self.figures.items()}
        for each, draw in paths.items():
            save(draw(), each)
        return list(paths)
