"""Words the second sentence of the leading reason: what else is for a recipe, and against it."""

from dataclasses import dataclass, field

from engine.explainers.evidence import Cited, Overlap, Reasons
from engine.explainers.grounds import Grounds, LinkTo, low_rating
from engine.explainers.narrator import Narrator
from engine.explainers.styles.counterfactual import fall_without
from engine.sentences.phrases import joined, ordinal

_MOSTLY = 0.7  # A name stands without its own link only if it shares this much of the first one.
_COUNTS = {2: "two", 3: "three", 4: "four"}


@dataclass(slots=True)
class Backing:
    """It notes the numbers and the ratings that a reason has named so far."""

    reasons: Reasons
    grounds: Grounds
    narrator: Narrator
    link_to: LinkTo
    numbers: dict[str, object]
    named: list[Cited] = field(default_factory=list)

    def sentence(self, causes: list[str]) -> str:
        """Give up to two clauses. `causes` are sentences on health, filters and stated likes."""
        grounds, narrator = self.grounds, self.narrator
        if low := self.low():
            still = narrator.say("lead_still", rank=ordinal(self.reasons.placement.rank or 0))
            return joined([low, [*self._popular(), *causes, still][0]], "but")
        clauses = [*self._crowd(), *causes]
        if decisive := self._decisive():
            clauses[1:] = [decisive]
        elif len(clauses) < 2 and (alike := self._alike()):
            clauses.append(alike)
        elif len(clauses) < 2 and grounds.is_decided and grounds.told == grounds.cited:
            clauses.append(self.fall("those ratings" if grounds.told[1:] else "that rating"))
        return joined(clauses[:2])

    def low(self) -> str:
        if not (low := low_rating(self.reasons, self.link_to)):
            return ""
        self.numbers["against"] = self.narrator.about(low)
        return self.narrator.say("lead_held_back", ratings=self.narrator.ratings([low]))

    def fall(self, ratings: str) -> str:
        said = fall_without(ratings, self.reasons.evidence["counterfactual"], self.narrator)
        self.numbers |= said.numbers
        return said.text

    def note_fans(self, overlap: Overlap) -> None:
        self.numbers |= {"people": overlap.people, "both": overlap.both}

    def _decisive(self) -> str:
        """Name the rating that decides, where one that only helps had the better link."""
        grounds, first = self.grounds, self.grounds.cited[0]
        is_passed_over = grounds.is_decided and grounds.told[0] not in grounds.cited
        if not (is_passed_over and (link := self.link_to((first.recipe,)))):
            return ""
        self.named.append(first)
        ratings = self.narrator.ratings([first])
        return self.narrator.say("lead_first", ratings=ratings, link=link.text)

    def _alike(self) -> str:
        """Several more ratings are told as a pattern, and one by its name."""
        alike, thread, link = self.grounds.alike, self.grounds.thread, self.grounds.link
        if thread and len(alike) > 1:
            count = _COUNTS.get(len(alike), "several")
            return self.narrator.say("lead_pattern", count=count, dishes=thread.dishes)
        if thread and link and not thread.is_faint and thread.strength >= _MOSTLY * link.strength:
            self.named += alike
            return self.narrator.say("lead_alike", ratings=self.narrator.ratings(alike))
        return ""

    def _crowd(self) -> list[str]:
        """The crowd backs up a slight link, and is always named where it is simulated."""
        narrator, grounds, link = self.narrator, self.grounds, self.grounds.link
        if not link:  # The first sentence has any fans in common.
            return [] if grounds.overlap else self._popular()
        if (fans := grounds.fans) and (narrator.is_simulated or not link.is_close):
            self.note_fans(fans)
            recipe = narrator.name(grounds.told[0]) if grounds.told[1:] else "that dish"
            return [narrator.fans_in_common(fans, recipe)]
        return self._popular() if narrator.is_simulated or link.is_faint else []

    def _popular(self) -> list[str]:
        fans = self.reasons.placement.fans
        return [self.narrator.say("cause_popular", people=self.narrator.people(fans))] * bool(fans)
