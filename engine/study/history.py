"""This module holds all that is stored about one participant,
from which their next step is worked out."""

from dataclasses import dataclass

from engine.study import script
from engine.study.orders import orders
from engine.study.protocol import Condition, Protocol
from engine.study.script import Step
from engine.study.study import Study
from store.records import LIKED_STARS
from store.studies import participants
from store.studies.records import ConversationTurn, GivenAnswer, Participant, Trial

NO_DISH_LIKED, TOO_FEW_RECIPES = "no dish liked", "too few recipes"
FAILED_CHECKS = "failed attention checks"


@dataclass(frozen=True)
class ParticipantHistory:
    protocol: Protocol
    person: Participant
    answers: list[GivenAnswer]
    trials: list[Trial]  # These were planned ahead.
    offered: list[Trial]  # These came up in conversations.
    turns: list[ConversationTurn]

    @classmethod
    def load(cls, study: Study, person: Participant) -> "ParticipantHistory":
        db, protocol = study.db, study.protocol
        shown = participants.entries(db, person.key, Trial)
        return cls(
            protocol,
            person,
            participants.entries(db, person.key, GivenAnswer),
            [trial for trial in shown if trial.task != "converse"],
            [trial for trial in shown if trial.task == "converse"],
            participants.turns(db, person.key) if "converse" in protocol.tasks else [],
        )

    @property
    def conditions(self) -> list[Condition]:
        return orders(self.protocol)[self.person.order_number]

    @property
    def stars(self) -> dict[int, int]:
        """Give the stars that they gave to dishes, by recipe key."""
        given = [answer.value for answer in self.answers if answer.phase == "taste"]
        pairs = zip(self.person.dishes or (), given, strict=False)
        return {key: value for key, value in pairs if value}

    @property
    def likes_a_dish(self) -> bool:
        return any(value >= LIKED_STARS for value in self.stars.values())

    def messages(self, block: int) -> list[str]:
        return [a.answer for a in self.answers if (a.question, a.block) == (script.MESSAGE, block)]

    def on_offer(self, block: int) -> list[Trial]:
        """Give the dishes that a conversation's last reply left to choose from."""
        replies = sum(turn.block == block for turn in self.turns)
        return [trial for trial in self.offered if (trial.block, trial.round) == (block, replies)]

    def awaits_reply(self) -> int | None:
        """Give the block of a message that has no reply yet."""
        said = [answer for answer in self.answers if answer.question == script.MESSAGE]
        return said[-1].block if len(said) > len(self.turns) else None

    def next_step(self) -> Step | None:
        """Return None at the end, and while something has yet to be prepared."""
        protocol = self.protocol
        if self.person.dishes is None:
            steps = script.opening(protocol, self.answers)
        elif dish := script.next_dish(protocol, self.person.dishes, self.answers):
            return dish
        elif self.needs_preparing():
            return None
        else:
            steps = script.main_part(protocol, self.conditions, self.trials)
        done = {answer.step for answer in self.answers} | {
            answer.step.rpartition(".")[0]
            for answer in self.answers
            if answer.question == script.CHOSEN_IN_CONVERSATION
        }
        step = next((step for step in steps if step.id not in done), None)
        if step and step.block and step.phase == "conversation":
            turn = len(self.messages(step.block)) + 1
            return script.message_step(protocol, step, turn, self.on_offer(step.block))
        return step

    def needs_preparing(self) -> bool:
        """Say, where there is no next step, whether that is for want of the models' work."""
        unplanned = self.protocol.recipes_a_block and not self.trials
        return bool(not self.person.dishes or unplanned or self.awaits_reply())

    def share_done(self) -> float:
        counted = [answer.phase for answer in self.answers if answer.question != script.MESSAGE]
        expected = (
            script.length_of_questions(self.protocol)
            + max(counted.count("taste"), self.protocol.recipes_to_rate)
            + max(counted.count("diet"), len(script.FOOD_QUESTIONS))
        )
        return len(counted) / expected

    def screened_out_because(self) -> str:
        if self.person.status != "screened out":
            return ""
        return NO_DISH_LIKED if self.person.dishes and not self.likes_a_dish else TOO_FEW_RECIPES

    def exclusion(self) -> str:
        """Say why the analysis must leave them out, now that they have finished."""
        rules = self.protocol.analysis
        if script.failed_checks(self.protocol, self.answers) > rules.failed_checks_allowed:
            return FAILED_CHECKS
        if self.person.last_seen - self.person.started < 60 * rules.least_minutes:
            return "too fast"
        if rules.like_recipes_only and any(each.explainable != "by all" for each in self.trials):
            return "unlike recipes"
        return ""
