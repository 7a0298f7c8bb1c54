"""Needs become the items of a list, by aisle, with the pantry and the ticks taken into account."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from engine.sentences.phrases import counted
from engine.shopping.needs import Need
from engine.shopping.products import aisles
from engine.shopping.purchases import purchase, write_total
from engine.shopping.totals import Total, totals_of
from engine.shopping.views import MealNamed, ShoppingItem
from store.records import UnitSystem

Sourced = tuple[Need, MealNamed | None]  # An item that was added by hand has no meal.
_FRUIT_COUNT = re.compile(r"(?:about )?(\d+)(?: (?:lemon|lime|orange)s?)?")


def items_of(
    needs: Iterable[Sourced],
    pantry: Mapping[str, Need],
    ticks: Mapping[str, str],
    system: UnitSystem | None = None,
) -> list[ShoppingItem]:
    """`pantry` and `ticks` go by product. A tick has what there was to buy when it was made."""
    by_product: defaultdict[str, list[Sourced]] = defaultdict(list)
    for need, meal in needs:
        by_product[need.product.key].append((need, meal))
    made = {key: _items(sourced, pantry.get(key), system) for key, sourced in by_product.items()}
    items = []
    for key, own in (made | _zests(made)).items():
        if (then := ticks.get(key)) is not None:
            note = "" if then == to_buy(own) or not then else f"ticked when it was {then}"
            own = [replace(item, ticked=True, note=note or item.note) for item in own]
        items += own
    order = list(aisles())
    return sorted(items, key=lambda item: (item.have, order.index(item.aisle), item.food.lower()))


def to_buy(items: Iterable[ShoppingItem]) -> str:
    return " + ".join(item.buy for item in items if item.buy)


def _zests(made: Mapping[str, list[ShoppingItem]]) -> dict[str, list[ShoppingItem]]:
    """A fruit that is bought whole, or for its juice, has a zest too."""
    found = {}
    for fruit in ("lemon", "lime", "orange"):
        if len(zests := made.get(f"{fruit} zest", [])) != 1:
            continue
        sources = (made.get(key, []) for key in (fruit, f"{fruit}s", f"{fruit} juice"))
        bought = sum(_fruit_count(item) for items in sources for item in items)
        if bought and (wanted := _fruit_count(zests[0])):
            more = counted(wanted - bought, f"more {fruit}")
            buy = more if wanted > bought else f"from the {fruit}{'s' * (bought > 1)} on this list"
            found[f"{fruit} zest"] = [replace(zests[0], buy=buy)]
    return found


def _fruit_count(item: ShoppingItem) -> int:
    count = None if item.have else _FRUIT_COUNT.fullmatch(item.buy)
    return int(count[1]) if count else 0


def _items(
    sourced: Sequence[Sourced], stock: Need | None, system: UnitSystem | None
) -> list[ShoppingItem]:
    needs = [need for need, _ in sourced]
    uses = Counter(need.product.wording for need in needs)
    product = min((n.product for n in needs), key=lambda p: (-uses[p.wording], len(p.wording)))
    if len(uses) > 1 and product.key not in uses and any(w.endswith(product.key) for w in uses):
        product = replace(product, wording=product.key)  # Several kinds go by their common name.
    is_added = any(meal is None for _, meal in sourced)
    is_read = all(need.is_read for need in needs)
    item = ShoppingItem(
        key=product.key,
        food=product.wording,
        aisle=product.aisle,
        meals=tuple(dict.fromkeys(meal for _, meal in sourced if meal)),
        lines=tuple(line for line, _ in dict.fromkeys((n.line, meal) for n, meal in sourced)),
        # Whoever adds a staple by hand has run out of it.
        kept_as="" if is_added else "pantry" if stock else "staple" * product.is_staple,
        added=is_added,
        understood=is_read,
    )
    totals, items = totals_of(needs), []
    has_unmeasured = any(need.quantity is None and meal for need, meal in sourced)
    for total in totals:
        needed, buy = write_total(total, system), purchase(product, total, needs, system)
        measured = replace(
            item,
            amount=round(total.quantity, 4),
            unit=total.unit or "",
            estimated=bool(total.parts),
            needed=needed + ", and a little more" * has_unmeasured,
            buy=buy,
        )
        if stock and not is_added and (short := _shortfall(total, stock)):
            buy, note = purchase(product, short, needs, system), f"the pantry has {stock.line}"
            measured = replace(measured, kept_as="", buy=buy, note=note)
        items.append(measured)
    return items or [item]


def _shortfall(total: Total, stock: Need) -> Total | None:
    """A pantry item is taken to be enough unless its amount shows otherwise."""
    for held in totals_of([stock]):
        if held.unit == total.unit and not total.is_drained:
            share = 1 - held.quantity / total.quantity
        elif held.grams and total.grams:
            share = 1 - held.grams / total.grams
        else:
            continue
        if share > 1e-6:
            grams = total.grams and total.grams * share
            return replace(total, quantity=total.quantity * share, grams=grams, parts=())
    return None
