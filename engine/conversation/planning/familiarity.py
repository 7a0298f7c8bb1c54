"""Reads wishes for favourites and for new dishes: "include a favourite", "two new recipes"."""

from msgspec.structs import replace

from engine.conversation.planning.counts import how_often
from engine.matching.limits import Untried
from engine.matching.request import Request
from engine.planning.days import Days
from engine.planning.wishes import DishWish

_NEW_TO_YOU = Request((Untried(),))
_EVERY = frozenset({"only", "all", "just", "rest", "no", "nothing", "stick", "none", "everything"})
_ONE = frozenset({"a", "an", "one", "something", "some"})


def familiarity_wish(text: str, days: Days, *, is_known: bool) -> DishWish:
    """Without a count, favourites only tilt a plan, since a new cook has few of them."""
    wish = DishWish(Request() if is_known else _NEW_TO_YOU, days, favourites=is_known)
    if often := how_often(text):
        return replace(wish, least=often.least, most=often.most, per_week=often.per_week)
    words = text.split()
    is_one = not _ONE.isdisjoint(words) or bool(days and is_known)
    return replace(wish, least=1) if is_one and _EVERY.isdisjoint(words) else wish
