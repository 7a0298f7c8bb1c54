"""This module runs one person's way through a study.

Where they are is worked out from what is stored. So they can carry on after a crash, and two
windows cannot answer one question twice.
"""

import time
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.study import endings, pages
from engine.study.answers import answer_to, read_answer, repeat_remark
from engine.study.history import ParticipantHistory
from engine.study.orders import next_order
from engine.study.pages import Page
from engine.study.presentation import page_for
from engine.study.script import Step
from engine.study.study import Study
from engine.study.tickets import Ticket
from store.errors import DataError
from store.studies import participants
from store.studies.records import Event, Status

if TYPE_CHECKING:
    from engine.study.preparation import Prepared


class Participation:
    """Without `may_prepare`, it returns `pages.PREPARING` wherever slow work has to come first."""

    def __init__(
        self,
        study: Study,
        ticket: Ticket,
        rng: Random | None = None,
        clock: Callable[[], float] = time.time,
        *,
        may_prepare: bool = True,
    ) -> None:
        self.study, self.ticket = study, ticket
        self._db, self._rng, self._clock = study.db, rng or Random(), clock
        self._may_prepare = may_prepare
        self._shown = ""
        self.step: Step | None = None  # This is the step on the page that was last returned.

    def begin(self) -> Page:
        """Show the consent page, or the page that they had reached."""
        with self._db.transaction():
            if history := self._active():
                self._log(history, "resumed")
            page = self._turn()
        return self._settled(page)

    def answer(self, chosen: Sequence[int] = (), text: str = "", to: str | None = None) -> Page:
        """Answer with places among the page's choices, or with text, and show the next page.

        `to` is the `mark` of the page that is answered; by default it is the one last shown. An
        answer to any page but the current one changes nothing. When this returns, the answer is
        on the disk.
        """
        mark, remark = self._shown if to is None else to, ""
        with self._db.transaction():
            if history := self._active():
                remark = repeat_remark(history.answers, mark, text, self._clock())
                self._save(history, mark, chosen, text)
            elif not self.ending() and mark == (consent := self._consent()).mark:
                read_answer(pages.CONSENT, chosen, text)
                if 0 not in chosen:
                    return endings.DECLINED
                self._join(consent)
            page = self._turn()
        page = self._settled(page)
        return replace(page, remark=remark) if remark and page is not pages.PREPARING else page

    def prepare(self) -> "Prepared | None":
        """Do the slow work that is due, if there is any. `carry_on` stores it."""
        from engine.study.preparation import prepare

        with self._db.snapshot():
            history = self._active()
        due = history and not history.next_step() and history.needs_preparing()
        return prepare(self.study, history, self._rng) if history and due else None

    def carry_on(self, prepared: "Prepared | None") -> Page:
        with self._db.transaction():
            history = self._active()
            if history and prepared and not prepared.save(self.study, history, self._clock()):
                self._finish(history, "screened out", "")
            return self._turn()

    def glance(self) -> Page:
        """Return their current page, and record nothing."""
        with self._db.snapshot():
            if not (history := self._active()):
                return self.ending() or self._consent()
            step = history.next_step()
            return page_for(self.study, history, step) if step else pages.PREPARING

    def withdraw(self) -> Page:
        """Erase their answers. The page that follows says whether the file still holds traces."""
        pseudonym = self.ticket.participant
        if self.study.admits(self.ticket):
            try:
                participants.withdraw(self._db, self.study.cohort, pseudonym)
            except DataError:
                if pseudonym not in self.study.withdrawn():
                    raise
        return self.glance()

    def ending(self) -> Page | None:
        """Return the last page, if there is nothing more for them to answer."""
        study, pseudonym = self.study, self.ticket.participant
        if not study.admits(self.ticket):
            return endings.TAKEN
        if person := study.participant(pseudonym):
            over = person.status != "in progress"
            return endings.last_page(ParticipantHistory.load(study, person)) if over else None
        if pseudonym in study.not_yet_erased():
            return endings.WITHDRAWN_NOT_ERASED
        return endings.WITHDRAWN if pseudonym in study.withdrawn() else None

    def _active(self) -> ParticipantHistory | None:
        person = self.study.participant(self.ticket.participant)
        if person and person.status == "in progress" and self.ticket.opens(person.claim):
            return ParticipantHistory.load(self.study, person)
        return None

    def _consent(self) -> Page:
        simulated = self.study.raters_are_simulated()
        return pages.consent(self.study.protocol, simulated_raters=simulated)

    def _join(self, consent: Page) -> None:
        study, now = self.study, self._clock()
        others = participants.everyone(self._db, study.cohort)
        order = next_order(study.protocol, others, now, self._rng)
        key = participants.add(self._db, study.cohort, *self.ticket, order, now)
        participants.record(self._db, key, Event(now, "consented", consent.step, consent.text))

    def _save(
        self, history: ParticipantHistory, mark: str, chosen: Sequence[int], text: str
    ) -> None:
        step, now = history.next_step(), self._clock()
        if step is None or step.id != mark:
            return
        dish = self.study.recipe(step.dish).card.id if step.dish else None
        answer = answer_to(step, chosen, text, dish, now - history.person.last_seen, now)
        participants.record(self._db, history.person.key, answer)
        self._log(history, "answered", step.id, answer.answer)

    def _turn(self) -> Page:
        """Find the page to show, and log it. The caller holds a transaction."""
        history = self._active()
        self.step = history.next_step() if history else None
        if history is None:
            page = self.ending() or self._consent()
        elif self.step:
            page = page_for(self.study, history, self.step)
            self._log(history, "shown", self.step.id, page.text)
        elif history.needs_preparing():
            page = pages.PREPARING
        else:
            page = self._finish(history, "completed", history.exclusion())
        self._shown = page.mark
        return page

    def _settled(self, page: Page) -> Page:
        while page is pages.PREPARING and self._may_prepare:
            page = self.carry_on(self.prepare())
        return page

    def _finish(self, history: ParticipantHistory, status: Status, excluded: str) -> Page:
        participants.finish(self._db, history.person.key, status, excluded)
        page = self.ending()
        assert page is not None
        self._log(history, status, text=page.text)
        return page

    def _log(self, history: ParticipantHistory, event: str, step: str = "", text: str = "") -> None:
        participants.record(self._db, history.person.key, Event(self._clock(), event, step, text))
