"""This module works out what to cook, and why."""

from collections.abc import Callable, Sequence
from dataclasses import replace as changed
from typing import TYPE_CHECKING

from engine.application.cookbook import NO_FILTERS, with_profile
from engine.application.lists import Lists, personal_settings
from engine.application.models import Models
from engine.application.rendering import Renderer, lasting_renderer
from engine.application.views import Recommendation, Suggestions, Why
from engine.directory import Directory, Eaters
from engine.explainers.evidence import Advice
from engine.explainers.narrator import Wording
from engine.explainers.styles import STORED, StyleChoice, are_stored, find_styles
from engine.precompute.query import RankingQuery
from store.database import Database
from store.errors import NotFoundError
from store.records import ME, BuildSettings, Filters, Person

if TYPE_CHECKING:
    from engine.application.table_reasons import TableReasons
    from engine.application.tables import Tables

_RATE_A_FEW = "Rate a few to make the list yours."


class Advisor:
    """`filters` narrow the list for one request, on top of the person's profile."""

    def __init__(
        self,
        db: Database,
        directory: Directory,
        models: Models,
        lists: Lists,
        tables: "Callable[[], Tables]",
        table_reasons: "Callable[[Person, Filters], TableReasons]",
    ) -> None:
        """The last two are made only when several people eat together, since they need NumPy."""
        self._tables, self._table_reasons = tables, table_reasons
        self._db, self._directory, self._models, self._lists = db, directory, models, lists
        self._renderer = lasting_renderer(db)

    def settings(self, user: Eaters = ME) -> BuildSettings:
        """Give those in force for this person, with their own health weight if they set one."""
        return personal_settings(self._models.settings(), self._directory.person(user).profile)

    def recommend(
        self, user: Eaters = ME, count: int = 10, filters: Filters = NO_FILTERS
    ) -> Suggestions:
        person = self._directory.person(user)
        if person.members:
            return self._tables().recommend(person, count, filters)
        advice = self._lists.of(person, filters)[:count]
        chosen = personal_settings(self._models.current().settings, person.profile)
        if len(advice) == chosen.top < count and not chosen.rerank:
            advice += self._lists.further(person, filters, count)
        cards = self._directory.cards([each.recipe for each in advice], person)
        renderer = self._renderer()
        items = [
            Recommendation(card, rank, each.score, renderer.headline(each))
            for rank, (card, each) in enumerate(zip(cards, advice, strict=True), start=1)
        ]
        filtered = with_profile(filters, person.profile) != NO_FILTERS
        return Suggestions(person.id, items, _notice(advice, filtered))

    def why(
        self,
        recipe: str,
        user: Eaters = ME,
        filters: Filters = NO_FILTERS,
        styles: Sequence[StyleChoice] = (),
    ) -> Why:
        """Explain any recipe, recommended or not. The stored styles are the default."""
        chosen = find_styles(styles)
        person = self._directory.person(user)
        if person.members:
            return self._table_reasons(person, filters).why(recipe, chosen)
        card = self._directory.card(recipe, person)
        advice = next((a for a in self._lists.of(person, filters) if a.recipe == card.key), None)
        if advice is None or not are_stored(chosen):
            now = self._lists.query(person, filters)
            rows = now.model.rows([card.key])
            if not len(rows):
                raise NotFoundError(f"{card.name} was removed. Import it again to bring it back.")
            # A recipe is no reason for itself.
            taste = now.taste.without((now.taste.rated == rows[0]).nonzero()[0])
            [advice] = now.model.explain(changed(now, taste=taste).ranking(), rows, chosen)
        return Renderer(self._db, Wording(sodium=card.sodium)).why(person.id, card, advice, chosen)

    def warm_up(self, user: Eaters = ME) -> None:
        """Load the model and the explainers, which a stored list does without."""
        self._lists.query(self._directory.person(user)).advise()

    def for_guest(
        self,
        guest: Person,
        query: RankingQuery,
        wording: Wording,
        styles: Sequence[StyleChoice] = (),
        recipes: Sequence[int] | None = None,
    ) -> list[Why]:
        """Explain the list of someone about whom nothing is stored, or else these recipes."""
        chosen = find_styles([*STORED, *styles])
        if recipes is None:
            advice = query.advise(chosen)
        else:
            advice = query.model.explain(query.ranking(), query.model.rows(recipes), chosen)
        cards = self._directory.cards([each.recipe for each in advice], guest)
        renderer = Renderer(self._db, wording)
        return [
            renderer.why(guest.id, card, each, chosen)
            for card, each in zip(cards, advice, strict=True)
        ]


def _notice(advice: list[Advice], filtered: bool) -> str:
    if not advice:
        if filtered:
            return "No recipe that you haven't rated passes your filters and profile. Try fewer."
        return "There is nothing left to suggest. Import more recipes to get a list."
    placement = advice[0].reasons.placement
    if placement.ratings:
        return ""
    if any(each.reasons.placement.likes_met for each in advice):
        return "This list follows what you said you like. Rate a few recipes to sharpen it."
    if not placement.newcomer:
        return f"You have no ratings in use, so this is a varied sample. {_RATE_A_FEW}"
    if not any(each.reasons.placement.fans for each in advice):
        return f"You have no ratings yet, so this is a varied sample. {_RATE_A_FEW}"
    by = {"none": "", "some": " (by real and simulated raters)", "all": " (by simulated raters)"}
    liked = f"well-liked recipes{by[placement.simulated]}"
    return f"You have no ratings yet, so these are varied, {liked}. {_RATE_A_FEW}"
