"""This module answers the questions that follow "why?". None of them changes anything."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from engine.application.cookbook import NO_FILTERS
from engine.application.foods import Foods
from engine.application.lists import Lists
from engine.application.people import People
from engine.directory import Directory, Eaters
from engine.questions.answer import Answer
from engine.questions.portrait import Leaning, leanings, portrait
from store.errors import UsageError
from store.records import ME, Filters, Person

if TYPE_CHECKING:
    from engine.application.adapting import Adapting
    from engine.application.table_reasons import TableReasons
    from engine.questions.context import QuestionContext


class Questions:
    """Most need NumPy and the model, so each imports its own module when it is first asked."""

    def __init__(
        self,
        directory: Directory,
        lists: Lists,
        people: People,
        foods: Foods,
        table_reasons: "Callable[[Person, Filters], TableReasons]",
        adapting: "Callable[[], Adapting]",
    ) -> None:
        self._table_reasons, self._adapting = table_reasons, adapting
        self._directory, self._lists, self._people, self._foods = directory, lists, people, foods

    def why_not(self, recipe: str, user: Eaters = ME, filters: Filters = NO_FILTERS) -> Answer:
        from engine.questions.why_not import why_not

        if table := self._table(user, filters):
            return table.why_not(recipe)
        return why_not(self._context(user, filters), recipe)

    def compare(
        self, recipe: str, other: str, user: Eaters = ME, filters: Filters = NO_FILTERS
    ) -> Answer:
        from engine.questions.comparison import compare

        if table := self._table(user, filters):
            return table.compare(recipe, other)
        return compare(self._context(user, filters), recipe, other)

    def what_if(
        self, recipe: str, stars: float | None, user: Eaters = ME, filters: Filters = NO_FILTERS
    ) -> Answer:
        """No stars means that they had never rated it."""
        from engine.questions.what_if import what_if

        if stars is not None and not 1 <= stars <= 5:
            raise UsageError("Stars run from 1 to 5.")
        if table := self._table(user, filters):
            return table.what_if(recipe, stars)
        now = self._context(user, filters)
        card, _ = now.locate(recipe)
        imagined = self._lists.stars_in_use(now.person) | {card.key: stars}
        if stars is None:
            del imagined[card.key]
        return what_if(now, self._context(user, filters, imagined), card, stars)

    def healthier(self, recipe: str, user: Eaters = ME, filters: Filters = NO_FILTERS) -> Answer:
        from engine.questions.healthier import healthier

        context = self._context(user, filters)
        return healthier(context, recipe, lambda id_: self._adapting().lighter(id_, user, filters))

    def similar(self, recipe: str, user: Eaters = ME, filters: Filters = NO_FILTERS) -> Answer:
        from engine.questions.similar import similar

        return similar(self._context(user, filters), recipe)

    def pantry(
        self, have: Sequence[str], user: Eaters = ME, filters: Filters = NO_FILTERS
    ) -> Answer:
        from engine.questions.pantry import pantry

        return pantry(self._context(user, filters), self._foods.knowledge, have)

    def portrait(self, user: str = ME) -> Answer:
        return portrait(self._people.profile(user), self._people.rated(user))

    def leanings(self, user: str = ME) -> list[Leaning]:
        return leanings(self._people.rated(user))

    def _table(self, user: Eaters, filters: Filters) -> "TableReasons | None":
        person = self._directory.person(user)
        return self._table_reasons(person, filters) if person.members else None

    def _context(
        self, user: Eaters, filters: Filters, stars: Mapping[int, float | None] | None = None
    ) -> "QuestionContext":
        from engine.questions.context import QuestionContext

        person = self._directory.person(user)
        return QuestionContext(
            self._directory, person, self._lists.query(person, filters, stars=stars)
        )
