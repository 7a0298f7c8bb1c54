"""Chooses, of the ratings that moved a recipe, those that tell a cook the most."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.explainers.evidence import MOST_CITED, Cited, Overlap, Reasons
from engine.sentences.links import Link
from store.records import DISLIKED_STARS

LinkTo = Callable[[tuple[int, ...]], Link | None]  # what the recipe shares with these others

_LEAST_PULL, _LEAST_PUSH = 0.15, 0.05  # as shares of all the pull
# Another rating's link must be stronger by this much to lead in place of the strongest rating's,
# and by as much again if that one decides alone, or has fans in common with the recipe.
_HEAD_START = 1.0
_ORDINARY_LINK = 0.7  # A link to several ratings is preferred from this share of one's strength,
_PLAIN_LINK = 2.2  # and from this strength in any case.
_THREAD = 1.4  # A further rating is mentioned only if this much of the link runs through it too.


class Grounds(NamedTuple):
    cited: Sequence[Cited] = ()  # the ratings of the leading style, strongest first
    is_decided: bool = False  # Removing those was seen to drop it. Only then is "because" said.
    told: Sequence[Cited] = ()  # the ratings to lead with
    link: Link | None = None  # what the recipe shares with them all
    alike: Sequence[Cited] = ()  # other ratings that lift it, of dishes like those
    thread: Link | None = None  # what runs through both lists and the recipe
    overlap: Overlap | None = None  # with the fans of the first that is told

    @property
    def is_led_by_the_first(self) -> bool:
        return self.told[:1] == self.cited[:1]

    @property
    def fans(self) -> Overlap | None:
        """Fans in common count as a link only beyond chance."""
        return self.overlap if self.overlap and not self.overlap.is_weak else None


def find_grounds(reasons: Reasons, link_to: LinkTo) -> Grounds:
    if not reasons.best:
        return Grounds()
    is_decided = bool(reasons.evidence["counterfactual"])
    cited = reasons.cited(reasons.best)[: None if is_decided else MOST_CITED]
    others = [*cited[1:], *(each for each in _fair_pulls(reasons) if each not in cited)]
    overlap = reasons.fans if reasons.fans and not reasons.fans.has_few_people else None
    lead, link = _best_linked(cited, others, overlap, link_to)
    if lead != cited[0]:
        overlap, others = None, [cited[0], *(each for each in others if each != lead)]
    if not link or (overlap and link.is_loose):
        return Grounds(cited, is_decided, [lead], overlap=overlap)

    told, alike, thread = [lead], list[Cited](), None
    least = min(_ORDINARY_LINK * link.strength, _PLAIN_LINK)
    for other in others:
        joint = link_to(tuple([each.recipe for each in (*told, *alike, other)]))
        if not joint or joint.strength < _THREAD:
            continue
        has_room = len(told) < MOST_CITED and other in cited and lead in cited and not alike
        if has_room and not joint.is_faint and joint.strength >= least:
            told, link = [*told, other], joint
        elif other in reasons.cited("lire"):
            alike, thread = [*alike, other], joint
    told.sort(key=[*cited, lead].index)
    return Grounds(cited, is_decided, told, link, alike, thread, overlap)


def _fair_pulls(reasons: Reasons) -> list[Cited]:
    """A keen rater's pull is spread thinly, so half of their strongest will do."""
    pulls = surrogate.supporting if (surrogate := reasons.evidence["lire"]) else []
    return [p.cited for p in pulls if p.share >= min(_LEAST_PULL, pulls[0].share / 2)]


def _best_linked(
    cited: Sequence[Cited], others: Sequence[Cited], overlap: Overlap | None, link_to: LinkTo
) -> tuple[Cited, Link | None]:
    best, link = cited[0], link_to((cited[0].recipe,))
    claims = [len(cited) == 1, overlap and not overlap.is_weak, link and not link.is_faint]
    to_beat = _worth(link) + _HEAD_START * sum(map(bool, claims))
    will_any_do = not (overlap or (link and not link.is_loose))
    for other in others:
        own = link_to((other.recipe,))
        if own and _worth(own) > to_beat and (will_any_do or not own.is_faint):
            best, link, to_beat = other, own, _worth(own)
    return best, link


def _worth(link: Link | None) -> float:
    return link.strength + 0.5 * link.is_close if link else 0


def low_rating(reasons: Reasons, link_to: LinkTo) -> Cited | None:
    """Find a low rating that holds the recipe back, of a dish that is plainly like it."""
    surrogate = reasons.evidence["lire"]
    for pull in surrogate.opposing if surrogate else ():
        low: Cited = pull.cited
        is_against = 0 < (low.stars or 0) <= DISLIKED_STARS and -pull.share >= _LEAST_PUSH
        if is_against and (link := link_to((low.recipe,))) and link.is_kin:
            return low
    return None
