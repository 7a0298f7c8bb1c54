"""Words the leading reason: the ratings that moved a recipe, their link, and what is against it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.explainers.backing import MANY_FANS, Backing
from engine.explainers.causes import OtherCauses
from engine.explainers.evidence import Cited, Reasons
from engine.explainers.grounds import LinkTo, find_grounds
from engine.explainers.narrator import Narrator
from engine.explainers.styles.counterfactual import fall_without
from engine.sentences.phrases import capitalised, clause, duration, joined, listed

_LONG_MINUTES = range(90, 24 * 60)  # anything longer is likely a mistake, or mostly waiting
_MUCH_LONGER = 1.5
_MOSTLY_WAITING = 6 * 60  # minutes


class Worded(NamedTuple):
    text: str  # the answer to a bare "why?", in one or two sentences
    rest: str  # It names the cited ratings that the answer leaves out, for exports.
    numbers: dict[str, object]
    cited: Sequence[Cited]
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
        self.grounds = grounds = find_grounds(reasons, link_to)
        is_linked = bool(grounds.link or grounds.fans)
        self.causes = OtherCauses(narrator, bool(grounds.cited), grounds.is_decided, is_linked)

    def worded(self) -> Worded:
        placement, cited = self._reasons.placement, self.grounds.cited
        if placement.rank is None:
            return Worded("", "", {}, cited, self._link(cited))
        numbers: dict[str, object] = {"top": placement.list_size, "rank": placement.rank}
        numbers["fans"] = placement.fans
        if not cited:
            return Worded(" ".join(self.causes.alone()).strip(), "", numbers, (), self._link(()))
        backing = Backing(self._reasons, self.grounds, self.narrator, self.link_to, numbers)
        text, named = backing.marked(" ".join(self._sentences(backing)).strip()), backing.named
        if not self.grounds.is_decided:  # A lesser rating of an unlike dish decides nothing.
            cited = [each for each in cited if each in named] or named or cited[:1]
        mentioned = [*cited, *(each for each in named if each not in cited)]
        numbers["cited"] = [*map(self.narrator.about, mentioned)]
        return Worded(text, self._rest(cited, backing), numbers, cited, self._link(cited))

    def _sentences(self, backing: Backing) -> tuple[str, str]:
        placement, link, causes = self._reasons.placement, self.grounds.link, self.causes
        cause, *more = causes.sentences()
        if causes.main == "cause_anyway" and placement.is_listed:
            merits = causes.on_its_merits()
            if self.grounds.fans or self.grounds.taste or (link and not link.is_faint):
                opening = "lead_taste" if self.grounds.taste else "lead_lift"
                first, second = self._by_ratings(opening, backing), causes.anyway(cause)
            elif merits and not link:
                first, second = self._say("lead_unneeded", merits=merits.removesuffix(".")), ""
            else:
                first, second = merits or cause, self._by_ratings("lead_also", backing)
        elif cause:
            first = joined([cause, *more] if placement.likes_met else [*more, cause])
            second = self._by_ratings("lead_also", backing)
        elif self.grounds.taste:
            first, second = self._by_ratings("lead_taste", backing), joined(more)
        elif not link and self.grounds.overlap and placement.fans >= MANY_FANS:
            first = self._say("lead_well_liked", count=f"{placement.fans:,}")
            second = self._by_ratings("lead_its_fans", backing)
        elif (not link or link.is_loose) and not self.grounds.overlap and causes.in_part():
            first, second = causes.in_part(), self._say("lead_a_change")
        else:
            return self._by_ratings(self._opening(), backing), backing.sentence(more)
        return first, joined([second, backing.low()], "but")

    def _opening(self) -> str:
        """Choose words that claim no more than is known, and vary them along a list."""
        grounds, turn = self.grounds, self._reasons.placement.rank or 0
        if not grounds.link:
            return "lead_shared_fans" if grounds.overlap else "lead_unlike"
        if grounds.link.is_loose:
            return "lead_loose"
        if grounds.is_decided and grounds.told[0] in grounds.cited:
            if any(each not in grounds.cited for each in grounds.told):
                return "lead_partly_1"
            is_whole = len(grounds.told) == len(grounds.cited)
            return f"lead_decided_{turn % 3}" if is_whole else f"lead_partly_{turn % 2}"
        if grounds.is_led_by_the_first:
            return f"lead_pull_{turn % 3}"
        return "lead_lift" if turn % 2 and not grounds.told[1:] else "lead_pull_1"

    def _by_ratings(self, template: str, backing: Backing) -> str:
        narrator, told, link = self.narrator, self.grounds.told, self.grounds.link
        backing.named += told
        shared = link.text if link else ""
        if not link and (overlap := self.grounds.overlap):
            backing.note_fans(overlap)
            word = narrator.shared_fans if self.grounds.fans else narrator.fans_in_common
            shared = clause(word(overlap))
        said = self._say(
            template,
            gave=narrator.gave(told),
            ratings=narrator.ratings(told),
            fans=shared,
            taste=self.grounds.taste,
            more=backing.more_alike(),
            link=f": {shared}" if shared else self._say("lead_no_link"),
        )
        minutes = self._minutes_of(self._recipe) or 0
        if (
            link
            and not link.is_faint
            and minutes in _LONG_MINUTES
            and self._is_slower(minutes, told[0])
        ):
            backing.numbers["time"] = list(divmod(minutes, 60))
            drawback = "against_waiting" if minutes >= _MOSTLY_WAITING else "against_time"
            against = self._say(drawback, time=duration(minutes))
            said = self._say("lead_though", reason=said.removesuffix("."), against=against)
        return capitalised(said)

    def _is_slower(self, minutes: int, liked: Cited) -> bool:
        """Hours are no drawback beside a dish that takes about as long."""
        return minutes > _MUCH_LONGER * (self._minutes_of(liked.recipe) or 0)

    def _rest(self, cited: Sequence[Cited], backing: Backing) -> str:
        if self.grounds.is_decided:
            names = listed([*map(self.narrator.name, cited)])
            ratings = f"your rating{'s' * (len(cited) > 1)} of {names}"
            fall = fall_without(ratings, self._reasons.evidence["counterfactual"], self.narrator)
            backing.numbers |= fall.numbers
            return fall.text
        if not backing.named:
            return self._say("lead_other", recipes=self.narrator.name(cited[0]))
        return ""

    def _link(self, cited: Sequence[Cited]) -> str | None:
        grounds = self.grounds
        if not cited:
            likes = self._reasons.placement.likes_met
            return self._say("link_stated", likes=listed(likes)) if likes else None
        is_told = grounds.told[0] == cited[0]
        if (
            link := grounds.link
            if is_told and not grounds.taste
            else self.link_to((cited[0].recipe,))
        ):
            return link.text
        fans = self._reasons.fans if cited[0] == grounds.cited[0] else None
        return self.narrator.shared_fans(fans) if fans and not fans.is_weak else None
