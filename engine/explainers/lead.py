"""Words the real reason: the best style, and popularity, health or a filter where they count."""

from collections.abc import Sequence

from engine.explainers.evidence import Reasons
from engine.explainers.narrator import Narrator, Passage
from engine.sentences.phrases import listed, ordinal


class Lead:
    def __init__(self, reasons: Reasons, narrator: Narrator) -> None:
        self._reasons, self._placement, self._narrator = reasons, reasons.placement, narrator

    def lead(self, best: Passage | None) -> Passage:
        """The answer to a bare "why?": the best style's reason, and any cause that is no rating."""
        reasons, best = self._reasons, best or Passage("")
        if not reasons.evidence["counterfactual"]:
            return _joined([self.causes(), best])
        tie = self._tie() if reasons.best == "counterfactual" else Passage("")
        return _joined([best, tie, self.causes()])

    def causes(self) -> Passage:
        """What put it where it is, other than particular ratings."""
        placement = self._placement
        if placement.rank is None:
            return Passage("")
        top = placement.list_size
        if placement.rank > top:
            text = self._narrator.say("unlisted", rank=ordinal(placement.rank), top=top)
            return Passage(text, {"rank": placement.rank, "top": top})
        impersonal = self._impersonal_cause()
        popular = bool(impersonal and placement.fans and placement.taste_counts)
        names = [
            impersonal,
            "cause_popular" * popular,
            "cause_healthy"
            * bool(impersonal and placement.healthy and not placement.lifted_by_health),
            ("cause_health" if placement.healthy else "cause_less_unhealthy")
            * placement.lifted_by_health,
            "cause_filters" * placement.lifted_by_filters,
        ]
        said = [
            self._narrator.say(name, top=top, people=self._narrator.people(placement.fans))
            for name in names
            if name
        ]
        return Passage(" ".join(said), {"top": top, "fans": placement.fans} if said else {})

    def headline(self) -> str:
        """A few words for a list."""
        reasons, placement = self._reasons, self._placement
        if reasons.best and not self._impersonal_cause():
            first = reasons.cited(reasons.best)[0]
            links = found.links if (found := reasons.evidence["content"]) else []
            foods: list[str] = next((link.foods for link in links if link.cited == first), [])
            if len(foods) > 1:
                return self._narrator.say(
                    "short_foods", foods=listed(foods[:2]), recipe=self._narrator.name(first)
                )
            # "Because" is kept for ratings whose removal was seen to drop the recipe.
            if reasons.evidence["counterfactual"] and first.stars is None:
                return self._narrator.say("short_cooked", recipe=self._narrator.name(first))
            template = "short_rating" if reasons.evidence["counterfactual"] else "short_pull"
            return self._narrator.say(template, rating=self._narrator.ratings([first]))
        if placement.fans and placement.taste_counts:
            return self._narrator.say("short_popular", people=self._narrator.people(placement.fans))
        return self._narrator.say("short_healthy" if placement.healthy else "short_variety")

    def _impersonal_cause(self) -> str:
        placement = self._placement
        if not placement.ratings and not placement.newcomer:
            return "cause_none_in_use"
        if not placement.ratings:
            return "cause_new" if placement.fans and placement.taste_counts else "cause_new_alone"
        if self._reasons.evidence["counterfactual"]:
            return ""
        if not placement.moved_by_ratings:
            return "cause_unmoved"
        return "cause_anyway" if placement.listed_without_ratings else ""

    def _tie(self) -> Passage:
        found = self._reasons.evidence["counterfactual"]
        assert found is not None
        if found.fans and len(found.foods) < 2:
            people, name = (
                self._narrator.people(found.fans.people),
                self._narrator.name(found.removed[0]),
            )
            text = self._narrator.say(
                "tie_fans", people=people, recipe=name, both=f"{found.fans.both:,}"
            )
            return Passage(text, {"people": found.fans.people, "both": found.fans.both})
        if found.foods:
            name = self._narrator.name(found.removed[0])
            text = self._narrator.say("tie_foods", foods=listed(found.foods), recipe=name)
            return Passage(text, {"shared": found.foods})
        return Passage("")


def _joined(parts: Sequence[Passage]) -> Passage:
    numbers = {name: value for part in parts for name, value in part.numbers.items()}
    return Passage(" ".join(part.text for part in parts if part.text), numbers)
