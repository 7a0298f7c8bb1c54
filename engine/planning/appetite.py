"""An appetite is what one table of people may eat, and how much each would like it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.catalog import Floats, Mask
from engine.groups.aggregation import relative
from engine.groups.ranking import GroupRanking

_MOST_ENJOYMENT, _AVOIDED = 1.2, -2.0
_SHARE_OF_THE_LEAST_HAPPY = 0.3


@dataclass(frozen=True)
class Appetite:
    """Each array has a place for each catalog row."""

    safe: Mask  # These keep everyone's allergies, diets and dislikes.
    unwanted: Mask  # Someone would hate these, or has dismissed them.
    enjoyment: dict[str, Floats]  # For each person with a say, the best dishes are about 1.
    weights: dict[str, float]
    together: Floats
    familiar: Mask  # Someone has rated or eaten these.
    favourite: Mask


def appetite_of(
    group: GroupRanking,
    is_main: Mask,
    dismissed: Collection[int],
    eaten: Collection[int],
    favourites: Collection[int],
) -> Appetite:
    """The collections hold recipes' keys."""
    model, safe = group.model, group.candidate_mask.allowed
    familiar = model.mask(eaten)
    for member in group.members:
        familiar[member.query.taste.rated] = True
    enjoyment, weights = {}, {}
    for place, scores in group.appeals.items():
        member = group.members[place]
        own = np.minimum(relative(scores, safe & is_main & ~familiar), _MOST_ENJOYMENT)
        for like, meeting in member.query.candidate_mask.boost.meeting.items():
            if like.startswith("not "):  # They would have to eat it, or go without dinner.
                own[~meeting] = np.minimum(own[~meeting], _AVOIDED)
        taste = member.query.taste
        starred = taste.stars > 0
        own[taste.rated[starred]] = (taste.stars[starred] - 2.5) / 2.5  # Stars beat a prediction.
        enjoyment[member.id], weights[member.id] = own, group.weights.item(place)
    everyone = np.array(list(enjoyment.values()))
    mean = np.average(everyone, axis=0, weights=list(weights.values()))
    together = mean + _SHARE_OF_THE_LEAST_HAPPY * (everyone.min(axis=0) - mean)
    unwanted = group.hated | model.mask(dismissed)
    return Appetite(
        safe, unwanted, enjoyment, weights, together.astype(np.float32), familiar,
        model.mask(favourites),
    )  # fmt: skip
