"""The two rule styles cite the surest rule from a person's likes to the recipe."""

from typing import TYPE_CHECKING, ClassVar

from engine.explainers.base import Style
from engine.explainers.evidence import Cited, Overlap, StyleEvidence
from engine.explainers.narrator import Narrator, Passage
from engine.sentences.phrases import listed, rounded_ratio

if TYPE_CHECKING:
    from engine.explainers.batch import Batch
    from engine.explainers.fans import Groups

NEIGHBOURS = 100


class Rule(StyleEvidence):
    antecedents: list[Cited]
    overlap: Overlap
    population: int  # everyone whom the rule was mined from
    fans: int  # those of them who liked this recipe

    @property
    def cited(self) -> list[Cited]:
        return self.antecedents

    @property
    def is_weak(self) -> bool:
        return self.overlap.is_weak


class GlobalRules(Style[Rule]):
    name, label = "global-rules", "Among everyone"
    summary = "Global rules are patterns among all raters: who liked A and B also liked C."
    evidence, needs_crowd = Rule, True
    # The paper's shares of everyone find nothing on sparse data, so this counts people.
    least_people = 5
    template = "global_rule"
    templates: ClassVar = {
        "global_rule": (
            "Of {people} who liked {recipes}, as you did ({stars}), {both} liked this "
            "too{multiple}."
        ),
        "global_rule_none": (
            "No pattern among {crowd} that leads from your likes to this is common enough to quote."
        ),
    }

    def raters(self, batch: "Batch") -> "Groups":
        return batch.everyone

    def find(self, batch: "Batch") -> list[Rule | None]:
        from engine.explainers.rules import surest_rules

        found: list[Rule | None] = [None] * len(batch.cited)
        for case, likes, overlap, population, fans in surest_rules(
            self.raters(batch), self.least_people
        ):
            cited = [batch.cited[case][like] for like in likes]
            found[case] = Rule(cited, overlap, population, fans)
        return found

    def word(self, found: Rule, narrator: Narrator) -> Passage:
        overlap, local = found.overlap, self.template == "local_rule"
        names = [narrator.name(cited) for cited in found.antecedents]
        lift = rounded_ratio(overlap.lift(found.fans, found.population))
        multiple = overlap.sure_multiple(found.fans, found.population)
        text = narrator.say(
            self.template,
            recipes="both " * (len(names) == 2) + listed(names),
            stars=_given(found.antecedents),
            people=f"{overlap.people:,}" if local else narrator.people(overlap.people),
            neighbours=narrator.people(found.population),
            both=f"{overlap.both:,}",
            **narrator.multiple(multiple, "that group's rate" if local else "the usual rate"),
        )
        numbers = {
            "antecedents": [narrator.about(cited) for cited in found.antecedents],
            "people": overlap.people,
            "both": overlap.both,
            "fans": found.fans,
            "population": found.population,
            "confidence": round(overlap.both / overlap.people, 4),
            "lift": lift,
            "multiple": multiple,
        }
        return Passage(" ".join([text, *narrator.doubts(overlap)]), numbers)

    def word_nothing(self, narrator: Narrator) -> str:
        return narrator.say(f"{self.template}_none", crowd=narrator.crowd)


class LocalRules(GlobalRules):
    name, label = "local-rules", "Among people like you"
    summary = "Local rules are such patterns among the raters who share most of your likes."
    least_people = 3
    template = "local_rule"
    templates: ClassVar = {
        "local_rule": (
            "Among the {neighbours} whose likes overlap yours most, {people} liked {recipes}, as "
            "you did ({stars}), and {both} of those liked this too{multiple}."
        ),
        "local_rule_none": (
            "Among the {crowd} whose likes overlap yours most, no pattern that leads to this is "
            "common enough to quote."
        ),
    }

    def raters(self, batch: "Batch") -> "Groups":
        return batch.raters.nearest_fans(NEIGHBOURS)


def _given(antecedents: list[Cited]) -> str:
    if not all(cited.stars for cited in antecedents):
        return "by cooking " + ("them" if len(antecedents) > 1 else "it")
    given = [f"{cited.stars:g}" for cited in antecedents]
    alike = len(given) > 1 and len(set(given)) == 1
    return f"{given[0]} stars each" if alike else f"{listed(given)} stars"
