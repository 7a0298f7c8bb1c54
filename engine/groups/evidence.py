"""The evidence for a group is what a recipe means to each member, and what it depends on."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from engine.catalog import NO_STARS, Indices, top_k
from engine.explainers.evidence import MOST_CITED, Advice, Cited
from engine.explainers.removals import MOST_REMOVED
from engine.groups.members import Member
from engine.groups.ranking import GroupRanking, Removal
from engine.precompute.model import Styles

# These are in deviations. Every recipe echoes every other a little, so a faint lift is cited only
# for a dish that has something in common with this one.
_CLEAR_LIFT, _FAINT_LIFT = 0.2, 0.05
_NEAR_THE_TOP = 0.5  # It is a share of the strongest lift.


@dataclass(frozen=True)
class MemberEvidence:
    """This is what one member's own evidence says of one recipe."""

    person: str
    has_ratings: bool
    own: Cited | None  # It is their rating of the recipe itself.
    lifts: tuple[Cited, ...]  # These ratings most lift the recipe, the strongest first.
    is_clear: bool  # The first of them lifts it clearly.
    push: Cited | None  # It is the low rating that most holds it back.
    likes: tuple[str, ...]  # These are the stated likes that it meets.
    would_hate: bool


def stances(group: GroupRanking, rows: Indices) -> list[tuple[MemberEvidence, ...]]:
    """Give every member's stance, for each of these recipes."""
    return list(zip(*(_stances(member, rows) for member in group.members), strict=True))


def _stances(member: Member, rows: Indices) -> list[MemberEvidence]:
    taste, dish = member.query.taste, member.query.model.features.dish
    lifts = member.lifts(rows) if member.has_ratings else np.zeros((0, len(rows)), np.float32)
    found = []
    for row, column in zip(rows.tolist(), lifts.T, strict=True):
        is_own, is_twin = taste.rated == row, dish[taste.rated] == dish[row]
        pushes = np.where(is_twin, 1 + abs(column), -column) * member.low * ~is_own
        own, push = (
            cite(member, int(weights.argmax())) if weights.max(initial=0) >= _CLEAR_LIFT else None
            for weights in (is_own, pushes)
        )
        helps = column * taste.favourable * ~is_own
        most = float(helps.max(initial=0))
        least = max(_FAINT_LIFT, _NEAR_THE_TOP * most)
        best = [at for at in top_k(helps, MOST_CITED).tolist() if helps[at] >= least]
        found.append(
            MemberEvidence(
                member.id,
                member.has_ratings,
                own,
                tuple(cite(member, at) for at in best),
                most >= _CLEAR_LIFT,
                push,
                member.likes_met(row),
                bool(member.hated[row]),
            )
        )
    return found


def cite(member: Member, position: int) -> Cited:
    taste = member.query.taste
    stars = taste.stated.item(position)
    key = member.query.model.recipe_keys.item(taste.rated[position])
    return Cited(key, None if stars == NO_STARS else round(stars, 2))


def own_advice(member: Member, rows: Indices, styles: Styles = ()) -> list[Advice]:
    """Give every style's evidence from one member's ratings. A recipe is no reason for itself."""
    own = np.flatnonzero(np.isin(member.query.taste.rated, rows))
    others = member.without(own) if len(own) else member
    return member.query.model.explain(others.ranking, rows, styles)


def decisive_ratings(group: GroupRanking, row: int) -> tuple[Removal, int] | None:
    """Find few ratings, of anyone's, without which a listed recipe leaves the list.

    They come with the rank that it then has, which is worked out by ranking again without them.
    """
    rank = group.rank(row)
    if rank is None or rank > group.size:
        return None
    rows = np.array([row, *group.top(2 * group.size)[group.size :]], np.intp)
    movers = []
    for place, member in enumerate(group.members):
        if member.has_ratings:
            lifts = member.lifts(rows)
            margins = lifts[:, 0] - (lifts[:, 1:].mean(axis=1) if len(rows) > 1 else 0)
            helps = member.query.taste.favourable & (lifts[:, 0] > 0) & (margins > 0)
            movers += [(-margins.item(at), place, at) for at in np.flatnonzero(helps).tolist()]
    removal: defaultdict[int, list[int]] = defaultdict(list)
    fewer = group
    for _, place, position in sorted(movers)[:MOST_REMOVED]:
        removal[place].append(position)
        changed = group.without({place: removal[place]}).members[place]
        fewer = replace(
            fewer, members=[*fewer.members[:place], changed, *fewer.members[place + 1 :]]
        )
        if (fallen := fewer.rank(row) or 0) > group.size:
            return dict(removal), fallen
    return None
