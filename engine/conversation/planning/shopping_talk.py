"""Answers a sentence about the shopping list or the pantry."""

import re
from collections.abc import Callable
from datetime import date
from functools import reduce

from msgspec.structs import replace

from engine.application.views import ShoppingList, list_as
from engine.conversation.planning.counts import COUNT
from engine.conversation.planning.days import days_in, tidy
from engine.conversation.planning.references import with_places_as_days
from engine.conversation.planning.shopping_orders import DOUBTFUL, ShoppingOrder, shopping_orders
from engine.conversation.reply import Said, confirming, lines
from engine.conversation.turn import Turn
from engine.sentences.phrases import listed
from store.errors import NotFoundError

_A_RECIPE = re.compile(
    r"(?:ingredients? (?:for|of|from) |everything for )(?P<dish>.+)"
    r"|(?:it|that|(?:this |its |these )?(?P<all>ingredients|recipe|one)|this|\w+ one|"
    r"(?:number )?\d+)$"
)
_FOR_A_DISH = re.compile(r"\blist for (?:the |an? )?([^.?!]+)")


def shopping_answer(turn: Turn, text: str, turn_for: Callable[[str], Turn]) -> Said | None:
    is_the_subject = _is_the_subject(turn)
    said = []
    for order in shopping_orders(tidy(text), is_the_subject):
        # "I bought a marrow" and "I'm out of eggs" may ask for ideas, or for a substitute.
        is_doubtful = order.verb in DOUBTFUL
        if is_doubtful and (
            turn.memory.is_cooking
            or (order.verb == "bought" and not is_the_subject)
            or not all(_is_plain(food, turn) for food in _foods(order.words, turn))
        ):
            return None
        try:
            said.append(_answer(order, tidy(text), turn, turn_for))
        except NotFoundError as error:
            if is_doubtful:
                return None
            said.append(Said(str(error)))
    return reduce(Said.then, said) if said else None


def _answer(order: ShoppingOrder, text: str, turn: Turn, turn_for: Callable[[str], Turn]) -> Said:
    shopper, foods = turn.session.shopping, _foods(order.words, turn)
    is_in_view = _is_the_subject(turn)
    match order.verb:
        case "show" if (dish := _FOR_A_DISH.search(text)) and turn.names.is_name(dish[1]):
            added = confirming(shopper.add_recipe(turn_for(f"show {dish[1]}").recipe().id))
            return added.then(_shown(shopper.make_list()))
        case "show":
            return _shown(shopper.make_list(*_span(text, turn)))
        case "left":
            whole = shopper.make_list()
            return _shown(
                replace(whole, items=[i for i in whole.items if not (i.ticked or i.have)])
            )
        case "all":
            missed = {item.key for food in filter(None, foods) for item in shopper.find(food)}
            keys = {item.key for item in shopper.make_list().items if not item.have} - missed
            but = f" but {listed(foods)}" * bool(missed)
            return Said(f"Ticked everything{but}.", changed=shopper.tick(sorted(keys)).changed)
        case "bought" if on_it := [food for food in foods if _standing(food, turn)]:
            return confirming(shopper.tick(on_it))
        case "asked":
            items = [item for food in foods for item in shopper.find(food)]
            return Said(lines(*(f"The list has {i.text}, for {i.needed_for}." for i in items)))
        case "struck":
            is_added = all(not item.meals for food in foods for item in shopper.find(food))
            return confirming((shopper.remove if is_added else shopper.tick)(foods))
        case "run_out" if is_in_view and not any(_is_held(food, turn) for food in foods):
            return confirming(shopper.add(foods))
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
        "tick": shopper.tick, "bought": shopper.tick, "wanted": shopper.add,
    }  # fmt: skip
    return confirming(changes.get(order.verb, shopper.use_up)(foods))


def _is_the_subject(turn: Turn) -> bool:
    return bool((last := turn.memory.last_reply) and last.intent == "shopping")


def _shown(shopping: ShoppingList) -> Said:
    empty = 'There is nothing to buy. Say "plan my dinners", or "add milk to the list".'
    return Said(list_as(shopping, "text").rstrip() if shopping.items else empty)


def _span(text: str, turn: Turn) -> tuple[date | None, int | None]:
    """Give the first of the days that a text names, and how many there are from it to the last."""
    today, planned = date.today(), [day for day in turn.session.plan.days() if day >= date.today()]
    named = days_in(with_places_as_days(text, planned), today)
    days = [day for day in planned[:7] if any(day in each.days for each in named)]
    return (days[0], (days[-1] - days[0]).days + 1) if days else (None, None)


def _is_plain(food: str, turn: Turn) -> bool:
    """ "I have a bad reaction to garlic" names a food, and is no word about the list."""
    bare = re.sub(rf"^(?:{COUNT}|an?|any|[\d.]+ ?\w{{1,2}}) (?:\w+ of )?", "", food)
    on_the_list = (item.food.lower() for item in turn.session.shopping.make_list().items)
    return bool(turn.app.foods.knowledge.food_named(bare)) or bare in on_the_list


def _is_held(food: str, turn: Turn) -> bool:
    return any(food in each.lower() for each in turn.session.shopping.pantry())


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
