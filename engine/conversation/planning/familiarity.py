"""Reads wishes for favourites and for new dishes: "include a favourite", "two new recipes"."""

import re

from msgspec.structs import replace

from engine.conversation.planning.counts import DINNERS, how_often
from engine.matching.limits import Untried
from engine.matching.request import Request
from engine.planning.days import Days
from engine.planning.wishes import DishWish

_KNOWN = (
    r"fav(?:ou?rite|e)s?|go-tos?|old reliables?|tried and (?:tested|true)"
    r"|(?:we|i) (?:know and )?(?:love|like|know)"
    r"|(?:we|i)(?:'ve| have)? (?:loved|liked|enjoyed)(?: before)?"
)
_NEW = (
    r"new(?: to (?:us|me))?"
    r"|(?:we|i) (?:have ?n[o']t|'?ve never) (?:had|tried|made)(?: before| yet)?"
)
_AROUND = (
    rf"{DINNERS}|include|including|add|have|try|trying|with|put in|throw in|bring back|stick to"
    r"|let'?s|i'd like|(?:i|we) want|please|of|our|my|the|rest|old|family|usual|some|more|an?"
    r"|something|things?|ones?|that|only|all|just|no|in"
)
_WISH = re.compile(rf"(?:(?:{_AROUND}) )*(?:(?P<known>{_KNOWN}|repeats)|{_NEW})(?: (?:{_AROUND}))*")
_NEW_TO_YOU = Request((Untried(),))


def familiarity_wish(text: str, days: Days) -> DishWish | None:
    """Without a count, favourites only tilt a plan, since a new cook has few of them."""
    often = how_often(text)
    words = (often.rest if often else text).split()
    if not (said := _WISH.fullmatch(" ".join(words))):
        return None
    is_known = bool(said["known"]) != ("no" in words)
    wish = DishWish(Request() if is_known else _NEW_TO_YOU, days, favourites=is_known)
    if often:
        return replace(wish, least=often.least, most=often.most, per_week=often.per_week)
    is_every = not {"only", "all", "just", "rest", "no"}.isdisjoint(words)
    is_one = not {"a", "an", "something", "some"}.isdisjoint(words) or bool(days and is_known)
    return replace(wish, least=1) if is_one and not is_every else wish
