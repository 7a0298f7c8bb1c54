"""What every sentence about one recipe's evidence is made with: templates, names and counts."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct, field

from engine.explainers.evidence import (
    Cited,
    Reasons,
    SharedFans,
)
from engine.sentences.phrases import (
    counted,
    ratings_phrase,
    stars,
    whole,
)
from engine.sentences.templates import TEMPLATES

_CROWDS = {
    "none": ("other person", "other people"),
    "some": ("other rater (real or simulated)", "other raters (real or simulated)"),
    "all": ("simulated rater", "simulated raters"),
}


class Wording(Struct, frozen=True):
    templates: Mapping[str, str] = field(default_factory=lambda: TEMPLATES)
    mark_simulated: bool = True
    papers_scores: bool = False  # Nutrition is told by the WHO, balance and FSA scores.


class Passage(Struct, frozen=True):
    text: str
    numbers: dict[str, object] = {}


class Voice:
    """`name_of` gives the (id, name) of a recipe's key."""

    def __init__(
        self, reasons: Reasons, name_of: Callable[[int], tuple[str, str]], wording: Wording
    ) -> None:
        self._reasons, self._placement = reasons, reasons.placement
        self._name_of, self._templates = name_of, wording.templates
        self._simulated = reasons.placement.simulated if wording.mark_simulated else "none"

    def _fans(self, template: str, link: SharedFans, people: str, **more: str) -> str:
        name, given = self._name(link.cited), stars(link.cited.stars)
        return self._say(
            template, recipe=name, stars=given, people=people, both=f"{link.both:,}", **more
        )

    @property
    def _crowd(self) -> str:
        return _CROWDS[self._simulated][1]

    def _ratings(self, cited: Sequence[Cited]) -> str:
        return ratings_phrase([(self._name(each), each.stars) for each in cited])

    def _people(self, count: int, *, again: bool = False) -> str:
        if again and self._simulated == "none":
            return f"{count:,}"
        return counted(count, *_CROWDS[self._simulated])

    def _name(self, cited: Cited) -> str:
        return self._name_of(cited.recipe)[1]

    def _about(self, cited: Cited) -> dict[str, object]:
        id_, name = self._name_of(cited.recipe)
        return {"recipe": id_, "name": name, "stars": whole(cited.stars)}

    def _say(self, template: str, **fields: object) -> str:
        return self._templates[template].format_map(fields)
