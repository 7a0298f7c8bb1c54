"""Chooses, of the ratings that moved a recipe, those that tell a cook the most."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.explainers.evidence import MOST_CITED, Cited, Reasons
from engine.sentences.links import Link
from store.records import DISLIKED_STARS

LinkTo = Callable[[tuple[int, ...]], Link | None]  # what the recipe shares with these others

_LEAST_PULL, _LEAST_PUSH = 0.15, 0.05  # as shares of all the pull
# Another rating's link must be stronger by this much to lead in place of the strongest rating's,
# and by as much again if that one decides alone, or has fans in common with the recipe.
_HEAD_START = 1.0
_ORDINARY_LINK = 0.7  # A link to several ratings is preferred from this share of one's strength,
_PLAIN_LINK = 2.2  # and from this strength in any case.
_THREAD = 1.4  # A further rating is named only if this much of the link runs through it too.


class Grounds(NamedTuple):
    told: list[Cited]  # the ratings to lead with
    link: Link | None  # what the recipe shares with them all
    alike: Sequence[Cited] = ()  # other ratings that lift it, of dishes like those
    thread: Link | None = None  # what runs through both lists and the recipe


def find_grounds(reasons: Reasons, cited: Sequence[Cited], link_to: LinkTo) -> Grounds:
    """`cited` are the ratings of the leading style. Any other needs a fair share of the pull."""
    others = [*cited[1:], *(each for each in _fair_pulls(reasons) if each not in cited)]
    lead, link = cited[0], link_to((cited[0].recipe,))
    linked = [(each, own) for each in others if (own := link_to((each.recipe,)))]
    has_fans = bool(reasons.fans and not reasons.fans.has_few_people)
    clear = [pair for pair in linked if not pair[1].is_faint] or linked * (
        not (has_fans or (link and not link.is_loose))
    )
    if not clear:
        return Grounds([lead], link)
    claims = (len(cited) == 1) + bool(reasons.fans and not reasons.fans.is_weak)
    is_clear = link is not None and not link.is_faint
    rival = max(clear, key=lambda pair: _worth(pair[1]))
    if _worth(rival[1]) > _worth(link) + _HEAD_START * (claims + is_clear):
        lead, link = rival
        others = [cited[0], *others]
    told, alike, thread = [lead], list[Cited](), None
    least = min(_ORDINARY_LINK * link.strength, _PLAIN_LINK) if link else 0
    for other in (each for each in others if each != lead):
        joint = link_to(tuple(each.recipe for each in (*told, *alike, other)))
        if not joint or joint.strength < _THREAD:
            continue
        has_room = len(told) < MOST_CITED and other in cited and lead in cited and not alike
        if has_room and not joint.is_faint and joint.strength >= least:
            told, link = [*told, other], joint
        else:
            alike, thread = [*alike, other], joint
    return Grounds(sorted(told, key=[*cited, lead].index), link, alike, thread)


def _fair_pulls(reasons: Reasons) -> list[Cited]:
    """A keen rater's pull is spread thinly, so half of their strongest will do."""
    pulls = surrogate.supporting if (surrogate := reasons.evidence["lire"]) else []
    return [p.cited for p in pulls if p.share >= min(_LEAST_PULL, pulls[0].share / 2)]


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
