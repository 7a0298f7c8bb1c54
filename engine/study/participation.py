"""One person's way through a study. Where they are is worked out from what is stored, so they
can carry on after a crash, and two windows cannot answer one question twice."""

import threading
import time
from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from engine.application.views import RecipePage
from engine.study import diets, pages, script
from engine.study.orders import next_order, orders
from engine.study.pages import Page
from engine.study.protocol import Question
from engine.study.script import Step
from engine.study.study import Study
from engine.study.tickets import Ticket
from store.errors import UsageError
from store.records import LIKED_STARS, Person
from store.studies import participants
from store.studies.records import Answer, Event, Participant, Status, Trial
from store.text import clean_text

LONGEST_ANSWER = 2000


class Participation:
    def __init__(
        self,
        study: Study,
        ticket: Ticket,
        rng: Random | None = None,
        clock: Callable[[], float] = time.time,
        helper: Callable[[], None] = lambda: None,
    ) -> None:
        """`helper` may have another process `prepare`, one that has the models loaded."""
        self.study, self.ticket = study, ticket
        self._db, self._protocol = study.db, study.protocol
        self._rng, self._clock, self._helper = rng or Random(), clock, helper
        self._page: Page | None = None
        self._planning = threading.Lock()
        self.step: Step | None = None  # the one on the page

    def begin(self) -> Page:
        """The consent page, or wherever they had got to."""
        with self._db.transaction():
            if person := self._active():
                self._log(person.key, "resumed")
        return self._turn()

    def answer(self, chosen: Sequence[int] = (), text: str = "") -> Page:
        """Answer the page with places among its choices, or with text. When this returns, the
        answer is on the disk."""
        page = self._page
        assert page is not None and page.question is not None
        value, words = _read(page.question, chosen, text)
        if page.question is not pages.CONSENT:
            self._save(value, words)
        elif list(chosen) == [0]:
            self._join(page)
        else:
            return pages.DECLINED
        return self._turn()

    def warm_up(self) -> None:
        """Worth doing in another thread while they read, so that `prepare` is quick."""
        with self._planning:
            from engine.study.trials import warm_up

            warm_up(self.study)

    def prepare(self) -> None:
        """Choose their dishes or their trials, if that is due. Nothing else needs the models."""
        with self._planning:
            person = self._active()
            if not person or self._steps(person, answers := self._answers(person)):
                return
            if person.dishes is None:
                from engine.study.trials import dishes_for

                dishes = dishes_for(self.study, diets.profile_of(self.study, answers))
                participants.set_dishes(self._db, person.key, dishes)
            else:
                self._plan(person, answers)

    def withdraw(self) -> Page:
        if self.study.admits(self.ticket):
            participants.withdraw(self._db, self.study.cohort, self.ticket.participant)
        return self._turn()

    def ending(self) -> Page | None:
        """The last page, if there is nothing more for them to answer."""
        if not self.study.admits(self.ticket):
            return pages.TAKEN
        if person := self.study.participant(self.ticket.participant):
            return None if person.status == "in progress" else pages.ending(self._protocol, person)
        return pages.WITHDRAWN if self.ticket.participant in self.study.withdrawn() else None

    def _active(self) -> Participant | None:
        return None if self.ending() else self.study.participant(self.ticket.participant)

    def _join(self, consent: Page) -> None:
        study, db, now = self.study, self._db, self._clock()
        with db.transaction():  # one at a time, so that people who join together are balanced
            if self.ending() or self._active():
                return
            if self._consent() != consent:
                return  # it is no longer what they read, so they are asked again
            others = participants.everyone(db, study.cohort)
            order = next_order(self._protocol, others, now, self._rng)
            key = participants.add(db, study.cohort, *self.ticket, order, now)
            self._log(key, "consented", consent.step, consent.text)

    def _save(self, value: int | None, words: str) -> None:
        step, now = self.step, self._clock()
        assert step is not None
        trial = step.trials[0] if step.trials else None
        recipe = self._recipe(step.dish).card.id if step.dish else None
        number = None
        if trial and step.phase == "trial":
            number, recipe = trial.trial, trial.recipe
        block, condition = (trial.block, trial.condition) if trial else (None, None)
        with self._db.transaction():
            person = self._active()
            if not person or step.id in {each.step for each in self._answers(person)}:
                return
            answer = Answer(
                step.id, step.phase, step.question.name, block, number, condition, recipe,
                value, words, round(now - person.last_seen, 3), now,
            )  # fmt: skip
            participants.record(self._db, person.key, answer)
            self._log(person.key, "answered", step.id, words)

    def _turn(self) -> Page:
        self.step = self._page = None
        while self._page is None:
            if person := self._active():
                self._page = self._advance(person)
            else:
                self._page = self.ending() or self._consent()
        return self._page

    def _consent(self) -> Page:
        return pages.consent(self._protocol, simulated_raters=self.study.raters_are_simulated())

    def _advance(self, person: Participant) -> Page | None:
        """The next question, or None after doing something that had to come first."""
        answers = self._answers(person)
        done = {answer.step for answer in answers}
        if not (steps := self._steps(person, answers)):
            self._helper()
            self.prepare()
        elif step := next((step for step in steps if step.id not in done), None):
            return self._show(step, answers)
        else:
            self._finish("completed", self._exclusion(person, answers))
        return None

    def _steps(self, person: Participant, answers: Sequence[Answer]) -> list[Step]:
        """Those of the part that they are in. There are none while it has yet to be prepared."""
        protocol, steps = self._protocol, script.opening(self._protocol)
        if not {answer.step for answer in answers}.issuperset(step.id for step in steps):
            return steps
        if person.dishes is None:
            return []
        if dish := script.next_dish(protocol, person.dishes, answers):
            return [dish]
        trials = participants.entries(self._db, person.key, Trial)
        return script.main_part(protocol, trials) if trials else []

    def _show(self, step: Step, answers: Sequence[Answer]) -> Page | None:
        protocol = self._protocol
        key = step.trials[0].recipe_key if step.question is script.AFTER else step.dish
        dishes = max(protocol.recipes_to_rate, sum(each.phase == "taste" for each in answers))
        page = Page(
            step.heading,
            pages.passages(protocol, step, self._recipe(key) if key else None),
            step.question,
            step.id,
            number=len(answers) + 1,
            progress=len(answers) / (script.length_without_dishes(protocol) + dishes),
            can_withdraw=True,
        )
        with self._db.transaction():
            if not (person := self._active()):
                return None
            self._log(person.key, "shown", step.id, page.text)
        self.step = step
        return page

    def _plan(self, person: Participant, answers: Sequence[Answer]) -> None:
        from engine.study.trials import plan_trials

        given = [answer.value for answer in answers if answer.phase == "taste"]
        stars = {
            key: value for key, value in zip(person.dishes or (), given, strict=False) if value
        }
        conditions = orders(self._protocol)[person.order_number]
        trials = []
        with self._db.snapshot():
            models = self.study.models()
            if any(value >= LIKED_STARS for value in stars.values()):
                profile = diets.profile_of(self.study, answers)
                trials = plan_trials(self.study, conditions, stars, profile, self._rng)
        with self._db.transaction():
            if not self._active() or participants.entries(self._db, person.key, Trial):
                return
            if self.study.models() != models:
                return  # a rater was erased meanwhile, so the trials are planned again
            for trial in trials:
                participants.record(self._db, person.key, trial)
            wanted = len(conditions) * self._protocol.trials
            if (alike := sum(trial.explainable == "by all" for trial in trials)) < wanted:
                summary = f"{wanted} trials wanted, {len(trials)} made, {alike} on like recipes"
                self._log(person.key, "too few recipes", text=summary)
            if not trials:
                self._finish("screened out", "")

    def _exclusion(self, person: Participant, answers: Sequence[Answer]) -> str:
        rules, trials = self._protocol.analysis, participants.entries(self._db, person.key, Trial)
        if script.failed_checks(self._protocol, answers) > rules.failed_checks_allowed:
            return pages.FAILED_CHECKS
        if person.last_seen - person.started < 60 * rules.least_minutes:
            return "too fast"
        if rules.like_recipes_only and any(trial.explainable != "by all" for trial in trials):
            return "unlike recipes"
        return ""

    def _finish(self, status: Status, excluded: str) -> None:
        with self._db.transaction():
            if person := self._active():
                participants.finish(self._db, person.key, status, excluded)
                last = pages.ending(
                    self._protocol, replace(person, status=status, excluded=excluded)
                )
                self._log(person.key, status, text=last.text)

    def _answers(self, person: Participant) -> list[Answer]:
        return participants.entries(self._db, person.key, Answer)

    def _recipe(self, key: int) -> RecipePage:
        app = self.study.app
        return app.cookbook.page_of(app.directory.cards([key], Person(None, "guest"))[0])

    def _log(self, key: int, event: str, step: str = "", text: str = "") -> None:
        participants.record(self._db, key, Event(self._clock(), event, step, text))


def _read(question: Question, chosen: Sequence[int], text: str) -> tuple[int | None, str]:
    """An answer's place on its scale, if it has one, and its words."""
    if question.kind == "text":
        return None, clean_text(text)[:LONGEST_ANSWER]
    several = question.kind == "several"
    offered = range(len(question.choices))
    if not chosen or any(at not in offered for at in chosen) or (len(chosen) > 1 and not several):
        raise UsageError("Tick at least one." if several else "Choose an answer first.")
    skipped = len(question.options) in chosen
    if skipped and len(chosen) > 1:
        raise UsageError(f"“{question.skip}” cannot go with another answer.")
    value = chosen[0] + 1 if question.kind == "scale" and not skipped else None
    return value, diets.SEPARATOR.join(clean_text(question.choices[at]) for at in sorted(chosen))
