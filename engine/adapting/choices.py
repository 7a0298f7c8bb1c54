"""Chooses what happens to each ingredient line of a dish that is being adapted."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.adapting.amounts import NewLine, unit_system
from engine.adapting.changes import DishChanges, Excess
from engine.adapting.judge import Judge, has_words
from engine.adapting.offers import Offer, OfferFinder
from engine.adapting.steps import names_food
from engine.adapting.table import Component, Option, Role, lighter_roles, role_in_dish
from engine.adapting.table import substitute_roles as roles
from engine.adapting.uses import uses_of, weight_share
from engine.food.lines import name_part
from engine.food.parsed import ParsedLine
from engine.food.table import Food
from engine.sentences.phrases import listed
from store.records import NUTRIENTS, Recipe

_NUTRIENTS = {"salt": "sodium_mg", "sugar": "sugar_g", "fat": "fat_g"}
_WORTH_CUTTING = 0.06  # A line with less of the dish's salt, sugar or fat is left alone.
_IMITATIONS = ("vegan", "gluten-free", "soy yogurt", "soy cream", "soy milk", "oat ")
_MINOR_SHARE = 0.08  # A line that weighs less can be left out.
_INTERCHANGEABLE = (
    {"meat", "seafood", "tofu"}, {"rice"}, {"pasta", "noodles"}, {"beans"}, {"vegetables"},
    {"fruit"}, {"nuts"}, {"cheese"}, {"herbs"}, {"stock"}, {"vinegar"},
)  # fmt: skip
_MAIN_FAMILIES = frozenset({"meat", "seafood", "flour", "pasta", "rice", "pastry", "eggs", "bread"})


class Choices:
    """`offers` go by the place of their line. An obstacle stops the dish; a remark does not."""

    def __init__(self, recipe: Recipe, judge: Judge, asked: DishChanges) -> None:
        self._recipe, self._judge, self._facts = recipe, judge, judge.facts(recipe)
        self._parse = judge.knowledge.parse
        self.lines = [self._understood(text) for text in recipe.ingredients]
        self._finder = OfferFinder(judge, unit_system(self.lines))
        self.offers: dict[int, Offer] = {}
        self.obstacles: list[str] = []
        self.remarks: list[str] = []
        self.doubts: list[str] = []
        # Cheese that was cut for its salt is not cut again for its fat.
        self._cut: set[int] = set()
        for old, new in asked.swaps:
            self._swap(old, new)
        for place, line in enumerate(self.lines):
            if place not in self.offers and judge.offences_of([line.text], recipe):
                self._replace(place, line)
        for excess in asked.less:
            self._lighten(excess)
        if asked.less and not self.offers and not self.remarks:
            self.remarks.append(f"It has no {listed(asked.less, 'or')} that could be cut.")

    def best_for(self, line: ParsedLine) -> Offer | None:
        if offer := next(self._finder.from_the_line(line), None):
            return offer
        role = self._role(line)
        return next(iter(self._finder.from_table(line, role)[0]), None) if role else None

    def _role(self, line: ParsedLine, among: list[Role] | None = None) -> Role | None:
        uses = uses_of(line, self._recipe, self._facts)
        return (
            role_in_dish(line.food, uses, roles() if among is None else among)
            if line.food
            else None
        )

    def _replace(self, place: int, line: ParsedLine) -> None:
        """A line of several foods, such as "salt and pepper", keeps those that are allowed."""
        kept = [NewLine(name, 0) for name in line.identity.names[1:] if self._judge.allows([name])]
        offer, role = self.best_for(line), self._role(line)
        if not offer and not (role and role.obstacle) and line.food:
            offer = self._finder.special_make(line)
            if not offer and self._is_minor(line, line.food):
                offer = Offer((), "Nothing that is allowed replaces it.")
        if offer:
            changes_dish = offer.changes_dish or self._loses_its_namesake(line, offer)
            self.offers[place] = replace(
                offer, lines=(*offer.lines, *kept), changes_dish=changes_dish
            )
        elif line.food:
            why = (role and role.obstacle) or "nothing that is allowed can take its place"
            self.obstacles.append(f"It needs {line.name}: {why}.")

    def _loses_its_namesake(self, line: ParsedLine, offer: Offer) -> bool:
        """Onion soup made with fennel is another dish. A stir-fry can change its protein."""
        if offer.is_same_food or not _MAIN_FAMILIES.isdisjoint(line.identity.families):
            return False
        is_imitated = any(text.name.startswith(_IMITATIONS) for text in offer.lines)
        title = self._recipe.name
        return not is_imitated and (names_food(title, line) or has_words(title, line.name or ""))

    def _understood(self, text: str) -> ParsedLine:
        """Take "2 Acme halibut fillets" for halibut, where that is a food to be replaced."""
        line = self._parse(text)
        named = self._judge.knowledge.foods_in(name_part(line.line.text))[-1:]
        if line.food or not named or line.line.text not in text:
            return line
        plain = self._parse(text[: text.rfind(line.line.text)] + named[0])
        is_telling = plain.food and "vague" not in plain.food.roles
        return plain if is_telling and self._judge.offences_of([plain.text]) else line

    def _is_minor(self, line: ParsedLine, food: Food) -> bool:
        if names_food(self._recipe.name, line):
            return line.portion.negligible
        share = weight_share(line, self._facts)
        if line.portion.negligible or "seasoning" in food.roles:
            return True
        return _MAIN_FAMILIES.isdisjoint(food.families) if share is None else share < _MINOR_SHARE

    def _swap(self, old: str, new: str) -> None:
        wanted = self._parse(new).name or new
        places = [at for at, line in enumerate(self.lines) if has_food(line, old)]
        places = [at for at in places if self.lines[at].name != wanted] or places
        if not places:
            self.obstacles.append(f"It has no {old}.")
        for place in places:
            line = self.lines[place]
            role = self._role(line) or Role(frozenset(), "")
            kinds = (o for o in role.options if len(o.components) and self._is(o, wanted))
            listed = min(kinds, key=lambda option: self._distance(option, wanted), default=None)
            is_alike = _cook_alike(line, self._parse(new))
            untried = Option((Component(new, 1),), "The time to cook it may differ." * is_alike)
            if not (listed or is_alike):
                self.doubts.append(f"Its tables do not give {new} in place of {line.name}.")
            if offer := self._finder.allowed(line, listed or untried, role):
                self.offers[place] = offer
            else:
                [*_, why] = ["is not allowed", *self._judge.objections(Recipe("", "", "", (new,)))]
                self.obstacles.append(f"{new.capitalize()} cannot be used: it {why}.")

    def _is(self, option: Option, food: str) -> bool:
        return has_food(self._parse(option.components[0].text), food)

    def _distance(self, option: Option, food: str) -> tuple[bool, bool]:
        """Margarine is among the oils, but "oil" means an everyday one that is called so."""
        own = self._parse(option.components[0].text).food
        return food not in option.components[0].text, not (own and "staple" in own.roles)

    def _lighten(self, excess: Excess) -> None:
        table = [role for role in lighter_roles() if role.label == excess]
        for place, line in self._sources(excess):
            role = self._role(line, table)
            if role and role.obstacle:
                self.remarks.append(f"The {line.name} stays: {role.obstacle}.")
            offers = self._finder.from_table(line, role)[0] if role else []
            if offers and offers[0].texts != [line.text] and place not in self._cut:
                if offers[0].lines[0].share < 1:
                    self._cut.add(place)
                is_a_kind = offers[0].lines[0].name.endswith(f" {line.name}")  # unsalted butter
                offer = replace(offers[0], is_same_food=True) if is_a_kind else offers[0]
                self.offers[place] = _after(self.offers.get(place), offer)

    def _sources(self, excess: Excess) -> Iterator[tuple[int, ParsedLine]]:
        """Yield the lines, as they are by now, that bring a fair part of what is to be cut."""
        now = dict(enumerate(self.lines))
        now |= {at: self._parse("".join(o.texts[:1])) for at, o in self.offers.items()}
        now = {at: line for at, line in now.items() if not line.line.is_poured_away}
        column = NUTRIENTS.index(_NUTRIENTS[excess]) if excess in _NUTRIENTS else None
        amounts = {
            at: line.portion.nutrients[column]
            for at, line in now.items()
            if column is not None and line.portion.nutrients
        }
        total = sum(amount for amount in amounts.values() if amount > 0)
        for at, line in now.items():
            is_trace = column is not None and excess == "fat" and line.portion.negligible
            if not amounts.get(at, total) < _WORTH_CUTTING * total and not (is_trace and total):
                yield at, line


def _cook_alike(line: ParsedLine, new: ParsedLine) -> bool:
    """One such food can be used for the other weight for weight, whatever the dish."""
    foods = [each.food for each in (line, new) if each.food]
    forms = {("seasoning" in food.roles, food.name.startswith("dried ")) for food in foods}
    if len(foods) < 2 or len(forms) > 1:
        return False
    return any(all(kind.intersection(food.families) for food in foods) for kind in _INTERCHANGEABLE)


def _after(earlier: Offer | None, later: Offer) -> Offer:
    """Apply a second change to the first line of an earlier one."""
    if earlier is None:
        return later
    first, *rest = earlier.lines
    return Offer(
        (*(NewLine(t, s * first.share, n or first.name) for t, s, n in later.lines), *rest),
        f"{earlier.note} {later.note}".strip(),
        earlier.changes_dish,
        earlier.is_same_food and later.is_same_food,
    )


def has_food(line: ParsedLine, food: str) -> bool:
    return food in line.identity.names or food in line.identity.families
