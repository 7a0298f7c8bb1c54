"""A day answers "why this?" and "why not that?" by solving its week again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from engine.application import Application
from engine.application.planning.adjusting import problem_of, redrawing
from engine.application.planning.book import NO_PLAN, PlanBook
from engine.application.planning.larder import CookbookLarder
from engine.application.planning.meals import explained_meals
from engine.application.views import Answer, Card
from engine.planning import wording
from engine.planning.dishes import DishTraits
from engine.planning.program import Aim, Picks
from engine.planning.solving import solve, unmet
from engine.planning.wishes import DishWish, is_soft
from engine.sentences.phrases import listed, sentence, you_or_name
from store.errors import NotFoundError
from store.records import ME

_TOO_CLOSE = 0.02


class DayQuestion:
    """A question about leftovers is about the day that cooks them."""

    def __init__(
        self,
        app: Application,
        day: date,
        held: Sequence[DishWish] = (),
        larder: CookbookLarder | None = None,
    ) -> None:
        self._app, self._book = app, PlanBook.around(app, day)
        self._week = self._book.week_of(day)
        self._week.wishes |= dict.fromkeys(held, ME)
        self._asked, self._day = day, self._week.slots[day].leftovers_of or day
        self._larder = larder or CookbookLarder(app, self._book)
        self._problem = problem_of(self._larder, self._week, self._day)
        self._table = app.directory.person(self._week.eaters_of(self._day))

    def why(self) -> Answer:
        meals = explained_meals(self._app, self._book, self._week, self._larder)
        asked = [meal for meal in meals if meal.day in (self._asked, self._day)][::-1]
        said = [text for meal in asked for text in (*meal.flags, meal.text)]
        lines = [" ".join(dict.fromkeys(said))]
        details: dict[str, object] = {
            "date": self._asked,
            "recipe": asked[0].card.id,
            "instead": None,
        }
        if self._problem.planned.get(self._day) is not None:
            lines += self._wishes_that_decide()
            picks = solve(redrawing(self._larder, self._week.copy(), self._day, self._table.id))
            if (row := picks[self._day]) is None:
                lines.append("No other dinner suits that day.")
            else:
                other = self._card(row)
                lines.append(f"A redraw would give {other.name}. {self._compared(picks)}")
                details["instead"] = other.id
        return Answer("\n".join(lines), details)

    def _wishes_that_decide(self) -> Iterator[str]:
        """Solve this day alone, without each wish in turn."""
        whole, week, day = self._problem, self._week.copy(), self._day
        if week.slots[day].kept:
            return
        week.put(day, None)
        others = [each for each in whole.planned if each != day]
        for wish in filter(lambda each: not is_soft(each), whole.wishes):
            own = whole.day_wishes(day).get(wish)
            if own or wish.is_counted:
                rest = [each for each in whole.wishes if each != wish]
                picks = solve(replace(whole, week=week, wishes=rest, fixed=others))
                if (row := picks[day]) is None or row == whole.planned[day]:
                    continue
                if (
                    not self._larder.fit(own, self._week).meets[row]
                    if own
                    else wish.label in unmet(whole, picks)
                ):
                    yield f'Without "{wish.label}", {day:%A} could have {self._card(row).name}.'

    def why_not(self, recipe: int) -> Answer:
        [card] = self._app.directory.cards([recipe], self._table)
        text = self.obstacle(card)
        if not text:
            week = self._week.copy()
            week.put(self._day, recipe)
            week.change(self._day, kept=True)
            compared = self._compared(solve(problem_of(self._larder, week, self._day)))
            kept = "You chose to keep that day's dinner. " * self._week.slots[self._day].kept
            text = f"{kept}{card.name} could go on {self._day:%A}. {compared}"
        return Answer(text, {"date": self._asked, "recipe": card.id})

    def obstacle(self, card: Card) -> str:
        """Say what keeps a dish off this day altogether, if anything does."""
        day, row, problem = self._day, self._larder.row(card.key), self._problem
        if on := [f"{d:%A}" for d in self._week.days if self._week.slots[d].recipe == card.key]:
            return f"{card.name} is in the plan, on {listed(on)}."
        lead = f"{card.name} is not on {day:%A}, because"
        if card.conflicts:
            return f"{lead} it {listed(card.conflicts)}."
        if row is None or card.hidden:
            return f"{lead} it is no longer in the cookbook."
        wishes = problem.day_wishes(day).items()
        if broken := [
            wish.label for wish, own in wishes if not self._larder.fit(own, self._week).meets[row]
        ]:
            untimed = " Its time is not known." * (card.minutes is None and " min" in str(broken))
            return f"{lead} it does not meet {wording.quoted(broken)}.{untimed}"
        members = self._app.tables.ranking(self._table).members
        if against := [you_or_name(each.id) for each in members if each.hated[row]]:
            return f"{lead} {listed(against)} rated it, or dishes like it, low."
        if problem.menu(day).appetite.unwanted[row]:
            return f'{lead} someone eating said "not this one".'
        if not problem.menu(day).allowed[row]:
            return f"{lead} it is no main dish: its course is {card.facts.course}."
        return ""

    def cost_of_swap(self, row: int) -> float:
        return sum(self._costs({**self._problem.planned, self._day: row})[0].values())

    def _costs(self, picks: Picks) -> list[dict[Aim, float]]:
        """Price other dishes, and the planned ones, by the same aims."""
        both = (picks, self._problem.planned)
        rows = [row for each in both for row in each.values() if row is not None]
        program = self._problem.program(also=rows)
        return [self._problem.costs(program, each) for each in both]

    def _compared(self, picks: Picks) -> str:
        planned = self._problem.planned
        theirs, ours = self._costs(picks)
        moved = [
            f"{day:%A} would change to {self._card(row).name}"
            for day, row in picks.items()
            if day != self._day and row is not None and row != planned.get(day)
        ]
        against = wording.drawbacks(theirs, ours, self._traits(picks), self._taste(picks, planned))
        ours_too = wording.drawbacks(
            ours, theirs, self._traits(planned), self._taste(planned, picks)
        )
        gap = sum(theirs.values()) - sum(ours.values())
        said = [sentence(listed(moved))]
        if abs(gap) < _TOO_CLOSE or not (against if gap > 0 else ours_too):
            said.append("The two plans are about as good.")
        elif gap > 0:
            said.append(f"That plan is worse: it would {listed(against)}.")
        else:
            said.append(f"That plan is better as things stand: this one would {listed(ours_too)}.")
        return " ".join(filter(None, said))

    def _taste(self, picks: Picks, others: Picks) -> str:
        """Name those who would enjoy one plan less than the other."""
        gaps: dict[str, float] = {}
        for day, row in picks.items():
            if row is not None and (other := others.get(day)) is not None:
                for person, own in self._problem.menu(day).appetite.enjoyment.items():
                    gaps[person] = gaps.get(person, 0) + own.item(row) - own.item(other)
        if not any(
            m.has_ratings or m.by_likes is not None
            for m in self._app.tables.ranking(self._table).members
        ):
            return "rank lower on a blend of other people's ratings and health"
        less = [you_or_name(person) for person, gap in gaps.items() if gap < 0]
        return f"rank lower for {listed(less) or 'the table'}"

    def _traits(self, picks: Picks) -> list[DishTraits]:
        rows = [row for row in picks.values() if row is not None]
        return [self._larder.traits(rows)[row] for row in rows]

    def _card(self, row: int) -> Card:
        return self._app.directory.cards([self._larder.key(row)], self._table)[0]


def best_day_for(app: Application, recipe: int) -> date:
    """Find the day to come on which a recipe would cost least. Any will do if none can have it."""
    book = PlanBook.current(app)
    slots = [slot for slot in book.slots if slot.day >= date.today()] or book.slots
    if not slots:
        raise NotFoundError(NO_PLAN)
    if planned := [slot.day for slot in slots if slot.recipe == recipe]:
        return planned[0]
    larder, costs = CookbookLarder(app, book), {}
    row = larder.row(recipe)
    for slot in [slot for slot in slots if not slot.leftovers_of][:7]:
        question = DayQuestion(app, slot.day, larder=larder)
        [card] = app.directory.cards([recipe], app.directory.person(slot.eaters))
        if row is not None and not question.obstacle(card):
            costs[slot.day] = slot.kept, question.cost_of_swap(row)
    return min(costs, key=costs.__getitem__, default=slots[0].day)
