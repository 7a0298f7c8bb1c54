"""Turns stored evidence into explanations, looking up the recipes that it names."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from engine.application.views import Card, Citation, Explanation, Why
from engine.explainers.base import Style
from engine.explainers.evidence import Advice, Reasons
from engine.explainers.lead import Lead
from engine.explainers.narrator import Narrator, Passage, Wording
from engine.explainers.styles import STORED, find_style
from engine.sentences.conflicts import left_out
from engine.sentences.grade import grade_line
from engine.sentences.nutrition import nutrition_line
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
        return self._lead(reasons).headline()

    def explanations(
        self, user: str, advice: Advice, styles: Sequence[Style[Any]] = STORED, preface: str = ""
    ) -> list[Explanation]:
        reasons = advice.reasons
        nutrition, nutrition_numbers = self._nutrition(advice.recipe)
        explanations = []
        for style in styles:
            own = said = self._passage(reasons, style)
            text = own.text
            if style.name == reasons.best:
                said = self._lead(reasons).lead(own)
                text = said.text
            elif style.name == "counterfactual" and reasons.best is None:
                # No style is the reason, so the one that tests causes names the real one.
                said = self._lead(reasons).causes()
                text = f"{text} {said.text}" if reasons.placement.ratings else said.text or text
            because = [self.name_of(cited.recipe)[0] for cited in reasons.cited(style.name)]
            explanations.append(
                Explanation(
                    user,
                    self.name_of(advice.recipe)[0],
                    style.name,
                    bool(because),
                    because,
                    " ".join(filter(None, [preface, text.strip(), nutrition])),
                    said.numbers | {"nutrition": nutrition_numbers},
                    style.name == reasons.best,
                    own.text,
                    style.label,
                    reasons.is_weak(style.name),
                )
            )
        return explanations

    def why(
        self, user: str, card: Card, advice: Advice, styles: Sequence[Style[Any]] = STORED
    ) -> Why:
        reasons = advice.reasons
        preface = "" if reasons.placement.rank else left_out(card)
        best = self._passage(reasons, find_style(reasons.best)) if reasons.best else None
        lead = self._lead(reasons).lead(best)
        citations = {
            style: [Citation(*self.name_of(c.recipe), c.stars) for c in reasons.cited(style)]
            for style in reasons.evidence
        }
        if lire := reasons.evidence["lire"]:
            citations["lire"] = [
                Citation(*self.name_of(pull.cited.recipe), pull.cited.stars, pull.share)
                for pull in lire.supporting + lire.opposing
            ]
        return Why(
            card,
            reasons.placement.rank,
            f"{preface} {lead.text}".strip(),
            self._nutrition(advice.recipe)[0],
            self.explanations(user, advice, styles, preface),
            citations,
        )

    def _lead(self, reasons: Reasons) -> Lead:
        return Lead(reasons, Narrator(reasons.placement, self.name_of, self._wording, {}))

    def _passage(self, reasons: Reasons, style: Style[Any]) -> Passage:
        """Word what one style has to say, or why it has nothing."""
        placement = reasons.placement
        narrator = Narrator(placement, self.name_of, self._wording, style.templates)
        if found := reasons.evidence[style.name]:
            return style.word(found, narrator)
        if not placement.ratings:
            return Passage(
                narrator.say("no_ratings" if placement.newcomer else "no_ratings_in_use")
            )
        if not placement.likes:
            return Passage(narrator.say("no_likes"))
        alone = style.needs_crowd and not placement.population
        return Passage(narrator.say("no_crowd") if alone else style.word_nothing(narrator))

    def _nutrition_of(self, key: int) -> tuple[str, dict[str, object]]:
        facts = recipes.facts(self._db, key)
        line, scores = nutrition_line(facts, self._wording.templates, self._wording.sodium)
        if self._wording.papers_scores or self._is_reranked:
            return line, scores
        line, figures = grade_line(facts, sodium=self._wording.sodium)
        return line, scores | figures

    @cached_property
    def _is_reranked(self) -> bool:
        """The paper's re-ranking goes by the balance score, so its explanations quote that."""
        build = builds.current(self._db)
        return bool(build and build.settings.rerank)
