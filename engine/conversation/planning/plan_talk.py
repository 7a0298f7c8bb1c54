"""Carries out an order that changes the plan."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from msgspec.structs import replace

from engine.application.views import PlanChange, WishReading
from engine.conversation.planning.counts import count_of
from engine.conversation.planning.plan_questions import PlanQuestions, listing
from engine.conversation.planning.requests import NewPlan, make_plan, read_new_plan
from engine.conversation.planning.slots import phrase_in
from engine.conversation.planning.wishes import read_wishes
from engine.conversation.reply import Said, lines
from engine.planning.wishes import NO_WISHES, DishWish, labels
from engine.sentences.phrases import listed

_WITHOUT_A_PLAN = ("new", "show", "wishes", "drop", "set", "append", "wish")
_NEED_A_DINNER = ("day", "move", "keep", "unkeep", "keep_only", "redraw", "clear", "double", "why")
_ABOUT_MEALS = re.compile(
    r"\b(?:dinners?|meals?|suppers?|menus?|food|eat|cook|feed|meal[- ]?plan)\b|^\w+ \w+ week,"
)
_SOMETHING = re.compile(r"\b(?:something|anything)(?: else| different)?( (?!else|different).+)")
_AN_IDEA = re.compile(r"(?:something|anything)\b(?!.*\b(?:instead|plan)\b)")
_FOR_A_MEAL = re.compile(r"for dinner|good for|ideas|breakfast|brunch|lunch|dessert|pudding")
_MOST_WORDS_OF_AN_ORDER = 8
_SERVINGS = re.compile(r"\bfor (\d+)\b")
_QUESTIONS = {
    "new": "Make a new plan?", "move": "Move the dinner between {}?", "keep": "Keep {}?",
    "unkeep": "Let {} change again?", "keep_only": "Keep {}, and change the rest?",
    "redraw": "Find another dinner for {}?", "again": "Find other dinners for the week?",
    "clear": "Take {} out of the plan?", "clear_all": "Clear the whole plan?",
    "set": "Put that on {}?", "append": "Put that in the plan?", "drop": "Drop that wish?",
    "extend": "Plan more days?", "double": "Double the servings on {}?",
}  # fmt: skip


class PlanTalk(PlanQuestions):
    def answer(self) -> Said | None:
        order, planned = self._order, self._plan.days()
        if order.act in _NEED_A_DINNER and self._days and self._days[0] not in planned:
            is_an_idea = bool(_FOR_A_MEAL.search(order.text)) or not self._names_a_weekday
            is_an_idea |= order.changes and len(order.words) > _MOST_WORDS_OF_AN_ORDER
            if is_an_idea and not (self._is_in_view and planned):
                return None  # "What's for dinner tonight?" asks for ideas.
            return Said(f'Nothing is planned on {self._days[0]:%A}. Say "plan my dinners".')
        if not planned and order.act not in _WITHOUT_A_PLAN:
            return None
        if order.act == "set" and not (order.is_clear or planned or "plan" in order.text):
            return None  # "Something with dough for the weekend" asks for ideas.
        if order.act == "new" and self._plans_something_else():
            return None
        act: Callable[[], Said | None] = getattr(self, f"_{order.act}")
        if order.is_clear or order.act not in _QUESTIONS:
            return act()
        days = listed([f"{day:%A}" for day in self._days]) or "that dinner"
        question = _QUESTIONS[order.act].format(days)
        return self._turn.ask_first(question, lambda: act() or Said("Nothing was changed."))

    def _plans_something_else(self) -> bool:
        """ "Plan a week in Rome" names no meals, and has words that are no wish."""
        text = self._order.text
        is_strange = read_new_plan(self._session, text).reading.unheeded
        return bool(is_strange) and not _ABOUT_MEALS.search(text)

    def _new(self) -> Said:
        asked = read_new_plan(self._session, self._order.text)
        if self._order.is_question and self._plan.meals(asked.start, asked.days):
            return self._show()  # A question replaces nothing.
        return self._changed(make_plan(self._session, asked), asked.reading, explained=True)

    def _wish(self, text: str = "") -> Said | None:
        """ "Fish tonight" asks for ideas, unless the plan is in view."""
        order, planned = self._order, self._plan.days()
        reading = read_wishes(self._session, [text or order.text])
        is_coming = any(day in planned and day >= date.today() for day in self._days)
        is_meant = text or self._is_in_view or re.search("plan|menu", order.text)
        if not is_meant and (
            reading.unheeded or not (self._names_a_weekday and (is_coming or reading.lasting))
        ):
            return None
        is_for_today = self._days == [date.today()] and not self._names_a_weekday
        if not text and is_for_today and _AN_IDEA.match(order.text):
            return None
        if not reading.wishes or not (planned or reading.lasting):
            return None

        def heed() -> Said:
            return self._changed(self._plan.wish(reading), reading)

        question = f"Change the plan for this: {'; '.join(labels(reading.wishes))}?"
        is_asked = order.is_clear or order.act in _QUESTIONS
        return heed() if is_asked else self._turn.ask_first(question, heed)

    def _more(self) -> Said | None:
        is_another = re.search(r"\b(?:more|another)\b", self._order.text)
        planned = self._having(self._name) if is_another else None
        return self._wish(
            f"{self._name} at least {len(planned.recipes) + 1 if planned else 1} times"
        )

    def _fewer(self) -> Said | None:
        return self._wish(f"{self._name} at most once")

    def _none(self) -> Said | None:
        return self._wish(f"no {self._name}")

    def _changed(
        self, change: PlanChange, reading: WishReading = NO_WISHES, *, explained: bool = False
    ) -> Said:
        for wish in reading.wishes:
            if isinstance(wish, DishWish) and wish.protects_for_good and not wish.days:
                self._session.request = self._session.request.adding(wish.protection.request.parts)
        days = change.days
        meals = self._plan.show(days[0], (days[-1] - days[0]).days + 1).meals if days else []
        meals = meals if explained else [replace(meal, text="") for meal in meals]
        is_heeded = bool(reading.wishes) and not change.text.startswith("Noted")
        heeded = f"Wishes: {'; '.join(labels(reading.wishes))}." * is_heeded
        heading = lines(change.text, heeded, *change.notices)
        return listing(heading, meals, change.changed, reading.unheeded)

    def _drop(self) -> Said:
        return Said(self._plan.drop_wish(self._phrase).text, changed=True)

    def _clear(self) -> Said:
        return self._changed(self._plan.clear(self._covered))

    def _clear_all(self) -> Said:
        return self._changed(self._plan.clear(self._plan.days()))

    def _move(self) -> Said | None:
        if len(self._days) == 1 and not self._name:
            source = self._one_day_in_focus()
            return self._changed(self._plan.move(source, *self._days)) if source else None
        days = self._days if len(self._days) > 1 else [self._day_of(self._name), *self._days]
        return self._changed(self._plan.move(days[0], days[-1]))

    def _keep(self) -> Said | None:
        return self._each_day(self._plan.keep)

    def _unkeep(self) -> Said | None:
        return self._each_day(lambda day: self._plan.keep(day, False))

    def _redraw(self) -> Said | None:
        wanted = _SOMETHING.search(self._order.text)
        after = [x for x in self._order.words if wanted and x.start >= wanted.start(1)]
        if self._covered and (phrase := phrase_in(self._order.text, after, self._order.frame)):
            days = " and ".join(map(str, self._covered))
            reading = read_wishes(self._session, [f"{phrase} on {days}"])
            return self._changed(self._plan.redraw_days(self._covered, reading), reading)
        return self._each_day(self._plan.redraw)

    def _each_day(self, change: Callable[[date], PlanChange]) -> Said | None:
        days: Sequence[date | None] = self._covered or [self._one_day_in_focus()]
        if not (changes := [change(day) for day in days if day]):
            return (
                Said('Say which day, or "redo the week".') if self._order.act == "redraw" else None
            )
        return self._changed(replace(changes[-1], text=" ".join(each.text for each in changes)))

    def _again(self) -> Said:
        wishes = re.search(r"\b(?:with|but) (.+)", self._order.text)
        return self._redraw_the_rest(read_wishes(self._session, wishes.groups() if wishes else []))

    def _keep_only(self) -> Said:
        self._keep()
        return self._redraw_the_rest(NO_WISHES)

    def _redraw_the_rest(self, reading: WishReading) -> Said:
        meals = self._plan.meals(date.today())
        if not (days := [m.day for m in meals if m.week == meals[0].week and not m.kept]):
            return Said("No dinner to come is free to change.")
        return self._changed(self._plan.redraw_days(days, reading), reading, explained=True)

    def _double(self) -> Said:
        [meal] = self._plan.meals(self._days[0], 1)
        return self._changed(self._plan.serve(meal.day, 2 * (meal.servings or len(meal.eaters))))

    def _extend(self) -> Said:
        last = self._plan.meals()[-1]
        count = next((count_of(x.text) for x in self._order.words if x.mark == "count"), 1)
        if named := [x.days for x in self._order.words if x.mark == "day"]:
            later = [n for n in range(1, 8) if any(last.day + timedelta(n) in x for x in named)]
            count = max(later, default=1)
        asked = NewPlan(last.day + timedelta(days=1), count, list(last.eaters), NO_WISHES)
        return self._changed(make_plan(self._session, asked), explained=True)

    def _set(self) -> Said | None:
        """ "Put fish on Friday" names no one recipe, and is a wish."""
        turn, name, day = self._turn, self._name, self._days[-1]
        if not name and len(self._days) > 1:
            return self._move()
        is_kind = turn.vocabulary.term(name) and not turn.names.is_name(name)
        if is_kind or re.search(r"\b(?:something|leftovers)\b", self._order.text):
            return self._wish(f"{self._phrase} on {day}")
        servings = _SERVINGS.search(self._order.text)
        recipe = self._dish(name or "it").id
        return self._changed(self._plan.set(day, recipe, float(servings[1]) if servings else None))

    def _append(self) -> Said:
        taken, day = self._plan.days(), date.today()
        while day in taken:
            day += timedelta(days=1)
        place = re.search(r"\bthe \w+ one\b|\bnumber \d+", self._order.text)
        return self._changed(
            self._plan.set(day, self._dish(place[0] if place else self._name or "it").id)
        )
