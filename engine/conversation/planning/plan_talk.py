"""Answers a sentence about the plan, and leaves any other to the rest of the conversation."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from msgspec.structs import replace

from engine.application.views import Card, PlanChange, PlannedMeal, WishReading
from engine.conversation.planning.counts import how_often
from engine.conversation.planning.days import days_in, one_day, tidy
from engine.conversation.planning.orders import (
    A_WISH,
    ABOUT_MEALS,
    NEW_PLAN,
    NOT_A_WISH,
    POLITE,
    RULES,
    WITHOUT_A_PLAN,
)
from engine.conversation.planning.requests import make_plan, read_new_plan
from engine.conversation.planning.wishes import read_wishes
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.planning.wishes import DishWish
from store.errors import NotFoundError


class PlanTalk:
    def __init__(self, turn: Turn, text: str, turn_for: Callable[[str], Turn]) -> None:
        self._turn_for, self._session, self._plan = turn_for, turn.session, turn.session.plan
        self._text = re.sub(rf"^{POLITE}|,? please\b|[ .!?]+$", "", tidy(text))
        self._memory, last = turn.memory, turn.memory.last_reply
        self._is_the_subject = bool(last and last.intent == "plan")

    def answer(self) -> Said | None:
        today, text = date.today(), self._text
        named, shape = days_in(text, today, lists=False), text.replace("@", " ")
        for each in reversed(named):
            shape = f"{shape[: each.start]}@{shape[each.end :]}"
        shape = re.sub(r"\b(?:this|next) @", "@", shape)
        if not (named or self._is_the_subject or re.search(r"plan|menu|week|wish", text)):
            return None
        planned = self._plan.days()
        self._days = [one_day(each.days, planned, today) for each in named]
        is_new = NEW_PLAN.match(shape)
        is_planned = bool(planned) and (not named or self._days[0] in planned)
        for rule, pattern in RULES.items():
            match = re.fullmatch(pattern, shape)
            if match and (is_planned or rule in WITHOUT_A_PLAN) and not (is_new and rule == "set"):
                said: Said | None = getattr(self, f"_{rule}")(match)
                if said:
                    return said
        if is_new:
            asked = read_new_plan(self._session, text)
            if asked.reading.unheeded and not ABOUT_MEALS.search(text):  # "Plan a week in Rome."
                return None
            if text.startswith("what") and self._plan.meals(asked.start, asked.days):
                return self._show(is_new)  # A question replaces nothing.
            return self._changed(make_plan(self._session, asked), asked.reading, explained=True)
        return self._wish(planned, any(not each.days.dates for each in named))

    def _wish(self, planned: list[date], names_a_weekday: bool) -> Said | None:
        """ "Fish tonight" asks for ideas, unless the plan is what is being talked about."""
        text, is_lasting = self._text, "always" in self._text or "every" in self._text
        is_coming = any(day in planned and day >= date.today() for day in self._days)
        goes_on = self._is_the_subject and (self._days or how_often(text) or A_WISH.match(text))
        if NOT_A_WISH.search(text) or not (
            goes_on or (names_a_weekday and (is_coming or is_lasting))
        ):
            return None
        if self._days == [date.today()] and not names_a_weekday and "something" in text:
            return None
        reading = read_wishes(self._session, [text])
        if reading.unheeded and not goes_on:
            return None
        if not reading.wishes or not (planned or reading.lasting):
            return None
        return self._changed(self._plan.wish(reading), reading)

    def _changed(
        self, change: PlanChange, reading: WishReading | None = None, *, explained: bool = False
    ) -> Said:
        for wish in reading.wishes if reading else ():
            if isinstance(wish, DishWish) and wish.protects_for_good and not wish.days:
                self._session.request = self._session.request.adding(wish.protection.request.parts)
        days = change.days
        meals = self._plan.show(days[0], (days[-1] - days[0]).days + 1).meals if days else []
        meals = meals if explained else [replace(meal, text="") for meal in meals]
        heeded = (
            f"Wishes: {'; '.join(w.label for w in reading.wishes)}."
            if reading and reading.wishes
            else ""
        )
        heading = lines(
            change.text, heeded * (not change.text.startswith("Noted")), *change.notices
        )
        return _listing(heading, meals, change.changed, reading.unheeded if reading else [])

    def _dish(self, words: str) -> Card:
        return self._turn_for(f"show {words}").recipe()

    def _show(self, _: re.Match[str]) -> Said:
        plan = self._plan.show()
        heading = "The plan:" if plan.meals else 'Nothing is planned. Say "plan my dinners".'
        return _listing(lines(heading, *plan.notices * bool(plan.meals)), plan.meals)

    def _chart(self, match: re.Match[str]) -> Said:
        named = match["who"] or match["whom"] or "me"
        person = self._session.user if named in ("me", "us") else named
        return Said(lines(*self._plan.chart(self._plan.meals(), person)))

    def _wishes(self, _: re.Match[str]) -> Said:
        said = [label + " (kept)" * kept for label, kept in self._plan.wishes().items()]
        return Said(lines(*said) or "There are no wishes.")

    def _drop(self, match: re.Match[str]) -> Said:
        words = self._text[match.start("words") :]
        return Said(self._plan.drop_wish(words).text, changed=True)

    def _clear_all(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.clear(self._plan.days()))

    def _day(self, _: re.Match[str]) -> Said:
        return _listing("", self._plan.show(self._days[0], 1).meals)

    def _why(self, _: re.Match[str]) -> Said:
        return Said(self._plan.why(self._days[0]).text)

    def _why_not(self, match: re.Match[str]) -> Said:
        day = self._days[0] if self._days else None
        return Said(self._plan.why_not(day, self._dish(match["dish"]).id).text)

    def _move(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.move(*self._days))

    def _day_of(self, words: str) -> date:
        meals = self._plan.meals()
        self._memory.listed = [meal.card.id for meal in meals]  # Their names come first.
        card = self._dish(words)
        if day := next((meal.day for meal in meals if meal.card.id == card.id), None):
            return day
        raise NotFoundError(f"{card.name} is not in the plan.")

    def _why_this(self, _: re.Match[str]) -> Said | None:
        meals = self._plan.meals() if self._is_the_subject else []
        meal = max(meals, key=lambda each: each.card.id == self._memory.focus, default=None)
        return Said(self._plan.why(meal.day).text) if meal else None

    def _why_dish(self, match: re.Match[str]) -> Said:
        return Said(self._plan.why(self._day_of(match["dish"])).text)

    def _move_dish(self, match: re.Match[str]) -> Said:
        return self._changed(self._plan.move(self._day_of(match["dish"]), self._days[0]))

    def _keep(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.keep(self._days[0]))

    def _unkeep(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.keep(self._days[0], False))

    def _redraw(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.redraw(self._days[0]))

    def _clear(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.clear(self._days))

    def _set(self, match: re.Match[str]) -> Said | None:
        """ "Put fish on Friday" names no one recipe, and is a wish."""
        words, turn = match["dish"], self._turn_for(match["dish"])
        is_kind = turn.vocabulary.term(words.removeprefix("a ")) and not turn.names.is_name(words)
        if is_kind or words.startswith(("something", "leftovers")):
            self._text = f"{words} on {self._days[0]}"
            self._is_the_subject = True
            return None
        servings = float(match["servings"]) if match.groupdict().get("servings") else None
        return self._changed(self._plan.set(self._days[0], self._dish(words).id, servings))

    _replace = _set

    def _append(self, match: re.Match[str]) -> Said:
        taken, day = self._plan.days(), date.today()
        while day in taken:
            day += timedelta(days=1)
        return self._changed(self._plan.set(day, self._dish(match["dish"]).id))


def _listing(
    heading: str, meals: list[PlannedMeal], changed: bool = False, unheeded: Sequence[str] = ()
) -> Said:
    rows = [
        f"{n}. {meal.heading}. {meal.row()['text']}".strip()
        for n, meal in enumerate(meals, start=1)
    ]
    remarks = [f"{meal.day:%A}" for meal in meals]
    return Said(lines(heading, *rows), [m.card for m in meals], remarks, changed, [*unheeded])
