"""Runs the faithfulness test for one model or for each main one, on lists or on a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from engine.catalog import Dataset
from engine.evaluation.accuracy.trials import UNAVAILABLE, Row
from engine.evaluation.faithfulness import rescoring, retraining
from engine.evaluation.faithfulness.cases import Bench, Sample, keen_people
from engine.evaluation.faithfulness.sources import CONTROL, RETRAINED, SOURCES, Breakdown
from engine.evaluation.own_files import Citations
from engine.explainers.styles import StyleChoice, find_styles
from engine.progress import Progress
from engine.recommenders.registry import MAIN_MODELS
from store.errors import DataError
from store.records import BuildSettings

_IMPERSONAL = ("random", "popular")


@dataclass
class FaithfulnessRun:
    dataset: Dataset
    styles: Sequence[StyleChoice]
    rounds: int  # of training again, or 0 for scoring again
    progress: Progress
    given: Citations | None = None
    rows: list[Row] = field(default_factory=list)
    cases: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def measure(
        self, settings: BuildSettings, people: int, likes: int | None, by: Breakdown | None
    ) -> None:
        among = None if self.given is None else list(self.given)
        sample = keen_people(self.dataset, settings, people, likes, by, among)
        if by != "model":
            self._measure(settings, sample)
            return
        for name in dict.fromkeys([settings.model, *MAIN_MODELS]):
            try:
                if name not in _IMPERSONAL:
                    self._measure(replace(settings, model=name), sample)
            except UNAVAILABLE as problem:
                self.notes.append(f"{name}: {problem}")

    def _measure(self, settings: BuildSettings, sample: Sample) -> None:
        asked = [each for each in self.styles if each not in ("best", "chance", CONTROL)]
        chosen = find_styles(asked) if asked else []
        names = ["best"] * ("best" in self.styles) + [style.name for style in chosen]
        self.progress(f"Training {settings.model}", 0, None)
        bench = Bench(self.dataset, settings, chosen, self.given)
        if self.given is not None:
            names = [*self._given_styles(bench, sample, self.given), *(names or ["best"])]
        usual = RETRAINED if self.rounds else SOURCES
        sources = [*dict.fromkeys([*names, "chance", *[CONTROL] * bool(self.rounds)])]
        sources = sources if names else [*usual]
        steps = partial(self.progress, "Testing explanations")
        if self.rounds:
            self.rows += retraining.retrain(bench, sample, sources, self.rounds, steps, self.cases)
        else:
            self.rows += rescoring.rescore(bench, sample, sources, steps, self.cases)

    def _given_styles(self, bench: Bench, sample: Sample, given: Citations) -> list[str]:
        """Name the file's styles, and say how many of its recipes cannot be tested."""
        recipes = [(person, recipe) for person in sample.people for recipe in given[person]]
        lists = {person: bench.list_of(person) for person in sample.people}
        absent = sum(recipe not in lists[person] for person, recipe in recipes)
        where = f"in their person's top {bench.settings.top} under {bench.settings.model}"
        if absent == len(recipes):
            raise DataError(f"None of the file's recipes is {where}. See --model and --health.")
        if absent:
            self.notes.append(
                f"{absent:,} of {len(recipes):,} recipes are left out, as not {where}."
            )
        return list(dict.fromkeys(s for person, recipe in recipes for s in given[person][recipe]))
