"""Carries out an order about the shopping list or the pantry."""

import re
from collections.abc import Callable
from datetime import date

from msgspec.structs import replace

from engine.application.views import ShoppingItem, ShoppingList, list_as
from engine.conversation.planning.counts import COUNT
from engine.conversation.planning.days import days_in
from engine.conversation.planning.orders import Order
from engine.conversation.planning.references import with_places_as_days
from engine.conversation.planning.slots import items_in
from engine.conversation.reply import Said, confirming, lines
from engine.conversation.turn import Turn
from engine.sentences.phrases import listed
from store.errors import NotFoundError

_A_RECIPE = re.compile(
    r"\b(?:ingredients|everything|what (?:i|we) need|stuff) (?:for|of|from) (?P<dish>.+?)"
    r"(?= to | on|$)"
    r"|\b(?:add|put) (?:(?P<place>the \w+ one|number \d+)|it|them|th[eo]se"
    r"|(?:it|them) all|all(?: of)? (?:it|that|this|them|the ingredients)|everything|the lot"
    r"|that(?: one)?|this(?: one| recipe)?"
    r"|(?:the|its|these) ingredients) (?:to|on)"
)
_FOR_A_DISH = re.compile(r"\blist for (?:the |an? )?([^.?!]+)")
_THE_OPEN_RECIPE = ("it", "this", "that", "this one", "that one", "this recipe", "that recipe")
_NAMES_THE_LIST = re.compile(r"shop|grocer|store|market|buy|tick|cross|check|pantry|cupboard")
_AN_EXCEPTION = re.compile(r"\b(?:except|but|apart from|other than|bar)\b")
_QUESTIONS = {
    "add": "Add {} to the list?", "remove": "Take {} off the list?", "tick": "Tick off {}?",
    "untick": "Untick {}?", "tick_all": "Tick off the whole list?", "reset": "Clear the ticks?",
    "stock": "Put {} in the pantry?", "use_up": "Take {} out of the pantry?",
    "run_out": "Have you run out of {}?",
}  # fmt: skip


class ShoppingTalk:
    """Each method answers the act of its name."""

    def __init__(
        self, turn: Turn, order: Order, view: str, turn_for: Callable[[str], Turn]
    ) -> None:
        self._turn, self._order, self._turn_for = turn, order, turn_for
        self._shopper, self._is_in_view = turn.session.shopping, view == "shopping"
        self._items = items_in(order.text, order.words, order.frame)

    def answer(self) -> Said | None:
        order = self._order
        if not self._is_about_the_list():
            return None
        act: Callable[[], Said] = getattr(self, f"_{order.act}")
        question = _QUESTIONS.get(order.act, "").format(listed(self._items) or "that")
        return act() if order.is_clear else self._turn.ask_first(question, act)

    def _is_about_the_list(self) -> bool:
        """ "My list" may be the recommendations, and "I'm out of eggs" may ask for a substitute."""
        act, text = self._order.act, self._order.text
        if act == "run_out":
            is_known = all(map(self._is_plain if self._is_in_view else self._is_held, self._items))
            return is_known and not self._turn.memory.is_cooking
        is_at_a_recipe = self._turn.memory.opened and not self._is_in_view
        if is_at_a_recipe and act in ("list", "left") and not re.search("list|week|plan", text):
            return False  # "What do I need to buy?" is about the open recipe.
        if _NAMES_THE_LIST.search(text) or (act == "add" and "list" in text):
            return True
        if act in ("remove", "tick", "untick", "look") or (act == "stock" and "list" not in text):
            is_named = self._is_in_view and "list" in text
            is_plain = self._is_plain if self._is_in_view or act == "stock" else self._found
            return is_named or all(map(is_plain, self._items))
        return self._is_in_view or act in ("list", "cost", "pantry")

    def _list(self) -> Said:
        dish = found[1].strip() if (found := _FOR_A_DISH.search(self._order.text)) else ""
        is_open = dish in _THE_OPEN_RECIPE and self._turn.memory.opened
        if is_open or (dish and self._turn.names.is_name(dish)):
            return self._list_for("it" if is_open else dish)
        if (opened := self._turn.memory.opened) and not self._shopper.make_list().items:
            question = f"The list is empty. Add what {self._turn.card(opened).name} needs?"
            return self._turn.ask_first(question, lambda: self._list_for("it"))
        today = date.today()
        planned = [day for day in self._turn.session.plan.days() if day >= today]
        named = days_in(with_places_as_days(self._order.text, planned), today)
        days = [day for day in planned[:7] if any(day in each.days for each in named)]
        span = (days[0], (days[-1] - days[0]).days + 1) if days else (None, None)
        return _shown(self._shopper.make_list(*span))

    def _list_for(self, dish: str) -> Said:
        return self._add_recipe(dish).then(_shown(self._shopper.make_list()))

    def _left(self) -> Said:
        whole = self._shopper.make_list()
        left = [item for item in whole.items if not (item.ticked or item.have)]
        return (
            _shown(replace(whole, items=left)) if left or not whole.items else Said("That is all.")
        )

    def _look(self) -> Said:
        return Said(lines(*(self._standing(x) or f"The list has no {x}." for x in self._items)))

    def _pantry(self) -> Said:
        held = self._shopper.pantry()
        return Said(f"The pantry has {listed(held)}." if held else "The pantry is empty.")

    def _export(self) -> Said:
        how = "Press X on the Shopping tab, or run `whydish shopping -o list.txt`"
        return Said(f"{how}, to save it as a file. It can also be .md or .csv.")

    def _leave(self) -> Said:
        return Said("The list stays as it is.")

    def _cost(self) -> Said:
        return Said('I know no prices. The wish "cheap" favours dinners with no costly foods.')

    def _add(self) -> Said:
        items, names = self._items, self._turn.names
        recipe = _A_RECIPE.search(self._order.text)
        if recipe and (recipe["dish"] or recipe["place"] or not items):
            return self._add_recipe(recipe["dish"] or recipe["place"] or "it")
        if not items:
            return Said('Say what to add, as in "add milk to the list".')
        if len(items) == 1 and names.is_name(items[0]) and not self._is_a_food(items[0]):
            return self._add_recipe(items[0])
        if re.search(r"\b(?:if|unless|sure)\b", self._order.text) and all(map(self._found, items)):
            return self._look()
        return confirming(self._shopper.add(items))

    def _add_recipe(self, words: str) -> Said:
        return confirming(self._shopper.add_recipe(self._turn_for(f"show {words}").recipe().id))

    def _remove(self) -> Said:
        """What a planned meal needs stays on the list, and is ticked."""
        is_added = all(not item.meals for x in self._items for item in self._shopper.find(x))
        return confirming((self._shopper.remove if is_added else self._shopper.tick)(self._items))

    def _tick(self) -> Said:
        on_it = [item for item in self._items if self._found(item)]
        absent = [f"The list has no {item}." for item in self._items if item not in on_it]
        ticked = confirming(self._shopper.tick(on_it)) if on_it else Said("")
        return ticked.within(after=lines(*absent))

    def _untick(self) -> Said:
        return confirming(self._shopper.tick(self._items, False))

    def _tick_all(self) -> Said:
        order, shopper = self._order, self._shopper
        but = _AN_EXCEPTION.search(order.text)
        after = [word for word in order.words if but and word.start >= but.end()]
        excepted = items_in(order.text, after, order.frame)
        missed = {item.key for name in excepted for item in shopper.find(name)}
        if not (keys := {item.key for item in shopper.make_list().items if not item.have} - missed):
            return Said("There is nothing to tick.")
        text = f"Ticked everything{f' but {listed(excepted)}' * bool(missed)}."
        return Said(text, changed=shopper.tick(sorted(keys)).changed)

    def _reset(self) -> Said:
        return confirming(self._shopper.clear())

    def _stock(self) -> Said:
        return confirming(self._shopper.stock(self._items))

    def _use_up(self) -> Said:
        return confirming(self._shopper.use_up(self._items))

    def _run_out(self) -> Said:
        held = [item for item in self._items if self._is_held(item)]
        said = confirming(self._shopper.use_up(held)) if held else Said("")
        wanted = [x for x in self._items if not any(not item.have for item in self._found(x))]
        if wanted and self._is_in_view:
            return said.then(confirming(self._shopper.add(wanted)))
        return said if held else self._look()

    def _found(self, name: str) -> list[ShoppingItem]:
        try:
            return self._shopper.find(name)
        except NotFoundError:
            return []

    def _standing(self, name: str) -> str:
        return lines(
            *(
                f"The list has {item.text}{', ticked' * item.ticked}, under {item.heading}"
                + (f", for {item.needed_for}." if item.meals else ".")
                for item in self._found(name)
            )
        )

    def _is_plain(self, name: str) -> bool:
        """ "I have a bad reaction to garlic" names a food, and is no word about the list."""
        bare = re.sub(rf"^(?:{COUNT}|[\d.]+ ?\w{{1,2}}) (?:\w+ of )?", "", name)
        return self._is_a_food(bare) or bool(self._found(bare))

    def _is_a_food(self, name: str) -> bool:
        return bool(self._turn.app.foods.knowledge.food_named(name))

    def _is_held(self, name: str) -> bool:
        return any(name in each.lower() for each in self._shopper.pantry())


def _shown(shopping: ShoppingList) -> Said:
    empty = 'There is nothing to buy. Say "plan my dinners", or "add milk to the list".'
    return Said(list_as(shopping, "text").rstrip() if shopping.items else empty)
