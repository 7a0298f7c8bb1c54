"""A session knows who is eating, the limits in force, and what can be undone.

Keys, commands, sentences and the Python API are four ways to call it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.application import Application
from engine.application.restrictions import ProfileEdit as ProfileEdit
from engine.application.restrictions import with_likes as with_likes
from engine.application.undo import UndoStack
from engine.application.undoable import (
    SavedMeal,
    SavedOpinion,
    SavedOwnRecipe,
    SavedProfile,
    Undoable,
)
from engine.application.views import (
    Adaptation,
    Answer,
    Card,
    Change,
    CookingGuide,
    DishChanges,
    Recommendation,
    Substitutes,
    Suggestions,
    Why,
)
from engine.directory import Eaters
from engine.explainers.styles import StyleChoice
from engine.matching.request import NO_REQUEST, Request, protects
from engine.sentences import changes
from engine.sentences.badges import CHECK_LABELS
from store.errors import UsageError
from store.records import ME, Filters, Mark, Person, Profile

if TYPE_CHECKING:
    from engine.application.planning.planner import Planner
    from engine.application.planning.shopping import Shopper


class Session:
    """Ratings, marks and profile changes belong to `user`. Of several people, that is the first.

    An unknown person is refused, because a mistyped name would have no allergies. With `may_add`,
    the first change adds them instead. With `resume`, undo also reaches the last hour's changes
    by other such sessions.
    """

    def __init__(
        self, app: Application, user: Eaters = ME, *, may_add: bool = False, resume: bool = False
    ) -> None:
        self.app = app
        find = app.directory.person_or_new if may_add else app.directory.person
        named = [user] if isinstance(user, str) else user
        self.eaters = tuple(dict.fromkeys(find(each).id for each in named))
        self.user = self.eaters[0]
        self.request = NO_REQUEST  # It has the limits and wishes in force.
        self.earlier_request: Request | None = None  # It is set while undo would bring it back.
        self.revision = 0  # It grows with each change, so that a question about one can lapse.
        self.new_person_notice = ""  # It is set once a change has added the person.
        self._undo = UndoStack(app, self.user, stored=resume)

    @property
    def filters(self) -> Filters:
        return self.app.finder.filters(self.request) if self.request else Filters()

    @property
    def limit_labels(self) -> list[str]:
        """Each limit in force, and each guest, has a label by which it is shown and dropped."""
        return [*self._guests(), *(limit.label for limit in self.request.limits)]

    @property
    def wish_labels(self) -> list[str]:
        return [wish.label for wish in self.request.wishes]

    @property
    def labels(self) -> list[str]:
        return [*self.limit_labels, *self.wish_labels]

    def saved_limits(self, person: str) -> list[str]:
        profile = self.app.people.profile(person)
        return [*profile.diets, *(f"no {x}" for x in (*profile.allergens, *profile.dislikes))]

    def label_for(self, person: str) -> str:
        """Give a person's name with their limits: "Leo (no peanuts)"."""
        limits = ", ".join(self.saved_limits(person))
        return f"{person} ({limits})" if limits else person

    def _guests(self) -> dict[str, str]:
        return {f"for {self.label_for(each)}": each for each in self.eaters if each != self.user}

    def is_protection(self, label: str) -> bool:
        """Tell whether someone may fall ill if this is dropped. Ask before dropping such a one."""
        if guest := self._guests().get(label):
            profile = self.app.people.profile(guest)
            is_free_of = any(diet.endswith("-free") for diet in profile.diets)
            return bool(profile.allergens or profile.allergic_to or is_free_of)
        return any(protects(part) for part in self.request.parts if part.label == label)

    def drop(self, label: str) -> Change:
        self.seat(each for each in self.eaters if each != self._guests().get(label))
        self.request = self.request.dropping(p for p in self.request.parts if p.label == label)
        self.earlier_request = None
        return Change(f"Dropped: {label}.", changed=False)

    def conflicts(self, card: Card) -> tuple[str, ...]:
        """Give a recipe's conflicts with everyone's profile, and with the foods ruled out now."""
        person, now = self.app.directory.person(self.eaters), self.filters
        passing = Profile(now.allergens, now.diets, now.exclude, now.allergic_to)
        guest = Person(None, person.id, profile=passing)
        found = self.app.directory.cards([card.key], guest)[0].conflicts
        saved = self.card(card.id).conflicts
        new = (each for each in found if not any(x.startswith(each) for x in saved))
        return (*saved, *(each.replace("you dislike", "you ruled out") for each in new))

    @property
    def viewers(self) -> tuple[str, ...]:
        """Their cards have the user's ratings, and conflicts with anyone who is eating."""
        return (self.user, *self.eaters)

    @cached_property
    def plan(self) -> "Planner":
        from engine.application.planning.planner import Planner

        return Planner(self)

    @cached_property
    def shopping(self) -> "Shopper":
        from engine.application.planning.shopping import Shopper

        return Shopper(self)

    def seat(self, eaters: Iterable[str]) -> None:
        """Say who is eating. Everyone's allergies, diets and dislikes hold from now on."""
        ids = dict.fromkeys(self.app.directory.person(each).id for each in eaters)
        self.eaters = tuple(sorted(ids, key=lambda id_: id_ != self.user)) or (self.user,)

    def usual_table(self) -> tuple[str, ...]:
        """Give those whom the user usually eats with. Until that is said, they eat alone."""
        return self.app.people.usual_table(self.user)

    def remember_table(self, eaters: Sequence[str] | None = None) -> None:
        """Make these people the usual table. The default is those who are eating now."""
        self.app.people.save_usual_table(self.user, self.eaters if eaters is None else eaters)

    def recommend(self, count: int = 10, offset: int = 0) -> Suggestions:
        """With a request in force, each headline first says how the recipe fits it."""
        if count < 1:
            raise UsageError("A list needs at least one recipe.")
        if not self.request:
            found = self.app.advisor.recommend(self.eaters, offset + count)
            return replace(found, items=found.items[offset:])
        matches = self.app.finder.find(self.request, self.eaters, count, offset)
        items = [
            Recommendation(
                m.card, m.rank, m.score, " · ".join(filter(None, (m.remark, m.headline)))
            )
            for m in matches.items
        ]
        return Suggestions(matches.user, items, matches.notice, matches.unmet)

    def why(self, recipe: str, styles: Sequence[StyleChoice] = ()) -> Why:
        return self.app.advisor.why(recipe, self.eaters, self.filters, styles)

    def why_not(self, recipe: str) -> Answer:
        return self.app.questions.why_not(recipe, self.eaters, self.filters)

    def compare(self, recipe: str, other: str) -> Answer:
        return self.app.questions.compare(recipe, other, self.eaters, self.filters)

    def what_if(self, recipe: str, stars: float | None) -> Answer:
        return self.app.questions.what_if(recipe, stars, self.eaters, self.filters)

    def healthier(self, recipe: str) -> Answer:
        return self.app.questions.healthier(recipe, self.eaters, self.filters)

    def similar(self, recipe: str) -> Answer:
        return self.app.questions.similar(recipe, self.eaters, self.filters)

    def pantry(self, foods: Sequence[str]) -> Answer:
        return self.app.questions.pantry(foods, self.eaters, self.filters)

    def substitute(self, food: str, recipe: str | None = None) -> Substitutes:
        return self.app.adapting.substitute(food, self.eaters, recipe, self.filters)

    def adapt(self, recipe: str, changes: DishChanges | str = "") -> Adaptation:
        """Rewrite a recipe as asked, and to fit everyone who is eating. Nothing is saved."""
        return self.app.adapting.adapt(recipe, changes, self.eaters, self.filters)

    def save_adapted(self, adaptation: Adaptation, name: str = "") -> Change:
        """Keep an adapted recipe as the cook's own. Undo removes it again."""
        with self._changing():
            recipe = self.app.adapting.as_own(adaptation, name)
            with self._undo.recording(subject := SavedOwnRecipe(recipe.source_id)):
                is_new = not subject.read(self.app, self.user)
                self.app.cookbook.save_edit(recipe)
                if self.card(subject.id).hidden:  # It was saved once before, and removed.
                    self.app.cookbook.restore(subject.id)
            card = self.card(subject.id)
        return Change(f"Saved {card.name} as your own recipe.", is_new, card.id)

    def cooking_guide(self, recipe: str, servings: float | None = None) -> CookingGuide:
        cookbook = self.app.cookbook
        return cookbook.cooking_guide(cookbook.page_of(self.card(recipe)), servings)

    def card(self, recipe: str) -> Card:
        return self.app.cookbook.card(recipe, self.viewers)

    def profile(self) -> Profile:
        return self.app.people.profile(self.user)

    def rate(self, recipe: str, stars: float | None) -> Change:
        """Stars run from 1 to 5, and None means cooked without stars."""
        with self._changing_recipe(recipe) as card:
            self.app.people.rate(self.user, card.id, stars)
        return Change(changes.rated(card.name, stars, card.rating), recipe=card.id)

    def unrate(self, recipe: str) -> Change:
        with self._changing_recipe(recipe) as card:
            if card.rating is None:
                return Change(f"You haven't rated {card.name}.", changed=False, recipe=card.id)
            self.app.people.put_rating(self.user, card.id, None)
        return Change(f"Removed your rating of {card.name}.", recipe=card.id)

    def use_rating(self, recipe: str, used: bool) -> Change:
        """A rating that is not used is kept, and has no effect on what is recommended."""
        with self._changing_recipe(recipe) as card:
            self.app.people.use_rating(self.user, card.id, used)
        effect = "counts again" if used else "is kept, but no longer shapes your list"
        changed = card.rating is not None and card.rating.ignored == used
        return Change(f"Your rating of {card.name} {effect}.", changed, card.id)

    def mark(self, recipe: str, mark: Mark | None) -> Change:
        with self._changing_recipe(recipe) as card:
            self.app.people.mark(self.user, card.id, mark)
        return Change(changes.MARKED[mark].format(card.name), card.mark != mark, card.id)

    def cooked(
        self,
        recipe: str,
        day: date | None = None,
        *,
        eaten: bool = True,
        eaters: Sequence[str] = (),
    ) -> Change:
        """Record that `eaters`, or the table, had a recipe. With `eaten` false, take that back."""
        day, eaters = day or date.today(), eaters or self.eaters
        with self._changing():
            card, keys = self.card(recipe), [*map(self.app.people.add, eaters)]
            subject = SavedMeal(card.id, day)
            before = subject.read(self.app, self.user)
            with self._undo.recording(subject):
                self.app.history.record(card.key, day, keys, eaten=eaten)
            changed = subject.read(self.app, self.user) != before
        text = changes.cooked(card.name, eaters, day, eaten=eaten, is_news=changed)
        return Change(text, changed, card.id)

    @contextmanager
    def changing(self, subject: Undoable) -> Iterator[None]:
        """Whatever happens to the subject inside is one transaction, and one step to undo."""
        with self._changing(), self._undo.recording(subject):
            yield

    def change_profile(
        self, edit: Callable[[Profile], Profile], ratings_used: Iterable[tuple[str, bool]] = ()
    ) -> Change:
        """`edit` gets the profile inside the transaction, so no other change is overwritten.

        Each of `ratings_used` is passed to `use_rating`, and all of it is saved or none.
        """
        with self._changing():
            with self._undo.recording(SavedProfile()):
                before = self.profile()
                if (after := edit(before)) != before:
                    self.app.people.save_profile(self.user, after)
                after = self.profile()
            for recipe, used in ratings_used:
                self.use_rating(recipe, used)
        if after == before:
            return Change("Your profile says that already.", changed=False)
        text = f"Profile saved: {changes.difference(before, after)}."
        if set(after.allergens) - set(before.allergens):
            text += f" Recipes that contain or may contain that are left out. {CHECK_LABELS}"
        return Change(f"{text} {self.plan.warning()}".strip())

    def edit_profile(
        self, edit: ProfileEdit, ratings_used: Iterable[tuple[str, bool]] = ()
    ) -> Change:
        return self.change_profile(partial(edit.applied, self.app.foods), ratings_used)

    def register(self) -> None:
        """Store the person, although they have changed nothing yet."""
        with self._changing():
            self.app.people.add(self.user)

    def undo(self) -> Change:
        """Take back the last change to the limits, or else the last one that was saved."""
        self.revision += 1
        if self.earlier_request is None:
            return self._undo.undo()
        self.request, self.earlier_request = self.earlier_request, None
        return Change("Undone: the filters are as they were.", changed=False)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self.revision += 1
        self.earlier_request = None
        people, notice = self.app.people, self.new_person_notice
        with self.app.db.transaction():
            if new := [each for each in self.eaters if each != ME and not people.is_known(each)]:
                notice = changes.people_added(new, people.names())
                for each in new:
                    people.add(each)
            yield
        self.new_person_notice = notice

    @contextmanager
    def _changing_recipe(self, recipe: str) -> Iterator[Card]:
        """Yield the recipe's card as it was before the change."""
        with self._changing():
            card = self.card(recipe)
            with self._undo.recording(SavedOpinion(card.id)):
                yield card
