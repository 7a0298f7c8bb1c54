"""Reads what a sentence asks of the shopping list or the pantry, by its verbs."""

import re
from typing import NamedTuple

from engine.conversation.planning.orders import POLITE

_OWNER = r"(?:(?:the|my|our|a|this week's) )?"
_NAMED_LIST = (
    r"(?:(?:to[- ]do )?(?:shopping|grocery|groceries|supermarket|store) lis\w+|list (?:for|of)"
    r" (?:shopping|groceries|things to buy)|shopping(?: cart| basket)?$|groceries$)"
)
_PLACE = r"(?:(?:to|on|onto|in|into|from|off of|off|out of|for|of) )?"
_LIST = re.compile(rf"\b{_PLACE}(?:{_OWNER}{_NAMED_LIST}|(?:the|my|our) list\b(?! of))")
_PANTRY = re.compile(rf"\b{_PLACE}(?:the|my|our) (?:pantry|cupboard|larder)\b")
_VERBS = {
    "untick": r"untick|uncheck",
    "tick": r"tick(?: off)?|(?:check|cross|mark) (?:off|out)|cross",
    "remove": r"remove|delete|erase|drop|scratch|take(?: off| away| out)?|get rid of"
    r"|(?:no longer|do ?n[o']t) need",
    "add": r"add|put|stick|include|place|write(?: down)?|throw|jot down|make sure|should have"
    r"|remind me to (?:buy|get)|need to (?:buy|get)|(?<=be )added",
}
_VERB = re.compile(r"\b(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _VERBS.items()) + r")\b")
_ASKING = r"(?:what|which|how|do|does|did|is|are|was|have|has)\b"
_ASIDE = re.compile(
    r"(?:[,;]| (?:if|unless|as|because|cause|since|so|but|next time|when|i|we)\b).*"
)
_FILLER = re.compile(
    r"\b(?:please|as well|too|also|already|listed|right now|now|for me|for us|the|some|more|any"
    r"|there"
    r"|(?:on|to|from) (?:it|there)|it|them|that|those|is|are|off|on|can you|and$|then$)\b"
)
_EARLIER_ITEM = re.compile(
    r"\b(?:out of|(?:no|any) more|low on|(?:do|did) (?:i|we) (?:already )?(?:have|put|include|add)"
    r"|^(?:is|are)|if|does\b.*\b(?:include|have|contain)) (.+?)"
    r"(?= (?:so|and need|can|is|are|if|please)\b|[,;]|$)"
)
_TO_BUY = re.compile(
    r"what(?: else| \w+)? (?:do|should|must|will) (?:i|we) (?:need to |have to )?"
    r"(?:buy|shop for|go shopping for|(?:get|pick up)(?= .*(?:shop|store|market)))\b"
    r"|what (?:ingredients|food) do (?:i|we) need for (?:the|this|next) (?:week|plan)"
    r"|what (?:groceries|shopping) do (?:i|we) need|what do (?:i|we) need (?:from the (?:shop|store"
    r"|supermarket)|for (?:all (?:this|that|of)|(?:the|this|next) (?:week|plan)))"
)
_WE = r"(?:i|we)(?:'ve| have|'m| am|'re| are)?"
_WITHOUT_A_PLACE = {
    "left": r"what(?:'?s| is) (?:left|still) to (?:get|buy)",
    "bought": rf"(?:{_WE} )?(?:just )?(?:bought|got) (.+)",
    "run_out": rf"{_WE} (?:run |ran |all )?out of (.+)",
    "stock": rf"{_WE} always have (.+)",
    "add": rf"(?:{_WE} need|remind me) to buy (.+?)(?: (?:next time|when|at the)\b.*)?",
    "untick": r"(?:untick|uncheck) (.+)",
    "tick": r"(?:tick(?: off)?|(?:check|cross) off) (.+?)(?: off)?",
    "clear": r"(?:clear|reset|remove) (?:all )?(?:the |my )?ticks()",
}
# These are about the list only just after it was spoken of, and only where they name plain foods.
_OF_THE_LIST_IN_VIEW = {
    "all": r"(?:(?:i|we)(?:'ve| have)? )?(?:bought|got|tick(?: off)?)"
    r" (?:everything|it all|the lot)(?: (?:except|but|apart from)(?: for)? (.+))?",
    "bought": r"(?:i|we) (?:already )?(?:have|'ve got) (.+?)(?: already| at home| in)?"
    r"|mark (.+?) as (?:bought|done|got)",
    "struck": r"(?:remove|delete|(?:i |we )?do ?n[o']t need) (.+)|take (.+?) off",
    "wanted": r"(?:also )?(?:add|(?:i|we) (?:also )?need) (.+?)(?: too| as well)?",
    "asked": r"how (?:many|much) (.+?)(?: do (?:i|we) need)?|what(?:'?s| is| are) (.+?) for",
    "look": r"do (?:i|we) need(?: any| to (?:buy|get))? (.+)",
    "left": r"what(?:'?s| is) (?:left|still)"
    r"|(?:leave out|without|hide) (?:what|the (?:things|stuff)) (?:i|we)(?: already)? (?:have|got)",
    "show": r"(?:just|only) (?:for )?.*(?:days?|today|tomorrow|weekend)"
    r"|(?:sort|group|order) (?:it |them )?by (?:aisle|section)"
    r"|(?:print|show(?: me)?) it(?: again)?",
}
DOUBTFUL = ("bought", "run_out", "struck", "wanted", "asked")


class ShoppingOrder(NamedTuple):
    verb: str
    words: str = ""
    only_if_absent: bool = False


def shopping_orders(text: str, is_the_subject: bool) -> list[ShoppingOrder]:
    """ "My list" may be the recommendations, so by itself it takes only an order to add."""
    text = re.sub(rf"^{POLITE}|[ .!?]+$", "", text)
    if _TO_BUY.search(text) and not re.search(r"\bfor (?:it|that|this$|the \w+ one)", text):
        return [ShoppingOrder("show")]
    if place := _LIST.search(text):
        orders = _orders(_LIST.sub("", text), text)
        is_clear = is_the_subject or re.search(_NAMED_LIST, place[0])
        if re.match(r"(?:clear|reset|empty)\b", text):
            return [ShoppingOrder("clear")] if is_clear else []
        return orders if is_clear or any(each.verb == "add" for each in orders) else []
    if _PANTRY.search(text):
        if re.fullmatch(
            r"(?:what(?:'?s| is| do \w+ have)|show(?: me)?|list) ?", _PANTRY.sub("", text)
        ):
            return [ShoppingOrder("pantry")]
        verbs = {"add": "stock", "remove": "use_up"}
        orders = _orders(_PANTRY.sub("", text), text) if _VERB.match(text) else []
        return [each._replace(verb=verbs[each.verb]) for each in orders if each.verb in verbs]
    for verb, pattern in (
        *(_OF_THE_LIST_IN_VIEW.items() if is_the_subject else ()),
        *_WITHOUT_A_PLACE.items(),
    ):
        if match := re.fullmatch(pattern, text):
            return [ShoppingOrder(verb, next(filter(None, match.groups()), ""))]
    return []


def _orders(text: str, whole: str) -> list[ShoppingOrder]:
    """Each verb takes the words up to the next. With none, it takes what was spoken of before."""
    verbs = [
        verb
        for verb in _VERB.finditer(text)
        if not re.search(
            r"\b(?:did (?:i|we)|does|do (?:i|we)|(?:do ?n[o']t|never)) +$", text[: verb.start()]
        )
    ]
    earlier = _EARLIER_ITEM.search(" ".join(text[: verbs[0].start() if verbs else None].split()))
    spoken_of = _bare(earlier[1]) if earlier else ""
    is_conditional = bool(re.search(rf"\b(?:if|unless)\b|^{_ASKING}", whole))
    orders = []
    for verb, following in zip(verbs, [*verbs[1:], None], strict=False):
        said = text[verb.end() : following.start() if following else None].strip()
        # A comma inside a list of foods ends nothing.
        said = _ASIDE.sub("", re.sub(r", (?=[\w ]+(?:,| and |$))(?!please)", " and ", said)).strip()
        words = _bare(said) or spoken_of or said
        if words:
            orders.append(ShoppingOrder(verb.lastgroup or "", words, is_conditional))
    is_open = re.search(r"\b(?:what|whats|how|big|long|read|tell|show)\b", whole)
    return orders or [
        ShoppingOrder("look", re.sub("^an? ", "", spoken_of))
        if spoken_of and not is_open
        else ShoppingOrder("show")
    ]


def _bare(words: str) -> str:
    return " ".join(_FILLER.sub(" ", " ".join(words.split())).split()).removesuffix(" and")
