"""Words the leading reason: the ratings that moved a recipe, their link, and what is against it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.explainers.causes import OtherCauses
from engine.explainers.evidence import MOST_CITED, Cited, Reasons
from engine.explainers.grounds import Grounds, LinkTo, find_grounds, low_rating
from engine.explainers.narrator import Narrator
from engine.explainers.styles.counterfactual import fall_without
from engine.sentences.phrases import clause, duration, joined, listed, ordinal

_LONG_MINUTES = range(90, 24 * 60)  # anything longer is likely a mistake, or mostly waiting
_MUCH_LONGER = 1.5
_MOSTLY = 0.7  # A name stands without its own link only if it shares this much of the first one.
_COUNTS = {2: "two", 3: "three", 4: "four"}


class Worded(NamedTuple):
    text: str  # the answer to a bare "why?", in one or two sentences
    rest: str  # It names the cited ratings that the answer leaves out, for exports.
    numbers: dict[str, object]
    cited: list[Cited]
    link: str | None  # It is with the first cited rating, although `text` may name another's.


class Lead:
    def __init__(
        self,
        recipe: int,
        reasons: Reasons,
        narrator: Narrator,
        link_to: LinkTo,
        minutes_of: Callable[[int], int | None],
    ) -> None:
        self._recipe, self._reasons, self._minutes_of = recipe, reasons, minutes_of
        self.narrator, self.link_to, self._say = narrator, link_to, narrator.say
        # "Because" is kept for ratings whose removal was seen to drop the recipe.
        self.is_decided = bool(reasons.evidence["counterfactual"])
        cited = reasons.cited(reasons.best) if reasons.best else []
        self._cited = cited = cited if self.is_decided else cited[:MOST_CITED]
        self.grounds = find_grounds(reasons, cited, link_to) if cited else Grounds([], None)
        self.is_led_by_the_first = self.grounds.told[:1] == cited[:1]
        fans = reasons.fans if self.is_led_by_the_first else None
        self._overlap = fans if fans and not fans.has_few_people else None
        self.fans = fans if fans and not fans.is_weak else None  # Only these count as a link.
        if self._overlap and self.grounds.link and self.grounds.link.is_loose:
            self.grounds = Grounds(cited[:1], None)
        is_linked = bool(self.grounds.link or self.fans)
        self.causes = OtherCauses(narrator, bool(cited), self.is_decided, is_linked)
        self._numbers: dict[str, object] = {}
        self._named: list[Cited] = []
        self._has_fallen = False

    def worded(self) -> Worded:
        placement = self._reasons.placement
        self._numbers = {"top": placement.list_size, "rank": placement.rank, "fans": placement.fans}
        self._named, self._has_fallen = [], False
        if placement.rank is None:
            return Worded("", "", {}, self._cited, self._link(self._cited))
        first, second = self._with_ratings() if self._cited else self.causes.alone()
        text = f"{first} {second}".strip()
        if self._cited and "simulated" not in text:
            text = self.narrator.learned(text)
        cited = self._cited
        if not self.is_decided:  # A lesser rating of an unlike dish decides nothing.
            cited = [each for each in cited if each in self._named] or self._named or cited[:1]
        rest = self._rest(cited)
        if cited:
            named = cited + [each for each in self._named if each not in cited]
            self._numbers["cited"] = [*map(self.narrator.about, named)]
        return Worded(text, rest, self._numbers, cited, self._link(cited))

    def _with_ratings(self) -> tuple[str, str]:
        placement, link = self._reasons.placement, self.grounds.link
        cause, *more = self.causes.sentences()
        if self.causes.main == "cause_anyway" and placement.is_listed:
            if self.fans or (link and not link.is_faint):
                return self._by_ratings("lead_lift"), self._but([self.causes.anyway(cause)])
            if (merits := self.causes.on_its_merits()) and not link:
                return self._say("lead_unneeded", merits=merits.removesuffix(".")), self._low()
            return merits or cause, self._but([self._by_ratings("lead_also")])
        if cause:
            causes = joined([cause, *more] if placement.likes_met else [*more, cause])
            return causes, self._but([self._by_ratings("lead_also")])
        if more and not (link or self._overlap):  # Health or a filter says more than that rating.
            return self.causes.in_part() or joined(more), self._but([self._say("lead_a_change")])
        return self._by_ratings(self._opening(placement.rank or 0)), self._support(more)

    def _opening(self, turn: int) -> str:
        told = self.grounds.told
        if not self.grounds.link:
            return "lead_shared_fans" if self._overlap else "lead_unlike"
        if self.grounds.link.is_loose:
            return "lead_loose"
        if self.is_decided and told[0] in self._cited:
            is_whole = len(told) == len(self._cited)
            return f"lead_decided_{turn % 3}" if is_whole else f"lead_partly_{turn % 2}"
        is_most = self.is_led_by_the_first
        return f"lead_pull_{turn % 3}" if is_most else "lead_lift"

    def _by_ratings(self, template: str) -> str:
        narrator, told, link = self.narrator, self.grounds.told, self.grounds.link
        self._named += told
        said = link.text if link else ""
        if not link and (fans := self._overlap):
            self._numbers |= {"people": fans.people, "both": fans.both}
            shared = narrator.shared_fans(fans) if self.fans else narrator.fans_in_common(fans)
            said = clause(shared)
        said = self._say(
            template,
            gave=narrator.gave(told),
            ratings=narrator.ratings(told),
            fans=said,
            link=f": {said}" if said else self._say("lead_no_link"),
        )
        minutes = self._minutes_of(self._recipe) or 0
        if link and minutes in _LONG_MINUTES and self._is_slower(minutes, told[0]):
            self._numbers["time"] = list(divmod(minutes, 60))
            against = self._say("against_time", time=duration(minutes))
            said = self._say("lead_though", reason=said.removesuffix("."), against=against)
        return said[:1].upper() + said[1:]

    def _is_slower(self, minutes: int, liked: Cited) -> bool:
        """Hours are no drawback beside a dish that takes about as long."""
        return minutes > _MUCH_LONGER * (self._minutes_of(liked.recipe) or 0)

    def _support(self, causes: list[str]) -> str:
        """Say in up to two clauses what else counts, and where it would be without the ratings."""
        if low := self._low():
            still = self._say("lead_still", rank=ordinal(self._reasons.placement.rank or 0))
            return joined([low, [*self._popular(), *causes, still][0]], "but")
        clauses = [*self._crowd(), *causes]
        told, first = self.grounds.told, self._cited[0]
        if (
            self.is_decided
            and told[0] not in self._cited
            and (link := self.link_to((first.recipe,)))
        ):
            self._named.append(first)  # It decides, although its link says less.
            ratings = self.narrator.ratings([first])
            return joined([*clauses[:1], self._say("lead_first", ratings=ratings, link=link.text)])
        if len(clauses) < 2 and (alike := self._alike()):
            clauses.append(alike)
        elif len(clauses) < 2 and self.is_decided and told == self._cited:
            clauses.append(self._fall("that rating" if len(told) == 1 else "those ratings"))
        return joined(clauses[:2])

    def _alike(self) -> str:
        """Several more ratings are told as a pattern, and one by its name."""
        alike, thread = self.grounds.alike, self.grounds.thread
        if thread and len(alike) > 1:
            count = _COUNTS.get(len(alike), "several")
            return self._say("lead_pattern", count=count, dishes=thread.dishes)
        link = self.grounds.link
        if thread and link and not thread.is_faint and thread.strength >= _MOSTLY * link.strength:
            self._named += alike
            return self._say("lead_alike", ratings=self.narrator.ratings(alike))
        return ""

    def _crowd(self) -> list[str]:
        """The crowd backs up a slight link, and is always named where it is simulated."""
        narrator, link = self.narrator, self.grounds.link
        is_slight = not link or not link.is_close
        if link and self.fans and (is_slight or narrator.is_simulated):
            self._numbers |= {"people": self.fans.people, "both": self.fans.both}
            recipe = narrator.name(self._cited[0]) if self.grounds.told[1:] else "that dish"
            return [narrator.fans_in_common(self.fans, recipe)]
        is_wanted = narrator.is_simulated or not link or link.is_faint
        return self._popular() if is_wanted and (link or not self._overlap) else []

    def _popular(self) -> list[str]:
        fans = self._reasons.placement.fans
        return [self._say("cause_popular", people=self.narrator.people(fans))] * bool(fans)

    def _but(self, sentences: Sequence[str]) -> str:
        return joined([*sentences, self._low()], "but")

    def _low(self) -> str:
        if not (low := low_rating(self._reasons, self.link_to)):
            return ""
        self._numbers["against"] = self.narrator.about(low)
        return self._say("lead_held_back", ratings=self.narrator.ratings([low]))

    def _fall(self, ratings: str) -> str:
        said = fall_without(ratings, self._reasons.evidence["counterfactual"], self.narrator)
        self._numbers |= said.numbers
        self._has_fallen = True
        return said.text

    def _rest(self, cited: list[Cited]) -> str:
        if self.is_decided and not self._has_fallen:
            names = listed([*map(self.narrator.name, cited)])
            return self._fall(f"your rating{'s' * (len(cited) > 1)} of {names}")
        if cited and not self._named:
            return self._say("lead_other", recipes=self.narrator.name(cited[0]))
        return ""

    def _link(self, cited: list[Cited]) -> str | None:
        if not cited:
            likes = self._reasons.placement.likes_met
            return self._say("link_stated", likes=listed(likes)) if likes else None
        is_told = self.grounds.told[0] == cited[0]
        if link := self.grounds.link if is_told else self.link_to((cited[0].recipe,)):
            return link.text
        return self.narrator.shared_fans(self.fans) if self.fans else None
