"""Answers a sentence about the plan, and leaves any other to the rest of the conversation."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from msgspec.structs import replace

from engine.application.views import PlanChange, WishReading
from engine.conversation.planning.counts import count_of, how_often
from engine.conversation.planning.days import days_in, one_day, tidy
from engine.conversation.planning.orders import (
    A_PLAN,
    A_WISH,
    ABOUT_MEALS,
    AFTERTHOUGHT,
    NEEDS_A_DINNER,
    NEW_PLAN,
    NOT_A_WISH,
    ONLY_AS_THE_SUBJECT,
    POLITE,
    RULES,
    WITHOUT_A_PLAN,
)
from engine.conversation.planning.plan_questions import PlanQuestions, listing
from engine.conversation.planning.references import with_dishes_as_days, with_places_as_days
from engine.conversation.planning.requests import NewPlan, make_plan, read_new_plan
from engine.conversation.planning.wishes import read_wishes
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.planning.wishes import NO_WISHES, DishWish


class PlanTalk(PlanQuestions):
    def __init__(self, turn: Turn, text: str, turn_for: Callable[[str], Turn]) -> None:
        super().__init__(turn, turn_for)
        self._text = re.sub(rf"^{POLITE}|,? please\b|{AFTERTHOUGHT}?[ .!?]*$", "", tidy(text))

    def answer(self) -> Said | None:
        text = self._text
        is_about_days = re.search(r"plan|menu|week|wish|days|nights|we (?:hav|eat)ing", text)
        if not (is_about_days or self._is_the_subject or days_in(text, date.today(), lists=False)):
            return None
        planned = self._plan.days()
        dated = text
        if self._is_the_subject:
            dated = with_places_as_days(text, self._listed_days())
            dated = with_dishes_as_days(dated, self._plan.meals())
        for wording in dict.fromkeys((dated, text)):
            shape, names_a_weekday = self._shape(wording, planned)
            if said := self._by_rule(shape, planned, names_a_weekday):
                return said
        if asked_for := A_PLAN.match(text):  # What leads up to it does not matter.
            text = f"make {text[asked_for.end() :]}"
        is_new = asked_for or NEW_PLAN.match(shape)
        if is_new:
            asked = read_new_plan(self._session, text)
            if asked.reading.unheeded and not ABOUT_MEALS.search(text):  # "Plan a week in Rome."
                return None
            if text.startswith("what") and self._plan.meals(asked.start, asked.days):
                return self._show(is_new)  # A question replaces nothing.
            return self._changed(make_plan(self._session, asked), asked.reading, explained=True)
        return self._wish(planned, names_a_weekday)

    def _listed_days(self) -> list[date]:
        meals = self._plan.meals()
        if [meal.card.id for meal in meals] == list(self._memory.listed):
            return [meal.day for meal in meals]
        days = {meal.card.id: meal.day for meal in meals}
        return [days[each] for each in self._memory.listed if each in days]

    def _shape(self, text: str, planned: list[date]) -> tuple[str, bool]:
        """Take the days out of a text, leaving "@" for each. Tell whether one is a weekday."""
        named, shape = days_in(text, date.today(), lists=False), text.replace("@", " ")
        for each in reversed(named):
            shape = f"{shape[: each.start]}@{shape[each.end :]}"
        self._days = [one_day(each.days, planned, date.today()) for each in named]
        return re.sub(r"\b(?:this|next) @", "@", shape), any(not n.days.dates for n in named)

    def _by_rule(self, shape: str, planned: list[date], names_a_weekday: bool) -> Said | None:
        is_planned = bool(planned) and (not self._days or self._days[0] in planned)
        for rule, pattern in RULES.items():
            match = re.fullmatch(pattern, shape)
            if not match or (rule == "set" and NEW_PLAN.match(shape)):
                continue
            if rule in ONLY_AS_THE_SUBJECT and not self._is_the_subject:
                continue
            if is_planned or rule in WITHOUT_A_PLAN:
                said: Said | None = getattr(self, f"_{rule}")(match)
                if said:
                    return said
            elif rule in NEEDS_A_DINNER and names_a_weekday and "for dinner" not in shape:
                return Said(f'Nothing is planned on {self._days[0]:%A}. Say "plan my dinners".')
        return None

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
        return listing(heading, meals, change.changed, reading.unheeded if reading else [])

    def _drop(self, match: re.Match[str]) -> Said:
        words = self._text[match.start("words") :]
        return Said(self._plan.drop_wish(words).text, changed=True)

    def _clear_all(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.clear(self._plan.days()))

    def _move(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.move(*self._days))

    def _move_dish(self, match: re.Match[str]) -> Said:
        return self._changed(self._plan.move(self._day_of(match["dish"]), self._days[0]))

    def _keep(self, _: re.Match[str]) -> Said:
        return self._changed(_in_turn(self._plan.keep, self._days))

    def _unkeep(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.keep(self._days[0], False))

    def _redraw(self, _: re.Match[str]) -> Said:
        return self._changed(_in_turn(self._plan.redraw, self._days))

    _not_that = _take_out = _redraw

    def _redraw_this(self, _: re.Match[str]) -> Said | None:
        """Of a whole week in the reply, "it" could be any dinner."""
        day = self._day_in_focus() if len(self._memory.listed) == 1 else None
        return self._changed(self._plan.redraw(day)) if day else None

    def _again(self, match: re.Match[str]) -> Said | None:
        if not (self._is_the_subject or re.search("plan|menu|week", self._text)):
            return None
        return self._redraw_the_rest(read_wishes(self._session, [match["wishes"] or ""]))

    def _keep_only(self, _: re.Match[str]) -> Said:
        _in_turn(self._plan.keep, self._days)
        return self._redraw_the_rest(NO_WISHES)

    def _redraw_the_rest(self, reading: WishReading) -> Said:
        meals = self._plan.meals(date.today())
        if not (days := [m.day for m in meals if m.week == meals[0].week and not m.kept]):
            return Said("No dinner to come is free to change.")
        return self._changed(self._plan.redraw_days(days, reading), reading, explained=True)

    def _double(self, _: re.Match[str]) -> Said:
        [meal] = self._plan.meals(self._days[0], 1)
        return self._changed(self._plan.serve(meal.day, 2 * (meal.servings or len(meal.eaters))))

    def _extend(self, match: re.Match[str]) -> Said:
        last = self._plan.meals()[-1]
        count = count_of(match["count"]) if match["count"] else 1
        asked = NewPlan(last.day + timedelta(days=1), count, list(last.eaters), NO_WISHES)
        return self._changed(make_plan(self._session, asked), explained=True)

    def _more(self, match: re.Match[str]) -> Said | None:
        self._text = f"{match['some']} at least once"
        return self._wish(self._plan.days(), names_a_weekday=False)

    def _fewer(self, match: re.Match[str]) -> Said | None:
        self._text = f"{match['some']} at most once" if match["some"] else f"no {match['none']}"
        return self._wish(self._plan.days(), names_a_weekday=False)

    def _clear(self, _: re.Match[str]) -> Said:
        return self._changed(self._plan.clear(self._days))

    def _set(self, match: re.Match[str]) -> Said | None:
        """ "Put fish on Friday" names no one recipe, and is a wish."""
        words, turn = match["dish"], self._turn_for(match["dish"])
        is_kind = turn.vocabulary.term(words.removeprefix("a ")) and not turn.names.is_name(words)
        if is_kind or words.startswith(("something", "leftovers")):
            self._text = f"{words} on {self._days[0]}"
            self._is_the_subject = True
            return self._wish(self._plan.days(), names_a_weekday=False)
        servings = float(match["servings"]) if match.groupdict().get("servings") else None
        return self._changed(self._plan.set(self._days[0], self._dish(words).id, servings))

    _replace = _have = _set

    def _append(self, match: re.Match[str]) -> Said:
        taken, day = self._plan.days(), date.today()
        while day in taken:
            day += timedelta(days=1)
        return self._changed(self._plan.set(day, self._dish(match["dish"]).id))


def _in_turn(change: Callable[[date], PlanChange], days: Sequence[date]) -> PlanChange:
    changes = [*map(change, days)]
    return replace(changes[-1], text=" ".join(each.text for each in changes))
