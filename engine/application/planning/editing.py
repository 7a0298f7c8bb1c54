"""These are the changes that a cook can make to the plan. After each, the rest adjusts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from math import isfinite

from engine.application.planning.adjusting import Adjustment, held_by, problem_of, redrawing
from engine.application.planning.book import NO_PLAN
from engine.cards import Card
from engine.planning import wording
from engine.planning.days import day_name
from engine.planning.views import PlanChange
from engine.planning.week import LEFTOVERS_KEEP, Slot, Week, arrange
from engine.planning.wishes import DishWish, PlanWish, WishReading, is_soft, labels
from engine.sentences.phrases import counted, listed, you_or_name
from store.errors import DataError, NotFoundError, UsageError
from store.text import fold

_MOST_SERVINGS = 1000


class PlanEdit(Adjustment):
    def fill(self, run: list[date], reading: WishReading) -> PlanChange:
        book, eaters = self._book, self._session.eaters
        older, week = list(book.weeks), book.new_week()
        week.slots = {day: Slot(day, eaters, len(eaters)) for day in run}
        lapsed = [wish for old in older for wish in self._take_over(old, week)]
        carried = labels(week.wishes)
        standing = [wish for wish in book.lasting if any(day in wish.days for day in run)]
        self._arrange(week, [*standing, *reading.wishes])
        self._remember(reading)
        if not week.slots:
            raise UsageError("Those wishes leave no day to plan.")
        self._adjust(week, run[0], said=reading)
        if not (filled := [slot for slot in week.slots.values() if slot.recipe is not None]):
            raise DataError("No main dish in the cookbook suits everyone. Import more recipes.")
        self._notices += [f"Still in force: {wording.quoted(carried)}."] * bool(carried)
        if lapsed := [wish for wish in lapsed if wish not in week.wishes]:
            self._notices.append(f"No longer in force: {wording.quoted(labels(lapsed))}.")
        tables = self._app.tables
        if owed := tables.fairness(tables.ranking(self._app.directory.person(eaters))):
            self._notices.append(owed)
        if week.redrawn:
            self._notices.append("It replaces what those days had. Undo brings that back.")
        who = listed([*map(you_or_name, eaters)])
        return self._save(f"Planned {counted(len(filled), 'dinner')} for {who}.", week, run)

    def _take_over(self, old: Week, week: Week) -> list[DishWish]:
        """Kept days stay, the other dishes are put aside, and whatever protects someone holds.

        Return the other wishes that left a food out of those days.
        """
        shared = [day for day in old.days if day in week.slots]
        for day in shared:
            slot, new = old.slots[day], week.slots[day]
            if slot.kept:
                guests = [each for each in new.eaters if each not in slot.eaters]
                servings = slot.servings and slot.servings + len(guests)
                week.slots[day] = replace(slot, eaters=(*slot.eaters, *guests), servings=servings)
            elif slot.recipe is not None:
                week.redrawn[slot.recipe] = self._owner
            del old.slots[day]
        old.mend_leftovers()
        own = [wish for wish in old.wishes if any(day in wish.days for day in shared)]
        week.wishes |= {w.protection: old.wishes[w] for w in own if w.protects_for_good}
        return [wish for wish in own if wish.leaves_out_food and not wish.protects_for_good]

    def _arrange(self, week: Week, wishes: Sequence[PlanWish]) -> None:
        """What the session has been told to leave out holds for the plan as well."""
        held = [wish for wish in held_by(self._session) if wish not in (*week.wishes, *wishes)]
        self._notices += [f"As you said earlier: {wording.quoted(labels(held))}."] * bool(held)
        self._notices += arrange(week, [*wishes, *held], self._owner)

    def _remember(self, reading: WishReading) -> None:
        self._notices += reading.notices
        for wish in reading.lasting:
            if wish.days.dates:
                self._notices.append(f'"{wish.label}" names a date, so it is for this plan only.')
            else:
                self._book.lasting.setdefault(wish, self._owner)
                self._notices.append(f'Kept for every plan: "{wish.label}".')

    def wish(self, reading: WishReading, on: date | None) -> PlanChange:
        if not (wishes := reading.wishes):
            raise UsageError(" ".join(["I found no wish in that.", *reading.notices]))
        slots = self._book.slots
        days = [s.day for s in slots if s.day >= date.today()] or [s.day for s in slots]
        named = [day for day in days if any(wish.days and day in wish.days for wish in wishes)]
        self._remember(reading)
        if not (about := on or next(iter(named or days), None)):
            if not reading.lasting:
                raise NotFoundError(NO_PLAN)
            return self._save("Noted.")
        week = self._book.week_of(about)
        self._arrange(week, wishes)
        # A wish that only tilts would not outweigh the price of a change, so its days start anew.
        tilting = [wish for wish in wishes if isinstance(wish, DishWish) and is_soft(wish)]
        for day in set(week.cooking_days()).difference(problem_of(self._larder, week, about).fixed):
            if any(week.holds(wish, day) for wish in tilting):
                week.put(day, None)
        self._adjust(week, about, said=reading)
        return self._save(f"Noted: {wording.quoted(labels(wishes))}.", week)

    def drop_wish(self, words: str) -> PlanChange:
        book = self._book
        current = [w for w in book.weeks if w.days[-1] >= date.today()] or book.weeks[-1:]
        known = labels([*book.lasting, *(wish for week in current for wish in week.wishes)])
        wanted = fold(words).split()
        found = [label for label in known if fold(label).split() == wanted] or [
            label for label in known if wanted and set(wanted) <= set(fold(label).split())
        ]
        if len(found) != 1:
            choice = (
                f"Name one of {wording.quoted(found or known)}." if known else "There are none."
            )
            raise NotFoundError(f'"{words}" is not one wish. {choice}')
        book.lasting = {wish: who for wish, who in book.lasting.items() if wish.label != found[0]}
        for week in current:
            week.wishes = {wish: who for wish, who in week.wishes.items() if wish.label != found[0]}
        return self._save(f'Dropped the wish "{found[0]}".')

    def set(
        self, day: date, card: Card, servings: float | None, named: tuple[str, ...], anyway: bool
    ) -> PlanChange:
        if servings is not None and not (isfinite(servings) and 0 < servings <= _MOST_SERVINGS):
            raise UsageError(f"Servings are more than 0, and at most {_MOST_SERVINGS:,}.")
        if card.hidden:
            raise NotFoundError(f"{card.name} is no longer in the cookbook.")
        week, eaters = self._book.week_for(day), named or self._session.eaters
        slot = week.slots.get(day)
        if not slot or (named and {*named} != {*slot.eaters}):
            # Someone who has named no table may well cook for one, so they get the whole recipe.
            slot = Slot(day, eaters, len(eaters) if len(eaters) > 1 else None)
        week.slots[day] = replace(
            slot, servings=servings or slot.servings, kept=True, leftovers_of=None
        )
        self._arrange(week, [wish for wish in self._book.lasting if _protects(wish, day)])
        if not anyway:
            self._refuse_dangers(
                week, day, card.key, " `plan set --anyway` plans it, with a warning."
            )
        week.put(day, card.key)
        week.redrawn.pop(card.key, None)
        week.change(day, digest="")
        self._adjust(week, day)
        fed = [each.day for each in week.fed_by(day)]
        return self._save(f"{day_name(day)}: {card.name}.", week, fed)

    def serve(self, day: date, servings: float) -> PlanChange:
        week = self._book.week_of(day)
        week.change(day, servings=servings)
        return self._save(f"{day:%A} serves {servings:g}.", week)

    def keep(self, day: date, kept: bool) -> PlanChange:
        week = self._book.week_of(day)
        day = week.slots[day].leftovers_of or day
        week.change(day, kept=kept)
        for slot in week.fed_by(day) if kept else ():
            week.change(slot.day, digest="")
        effect = "stays, whatever else changes" if kept else "may change again"
        return self._save(f"{day:%A}'s {self._name(week.slots[day].recipe)} {effect}.", week)

    def redraw(self, day: date) -> PlanChange:
        week = self._book.week_of(day)
        old = week.slots[day]
        week.change(day, leftovers_of=None)
        self._arrange(week, [])
        problem = redrawing(self._larder, week, day, self._owner)
        if old.leftovers_of and old.recipe is not None:  # The dish stays on the day that cooks it.
            del week.redrawn[old.recipe]
        self._take(problem)
        if (new := week.slots[day].recipe) is None:
            raise DataError(f"No other dinner suits {day_name(day)}. Nothing was changed.")
        text = f"{day_name(day)}: {self._name(new)}, in place of {self._name(old.recipe)}."
        return self._save(text, week, [slot.day for slot in week.fed_by(day)])

    def redraw_days(self, days: Sequence[date], reading: WishReading) -> PlanChange:
        week = self._book.week_of(days[0])
        for day in set(days).intersection(week.cooking_days()):
            redrawing(self._larder, week, day, self._owner)
        self._remember(reading)
        self._arrange(week, reading.wishes)
        self._adjust(week, days[0], said=reading)
        return self._save(f"Drew {counted(len(days), 'day')} again.", week, days)

    def move(self, day: date, to: date) -> PlanChange:
        """The dish moves, and is kept. People, servings and leftovers stay with their days."""
        home = self._book.week_of(day)
        slot, away = home.slots[day], self._book.week_for(to)
        there = away.slots.get(to)
        if to == day:
            return PlanChange(f"It is on {day_name(day)} already.", changed=False)
        for each in filter(None, (slot, there)):
            if each.leftovers_of:
                raise UsageError(f"{each.day:%A} has leftovers. Redraw or clear it first.")
        assert slot.recipe is not None
        away.slots[to] = replace(there or replace(slot, day=to), kept=True)
        if there is None:
            for later in home.fed_by(day)[1:] if home is away else ():
                if to < later.day <= to + LEFTOVERS_KEEP:
                    home.change(later.day, leftovers_of=to)
            home.remove(day)
        self._refuse_dangers(away, to, slot.recipe)
        away.put(to, slot.recipe)
        text = f"{self._name(slot.recipe)} is now on {day_name(to)}."
        if there and there.recipe is not None:
            home.change(day, kept=there.kept)
            if there.kept:
                self._refuse_dangers(home, day, there.recipe)
            home.put(day, there.recipe)
        for week in {id(each): each for each in (home, away)}.values():
            self._adjust(week, min(day, to))
        told = [each.day for each in away.fed_by(to)]
        if there and home.slots[day].recipe == there.recipe:
            text, told = f"{text[:-1]}, and {self._name(there.recipe)} on {day:%A}.", [*told, day]
        return self._save(text, away, told)

    def clear(self, days: Sequence[date]) -> PlanChange:
        for day in dict.fromkeys(days):
            self._book.week_of(day).remove(day)
        return self._save(f"Cleared {listed([*map(day_name, days)], most=7)}." if days else NO_PLAN)


def _protects(wish: PlanWish, day: date) -> bool:
    return isinstance(wish, DishWish) and wish.protects and day in wish.days
