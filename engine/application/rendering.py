"""Turns stored evidence into explanations, looking up the recipes that it names."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from engine.application.views import Card, Citation, Explanation, Why
from engine.explainers.evidence import Advice, Reasons
from engine.explainers.styles import STYLES, Style
from engine.sentences.conflicts import left_out
from engine.sentences.grade import grade_line
from engine.sentences.lead import Narrator
from engine.sentences.nutrition import nutrition_line
from engine.sentences.voice import Wording
from store import builds, recipes
from store.database import Database

DEFAULT_WORDING = Wording()


class Renderer:
    """For one request: it remembers names, which an edit may change."""

    def __init__(self, db: Database, wording: Wording = DEFAULT_WORDING) -> None:
        self._db, self._wording = db, wording
        self.name_of = lru_cache(maxsize=50_000)(lambda key: recipes.id_and_name(db, key))
        self._nutrition = lru_cache(maxsize=20_000)(self._nutrition_of)

    def headline(self, reasons: Reasons) -> str:
        return Narrator(reasons, self.name_of, self._wording).headline()

    def explanations(
        self, user: str, advice: Advice, styles: Iterable[Style] = STYLES, preface: str = ""
    ) -> list[Explanation]:
        reasons = advice.reasons
        narrator = Narrator(reasons, self.name_of, self._wording)
        nutrition, nutrition_numbers = self._nutrition(advice.recipe)
        explanations = []
        for style in styles:
            own = said = narrator.reason(style)
            text = own.text
            if style == reasons.best:
                said = narrator.lead(own)
                text = said.text
            elif style == "counterfactual" and reasons.best is None:
                # No style is the reason, so the one that tests causes names the real one.
                said = narrator.causes()
                text = f"{text} {said.text}" if reasons.placement.ratings else said.text or text
            because = [self.name_of(cited.recipe)[0] for cited in reasons.cited(style)]
            explanations.append(
                Explanation(
                    user,
                    self.name_of(advice.recipe)[0],
                    style,
                    bool(because),
                    because,
                    " ".join(filter(None, [preface, text.strip(), nutrition])),
                    said.numbers | {"nutrition": nutrition_numbers},
                    style == reasons.best,
                    own.text,
                )
            )
        return explanations

    def why(self, user: str, card: Card, advice: Advice) -> Why:
        reasons = advice.reasons
        preface = "" if reasons.placement.rank else left_out(card)
        narrator = Narrator(reasons, self.name_of, self._wording)
        lead = narrator.lead(narrator.reason(reasons.best) if reasons.best else None)
        citations = {
            style: [Citation(*self.name_of(c.recipe), c.stars) for c in reasons.cited(style)]
            for style in STYLES
        }
        if reasons.lire:
            citations["lire"] = [
                Citation(*self.name_of(pull.cited.recipe), pull.cited.stars, pull.share)
                for pull in reasons.lire.supporting + reasons.lire.opposing
            ]
        return Why(
            card,
            reasons.placement.rank,
            f"{preface} {lead.text}".strip(),
            self._nutrition(advice.recipe)[0],
            self.explanations(user, advice, preface=preface),
            citations,
        )

    def _nutrition_of(self, key: int) -> tuple[str, dict[str, object]]:
        facts = recipes.facts(self._db, key)
        line, scores = nutrition_line(facts, self._wording.templates)
        if self._wording.papers_scores or self._is_reranked:
            return line, scores
        line, figures = grade_line(facts)
        return line, scores | figures

    @cached_property
    def _is_reranked(self) -> bool:
        """The paper's re-ranking goes by the balance score, so its explanations quote that."""
        build = builds.current(self._db)
        return bool(build and build.settings.rerank)
