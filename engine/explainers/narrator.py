"""Holds the pieces that every style's sentences are made of: templates, names, stars and counts."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct, field

from engine.explainers.evidence import Cited, Overlap, Placement
from engine.sentences.phrases import (
    clause,
    counted,
    listed,
    ratings_phrase,
    short_name,
    stars,
    whole,
)
from engine.sentences.templates import TEMPLATES

_CROWDS = {
    "none": ("other person", "other people"),
    "some": ("other rater (real or simulated)", "other raters (real or simulated)"),
    "all": ("simulated rater", "simulated raters"),
}
_FANS = {"none": "fan", "some": "real or simulated fan", "all": "simulated fan"}


class Wording(Struct, frozen=True):
    """`templates` are the common ones, with any that a study rewords."""

    templates: Mapping[str, str] = field(default_factory=lambda: TEMPLATES)
    mark_simulated: bool = True
    papers_scores: bool = False  # Nutrition is told by the WHO, balance and FSA scores.
    sodium: bool = False
    cooked: str = "cooked"  # what someone did to a recipe that they like without stars


class Passage(Struct, frozen=True):
    text: str
    numbers: dict[str, object] = {}


class Narrator:
    """A narrator speaks of one recipe to one person. `name_of` gives a key's id and name."""

    def __init__(
        self,
        placement: Placement,
        name_of: Callable[[int], tuple[str, str]],
        wording: Wording,
        templates: Mapping[str, str],
    ) -> None:
        self.placement, self._name_of = placement, name_of
        self._reworded, self._templates = wording.templates, templates
        self._simulated = placement.simulated if wording.mark_simulated else "none"
        self.is_simulated, self.cooked = self._simulated != "none", wording.cooked
        self.crowd = _CROWDS[self._simulated][1]

    def say(self, template: str, **fields: object) -> str:
        source = self._reworded if template in self._reworded else self._templates
        return source[template].format_map(fields)

    def say_of(self, cited: Cited, template: str, **fields: object) -> str:
        """Fill `recipe` and `stars` too. A like without stars has the template's `_cooked` twin."""
        chosen = template if cited.stars else f"{template}_cooked"
        fields["cooked"] = self.cooked
        return self.say(chosen, recipe=self.name(cited), stars=stars(cited.stars), **fields)

    def name(self, cited: Cited) -> str:
        return short_name(self._name_of(cited.recipe)[1])

    def name_and_stars(self, cited: Cited, *more: str) -> str:
        given = stars(cited.stars) if cited.stars else self.cooked
        return f"{self.name(cited)} ({', '.join([given, *more])})"

    def ratings(self, cited: Sequence[Cited]) -> str:
        return ratings_phrase([(self.name(each), each.stars) for each in cited], self.cooked)

    def about(self, cited: Cited) -> dict[str, object]:
        """Describe a cited rating for an explanation's `evidence`."""
        id_, name = self._name_of(cited.recipe)
        return {"recipe": id_, "name": name, "stars": whole(cited.stars)}

    def gave(self, cited: Sequence[Cited]) -> str:
        """Follow "you" with some ratings: "gave Dal and Saag 5 stars, and cooked Naan"."""
        names: dict[float | None, list[str]] = {}
        for each in cited:
            names.setdefault(each.stars, []).append(self.name(each))
        rated = [f"{listed(some)} {stars(given)}" for given, some in names.items() if given]
        parts = [f"gave {listed(rated)}"] * bool(rated)
        return listed(parts + [f"{self.cooked} {listed(names.get(None, []))}"] * (None in names))

    def people(self, count: int) -> str:
        return counted(count, *_CROWDS[self._simulated])

    def fans(self, count: int) -> str:
        return counted(count, _FANS[self._simulated])

    def fans_in_common(self, overlap: Overlap, recipe: str = "that dish") -> str:
        people, both = self.people(overlap.people), f"{overlap.both:,}"
        return self.say("tie_fans", people=people, recipe=recipe, both=both)

    def shared_fans(self, overlap: Overlap) -> str:
        """Give a clause on the fans of a cited recipe, where they are beyond chance."""
        return self.say("lead_fans", fans=clause(self.fans_in_common(overlap)))

    def learned(self, text: str) -> str:
        """Mark a sentence about the model's scores where simulated raters shaped them."""
        if self._simulated == "none":
            return text
        text, mark = text.removesuffix("."), self.say("learned_from_simulated")
        return f"{text}, {mark.strip('()')}." if text.endswith(")") else f"{text} {mark}."

    def multiple(self, multiple: float | None, rate: str) -> dict[str, str]:
        """Give the fields that state a multiple of some rate, where one can be stated."""
        said = f": at least {multiple:,g} times {rate}" if multiple else ""
        return {"multiple": said, "lift": f"{multiple or 1:,g}"}

    def doubts(self, overlap: Overlap) -> list[str]:
        if overlap.has_few_people:
            return [
                self.say("few_people", crowd="people" if self._simulated == "none" else "raters")
            ]
        return [self.say("small_lift")] if overlap.could_be_chance else []
