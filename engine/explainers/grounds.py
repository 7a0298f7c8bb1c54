"""Chooses, of the ratings that moved a recipe, those that tell a cook the most."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.explainers.evidence import MOST_CITED, Cited, Overlap, Reasons
from engine.sentences.links import Link
from store.records import DISLIKED_STARS

LinkTo = Callable[[tuple[int, ...]], Link | None]  # what the recipe shares with these others

_LEAST_PULL, _LEAST_PUSH = 0.08, 0.05  # as shares of all the pull
# Another rating's link must be stronger by this much to lead in place of the strongest rating's,
# and by as much again if that one decides alone, or has fans in common with the recipe.
_HEAD_START = 0.6
_ORDINARY_LINK = 0.8  # A link to two ratings is preferred from this share of one's strength.
_PLAIN_LINK = 2.2  # A weaker link gains from a second rating.
_MOST_TOLD = 2
_TELLING_SHARE = 0.4


class Grounds(NamedTuple):
    cited: Sequence[Cited] = ()  # the ratings of the leading style, strongest first
    is_decided: bool = False  # Removing those was seen to drop it. Only then is "because" said.
    told: Sequence[Cited] = ()  # the ratings to lead with
    link: Link | None = None  # what the recipe shares with them all
    alike: Sequence[Cited] = ()  # other ratings that lift it, of dishes like those
    thread: Link | None = None  # what runs through both lists and the recipe
    overlap: Overlap | None = None  # with the fans of the first that is told
    besides: tuple[Cited, Link] | None = None  # a rating that lifts it, with a link of its own
    taste: str = ""  # The lists hold dishes of other kinds, and this is what they show a taste for.

    @property
    def is_led_by_the_first(self) -> bool:
        return self.told[:1] == self.cited[:1]

    @property
    def is_plain(self) -> bool:
        """The link needs nothing to back it up."""
        return bool(self.link and self.link.strength >= _PLAIN_LINK and not self.link.is_faint)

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
    overlap = fans if (fans := reasons.fans) and (is_telling(fans) or not fans.is_weak) else None
    lead, link = _best_linked(cited, others, overlap, link_to)
    if lead != cited[0]:
        overlap, others = None, [cited[0], *(each for each in others if each != lead)]
    if not (link and link.is_one_kind) and (found := _by_a_taste([lead, *others], link_to)):
        return found._replace(cited=cited, is_decided=is_decided)
    if not link or (overlap and link.is_loose):
        return Grounds(cited, is_decided, [lead], overlap=overlap)

    told, alike, thread = [lead], list[Cited](), None
    least = _ORDINARY_LINK * link.strength
    for other in others:
        joint = link_to(tuple([each.recipe for each in (*told, *alike, other)]))
        if not joint or joint.is_faint:
            continue
        is_wanted = (other in cited and lead in cited) or link.strength < _PLAIN_LINK
        if is_wanted and len(told) < _MOST_TOLD and not alike and joint.strength >= least:
            told, link = [*told, other], joint
        elif other in reasons.cited("lire"):
            alike, thread = [*alike, other], joint
    told.sort(key=lambda each: (each != cited[0], each not in cited))
    # The rating that decides is worth naming, and so is a near dish that props up a slight link.
    wanted = [cited[0]] * is_decided
    if link.strength < _PLAIN_LINK:
        wanted += [each for each in others if (own := link_to((each.recipe,))) and own.is_kin]
    besides = _best_besides([each for each in wanted if each not in told], link_to)
    return Grounds(cited, is_decided, told, link, alike, thread, overlap, besides)


def _by_a_taste(lifting: Sequence[Cited], link_to: LinkTo) -> Grounds | None:
    """A curry is not like a salsa, but several spicy likes do speak for a spicy dish."""
    sharing: list[Cited] = []
    links: list[Link] = []
    for each in lifting:
        joint = link_to(tuple([cited.recipe for cited in (*sharing, each)]))
        if joint and joint.taste:
            sharing.append(each)
            links.append(joint)
    if len(sharing) < _MOST_TOLD:
        return None
    told, alike, link = sharing[:_MOST_TOLD], sharing[_MOST_TOLD:], links[_MOST_TOLD - 1]
    return Grounds(told=told, link=link, alike=alike, thread=links[-1], taste=links[-1].taste)


def is_telling(fans: Overlap) -> bool:
    """A small share of a dish's fans reads as a warning, whatever its lift."""
    return not fans.has_few_people and fans.both >= _TELLING_SHARE * fans.people


def _fair_pulls(reasons: Reasons) -> list[Cited]:
    """A keen rater's pull is spread thinly, so a third of their strongest will do."""
    pulls = surrogate.supporting if (surrogate := reasons.evidence["lire"]) else []
    return [p.cited for p in pulls if p.share >= min(_LEAST_PULL, pulls[0].share / 3)]


def _best_besides(others: Sequence[Cited], link_to: LinkTo) -> tuple[Cited, Link] | None:
    linked = [(o, link) for o in others if (link := link_to((o.recipe,))) and not link.is_faint]
    return max(linked, key=lambda pair: _worth(pair[1]), default=None)


def _best_linked(
    cited: Sequence[Cited], others: Sequence[Cited], overlap: Overlap | None, link_to: LinkTo
) -> tuple[Cited, Link | None]:
    best, link = cited[0], link_to((cited[0].recipe,))
    claims = [len(cited) == 1, overlap and not overlap.is_weak, link and not link.is_faint]
    to_beat = _worth(link) + _HEAD_START * sum(map(bool, claims))
    will_any_do = not ((overlap and not overlap.is_weak) or (link and not link.is_loose))
    for other in others:
        own = link_to((other.recipe,))
        if own and _worth(own) > to_beat and (will_any_do or not own.is_faint):
            best, link, to_beat = other, own, _worth(own)
    return best, link


def _worth(link: Link | None) -> float:
    return link.worth if link else 0


def low_rating(reasons: Reasons, link_to: LinkTo) -> Cited | None:
    """Find a low rating that holds the recipe back, of a dish that is plainly like it."""
    surrogate = reasons.evidence["lire"]
    for pull in surrogate.opposing if surrogate else ():
        low: Cited = pull.cited
        is_against = 0 < (low.stars or 0) <= DISLIKED_STARS and -pull.share >= _LEAST_PUSH
        if is_against and (link := link_to((low.recipe,))) and link.is_kin:
            return low
    return None
