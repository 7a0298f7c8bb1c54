"""Holds the parts of the crowd that bear on a batch of people's lists."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import padded
from engine.catalog import Floats, Indices, Mask, gather
from engine.explainers.crowd import Crowd
from engine.explainers.fans import Groups
from engine.explainers.miner import bitsets, packed, sizes
from engine.taste import Taste
from store.records import LIKED_STARS

_MOST_COUNTED = np.iinfo(np.int16).max  # NumPy sorts such small numbers in linear time.


class Raters:
    """These are the others who rated any of each person's rated recipes, with what they gave to
    those and to the recipes to explain. Anyone else who likes one of the latter is only counted.

    Each person has a row of *slots* for their own ratings, and a row of *seats* for those others.
    Both are numbered on from one person to the next.
    """

    def __init__(self, crowd: Crowd, tastes: Sequence[Taste], targets: Indices) -> None:
        self._crowd, self._people = crowd, len(tastes)
        self._rated = padded([taste.rated for taste in tastes])
        self._liked = padded([taste.liked for taste in tastes])
        # One past the crowd's last row stands for nobody, as in an empty seat.
        self._nobody, self._keenness = len(crowd), np.append(crowd.keenness, np.float32(0))
        self._own = np.array([len(crowd) if t.crowd_row is None else t.crowd_row for t in tastes])

        slots = np.flatnonzero(padded([np.ones(len(taste.rated), bool) for taste in tastes]))
        owners, entries = gather(crowd.starts, self._rated.take(slots))
        raters, stars = crowd.raters.take(entries), crowd.stars.take(entries)
        person = (slots // self._rated.shape[1]).take(owners)
        stars[raters == self._own.take(person)] = 0
        # For each rating by the others: the slot that it is of, its stars and who gave it.
        self._slot, self._stars = slots.take(owners), stars
        self._seated, self._seat = self._seating(person * len(crowd) + raters)

        likes = np.flatnonzero((stars >= LIKED_STARS) & self._liked.take(self._slot))
        self._like_slot, self._like_seat = self._slot.take(likes), self._seat.take(likes)
        self._fans, self._fan_counts, self._target_rows = _fans_of(crowd, targets)

    def fans(self) -> Groups:
        seats, is_known = self._seated.shape[1], self._own != self._nobody
        places = np.tile(np.arange(seats), self._people).take(self._like_seat)
        likes = bitsets(self._like_slot, places, self._rated.size, seats)
        themselves = self._are_fans(self._own[:, None])[..., 0]
        return Groups(
            likes.reshape(*self._rated.shape, -1),
            packed(self._are_fans(self._seated)),
            (self._fan_counts.take(self._target_rows) - themselves).ravel(),
            len(self._crowd) - is_known,
            self._keenness.take(self._seated),
        )

    def nearest_fans(self, count: int) -> Groups:
        """Find the fans among those whose likes overlap each person's most."""
        seats, is_near, place_of = self._commonest(self._like_seat, count)
        nearest, places = self._seated.take(seats), place_of.take(self._like_seat)
        kept = np.flatnonzero(places < count)
        likes = bitsets(self._like_slot[kept], places[kept], self._rated.size, nearest.shape[1])
        targets = packed(self._are_fans(nearest) & is_near[:, None])
        keenness = self._keenness.take(nearest).astype(float) * is_near
        keenness /= keenness.sum(axis=1, keepdims=True).clip(min=1e-30)
        return Groups(
            likes.reshape(*self._rated.shape, -1),
            targets,
            sizes(targets).ravel(),
            is_near.sum(axis=1),
            keenness.astype(np.float32),
        )

    def cluster_stars(self, positions: Sequence[Indices], counts: Sequence[int]) -> list[Floats]:
        """Give the stars of those in each person's cluster who know most of some of their rated
        recipes, as up to so many people by those recipes."""
        crowd, most, widths = self._crowd, max(counts), [*map(len, positions)]
        column_of = np.full(self._rated.shape, -1)
        for own, chosen in zip(column_of, positions, strict=True):
            own[chosen] = np.arange(len(chosen))
        clusters = crowd.clusters_of(self._rated, self._liked)
        is_member = np.append(crowd.cluster, np.int16(-1)).take(self._seated) == clusters[:, None]
        kept = np.flatnonzero(is_member.take(self._seat) & (self._stars != 0))
        kept = kept.compress(column_of.take(self._slot[kept]) >= 0)
        seat, slot = self._seat[kept], self._slot[kept]
        _, is_chosen, place_of = self._commonest(seat, most)
        stars = np.zeros((self._people, most + 1, max(widths)), np.float32)
        person = slot // self._rated.shape[1]
        stars[person, place_of.take(seat), column_of.take(slot)] = self._stars[kept]
        shapes = zip(stars, np.minimum(is_chosen.sum(axis=1), counts), widths, strict=True)
        return [own[:rows, :columns] for own, rows, columns in shapes]

    def _seating(self, raters: Indices) -> tuple[Indices, Indices]:
        """Give who is in each seat, in the crowd's order, and the seat of each of these raters,
        who are numbered on from one person to the next."""
        firsts = np.arange(self._people + 1) * len(self._crowd)
        is_present = np.zeros(firsts[-1], bool)
        is_present[raters] = True
        present = np.flatnonzero(is_present)
        counts = np.diff(present.searchsorted(firsts))
        is_taken = np.arange(counts.max(initial=1)) < counts[:, None]
        seated, seat_of = np.full(is_taken.shape, self._nobody), np.empty(firsts[-1], np.int32)
        seated[is_taken] = present - firsts[:-1].repeat(counts)
        seat_of[present] = np.flatnonzero(is_taken)
        return seated, seat_of.take(raters).astype(np.intp)

    def _are_fans(self, others: Indices) -> Mask:
        """Say whether each of a person's row of others liked each of their recipes to explain."""
        starts = self._target_rows * self._fans.shape[1]
        return np.asarray(self._fans.take(starts[..., None] + others[:, None], mode="clip"))

    def _commonest(self, seats: Indices, count: int) -> tuple[Indices, Mask, Indices]:
        """Find each person's seats that appear most often, whether those appear at all, and every
        seat's place among them, or else `count`."""
        people, width = self._seated.shape
        times = np.bincount(seats, minlength=people * width)
        keys = np.negative(times.clip(max=_MOST_COUNTED), dtype=np.int16).reshape(people, width)
        chosen = keys.argsort(kind="stable")[:, :count] + width * np.arange(people)[:, None]
        place_of = np.full(times.size, count)
        place_of[chosen] = np.arange(chosen.shape[1])
        return chosen, times.take(chosen) > 0, place_of


def _fans_of(crowd: Crowd, targets: Indices) -> tuple[Mask, Indices, Indices]:
    """Mark and count the fans of each recipe once, and give each target's row among them."""
    recipes, rows = np.unique(targets, return_inverse=True)
    owners, entries = gather(crowd.starts, recipes)
    likes = np.flatnonzero(crowd.stars.take(entries) >= LIKED_STARS)
    owners, fans = owners.take(likes), np.zeros((len(recipes), len(crowd) + 1), bool)
    fans.put(owners * fans.shape[1] + crowd.raters.take(entries.take(likes)), True)
    return fans, np.diff(owners.searchsorted(np.arange(len(recipes) + 1))), rows
