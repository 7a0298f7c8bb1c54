"""Reads an ingredient line's amounts into one structure, for nutrition, scaling and shopping."""

import re

from msgspec import Struct
from msgspec.structs import replace

from engine.food.amounts import Amount, amounts_in, read_amount, read_unit
from engine.food.units import CENTIMETRES, CONTAINERS, GRAMS, MEASURES, METRIC, unit_named
from store.readers.numbers import NOT_SCALED

_ABOUT = r"(?:about|approx\.?|approximately|around|roughly|ca\.|~)"
_LEAD_IN = re.compile(
    rf"[-–•*·▢☐ ]*(?:optional:? )?(?:(?:{_ABOUT}|(?:an? )?(?:scant|heaped|heaping|generous)"
    r"(?= [0-9¼-¾⅐-⅞])|up to|at least) ?)?",
    re.IGNORECASE,
)
_OF_FRUIT = re.compile(r"[a-z ]{0,30}\b(?:juice|zest|rind|peel|seeds) (?:of|from) ", re.IGNORECASE)
# The number belongs to the food's name: "5 spice powder", "2% milk", "21 day aged steak".
_NAMING = re.compile(
    r" ?%|[- ](?:spice|up|grain|island|minute|percent|per cent)\b|-(?:cheese|bean)| cheese blend"
    r"|[- ](?:hour|day|month|year)s?[- ](?:dry.)?(?:aged|matured|slow)",
    re.IGNORECASE,
)
_BEFORE_SIZE = re.compile(rf" ?(?:[x×] ?|[-(] ?)?(?:{_ABOUT} ?)?", re.IGNORECASE)
_AFTER_SIZE = re.compile(r"(?: each|-sized?| size| long)?(?: ?\))?")
_BEFORE_EQUAL = re.compile(rf" ?[/|(]? ?(?:{_ABOUT} ?)?", re.IGNORECASE)
_TIMES = re.compile(r" ?[x×](?= )", re.IGNORECASE)
_ASIDE = re.compile(r" ?\([^()]{0,40}\)")
_PER_PIECE = re.compile(r"\b(?:each|apiece|per (?!cent))", re.IGNORECASE)
# After one of these, an amount is of something else: "or 1 tsp dried", "soaked in 2 tbsp rum".
_ANOTHER_THING = re.compile(
    rf"(?:\b(?:or|plus|and|with|in|to|use|add|reserve|sub|substitute)|\+) (?:{_ABOUT} )?$",
    re.IGNORECASE,
)
_PLUS = re.compile(r"[ (),]*(?:plus|\+) $")
_NO_FOOD = re.compile(r" ?(?:$|[),]|(?:for|to|more|extra)\b)")
_CUT_OR_TAKEN = re.compile(r"\b(?:into|from|of)\b[^,()]*$|\b(?:note|step|page|no\.?|size) ?$", re.I)
_OPENS_ASIDE = re.compile(rf"(?:\(|{_ABOUT}) ?$", re.IGNORECASE)
_NO_COUNT = re.compile(r" ?(?:[%°x×/]|-|per ?cent|min|hour|day|deg|year|month|[cf]\b)", re.I)
_BEFORE_LAST_COUNT = re.compile(r"(?:(?P<times>(?<![a-z])[x×])|[-–—:,(]) ?$", re.IGNORECASE)
_AFTER_LAST_COUNT = re.compile(r" ?(?:$|[),(]|(?:small|medium|large|nos?)\b)", re.IGNORECASE)
_NAME = re.compile(r"[^,(;]*?(?= (?:or|for|of|in|with|plus)\b| ?[,(;]|$)")
_COOKED = re.compile(r"\bcooked weight|\bweigh(?:t|ed) (?:when |after |once )?cook|\(cooked\)")
_POURED_AWAY = re.compile(
    r"\b(?:for|to) (?:the )?(?:boil|soak|cover|steam|blanch|poach|brin(?:e|ing)|rins|(?:\w+ )?water"
    r"|cook(?:ing)? (?:the )?(?:pasta|noodles|potatoes)|ice bath|blind.bak|baking blind)"
)
_MOST_PACKS = 6  # More than this are pieces of the food: "14 pasta tubes (8 oz)".
_TRAILING_UNITS = CONTAINERS | {"clove", "slice", "sprig", "leaf", "stalk", "stick", "head", "nest"}


class Line(Struct, frozen=True):
    text: str  # the food, and what is said of it
    amount: Amount | None = None
    sizes: tuple[Amount, ...] = ()  # of each thing counted: the 14 oz of "2 (14 oz) cans"
    equals: tuple[Amount, ...] = ()  # the amount in other units: the 120 g of "1 cup (120 g)"
    others: tuple[Amount, ...] = ()  # amounts of other things: "or 1 tsp dried"
    extra: Amount | None = None  # the one of `others` that is more of the same: "plus 2 tbsp"
    is_cooked_weight: bool = False
    is_poured_away: bool = False  # "for boiling", "for the pasta water"
    is_fixed: bool = False  # stays the same for any number of servings

    @property
    def each(self) -> Amount | None:
        """Give the size of each thing counted: a weight, a volume, a length,
        or a pack's "2 pcs"."""
        return _most_exact(self.sizes) or next(iter(self.sizes), None)

    @property
    def total(self) -> Amount | None:
        """Give the most exact weight or volume that is given for the whole line."""
        return _most_exact((self.amount, *self.equals) if self.amount else ())


def _most_exact(amounts: tuple[Amount, ...]) -> Amount | None:
    measures = [amount for amount in amounts if amount.unit in MEASURES]
    return max(measures, key=lambda a: (a.unit in GRAMS, a.unit in METRIC), default=None)


def read_line(written: str) -> Line:
    line = _amount_first(written) or _food_first(written)
    lower = written.lower()
    return replace(
        line,
        is_cooked_weight=bool(_COOKED.search(lower)),
        is_poured_away=bool(_POURED_AWAY.search(lower)),
        is_fixed=NOT_SCALED in lower,
    )


def _amount_first(line: str) -> Line | None:
    lead_in = _LEAD_IN.match(line)
    start = lead_in.end() if lead_in else 0
    fruit_part = _OF_FRUIT.match(line, start)
    amount = read_amount(line, fruit_part.end() if fruit_part else start, spelled=True)
    if not amount or line.startswith("00", start):
        return _unit_first(line, start)
    if not amount.unit and _NAMING.match(line, amount.end):
        return None
    if fruit_part:
        part = "juice" if "juice" in fruit_part[0].lower() else fruit_part[0].split()[-2]
        fruit, comma, rest = re.split(r"(,| \(|$)", line[amount.end :], maxsplit=1)
        text = f"{fruit.strip()} {part}{comma}{rest} ({fruit_part[0]})"
        return _with_later_amounts(line, Line(text, amount), amount.end)
    read, at = _counted(line, amount) if amount.unit is None else _measured(line, amount)
    return _with_later_amounts(line, read, at)


def _restated(line: str, first: Amount) -> tuple[tuple[Amount, ...], int]:
    """Give the amounts that stand right after the first and say it again, as in "50g/2oz"."""
    found, at = [], first.end
    while (gap := _BEFORE_EQUAL.match(line, at)) and (amount := read_amount(line, gap.end())):
        is_alike = amount.unit in (CENTIMETRES if first.unit in CENTIMETRES else MEASURES)
        if not is_alike or ("(" in gap[0] and not line.startswith((")", "/"), amount.end)):
            break
        found.append(amount)
        at = amount.end
    return tuple(found), at + (line.startswith(")", at) and "(" in line[first.end : at])


def _counted(line: str, count: Amount) -> tuple[Line, int]:
    """Reads "2 eggs", "2 x 400g/14oz tins" and "2 (14 oz) cans"."""
    sizes: tuple[Amount, ...] = ()
    gap = _BEFORE_SIZE.match(line, count.end)
    size = read_amount(line, gap.end()) if gap else None
    if size and (size.unit in MEASURES or size.unit in CENTIMETRES):
        restated, at = _restated(line, size)
        closing = _AFTER_SIZE.match(line, at)
        sizes, at = (size, *restated), closing.end() if closing else at
    else:
        times = _TIMES.match(line, count.end)
        at = times.end() if times else count.end
    aside = _ASIDE.match(line, at)
    unit = read_unit(line, aside.end() if aside else at)
    if unit and sizes and unit[0] in MEASURES:  # "4 (500 g) cups flour"
        measured = replace(count, unit=unit[0], unit_at=unit[1])
        return Line(line[unit[2] :].strip(), measured, equals=sizes), unit[2]
    if unit:
        text = line[unit[2] :].strip() + (aside[0] if aside else "")
        return Line(text, replace(count, unit=unit[0], unit_at=unit[1]), sizes), unit[2]
    text = line[at:].strip()
    return Line(text, replace(count, unit=_trailing_unit(text)), sizes), at


def _trailing_unit(text: str) -> str | None:
    """Give the unit of "3 garlic cloves" and "1 soy sauce sachet"."""
    *food, last = name_part(text).lower().split() or [""]
    unit = unit_named(last) if food else None
    is_spice = unit == "clove" and "garlic" not in food
    return unit if unit in _TRAILING_UNITS and not is_spice else None


def name_part(text: str) -> str:
    """Give the words up to the first aside."""
    name = _NAME.match(text)
    return name[0] if name else text


def _measured(line: str, amount: Amount) -> tuple[Line, int]:
    """Reads "200g/7oz flour". In "400 g can" and "9-inch crust", the amount is one thing's size."""
    if amount.unit not in MEASURES and amount.unit not in CENTIMETRES:
        return Line(line[amount.end :].strip(), amount), amount.end
    restated, at = _restated(line, amount)
    unit, unit_at, end = read_unit(line, at) or (None, None, at)
    if amount.unit in CENTIMETRES or (unit in CONTAINERS and amount.unit != "cup"):
        one = Amount(1, 1, unit, None, unit_at, end)
        return Line(line[end:].strip(), one, (amount, *restated)), end
    return Line(line[at:].strip().removeprefix("of "), amount, equals=restated), at


def _unit_first(line: str, at: int) -> Line | None:
    """Reads "pinch of salt" and "small bunch coriander"."""
    unit, unit_at, end = read_unit(line, at) or (None, None, at)
    if not unit_at or unit_at[1] - unit_at[0] < len("can") or end == len(line):
        return None
    if line[:end].endswith(" of") or unit in ("pinch", "dash", "handful", "splash", "bunch"):
        one = Amount(1, 1, unit, None, unit_at, end)
        return _with_later_amounts(line, Line(line[end:].strip(), one), end)
    return None


def _with_later_amounts(line: str, read: Line, at: int) -> Line:
    """Sorts the amounts that come after the food by what they are amounts of."""
    sizes, equals, others = list(read.sizes), list(read.equals), list[Amount]()
    unit = read.amount.unit if read.amount else None
    per_piece = unit not in MEASURES and "total" not in line[at:]
    is_packed = unit in CONTAINERS and read.amount and read.amount.quantity <= _MOST_PACKS
    per_piece = per_piece and bool(is_packed or _PER_PIECE.search(line, at))
    extra = None
    for amount in amounts_in(line, at):
        before = line[at : amount.number_at[0] if amount.number_at else at]
        at = amount.end
        if amount.unit in CENTIMETRES or (not amount.unit and _NO_COUNT.match(line, at)):
            continue
        is_restated = amount.unit in MEASURES and before.strip() == "or" and not others
        if _ANOTHER_THING.search(before) and not is_restated:
            others.append(amount)
            plus = _PLUS.search(before)
            if plus and amount.unit and (not plus.start() or _NO_FOOD.match(line, at)):
                extra = extra or amount
        elif _CUT_OR_TAKEN.search(before) or (unit in MEASURES and _is_pack_size(line, amount)):
            break
        elif amount.unit in MEASURES:
            is_size = per_piece or bool(read.sizes)
            (others or (sizes if is_size else equals)).append(amount)
        elif unit in MEASURES and _OPENS_ASIDE.search(before):
            (others or equals).append(amount)
    return replace(
        read, sizes=tuple(sizes), equals=tuple(equals), others=tuple(others), extra=extra
    )


def _is_pack_size(line: str, amount: Amount) -> bool:
    following = read_unit(line, amount.end)
    return bool(following and following[0] in CONTAINERS)


def _food_first(line: str) -> Line:
    """Reads "Flour, 200 g", "Eggs: 2", "Red pepper (0.5pcs)" and "Stock mix (11g) x2"."""
    first = count = None
    for amount in amounts_in(line):
        before = line[: amount.number_at[0] if amount.number_at else 0]
        mark = _BEFORE_LAST_COUNT.search(before)
        if mark and mark["times"] and not amount.unit:
            count = amount
        elif first or amount.unit in CENTIMETRES or _CUT_OR_TAKEN.search(before):
            continue
        elif amount.unit or (mark and _AFTER_LAST_COUNT.match(line, amount.end)):
            first = replace(amount, unit=None) if amount.unit == "piece" else amount
    if count and first:
        return Line(line, count, (first,))
    if count:
        name = line[: count.number_at[0] - 1 if count.number_at else 0].rstrip(" xX×")
        return Line(line, replace(count, unit=_trailing_unit(name)))
    return _with_later_amounts(line, Line(line, first), first.end) if first else Line(line)
