"""The shopper makes the list for the plan, and keeps its ticks, its extras and the pantry."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.application.planning.meals import chosen_days, plain_meal
from engine.application.undoable import SavedShopping
from engine.application.views import Change
from engine.importing.links import StoredLibrary
from engine.planning.days import day_name
from engine.sentences.phrases import listed
from engine.shopping.items import Sourced, items_of, to_buy
from engine.shopping.needs import Need, needs_of_line, needs_of_recipe
from engine.shopping.views import MealNamed, ShoppingItem, ShoppingList
from store import recipes, shopping
from store.errors import NotFoundError, UsageError
from store.shopping import EntryKind, ShoppingEntry
from store.text import clean_text, fold

if TYPE_CHECKING:
    from engine.application.session import Session

_A_TICK_LASTS = timedelta(days=6)  # It lasts this long, or until the list's last meal.


class Shopper:
    def __init__(self, session: "Session") -> None:
        self._session, self._app = session, session.app

    def make_list(
        self, start: date | None = None, days: int | None = None, eaters: Sequence[str] = ()
    ) -> ShoppingList:
        """By default it is for the meals from today on."""
        app, sourced, notices = self._app, list[Sourced](), list[str]()
        unscaled: list[str] = []
        book, wanted = chosen_days(app, start, days, eaters)
        if start is None and wanted and wanted[-1] < date.today():
            notices.append("These days have passed, and nothing later is planned.")
        elif start is None:
            wanted = [day for day in wanted if day >= date.today()]
        for week in book.weeks:
            for day in filter(wanted.__contains__, week.cooking_days()):
                meals = [plain_meal(app, book, slot) for slot in week.fed_by(day)]
                card, recipe = meals[0].card, recipes.get(app.db, meals[0].card.key).recipe
                factor = 1.0
                if recipe.servings:
                    factor = sum(meal.servings or 0 for meal in meals) / recipe.servings
                else:
                    unscaled.append(card.name)
                needs = needs_of_recipe(recipe, factor, app.foods.knowledge, StoredLibrary(app.db))
                sourced += [(need, MealNamed(day, card.id, card.name)) for need in needs]
                flags = dict.fromkeys(flag for meal in meals for flag in meal.flags)
                notices += [f"{day_name(day)}, {card.name}. {flag}" for flag in flags]
        if unscaled:
            names = listed(list(dict.fromkeys(unscaled)), most=3)
            notices.append(f"Not scaled, because the recipe gives no servings: {names}.")
        sourced.sort(key=lambda each: each[1].day if each[1] else date.max)
        first, last = (wanted[0], wanted[-1]) if wanted else (None, None)
        since = str(first or date.today())
        ticks = {e.product: e for e in self._entries("ticked")}
        bought = {key for key, tick in ticks.items() if (tick.until or "") < since}
        added = [each for each in self._entries("added") if each.product not in bought]
        sourced += [(need, None) for each in added for need in self._needs_of(each)]
        pantry = {each.product: self._needs_of(each)[0] for each in self._entries("pantry")}
        live = {key: tick.text for key, tick in ticks.items() if key not in bought}
        items = items_of(sourced, pantry, live, self._session.profile().units)
        return ShoppingList(items, first, last, list(dict.fromkeys(notices)))

    def find(self, name: str) -> list[ShoppingItem]:
        return self._items(name, self.make_list())

    def pantry(self) -> list[str]:
        return [entry.text for entry in self._entries("pantry")]

    def tick(
        self, names: Iterable[str], ticked: bool = True, on: ShoppingList | None = None
    ) -> Change:
        """Each name is an item's key, or any name for its food. `on` is the list that is seen."""
        seen = on or self.make_list()
        found = {own[0].key: own for own in (self._items(name, seen) for name in _each(names))}
        until = str(seen.last or date.today() + _A_TICK_LASTS)
        entries = [self._entry("ticked", key, to_buy(own), until) for key, own in found.items()]
        foods = listed([own[0].food for own in found.values()])
        said = f"{'Ticked' if ticked else 'Unticked'} {foods}."
        return self._save(said, put=entries if ticked else (), remove=() if ticked else entries)

    def add(self, lines: Iterable[str]) -> Change:
        new = self._new_entries("added", lines)
        return self._add(new, listed([entry.text for entry in new]))

    def add_recipe(self, recipe: str) -> Change:
        """Add what a recipe needs, as it is written, without planning it for a day."""
        app, page = self._app, self._app.cookbook.page(recipe)
        needs = needs_of_recipe(page.recipe, 1, app.foods.knowledge, StoredLibrary(app.db))
        held = {entry.product for entry in self._entries("pantry")}
        lines = [(n.product.key, n.line) for n in needs if not n.product.is_staple]
        new = [self._entry("added", *each) for each in dict.fromkeys(lines) if each[0] not in held]
        return self._add(new, f"what {page.card.name} needs, but for staples and the pantry")

    def _add(self, new: list[ShoppingEntry], what: str) -> Change:
        """More of an item adds to it, unless that has been bought."""
        bought = {entry.product for entry in self._entries("ticked")}
        joined = {e.product: e for e in self._entries("added") if e.product not in bought}
        for entry in new:
            earlier = joined.get(entry.product)
            joined[entry.product] = (
                replace(entry, text=f"{earlier.text}\n{entry.text}") if earlier else entry
            )
        entries = [joined[key] for key in dict.fromkeys(entry.product for entry in new)]
        ticks = [replace(entry, kind="ticked") for entry in entries]
        return self._save(f"Added to the list: {what}.", entries, ticks)

    def remove(self, names: Iterable[str]) -> Change:
        keys = [self.find(name)[0].key for name in _each(names)]
        old = self._stored("added", keys, "is for a planned meal. Tick it, or put it in the pantry")
        names = [line for entry in old for line in entry.text.splitlines()]
        return self._save(f"Took off the list: {listed(names)}.", remove=old)

    def clear(self) -> Change:
        """Start again: take off every tick, and the added items that were ticked."""
        ticks = self._entries("ticked")
        done = [e for e in self._entries("added") if e.product in {t.product for t in ticks}]
        return self._save("Cleared the ticks.", remove=[*ticks, *done])

    def stock(self, lines: Iterable[str]) -> Change:
        new = self._new_entries("pantry", lines)
        return self._save(f"In the pantry: {listed([e.text for e in new])}.", new)

    def stock_item(self, item: ShoppingItem) -> Change:
        entry = self._entry("pantry", item.key, item.food)
        return self._save(f"In the pantry: {item.food}.", [entry], [replace(entry, kind="added")])

    def use_up(self, names: Iterable[str]) -> Change:
        old = self._stored("pantry", names, "is not in the pantry")
        return self._save(f"No longer in the pantry: {listed([e.text for e in old])}.", remove=old)

    def _entries(self, kind: EntryKind) -> list[ShoppingEntry]:
        return [entry for entry in shopping.entries(self._app.db) if entry.kind == kind]

    def _entry(
        self, kind: EntryKind, key: str, text: str, until: str | None = None
    ) -> ShoppingEntry:
        """Its person is filled in when it is saved."""
        return ShoppingEntry(kind, key, 0, text, until)

    def _needs(self, text: str) -> list[Need]:
        return needs_of_line(text.rstrip(":"), 1, self._app.foods.knowledge)

    def _needs_of(self, entry: ShoppingEntry) -> list[Need]:
        """An entry has a line for each time that its product was added."""
        found = []
        for needs in filter(None, map(self._needs, entry.text.splitlines())):
            need = next((each for each in needs if each.product.key == entry.product), needs[0])
            found.append(replace(need, product=replace(need.product, key=entry.product)))
        return found

    def _new_entries(self, kind: EntryKind, lines: Iterable[str]) -> list[ShoppingEntry]:
        entries = [
            self._entry(kind, need.product.key, line if len(needs) == 1 else need.product.wording)
            for line in _each(lines)
            for needs in [self._needs(line)]
            for need in needs
        ]
        if not entries:
            raise UsageError('Name a food, such as "rice" or "2 l milk".')
        return entries

    def _keys(self, name: str) -> set[str]:
        return {name, *(need.product.key for need in self._needs(name))}

    def _stored(self, kind: EntryKind, names: Iterable[str], lack: str) -> list[ShoppingEntry]:
        found = []
        for name in _each(names):
            keys, entries = self._keys(name), self._entries(kind)
            own = [e for e in entries if e.product in keys or fold(e.text) == fold(name)]
            if not own:
                raise NotFoundError(f'"{name}" {lack}.')
            found += own
        return found

    def _items(self, name: str, seen: ShoppingList) -> list[ShoppingItem]:
        keys, words = self._keys(name), set(fold(name).split())
        if any(need.product.is_staple for need in self._needs(name)):  # Pepper is no red pepper.
            words = set()
        for matches in (
            lambda item: item.key == name,
            lambda item: item.key in keys or fold(item.food) == fold(name),
            lambda item: words and words <= set(fold(f"{item.food} {item.key}").split()),
        ):
            found = [item for item in seen.items if matches(item)]
            if len({item.key for item in found}) == 1:
                return found
            if found:
                raise NotFoundError(f'"{name}" could be {listed([i.food for i in found], "or")}.')
        raise NotFoundError(f'"{name}" is not on the list.')

    def _save(
        self, text: str, put: Sequence[ShoppingEntry] = (), remove: Sequence[ShoppingEntry] = ()
    ) -> Change:
        db, session = self._app.db, self._session
        products = tuple(dict.fromkeys(entry.product for entry in (*put, *remove)))
        with db.transaction():
            person, before = self._app.people.add(session.user), shopping.entries(db)
            with session.changing(SavedShopping(products)):
                shopping.remove(db, remove)
                shopping.put(db, [replace(entry, person=person) for entry in put])
            return Change(text, changed=shopping.entries(db) != before)


def _each(lines: Iterable[str]) -> Iterator[str]:
    return filter(None, map(clean_text, lines))
