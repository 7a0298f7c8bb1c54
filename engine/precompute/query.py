"""A ranking query holds all that decides one person's list."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.explainers.evidence import Advice
from store.records import BuildSettings

if TYPE_CHECKING:
    from engine.precompute.model import Model, Styles
    from engine.ranking.features import CandidateMask
    from engine.ranking.ranking import Ranking
    from engine.taste import Taste


@dataclass(frozen=True)
class RankingQuery:
    model: "Model"
    settings: BuildSettings
    taste: "Taste"
    candidate_mask: "CandidateMask"

    def advise(self, styles: "Styles" = ()) -> list[Advice]:
        return self.model.advise(self.settings, self.taste, self.candidate_mask, styles)

    def ranking(self) -> "Ranking":
        """Rank the whole catalog, so that the columns are catalog rows."""
        return self.model.ranking(self.settings, self.taste, self.candidate_mask)
