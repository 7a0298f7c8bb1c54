"""Words the second sentence of the leading reason: what else is for a recipe, and against it."""

from dataclasses import dataclass, field

from engine.explainers.evidence import Cited, Overlap, Reasons
from engine.explainers.grounds import Grounds, LinkTo, is_telling, low_rating
from engine.explainers.narrator import Narrator
from engine.sentences.links import Link
from engine.sentences.phrases import joined, ordinal

_MOSTLY = 0.7  # A name stands without its own link only if it shares this much of the first one.
MANY_FANS = 10
_COUNTS = {1: "one", 2: "two", 3: "three", 4: "four"}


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
        clauses = [*self._crowd(), *causes][:2]
        if (len(clauses) < 2 or not grounds.is_plain) and (others := self._other_ratings(clauses)):
            clauses[1:] = [others]
        return joined(clauses or self._merits())

    def low(self) -> str:
        if not (low := low_rating(self.reasons, self.link_to)):
            return ""
        self.numbers["against"] = self.narrator.about(low)
        return self.narrator.say("lead_held_back", ratings=self.narrator.ratings([low]))

    def marked(self, text: str) -> str:
        """Simulated raters are named once, and most naturally as the recipe's fans."""
        if "simulated" in text or not self.narrator.is_simulated:
            return text
        if (popular := self._popular()) and ". " not in text:
            return f"{text} {popular[0]}"
        return joined([text, *popular]) if popular else self.narrator.learned(text)

    def more_alike(self) -> str:
        count = len(self.grounds.alike)
        return self.narrator.say("lead_more", count=_COUNTS.get(count, "several")) * bool(count)

    def note_fans(self, overlap: Overlap) -> None:
        self.numbers |= {"people": overlap.people, "both": overlap.both}

    def _other_ratings(self, clauses: list[str]) -> str:
        """Several more ratings are told as a pattern, and one by its name."""
        grounds, link, thread = self.grounds, self.grounds.link, self.grounds.thread
        if not link or (clauses and grounds.is_plain and not grounds.besides):
            return ""
        besides = grounds.besides
        if thread and len(grounds.alike) > 1 and (not besides or besides[0] in grounds.alike):
            count = _COUNTS.get(len(grounds.alike), "several")
            return self.narrator.say("lead_pattern", count=count, dishes=thread.dishes)
        if besides:
            return self._also_like(besides[0], besides[1].text * _adds_to(link, besides[1]))
        if thread and thread.is_one_kind and thread.strength >= _MOSTLY * link.strength:
            return self._also_like(grounds.alike[0], "")
        return ""

    def _also_like(self, cited: Cited, link: str) -> str:
        self.named.append(cited)
        return self.narrator.say_of(cited, "lead_alike", link=link and f": {link}")

    def _crowd(self) -> list[str]:
        """The crowd backs up a slight link, and is always named where it is simulated."""
        narrator, grounds, link = self.narrator, self.grounds, self.grounds.link
        if not link:  # The first sentence has any fans in common.
            return [] if grounds.overlap else self._popular()
        fans = grounds.fans
        if fans and is_telling(fans):
            self.note_fans(fans)
            recipe = narrator.name(grounds.told[0]) if grounds.told[1:] else "that dish"
            return [narrator.fans_in_common(fans, recipe)]
        return self._popular() if narrator.is_simulated or link.is_faint else []

    def _merits(self) -> list[str]:
        """These count in every ranking, so they are said where there is nothing more personal."""
        placement = self.reasons.placement
        is_popular = placement.fans >= MANY_FANS and not self.narrator.is_simulated
        healthy = [self.narrator.say("cause_healthy")] * placement.healthy
        return self._popular() * is_popular + healthy

    def _popular(self) -> list[str]:
        fans = self.reasons.placement.fans
        return [self.narrator.say("cause_popular", people=self.narrator.people(fans))] * bool(fans)


def _adds_to(first: Link, second: Link) -> bool:
    """It is idle to call two dishes desserts after calling them desserts with chocolate."""
    return not {*second.text.split()[2:]} <= {*first.text.split(), "dishes"}
