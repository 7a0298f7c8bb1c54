"""Answers a sentence about the shopping list or the pantry."""

import re
from collections.abc import Callable
from functools import reduce

from engine.application.views import list_as
from engine.conversation.planning.days import tidy
from engine.conversation.planning.shopping_orders import ShoppingOrder, shopping_orders
from engine.conversation.reply import Said, confirming, lines
from engine.conversation.turn import Turn
from engine.sentences.phrases import listed
from store.errors import NotFoundError

_A_RECIPE = re.compile(
    r"(?:ingredients? (?:for|of|from) |everything for )(?P<dish>.+)"
    r"|(?:it|that|(?:this |its |these )?(?P<all>ingredients|recipe|one)|this|\w+ one|"
    r"(?:number )?\d+)$"
)


def shopping_answer(turn: Turn, text: str, turn_for: Callable[[str], Turn]) -> Said | None:
    last = turn.memory.last_reply
    is_the_subject = bool(last and last.intent == "shopping")
    said = []
    for order in shopping_orders(tidy(text), is_the_subject):
        # "I bought a marrow" and "I'm out of eggs" may ask for ideas, or for a substitute.
        is_doubtful = order.verb in ("bought", "run_out")
        if is_doubtful and (
            turn.memory.is_cooking or (order.verb == "bought" and not is_the_subject)
        ):
            return None
        try:
            said.append(_answer(order, turn, turn_for))
        except NotFoundError as error:
            if is_doubtful:
                return None
            said.append(Said(str(error)))
    return reduce(Said.then, said) if said else None


def _answer(order: ShoppingOrder, turn: Turn, turn_for: Callable[[str], Turn]) -> Said:
    shopper, foods = turn.session.shopping, _foods(order.words, turn)
    match order.verb:
        case "show":
            items = shopper.make_list()
            empty = 'There is nothing to buy. Say "plan my dinners", or "add milk to the list".'
            return Said(list_as(items, "text").rstrip() if items.items else empty)
        case "look":
            return Said(
                lines(*(_standing(food, turn) or f"The list has no {food}." for food in foods))
            )
        case "pantry":
            held = shopper.pantry()
            return Said(f"The pantry has {listed(held)}." if held else "The pantry is empty.")
        case "add" if (dish := _A_RECIPE.match(order.words)) or _is_a_recipe(order.words, turn):
            words = "it" if dish and dish["all"] else (dish and dish["dish"]) or order.words
            return confirming(shopper.add_recipe(turn_for(f"show the {words}").recipe().id))
        case "add" if order.only_if_absent and all(_standing(food, turn) for food in foods):
            return Said(lines(*(_standing(food, turn) for food in foods)))
        case "untick":
            return confirming(shopper.tick(foods, False))
        case "clear":
            return confirming(shopper.clear())
    changes = {
        "add": shopper.add, "remove": shopper.remove, "stock": shopper.stock,
        "tick": shopper.tick, "bought": shopper.tick,
    }  # fmt: skip
    return confirming(changes.get(order.verb, shopper.use_up)(foods))


def _standing(food: str, turn: Turn) -> str:
    try:
        [item, *_] = turn.session.shopping.find(food)
    except NotFoundError:
        return ""
    return f"The list has {item.text}, under {item.heading}{', ticked' * item.ticked}."


def _is_a_recipe(name: str, turn: Turn) -> bool:
    return turn.names.is_name(name) and not turn.app.foods.knowledge.food_named(name)


def _foods(words: str, turn: Turn) -> list[str]:
    """ "Milk, eggs and bread" is three things, and "half and half" is one."""
    is_one = turn.app.foods.knowledge.food_named(words)
    parts = [words] if is_one else re.split(r",? and |, ", words)
    return [re.sub(r"^(?:the|some|more) ", "", part) for part in parts]
