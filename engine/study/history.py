"""All that is stored about one participant, from which their next step is worked out."""

from dataclasses import dataclass

from engine.study import script
from engine.study.orders import orders
from engine.study.protocol import Condition, Protocol
from engine.study.script import Step
from engine.study.study import Study
from store.records import LIKED_STARS
from store.studies import participants
from store.studies.records import Answer, Participant, Trial

NO_DISH_LIKED, TOO_FEW_RECIPES = "no dish liked", "too few recipes"
FAILED_CHECKS = "failed attention checks"


@dataclass(frozen=True)
class ParticipantHistory:
    protocol: Protocol
    person: Participant
    answers: list[Answer]
    trials: list[Trial]

    @classmethod
    def load(cls, study: Study, person: Participant) -> "ParticipantHistory":
        return cls(
            study.protocol,
            person,
            participants.entries(study.db, person.key, Answer),
            participants.entries(study.db, person.key, Trial),
        )

    @property
    def conditions(self) -> list[Condition]:
        return orders(self.protocol)[self.person.order_number]

    @property
    def stars(self) -> dict[int, int]:
        """The stars that they gave to dishes, by recipe key."""
        given = [answer.value for answer in self.answers if answer.phase == "taste"]
        pairs = zip(self.person.dishes or (), given, strict=False)
        return {key: value for key, value in pairs if value}

    @property
    def likes_a_dish(self) -> bool:
        return any(value >= LIKED_STARS for value in self.stars.values())

    def next_step(self) -> Step | None:
        """Return None at the end, and while their dishes or trials have yet to be chosen."""
        if self.person.dishes is None:
            steps = script.opening(self.protocol, self.answers)
        elif dish := script.next_dish(self.protocol, self.person.dishes, self.answers):
            return dish
        else:
            steps = script.main_part(self.protocol, self.trials) if self.trials else []
        done = {answer.step for answer in self.answers}
        return next((step for step in steps if step.id not in done), None)

    def needs_preparing(self) -> bool:
        return not self.trials and self.next_step() is None

    def share_done(self) -> float:
        offered = sum(answer.phase == "taste" for answer in self.answers)
        about_food = sum(answer.phase == "diet" for answer in self.answers)
        expected = (
            script.length_of_questions(self.protocol)
            + max(offered, self.protocol.recipes_to_rate)
            + max(about_food, len(script.FOOD_QUESTIONS))
        )
        return len(self.answers) / expected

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
