"""Answers the questions about a plan that change nothing."""

from collections.abc import Callable, Sequence
from datetime import date

from msgspec.structs import replace

from engine.application.restrictions import allergens_named
from engine.application.views import Card, PlannedMeal
from engine.conversation.planning.days import days_in, one_day
from engine.conversation.planning.marking import THINGS
from engine.conversation.planning.orders import Order
from engine.conversation.planning.slots import name_in, phrase_in
from engine.conversation.planning.wishes import read_wishes
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.planning.wishes import DishWish, is_soft
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.phrases import listed
from store.errors import NotFoundError


class PlanQuestions:
    """Each method answers the act of its name."""

    def __init__(
        self, turn: Turn, order: Order, view: str, turn_for: Callable[[str], Turn]
    ) -> None:
        self._turn, self._order, self._turn_for = turn, order, turn_for
        self._session, self._plan, self._memory = turn.session, turn.session.plan, turn.memory
        self._is_in_view = view == "plan"
        today, planned = date.today(), self._plan.days()
        named = [word.days for word in order.words if word.mark == "day"]
        self._names_a_weekday = any(not days.dates for days in named)
        self._days = list(dict.fromkeys(one_day(days, planned, today) for days in named))
        # "Monday to Wednesday" and "the weekend" cover more days than they name.
        coming = [day for day in planned if day >= today][:7]
        spans = [each.days for each in days_in(order.text, today) if not each.days.dates]
        within = (day for day in coming if any(day in span for span in spans))
        self._covered = sorted({*self._days, *within}.intersection(planned))
        uncounted = [word for word in order.words if word.mark != "count"]
        self._name = name_in(order.text, uncounted, order.frame)
        self._phrase = phrase_in(order.text, order.words, order.frame)

    def _dish(self, words: str) -> Card:
        return self._turn_for(f"show {words}").recipe()

    def _day_of(self, words: str) -> date:
        meals = self._plan.meals()
        self._memory.listed = [meal.card.id for meal in meals]  # Their names come first.
        card = self._dish(words)
        if day := next((meal.day for meal in meals if meal.card.id == card.id), None):
            return day
        raise NotFoundError(f"{card.name} is not in the plan.")

    def _day_in_focus(self) -> date | None:
        meals = self._plan.meals() if self._is_in_view else []
        meal = max(meals, key=lambda each: each.card.id == self._memory.focus, default=None)
        return meal.day if meal else None

    def _one_day_in_focus(self) -> date | None:
        """Of a whole week in the reply, "it" could be any dinner."""
        return self._day_in_focus() if len(self._memory.listed) == 1 else None

    def _show(self) -> Said:
        plan = self._plan.show()
        heading = "The plan:" if plan.meals else 'Nothing is planned. Say "plan my dinners".'
        return listing(lines(heading, *plan.notices * bool(plan.meals)), plan.meals)

    def _remaining(self) -> Said:
        meals = [meal for meal in self._plan.show(date.today()).meals if "cooked" not in meal.marks]
        return listing("Still to cook:" if meals else "Nothing more is planned.", meals)

    def _chart(self) -> Said:
        person = self._person() or self._session.user
        return Said(lines(*self._plan.chart(self._plan.meals(), person)))

    def _person(self) -> str | None:
        ids = {each.lower(): each for each in self._session.app.directory.household()}
        named = (x.text.removesuffix("'s") for x in self._order.words if x.mark == "person")
        return next((ids[name] for name in named), None)

    def _wishes(self) -> Said:
        said = [label + " (kept)" * kept for label, kept in self._plan.wishes().items()]
        return Said(lines(*said) or "There are no wishes.")

    def _calendar(self) -> Said:
        how = "Press X on the Plan tab, or run `whydish plan calendar -o plan.ics`"
        return Said(f"{how}. Any calendar can import that file.")

    def _shift(self) -> Said:
        return Said('I move one dinner at a time. Say, for instance, "move Monday to Friday".')

    def _day(self) -> Said:
        first, last = self._covered[0], self._covered[-1]
        meals = self._plan.show(first, (last - first).days + 1).meals
        return listing("", [meal for meal in meals if meal.day in self._covered])

    def _which(self) -> Said | None:
        term = self._turn.vocabulary.term(self._name)
        is_a_food = allergens_named(self._name) or (term and term.kind in ("food", "dish"))
        return self._having(self._name) if is_a_food else self._being(self._phrase)

    def _having(self, food: str) -> Said | None:
        """The dinners with a food are those that a wish to leave it out would rule out."""
        reading = read_wishes(self._session, [f"no {food}"])
        wishes = [wish for wish in reading.wishes if isinstance(wish, DishWish)]
        if reading.unheeded or not wishes:
            return None
        meals, is_allergen = self._plan.breaking(wishes), any(wish.protects for wish in wishes)
        heading = f"These have {food}{', or may' * is_allergen}:"
        heading = heading if meals else f"No planned dinner has {food}, going by its recipe."
        return listing(heading, meals).within(after=CHECK_LABELS * is_allergen)

    def _being(self, kind: str) -> Said | None:
        reading = read_wishes(self._session, [f"only {kind}"])
        wishes = [w for w in reading.wishes if isinstance(w, DishWish) and not is_soft(w)]
        if reading.unheeded or not wishes:
            return None
        others = self._plan.breaking(wishes)
        meals = [meal for meal in self._plan.meals() if meal not in others]
        return listing(f"These are {kind}:" if meals else "None of them is.", meals)

    def _suits(self) -> Said:
        """Someone may be named who was not planned for."""
        eaters = self._person()
        meals = self._plan.meals()
        if eaters:
            cookbook = self._session.app.cookbook
            meals = [replace(meal, card=cookbook.card(meal.card.id, eaters)) for meal in meals]
        against = [
            f"{meal.day:%A}: {meal.card.name} {listed(meal.card.conflicts)}."
            for meal in meals
            if meal.card.conflicts
        ]
        fine = "I found nothing in the plan against a saved allergy, diet or dislike."
        return Said(lines(*against or [fine], CHECK_LABELS))

    def _saved(self) -> Said:
        return Said('Each change is saved at once. Say "shopping list" to see what to buy.')

    def _why(self) -> Said | None:
        is_named = self._name and any(word.mark in THINGS for word in self._order.words)
        day = self._days[0] if self._days else None
        day = day or (self._day_of(self._name) if is_named else self._day_in_focus())
        return Said(self._plan.why(day).text) if day else None

    def _why_not(self) -> Said:
        day = self._days[0] if self._days else None
        return Said(self._plan.why_not(day, self._dish(self._name).id).text)


def listing(
    heading: str, meals: list[PlannedMeal], changed: bool = False, unheeded: Sequence[str] = ()
) -> Said:
    rows = [
        f"{n}. {meal.heading}. {meal.row()['text']}".strip()
        for n, meal in enumerate(meals, start=1)
    ]
    remarks = [f"{meal.day:%A}" for meal in meals]
    return Said(lines(heading, *rows), [m.card for m in meals], remarks, changed, [*unheeded])
