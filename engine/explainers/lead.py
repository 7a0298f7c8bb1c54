"""Words the leading reason: the ratings that moved a recipe, their link, and what is against it."""

from collections.abc import Callable, Sequence
from functools import cached_property

from engine.explainers.causes import OtherCauses
from engine.explainers.evidence import MOST_CITED, Cited, Overlap, Reasons
from engine.explainers.narrator import Narrator, Passage
from engine.explainers.styles.counterfactual import fall_without
from engine.sentences.links import Link
from engine.sentences.phrases import duration, listed
from store.records import DISLIKED_STARS

_LEAST_PUSH = 0.05  # as a share of all the pull
_LONG_MINUTES = range(90, 24 * 60)  # anything longer is likely a mistake, or mostly waiting
_HEADLINE_LETTERS = 72  # what a row holds on a narrow screen
_ORDINARY_LINK = 0.7  # A link to all the ratings is preferred from this share of the first one's.
_PLAIN_LINK = 2.0  # and from this strength in any case


class Lead:
    """`link_to` finds what the recipe shares with some other recipes, given by their keys."""

    def __init__(
        self,
        reasons: Reasons,
        narrator: Narrator,
        link_to: Callable[[tuple[int, ...]], Link | None],
        minutes: int | None,
    ) -> None:
        self._reasons, self._placement, self._narrator = reasons, reasons.placement, narrator
        self._link_to, self._minutes, self._say = link_to, minutes, narrator.say
        # "Because" is kept for ratings whose removal was seen to drop the recipe.
        self._is_decided = bool(reasons.evidence["counterfactual"])
        cited = reasons.cited(reasons.best) if reasons.best else []
        self.cited = cited if self._is_decided else cited[:MOST_CITED]

    @cached_property
    def _linked(self) -> tuple[list[Cited], Link | None]:
        """These are the first ratings that share one link with the recipe, and that link."""
        keys = tuple(cited.recipe for cited in self.cited[:MOST_CITED])
        first = self._link_to(keys[:1])
        for count in range(len(keys), 1, -1) if first else ():
            link = self._link_to(keys[:count])
            if (
                first
                and link
                and not link.is_faint
                and link.strength >= min(_ORDINARY_LINK * first.strength, _PLAIN_LINK)
            ):
                return self.cited[:count], link
        if first and not first.is_faint:
            return self.cited[:1], first
        if self._has_fans:
            return self.cited[:1], None
        for other in self.cited[1:]:  # A lesser rating that has a better link says more.
            if (link := self._link_to((other.recipe,))) and not (first and link.is_faint):
                return [other], link
        return self.cited[:1], first

    @property
    def _has_fans(self) -> bool:
        return bool(self._reasons.fans and not self._reasons.fans.is_weak)

    @property
    def _fans(self) -> Overlap | None:
        """Fans in common are a link only beyond chance, and are told where traits say little."""
        return self._reasons.fans if self._has_fans and not self._linked[1] else None

    @property
    def link(self) -> str | None:
        """It is always with the first cited rating, although the words may name another's."""
        if self._is_led_by_the_first:
            return self._told_link
        link = self._link_to((self.cited[0].recipe,))
        return link.text if link else None

    @property
    def _is_led_by_the_first(self) -> bool:
        return self._linked[0][:1] == self.cited[:1]

    @cached_property
    def _told_link(self) -> str | None:
        if not self.cited:
            return self._stated("link_stated") or None
        link, fans = self._linked[1], self._fans
        return link.text if link else self._narrator.shared_fans(fans) if fans else None

    @cached_property
    def _causes(self) -> OtherCauses:
        is_cited, is_linked = bool(self.cited), bool(self._told_link)
        return OtherCauses(self._narrator, is_cited, self._is_decided, is_linked)

    def passage(self) -> Passage:
        """Answer a bare "why?" in one or two sentences."""
        placement, (cause, *more) = self._placement, self._causes.sentences()
        if placement.rank is None:
            return Passage("")
        numbers: dict[str, object] = {"top": placement.list_size, "rank": placement.rank}
        numbers["fans"] = placement.fans
        low = self._low_rating(numbers) if self.cited else []
        if not self.cited:
            sentences = [cause, _joined(more)]
            if cause == self._say("cause_unmoved"):
                sentences.reverse()
        elif cause and self._causes.main == "cause_anyway" and placement.is_listed:
            sentences = [self._by_ratings("lead_lift", numbers), self._causes.anyway(cause)]
            sentences[1] = _joined([sentences[1], *low], "but")
            sentences = sentences if self._told_link else sentences[::-1]
        elif cause:
            sentences = [
                _joined([cause, *more] if placement.likes_met else [*more, cause]),
                _joined([self._by_ratings("lead_also", numbers), *low], "but"),
            ]
        else:
            variant = f"lead_{'decided' if self._is_decided else 'pull'}_{placement.rank % 3}"
            if not self._is_led_by_the_first:
                variant = "lead_partly" if self._is_decided else "lead_also"
            sentences = [self._by_ratings(variant, numbers), self._rest(numbers, more, low)]
        if self.cited and not any("simulated" in each for each in sentences):
            at = 1 if sentences[1] and (cause or self._is_decided) else 0
            sentences[at] = self._narrator.learned(sentences[at])
        return Passage(" ".join(filter(None, sentences)), numbers)

    def headline(self) -> str:
        """Give the reason in a few words, for a list."""
        placement, narrator = self._placement, self._narrator
        # Without fans or a stated like to quote, a link says more than "a healthy choice".
        is_bare = not (placement.fans or placement.likes_met) and self._told_link
        if self.cited and (is_bare or not self._causes.main):
            first, fans = self._linked[0][0], self._fans
            link = None if fans else self._link_to((first.recipe,))
            name, turn = narrator.name(first), (placement.rank or 0) % 3
            if link:
                is_cause = self._is_decided and self._is_led_by_the_first
                turn = turn if is_cause or turn != 1 else 2
                given, liked = narrator.gave([first]), "liked" if first.stars else "cooked"
                fields = {"recipe": name, "link": link.text, "gave": given, "liked": liked}
                brief = fields | {"link": link.short}
                for number, own in (turn, fields), (turn, brief), (2, brief):
                    if len(said := self._say(f"short_link_{number}", **own)) <= _HEADLINE_LETTERS:
                        break
                return said
            if fans:
                return self._say("short_fans", fans=narrator.fans(fans.both), recipe=name)
            if self._is_decided and first.stars is None:
                return self._say("short_cooked", recipe=name)
            template = "short_rating" if self._is_decided else "short_pull"
            return self._say(template, rating=narrator.ratings([first]))
        if placement.likes_met and self.cited and self._linked[1]:
            gave = narrator.gave(self._linked[0][:1])
            return self._say("short_stated_and_rated", likes=listed(placement.likes_met), gave=gave)
        if stated := self._stated("short_stated"):
            return stated
        if placement.fans and placement.taste_counts:
            return self._say("short_popular", people=narrator.people(placement.fans))
        return self._say("short_healthy" if placement.healthy else "short_variety")

    def _stated(self, template: str) -> str:
        likes = self._placement.likes_met
        return self._say(template, likes=listed(likes)) if likes else ""

    def _by_ratings(self, template: str, numbers: dict[str, object]) -> str:
        narrator, cited = self._narrator, self._linked[0]
        if template in ("lead_also", "lead_lift"):
            self.cited = cited
        numbers["cited"] = [narrator.about(each) for each in self.cited]
        if fans := self._fans:
            numbers |= {"people": fans.people, "both": fans.both}
        said = self._say(
            template,
            gave=narrator.gave(cited),
            ratings=narrator.ratings(cited),
            link=f": {self._told_link}" if self._told_link else self._say("lead_no_link"),
        )
        if self._minutes and self._minutes in _LONG_MINUTES:
            numbers["time"] = list(divmod(self._minutes, 60))
            against = self._say("against_time", time=duration(self._minutes))
            joiner = "lead_though" if self._told_link else "lead_and"
            said = self._say(joiner, reason=said.removesuffix("."), against=against)
        return said[:1].upper() + said[1:]

    def _rest(self, numbers: dict[str, object], causes: list[str], low: list[str]) -> str:
        """Say what else counts, and where the recipe would be without all the cited ratings."""
        told, name = self._linked[0], self._narrator.name
        removal = self._reasons.evidence["counterfactual"]
        if not removal:  # A lesser rating of an unlike dish decides nothing, and would only puzzle.
            self.cited = [each for each in self.cited if each in told or self._is_like(each)]
            numbers["cited"] = [*map(self._narrator.about, self.cited)]
        others = [name(each) for each in self.cited if each not in told]
        causes = causes * (not low)
        if not removal:
            too = self._say(f"lead_other{'s' * (len(others) > 1)}", recipes=listed(others))
            return _joined([*low, *causes, *[too] * bool(others)])
        ratings = "that rating" if len(told) == 1 else "those ratings"
        if low:  # Beside a low rating, "that rating" could be either.
            ratings = "those likes"
            if len(told) == 1:
                ratings, others = "", [name(told[0]), *others]
        named = f"your rating{'s' * (len(others) > 1)} of {listed(others)}" * bool(others)
        ratings = " and ".join(filter(None, [ratings, named]))
        said = fall_without(ratings, removal, self._narrator)
        numbers |= said.numbers
        return _joined([*low, *causes, said.text], "but" if causes else "and")

    def _is_like(self, cited: Cited) -> bool:
        link = self._link_to((cited.recipe,))
        return link is not None and link.is_close

    def _low_rating(self, numbers: dict[str, object]) -> list[str]:
        """Name a low rating of a linked dish that holds the recipe back."""
        surrogate = self._reasons.evidence["lire"]
        for pull in surrogate.opposing if surrogate else ():
            is_low = 0 < (pull.cited.stars or 0) <= DISLIKED_STARS
            if is_low and -pull.share >= _LEAST_PUSH and self._is_like(pull.cited):
                numbers["against"] = self._narrator.about(pull.cited)
                return [self._say("lead_held_back", ratings=self._narrator.ratings([pull.cited]))]
        return []


def _joined(sentences: Sequence[str], joiner: str = "and") -> str:
    """Make one sentence of several."""
    first, *rest = [each.removesuffix(".") for each in sentences if each] or [""]
    clauses = [first, *(each[0].lower() + each[1:] for each in rest)]
    return f", {joiner} ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]])) + "." * bool(
        first
    )
