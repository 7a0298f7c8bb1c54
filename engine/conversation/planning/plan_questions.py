"""Answers the questions about a plan that change nothing."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from msgspec.structs import replace

from engine.application.views import Card, PlannedMeal
from engine.conversation.planning.wishes import read_wishes
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.planning.wishes import DishWish, is_soft
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.phrases import listed
from store.errors import NotFoundError


class PlanQuestions:
    """Each method answers the rule of its name, about the days in `_days`."""

    def __init__(self, turn: Turn, turn_for: Callable[[str], Turn]) -> None:
        self._turn_for, self._session, self._plan = turn_for, turn.session, turn.session.plan
        self._memory, last = turn.memory, turn.memory.last_reply
        self._is_the_subject = bool(last and last.intent == "plan")
        self._days: list[date] = []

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
        meals = self._plan.meals() if self._is_the_subject else []
        meal = max(meals, key=lambda each: each.card.id == self._memory.focus, default=None)
        return meal.day if meal else None

    def _show(self, _: re.Match[str]) -> Said:
        plan = self._plan.show()
        heading = "The plan:" if plan.meals else 'Nothing is planned. Say "plan my dinners".'
        return listing(lines(heading, *plan.notices * bool(plan.meals)), plan.meals)

    def _remaining(self, _: re.Match[str]) -> Said:
        meals = [meal for meal in self._plan.show(date.today()).meals if "cooked" not in meal.marks]
        return listing("Still to cook:" if meals else "Nothing more is planned.", meals)

    def _chart(self, match: re.Match[str]) -> Said:
        named = next(filter(None, match.groups()), "me")
        person = self._session.user if named in ("me", "us") else named
        return Said(lines(*self._plan.chart(self._plan.meals(), person)))

    _daily = _chart

    def _wishes(self, _: re.Match[str]) -> Said:
        said = [label + " (kept)" * kept for label, kept in self._plan.wishes().items()]
        return Said(lines(*said) or "There are no wishes.")

    def _calendar(self, _: re.Match[str]) -> Said:
        how = "Press X on the Plan tab, or run `whydish plan calendar -o plan.ics`"
        return Said(f"{how}. Any calendar can import that file.")

    def _day(self, _: re.Match[str]) -> Said:
        return listing("", self._plan.show(self._days[0], 1).meals)

    def _which(self, match: re.Match[str]) -> Said | None:
        """The dinners with a food are those that a wish to leave it out would rule out."""
        food = next(filter(None, match.groups()))
        reading = read_wishes(self._session, [f"no {food}"])
        wishes = [wish for wish in reading.wishes if isinstance(wish, DishWish)]
        if reading.unheeded or not wishes:
            return None
        meals, is_allergen = self._plan.breaking(wishes), any(wish.protects for wish in wishes)
        heading = f"These have {food}{', or may' * is_allergen}:"
        heading = heading if meals else f"No planned dinner has {food}, going by its recipe."
        return listing(heading, meals).within(after=CHECK_LABELS * is_allergen)

    def _those(self, match: re.Match[str]) -> Said | None:
        reading = read_wishes(self._session, [f"only {match[1]}"])
        wishes = [w for w in reading.wishes if isinstance(w, DishWish) and not is_soft(w)]
        if reading.unheeded or not wishes:
            return None
        others = self._plan.breaking(wishes)
        meals = [meal for meal in self._plan.meals() if meal not in others]
        return listing(f"These are {match[1]}:" if meals else "None of them is.", meals)

    def _suits(self, match: re.Match[str]) -> Said:
        """Someone may be named who was not planned for."""
        eaters = match["who"] if match["who"] not in (None, "us", "all of us", "everyone") else None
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

    def _saved(self, _: re.Match[str]) -> Said:
        return Said('Each change is saved at once. Say "shopping list" to see what to buy.')

    def _why(self, _: re.Match[str]) -> Said:
        return Said(self._plan.why(self._days[0]).text)

    def _why_not(self, match: re.Match[str]) -> Said:
        day = self._days[0] if self._days else None
        return Said(self._plan.why_not(day, self._dish(match["dish"]).id).text)

    def _why_this(self, _: re.Match[str]) -> Said | None:
        day = self._day_in_focus()
        return Said(self._plan.why(day).text) if day else None

    def _why_dish(self, match: re.Match[str]) -> Said:
        return Said(self._plan.why(self._day_of(match["dish"])).text)


def listing(
    heading: str, meals: list[PlannedMeal], changed: bool = False, unheeded: Sequence[str] = ()
) -> Said:
    rows = [
        f"{n}. {meal.heading}. {meal.row()['text']}".strip()
        for n, meal in enumerate(meals, start=1)
    ]
    remarks = [f"{meal.day:%A}" for meal in meals]
    return Said(lines(heading, *rows), [m.card for m in meals], remarks, changed, [*unheeded])
