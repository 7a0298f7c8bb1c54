"""A conversation about recipes, which remembers the list and the recipe under discussion."""

from collections.abc import Callable, Sequence

from engine.application import Application
from engine.conversation.changes import Changes
from engine.conversation.reply import Intent, Reply, Said, lines, numbered
from engine.conversation.wishes import Wishes, as_filters
from store.errors import WhydishError
from store.records import ME, Filters, Mark, Profile
from store.text import fold

__all__ = ["Conversation", "Reply"]


class Conversation:
    def __init__(self, app: Application, user: str = ME) -> None:
        self._app, self._user, self._changes = app, user, Changes(app, user)
        self._listed: Sequence[str] = ()
        self._focus: str | None = None
        self._wishes: Wishes = ()

    def warm_up(self) -> None:
        self._app.advisor.recommend(self._user)

    def ask(self, text: str) -> Reply:
        words = fold(text).split()
        if words == ["undo"]:
            return self.undo()
        if "why" in words:
            return self._reply("why", self._why)
        if "cook" in words:
            return self._reply("recommend", self._recommend)
        return Reply("unknown", 'Try "why?" or "what should I cook?".', focus=self._focus)

    def _why(self) -> Said:
        self._focus = self._focus or self._recommend().recipes[0].id
        why = self._app.advisor.why(self._focus, self._user, self.filters)
        return Said(f"{why.card.name}: {why.lead} {why.nutrition_line}")

    def _recommend(self) -> Said:
        found = self._app.advisor.recommend(self._user, filters=self.filters)
        cards = [item.card for item in found.items]
        return Said(lines(found.notice, numbered(cards, [i.headline for i in found.items])), cards)

    def look_at(self, recipe_ids: Sequence[str], focus: str | None) -> None:
        self._listed, self._focus = recipe_ids, focus

    @property
    def filters(self) -> Filters:
        return as_filters(self._wishes)

    def filter_labels(self) -> list[str]:
        return [wish.label for wish in self._wishes]

    def drop_filter(self, label: str) -> None:
        self._wishes = tuple(wish for wish in self._wishes if wish.label != label)

    def rate(self, recipe_id: str, stars: float | None) -> Reply:
        return self._reply("rate", lambda: self._changes.rate(recipe_id, stars))

    def unrate(self, recipe_id: str) -> Reply:
        return self._reply("rate", lambda: self._changes.unrate(recipe_id))

    def mark(self, recipe_id: str, mark: Mark | None) -> Reply:
        return self._reply("rate", lambda: self._changes.mark(recipe_id, mark))

    def use_rating(self, recipe_id: str, used: bool) -> Reply:
        return self._reply("profile", lambda: self._changes.use_rating(recipe_id, used))

    def save_profile(self, profile: Profile) -> Reply:
        return self._reply("profile", lambda: self._changes.save_profile(profile))

    def undo(self) -> Reply:
        return self._reply("undo", lambda: self._changes.undo()[0])

    def suggestions(self) -> list[str]:
        return ["What should I cook?", "Why?", "Why this one?"]

    def complete(self, prefix: str) -> str | None:
        fitting = (s for s in self.suggestions() if s.lower().startswith(prefix.lower()))
        return next(fitting, None) if prefix else None

    def _reply(self, intent: Intent, answer: Callable[[], Said]) -> Reply:
        try:
            said = answer()
        except WhydishError as error:
            said = Said(str(error))
        return Reply(intent, said.text, said.recipes, self._focus, said.changed)
