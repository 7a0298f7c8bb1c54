"""A study is planned and analysed from Python, as with the commands of `whydish study`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from engine.application import Application
from engine.study import Study, read, research, write_design
from store.errors import DataError, UsageError
from whydish.api.frames import record, table
from whydish.api.options import checked

Effects = Mapping[str, float] | None


class StudyMethods:
    """Each method reads the file again. People take part through `study run` or `study serve`.

    `effects` are shifts in points, by condition or by "factor.level", as in `{"lire": 0.5}`.
    """

    def __init__(self, app: Callable[[], Application], path: Path, simulated: bool) -> None:
        self._app, self.path, self._simulated = app, path, simulated

    def init(self, design: str = "explanations") -> "StudyMethods":
        """Write the file, for "explanations", "healthy-choice" or "conversation"."""
        write_design(self.path, design)
        return self

    def power(
        self, effects: Effects = None, measure: str | None = None, **options: Any
    ) -> pd.DataFrame:
        """Give the power of each size that was tried, and in `needed` the smallest that will do.

        Args:
            effects: The effects to find. The default is half a standard deviation.
            measure: The outcome. The default is the primary one, or else the first.
            options: `sd`, `correlation`, `target` (the power), `runs` and `seed`.
        """
        protocol = read(self.path).protocol
        planted = research.read_effects(protocol, _written(effects))
        options = checked(options, research.analyse_power)
        found = research.analyse_power(protocol, planted, measure, **options)
        frame = table(
            {"term": t.term, "participants": p.participants, "power": p.power}
            | {"needed": t.participants}
            for t in found.terms
            for p in t.curve
        )
        frame.attrs["summary"] = " ".join(research.in_words(found))
        return frame

    def simulate(
        self, participants: int = 30, effects: Effects = None, seed: int = 0
    ) -> "StudyMethods":
        """Replace the dry run with so many simulated people, and give it for analysis."""
        if participants < 1:
            raise UsageError("A dry run needs at least one participant.")
        study = Study.ready_to_run(self._app(), read(self.path), simulated=True)
        planted = research.read_effects(study.protocol, _written(effects))
        research.simulate(study, int(participants), int(seed), planted)
        return StudyMethods(self._app, self.path, simulated=True)

    def export(self, name: str = "scores") -> pd.DataFrame:
        """Give one table of `whydish study export`. It holds everyone, so filter on `included`.

        Args:
            name: "participants", "responses", "trials", "turns", "scores", "events" or "codebook".
        """
        study = self._as_it_was_run()
        if name == "codebook":
            return table(research.codebook(study.protocol))
        if name not in (columns := research.columns_of(study.protocol)):
            raise UsageError(f'There is no "{name}". Choose from {", ".join(columns)}, codebook.')
        rows = getattr(research.collect(study, with_events=name == "events"), name)
        return table(
            ({key: row.get(key) for key in columns[name]} for row in rows), [*columns[name]]
        )

    def report(self) -> "pd.Series[Any]":
        """Give the figures of `study report --json`, its `conclusions`, and its page as `html`."""
        study = self._as_it_was_run()
        summary = research.summarise(results := research.collect(study))
        page = research.report_page(study, results, summary)
        words = {"conclusions": list(research.conclusions(summary)), "html": page}
        return record(msgspec.to_builtins(summary) | words)

    def _as_it_was_run(self) -> Study:
        study = Study.as_it_was_run(self._app(), read(self.path), simulated=self._simulated)
        if not study.snapshot.key:
            raise DataError(
                f'The study "{study.protocol.name}" has not been run on {study.db.path}.'
            )
        return study


def _written(effects: Effects) -> list[str]:
    return [f"{name}={points}" for name, points in (effects or {}).items()]
