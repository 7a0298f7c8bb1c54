"""The collaborative style cites liked recipes whose fans are most nearly the recipe's fans."""

from typing import TYPE_CHECKING, ClassVar

from engine.explainers.base import Style
from engine.explainers.evidence import MOST_CITED, Cited, Overlap, StyleEvidence
from engine.explainers.narrator import Narrator, Passage
from engine.sentences.phrases import rounded_ratio

if TYPE_CHECKING:
    from engine.explainers.batch import Batch


class SharedFans(Overlap):
    cited: Cited


class FanLinks(StyleEvidence):
    links: list[SharedFans]  # only the first is tested against chance

    @property
    def cited(self) -> list[Cited]:
        return [link.cited for link in self.links]

    @property
    def is_weak(self) -> bool:
        return self.links[0].is_weak


class Collaborative(Style[FanLinks]):
    name, label = "collaborative", "Shared fans"
    summary = "Collaborative counts how many fans of one of your likes also liked it."
    evidence, needs_crowd = FanLinks, True
    templates: ClassVar = {
        "collaborative": (
            "You gave {recipe} {stars}. Of {people} who liked it, {both} liked this too{multiple}."
        ),
        "collaborative_more": "So did {both} of the {people} who liked {recipe} (your {stars}).",
        "collaborative_cooked": (
            "You {cooked} {recipe}. Of {people} who liked it, {both} liked this too{multiple}."
        ),
        "collaborative_more_cooked": "So did {both} of the {people} who liked {recipe}.",
        "collaborative_none": (
            "Among {crowd}, the fans of your likes don't stand out as fans of this."
        ),
    }

    def find(self, batch: "Batch") -> list[FanLinks | None]:
        groups = batch.everyone
        chosen = groups.most_similar(MOST_CITED)
        firsts = groups.overlaps({case: likes[0] for case, likes in enumerate(chosen) if likes})
        people, both = groups.people.item, groups.both.item
        return [
            FanLinks(
                [
                    SharedFans(people(case, at), both(case, at), first.could_be_chance, cited[at])
                    for at in likes
                ]
            )
            if (first := firsts.get(case))
            else None
            for case, (cited, likes) in enumerate(zip(batch.cited, chosen, strict=True))
        ]

    def word(self, found: FanLinks, narrator: Narrator) -> Passage:
        fans, population = narrator.placement.fans, narrator.placement.population
        lift = rounded_ratio(found.links[0].lift(fans, population))
        multiple = found.links[0].sure_multiple(fans, population)
        said = [
            narrator.say_of(
                link.cited,
                "collaborative_more" if place else "collaborative",
                people=f"{link.people:,}" if place else narrator.people(link.people),
                both=f"{link.both:,}",
                **narrator.multiple(multiple, "the usual rate"),
            )
            for place, link in enumerate(found.links)
        ]
        counts = [
            narrator.about(link.cited) | {"people": link.people, "both": link.both}
            for link in found.links
        ]
        numbers = {
            "links": counts,
            "lift": lift,
            "multiple": multiple,
            "fans": fans,
            "population": population,
        }
        return Passage(" ".join(said + narrator.doubts(found.links[0])), numbers)

    def word_nothing(self, narrator: Narrator) -> str:
        return narrator.say("collaborative_none", crowd=narrator.crowd)
