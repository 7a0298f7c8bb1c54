"""The counterfactual style cites a few ratings without which the recipe leaves the list."""

from typing import TYPE_CHECKING, ClassVar

from engine.explainers.base import Style
from engine.explainers.evidence import Cited, StyleEvidence
from engine.explainers.narrator import Narrator, Passage
from engine.ranking import DEEPEST_EXACT_RANK
from engine.sentences.phrases import ordinal

if TYPE_CHECKING:
    from engine.explainers.batch import Batch


class Removal(StyleEvidence):
    removed: list[Cited]
    rank: int | None  # None when it is lower than any rank that we state

    @property
    def cited(self) -> list[Cited]:
        return self.removed


class Counterfactual(Style[Removal]):
    name, label = "counterfactual", "What decided it"
    summary = "A counterfactual names ratings without which it would leave your list."
    evidence = Removal
    templates: ClassVar = {
        "counterfactual": "Without {ratings}, this would be {rank}.",
        "counterfactual_far": "Without {ratings}, this would not be in your top {depth}.",
        "counterfactual_none": "No small set of your ratings was found to decide its place.",
        "counterfactual_unlisted": "It is not in your top {top}, so no ratings keep it there.",
    }

    def find(self, batch: "Batch") -> list[Removal | None]:
        found: list[Removal | None] = [None] * len(batch.cited)
        for case, (positions, rank) in batch.removals.items():
            removed = [batch.cited[case][position] for position in positions]
            found[case] = Removal(removed, rank if rank <= DEEPEST_EXACT_RANK else None)
        return found

    def word(self, found: Removal, narrator: Narrator) -> Passage:
        said = fall_without(narrator.ratings(found.removed), found, narrator)
        removed = [narrator.about(cited) for cited in found.removed]
        return Passage(narrator.learned(said.text), {"removed": removed, **said.numbers})

    def word_nothing(self, narrator: Narrator) -> str:
        if narrator.placement.is_listed:
            return narrator.say("counterfactual_none")
        return narrator.say("counterfactual_unlisted", top=narrator.placement.list_size)


def fall_without(ratings: str, found: Removal, narrator: Narrator) -> Passage:
    if found.rank:
        text = narrator.say("counterfactual", ratings=ratings, rank=ordinal(found.rank))
        return Passage(text, {"rank_without": found.rank})
    depth = max(DEEPEST_EXACT_RANK, narrator.placement.list_size)
    text = narrator.say("counterfactual_far", ratings=ratings, depth=depth)
    return Passage(text, {"rank_without": None, "rank_beyond": depth})
