"""The LIRE style cites the ratings that a simple stand-in for the black box leans on."""

from typing import TYPE_CHECKING, ClassVar

from engine.explainers.base import Style
from engine.explainers.evidence import MOST_CITED, Cited, Evidence, StyleEvidence
from engine.explainers.narrator import Narrator, Passage
from engine.sentences.phrases import listed
from store.records import LIKED_STARS

if TYPE_CHECKING:
    from engine.explainers.batch import Batch

_POOR_FIT = 0.5


class Pull(Evidence):
    cited: Cited
    weight: float  # what the surrogate says that this rating adds to the score
    share: float  # exact: how far the score falls without it, over the sum of all such falls


class Surrogate(StyleEvidence):
    supporting: list[Pull]  # strongest first
    opposing: list[Pull]
    fit: float  # the share of the black box's variation that the surrogate accounts for

    @property
    def cited(self) -> list[Cited]:
        return [pull.cited for pull in self.supporting]

    @property
    def is_weak(self) -> bool:
        return self.fit < _POOR_FIT


class Lire(Style[Surrogate]):
    name, label = "lire", "The pull of your ratings"
    summary = "LIRE varies your ratings, and fits a simple model to see which of them pull it up."
    evidence = Surrogate
    templates: ClassVar = {
        "lire": "Among your ratings, this is pulled up most by {pulls}.",
        "lire_more": "Smaller pulls come from {recipes}.",
        "lire_against": "It is held back by {ratings}.",
        "lire_weak": "That is weak evidence: no simple rule follows the recommender closely here.",
        "lire_none": "Varying your ratings shows no like of yours that pulls this up.",
    }

    def find(self, batch: "Batch") -> list[Surrogate | None]:
        from engine.explainers.surrogate import fit_batch

        found: list[Surrogate | None] = [None] * len(batch.cited)
        for case, supporting, opposing, fit in fit_batch(batch):
            cited = batch.cited[case]
            found[case] = Surrogate(
                [Pull(cited[at], weight, share) for at, weight, share in supporting],
                [Pull(cited[at], weight, share) for at, weight, share in opposing],
                fit,
            )
        return found

    def word(self, found: Surrogate, narrator: Narrator) -> Passage:
        main, smaller = found.supporting[:MOST_CITED], found.cited[MOST_CITED:]
        pulls = [
            narrator.name_and_stars(pull.cited, f"{pull.share:.0%}" + " of the pull" * (not place))
            for place, pull in enumerate(main)
        ]
        said = [narrator.learned(narrator.say("lire", pulls=listed(pulls)))]
        if smaller:
            names = [narrator.name_and_stars(cited) for cited in smaller]
            said.append(narrator.say("lire_more", recipes=listed(names)))
        if low := [p.cited for p in found.opposing if 0 < (p.cited.stars or 0) < LIKED_STARS]:
            said.append(narrator.say("lire_against", ratings=narrator.ratings(low)))
        if found.is_weak:
            said.append(narrator.say("lire_weak"))
        weights = [
            narrator.about(pull.cited) | {"weight": pull.weight, "percent": round(100 * pull.share)}
            for pull in found.supporting + found.opposing
        ]
        return Passage(" ".join(said), {"weights": weights, "fit": found.fit})

    def word_nothing(self, narrator: Narrator) -> str:
        return narrator.say("lire_none")
