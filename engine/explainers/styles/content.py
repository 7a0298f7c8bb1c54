"""The content style cites liked recipes that share distinctive ingredients with the recipe."""

from typing import TYPE_CHECKING, ClassVar

from engine.explainers.base import Style
from engine.explainers.evidence import MOST_CITED, Cited, Evidence, StyleEvidence
from engine.explainers.narrator import Narrator, Passage
from engine.sentences.phrases import listed

if TYPE_CHECKING:
    from engine.explainers.batch import Batch


class SharedFoods(Evidence):
    cited: Cited
    foods: list[str]  # never staples; the most distinctive first


class FoodLinks(StyleEvidence):
    links: list[SharedFoods]

    @property
    def cited(self) -> list[Cited]:
        return [link.cited for link in self.links]

    @property
    def is_weak(self) -> bool:
        return len({food for link in self.links for food in link.foods}) < 2


class Content(Style[FoodLinks]):
    name, label = "content", "Shared ingredients"
    summary = "Content names the ingredients that a recipe shares with ones that you liked."
    evidence = FoodLinks
    templates: ClassVar = {
        "content": "You gave {recipe} {stars}, and this shares its {foods}.",
        "content_more": "It also shares {foods} with {recipe} ({stars}).",
        "content_cooked": "You {cooked} {recipe}, and this shares its {foods}.",
        "content_more_cooked": "It also shares {foods} with {recipe}.",
        "content_weak": "That is weak evidence: one shared ingredient.",
        "content_none": "Staples aside, no recipe that you liked lists any of its ingredients.",
    }

    def find(self, batch: "Batch") -> list[FoodLinks | None]:
        chosen = batch.food_overlap.most_similar(MOST_CITED)
        pairs = [(case, like) for case, likes in enumerate(chosen) for like in likes]
        foods = iter(batch.food_overlap.shared(pairs))
        return [
            FoodLinks([SharedFoods(cited[like], next(foods)) for like in likes]) if likes else None
            for cited, likes in zip(batch.cited, chosen, strict=True)
        ]

    def word(self, found: FoodLinks, narrator: Narrator) -> Passage:
        said = [
            narrator.say_of(
                link.cited, "content_more" if place else "content", foods=listed(link.foods)
            )
            for place, link in enumerate(found.links)
        ]
        if found.is_weak:
            said.append(narrator.say("content_weak"))
        shared = [narrator.about(link.cited) | {"shared": link.foods} for link in found.links]
        return Passage(" ".join(said), {"links": shared})

    def word_nothing(self, narrator: Narrator) -> str:
        return narrator.say("content_none")
