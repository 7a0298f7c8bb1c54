"""Turns stored evidence into explanations, looking up the recipes that it names."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from msgspec.structs import replace

from engine.application.views import Card, Citation, Explanation, Why
from engine.explainers.base import Style
from engine.explainers.evidence import Advice, Cited, Reasons
from engine.explainers.headline import headline
from engine.explainers.lead import Lead, Worded
from engine.explainers.narrator import Narrator, Passage, Wording
from engine.explainers.styles import STORED
from engine.explainers.styles.counterfactual import Counterfactual
from engine.marks import Marks, marks_of
from engine.sentences.conflicts import left_out
from engine.sentences.grade import grade_line
from engine.sentences.links import Link, link_between
from engine.sentences.nutrition import nutrition_line
from engine.sentences.phrases import like_without_stars
from store import builds, recipes, settings
from store.database import Database

DEFAULT_WORDING = Wording()


class Renderer:
    """A renderer remembers names and marks, so it must not outlive an edit."""

    def __init__(self, db: Database, wording: Wording = DEFAULT_WORDING) -> None:
        self.cooked = like_without_stars(settings.has_events(db))
        self._db, self._wording = db, replace(wording, cooked=self.cooked)
        self.name_of = cache(partial(recipes.id_and_name, db))
        self._nutrition = cache(self._nutrition_of)
        self._marks = cache(self._marks_of)
        self._link = lru_cache(maxsize=1024)(self._link_among)
        self._minutes = cache(partial(recipes.minutes, db))
        self._facts = lru_cache(maxsize=1024)(partial(recipes.facts, db))

    def headline(self, advice: Advice) -> str:
        return headline(self._lead(advice))

    def explanations(
        self, user: str, advice: Advice, styles: Sequence[Style[Any]] = STORED, preface: str = ""
    ) -> list[Explanation]:
        return self.explain_all([(user, advice)], styles, preface)[0]

    def explain_all(
        self, cases: Sequence[tuple[str, Advice]], styles: Sequence[Style[Any]], preface: str = ""
    ) -> list[list[Explanation]]:
        """Give the explanations of each user's advice.

        Each step is taken for them all in turn, which keeps its code in the processor's caches.
        """
        advised = [advice for _, advice in cases]
        nutrition = [self._nutrition(advice.recipe) for advice in advised]
        names = {style.name for style in styles}
        leads = [self._lead(each) if _leading(each) in names else None for each in advised]
        worded = [lead and lead.worded() for lead in leads]
        by_style = []
        for style in styles:
            passages = [self._passage(advice.reasons, style) for advice in advised]
            explain = partial(self._explanation, style, preface)
            by_style.append(list(map(explain, cases, passages, worded, nutrition)))
        return [[each[place] for each in by_style] for place in range(len(cases))]

    def _explanation(
        self,
        style: Style[Any],
        preface: str,
        case: tuple[str, Advice],
        own: Passage,
        lead: Worded | None,
        nutrition: tuple[str, dict[str, object]],
    ) -> Explanation:
        user, advice = case
        reasons, text, numbers = advice.reasons, own.text, own.numbers
        is_best = style.name == reasons.best
        if lead and style.name == _leading(advice):
            numbers, cited, link = lead.numbers | numbers, lead.cited, lead.link
            keeps_own = not is_best and (reasons.placement.ratings or not lead.text)
            text = f"{text} {lead.text}" if keeps_own else f"{lead.text} {lead.rest}"
        else:
            cited = reasons.cited(style.name)
            link = self._link_with(advice, cited[0]) if cited else None
        return Explanation(
            user,
            self.name_of(advice.recipe)[0],
            style.name,
            bool(cited),
            [self.name_of(each.recipe)[0] for each in cited],
            " ".join(filter(None, [preface, text.strip(), nutrition[0]])),
            numbers | {"nutrition": nutrition[1]},
            is_best,
            own.text,
            style.label,
            reasons.is_weak(style.name),
            link,
        )

    def why(
        self, user: str, card: Card, advice: Advice, styles: Sequence[Style[Any]] = STORED
    ) -> Why:
        reasons = advice.reasons
        preface = "" if reasons.placement.rank else left_out(card)
        lead = self._lead(advice).worded()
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

    def link(self, recipe: int, *others: int) -> Link | None:
        """Find what some recipes have in common, if that is enough to mention."""
        return self._link(recipe, others)

    def _lead(self, advice: Advice) -> Lead:
        templates = Counterfactual.templates
        narrator = Narrator(advice.reasons.placement, self.name_of, self._wording, templates)
        link_to = partial(self._link, advice.recipe)
        return Lead(advice.recipe, advice.reasons, narrator, link_to, self._minutes)

    def _link_with(self, advice: Advice, cited: Cited) -> str | None:
        reasons = advice.reasons
        if link := self._link(advice.recipe, (cited.recipe,)):
            return link.text
        fans = reasons.evidence["collaborative"]
        if fans and not fans.is_weak and fans.links[0].cited == cited:
            narrator = Narrator(reasons.placement, self.name_of, self._wording, {})
            return narrator.shared_fans(fans.links[0])
        return None

    def _marks_of(self, key: int) -> Marks:
        return marks_of(self.name_of(key)[1], self._facts(key))

    def _link_among(self, key: int, others: tuple[int, ...]) -> Link | None:
        return link_between([self._marks(each) for each in (key, *others)])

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
        facts = self._facts(key)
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


def _leading(advice: Advice) -> str:
    """Where no style is the reason, the one that tests causes names the real one."""
    return advice.reasons.best or "counterfactual"


def lasting_renderer(db: Database) -> Callable[[], Renderer]:
    """Give a source of renderers for headlines, which keeps one until the recipes change."""
    for_revision = lru_cache(maxsize=1)(lambda _revision: Renderer(db))
    return lambda: for_revision(settings.revision(db))
