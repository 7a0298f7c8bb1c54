"""Answers a sentence about the shopping list or the pantry."""

import re
from collections.abc import Callable

from engine.application.views import list_as
from engine.conversation.planning.days import tidy
from engine.conversation.planning.orders import POLITE
from engine.conversation.reply import Said, confirming
from engine.conversation.turn import Turn
from engine.sentences.phrases import listed
from store.errors import NotFoundError

_NAMED_LIST = r"(?:(?:the|my|our|a) )?(?:shopping(?: list)?|grocery list|groceries)"
_LIST = rf"(?:{_NAMED_LIST}|the list)"
_PANTRY = r"(?:the|my|our) (?:pantry|cupboard|larder)"
_WE = r"(?:i|we)(?:'ve| have|'m| am|'re| are)?"
_RULES = {
    "add": rf"(?:add|put|stick|include|place) (?P<x>.+?) (?:to|on|onto|in) {_LIST}"
    rf"|{_WE} need to (?:buy|get) (?P<y>.+)",
    "remove": rf"(?:remove|take|delete|drop) (?P<x>.+?) (?:from|off(?: of)?) {_NAMED_LIST}",
    "untick": r"(?:untick|uncheck) (?P<x>.+)",
    "tick": rf"(?:tick(?: off)?|(?:check|cross) off) (?P<x>.+?)(?: (?:off|on|from)(?: {_LIST})?)?"
    rf"|(?:check|cross) (?P<y>.+?) off(?: {_LIST})?",
    "bought": rf"(?:{_WE} )?(?:just )?(?:bought|got) (?P<x>.+)",
    "clear": rf"(?:clear|reset|remove) (?:all )?(?:the |my )?ticks|(?:clear|reset) {_NAMED_LIST}",
    "stock": rf"(?:add|put) (?P<x>.+?) (?:to|in|into) {_PANTRY}|{_WE} (?:always|already) have "
    r"(?P<y>.+)",
    "use_up": rf"(?:remove|take) (?P<x>.+?) (?:from|out of) {_PANTRY}",
    "run_out": rf"{_WE} (?:run |ran |all )?out of (?P<x>.+)",
    "pantry": rf"(?:what(?:'s| is| do (?:i|we) have) in|show(?: me)?|list) {_PANTRY}",
    "show": r"(?:(?:show|make|give|see|open|read|print|write|create|get)(?: me| us)? |what(?:'s"
    r"| is) (?:on |in )?"
    rf"|(?:i|we) need )?{_NAMED_LIST}(?: for .*(?:week|plan|that|this|those))?"
    r"|what (?:do|should|must|will) (?:i|we) (?:need to |have to )?(?:buy|shop for)(?: (?:for )?"
    r"(?:this|the) week)?",
}
_A_RECIPE = re.compile(
    r"(?:(?:the |its )?ingredients? (?:for|of|from) |everything for )(?P<dish>.+)"
    r"|(?:it|th(?:is|at)(?: one| recipe)?|(?:the|its|these|those) ingredients|the \w+ one|"
    r"(?:number )?\d+)$"
)


def shopping_answer(turn: Turn, text: str, turn_for: Callable[[str], Turn]) -> Said | None:
    text = re.sub(rf"^{POLITE}|,? please\b|[ .!?]+$", "", tidy(text))
    found = ((rule, re.fullmatch(pattern, text)) for rule, pattern in _RULES.items())
    rule, match = next(((rule, match) for rule, match in found if match), ("", None))
    if not match:
        return None
    shopper, last = turn.session.shopping, turn.memory.last_reply
    said = next(filter(None, match.groupdict().values()), "")
    foods = _foods(said, turn)
    match rule:
        case "show":
            items = shopper.make_list()
            empty = 'There is nothing to buy. Say "plan my dinners", or "add milk to the list".'
            return Said(list_as(items, "text").rstrip() if items.items else empty)
        case "pantry":
            held = shopper.pantry()
            return Said(f"The pantry has {listed(held)}." if held else "The pantry is empty.")
        case "add" if (dish := _A_RECIPE.match(said)) or _is_a_recipe(said, turn):
            words = (dish and dish["dish"]) or said.replace("ingredients", "one")
            return confirming(shopper.add_recipe(turn_for(f"show {words}").recipe().id))
        case "bought" | "run_out":
            # "I bought a marrow" and "I'm out of eggs" may ask for ideas, or for a substitute.
            if turn.memory.is_cooking or (
                rule == "bought" and not (last and last.intent == "shopping")
            ):
                return None
            try:
                return confirming((shopper.tick if rule == "bought" else shopper.use_up)(foods))
            except NotFoundError:
                return None
        case "tick" | "untick":
            return confirming(shopper.tick(foods, rule == "tick"))
        case "clear":
            return confirming(shopper.clear())
    changes = {"add": shopper.add, "remove": shopper.remove, "stock": shopper.stock}
    return confirming(changes.get(rule, shopper.use_up)(foods))


def _is_a_recipe(words: str, turn: Turn) -> bool:
    name = words.removeprefix("the ")
    return turn.names.is_name(name) and not turn.app.foods.knowledge.food_named(name)


def _foods(words: str, turn: Turn) -> list[str]:
    """ "Milk, eggs and bread" is three things, and "half and half" is one."""
    parts = (
        [words] if turn.app.foods.knowledge.food_named(words) else re.split(r",? and |, ", words)
    )
    return [re.sub(r"^(?:the|some|more) ", "", part) for part in parts]
