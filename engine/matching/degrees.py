"""This module works out how far each recipe meets one wish."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats, Mask
from engine.food.facets.table import load_facets
from engine.food.table import is_food, load_table
from engine.food.words import key_of, sections
from engine.matching.index import RecipeIndex
from engine.matching.limits import Bound
from engine.matching.terms import SCALES, Term
from engine.matching.vocabulary import Vocabulary, near_facets, relatives
from engine.matching.wishes import Avoid, Lean, Want, Wish

# A recipe's figure decides these moods. Its title or tags do only where the figure is unknown.
MEASURED_MOODS = {
    "quick": Bound.low("minutes"),
    "light": Bound.low("kcal"),
    "low fat": Bound.low("fat"),
    "low salt": Bound.low("salt"),
    "low sugar": Bound.low("sugars"),
    "low carb": Bound.low("carbs"),
    "high protein": Bound.high("protein"),
    "high fibre": Bound.high("fibre"),
    "salty": Bound.high("salt"),
}
# To refuse one of these is to ask for its opposite, and not for anything in between.
OPPOSITES = {
    "salty": "low salt", "indulgent": "healthy", "junk food": "healthy", "project": "easy",
    "pricey": "cheap", "filling": "light", "messy": "tidy to eat", "bony": "off the bone",
    "perishable": "long-keeping", "hard to chew": "soft",
}  # fmt: skip
_FILLING_KCAL, _INDULGENT_FAT_G = 550, 35
_SLIGHT_KCAL = 350  # Even a stew fills nobody with less.
_MOST_KEPT = 8
_NEARLY, _IN_PART, _A_LITTLE, _UNKNOWN = 0.7, 0.6, 0.3, 0.3
_RELATED = (0.3, 0.2)  # For korma, these are what any curry and any Indian dish earn.
_HEAT = {"flavour:mild": 0, "flavour:spicy": 0.7, "flavour:fiery": 1}


class Degree(NamedTuple):
    extent: Floats  # It runs from 0 to 1, and 1 means that the wish is met.
    emphasis: Floats  # It runs from 0 to about 1, and orders recipes that meet the wish equally.


class Degrees:
    def __init__(self, index: RecipeIndex, vocabulary: Vocabulary) -> None:
        self._index, self._vocabulary = index, vocabulary
        self.of = lru_cache(_MOST_KEPT)(self._of)  # Callers must not change what they get.

    def _of(self, wish: Wish) -> Degree:
        match wish:
            case Want((Term("food" | "dish" | "cuisine") as term,), said) if key_of(said) not in (
                (),
                key_of(term.name),
            ):
                # Their own word may be narrower than the term, as "Sichuan" is.
                extent, emphasis = self.of_term(term)
                is_named = self._index.with_title(said)
                return _degree(np.maximum(extent, is_named * _IN_PART), emphasis + is_named / 2)
            case Want(terms):
                each = [self.of_term(term) for term in terms]
                return Degree(*map(np.maximum.reduce, zip(*each, strict=True)))
            case Avoid(Term("flavour", "spicy" | "fiery") as term):
                return _degree(self.of_term(term).extent < 1, self._index.facet("flavour:mild"))
            case Avoid(Term("mood", name) as term) if name in OPPOSITES:
                opposite = self.of_term(Term("mood", OPPOSITES[name])).extent
                return _degree(self.of_term(term).extent < 1, opposite == 1)
            case Avoid(term):
                extent, emphasis = self.of_term(term)
                return Degree(np.where(extent < 1, 1, (1 - emphasis) * _A_LITTLE), 0 * extent)
        return self._of_lean(wish)

    def of_term(self, term: Term) -> Degree:
        index, facet = self._index, load_facets().get(term.name)
        if term.kind == "words":
            return _degree(index.with_words(term.name), index.with_title(term.name))
        if term.kind == "food":
            return self._of_food(term)
        if term.kind == "mood" and (degree := self._of_measured_mood(term.name)):
            return _degree(np.maximum(degree.extent, self._near(term) * _A_LITTLE), degree.emphasis)
        if term.kind == "mood" and (suiting := self._vocabulary.suiting(term.name)):
            return self._of_notion(suiting)
        is_facet = facet is not None and facet.kind == term.kind
        is_named = index.with_title(*[term.name] * (term.kind == "dish" or not is_facet))
        if term.kind == "dish" and not is_facet:  # "Green Chicken Curry" is a green curry.
            is_named = is_named | np.all([index.with_title(x) for x in term.name.split()], axis=0)
        holds_it = is_named | index.with_food(*self._vocabulary.foods_of(term))
        extent = self._with_main_food(term)
        for relative, share in zip(relatives(term), _RELATED, strict=False):
            is_related = index.facet(relative)
            if relative.startswith("cuisine:") and term.kind != "cuisine":  # Chai is no dal.
                is_related = is_related & ~index.facet("course:drink")
            extent += share / (1 + (term.kind == "cuisine")) * is_related
        extent = np.minimum(extent, _NEARLY)
        extent[self._near(term)] = _IN_PART
        # Minestrone holds pasta and is no pasta dish, but spaghetti is spaghetti in any dish.
        extent[holds_it] = _IN_PART if is_facet else 1
        if facet and is_facet:  # A fish cake is no sort of cake.
            extent[index.any_facet(*(load_facets()[name].id for name in facet.unless))] = 0
            extent[index.facet(f"{term.kind}:{term.name}")] = 1
            if facet.kind == "mood":  # Any soup soothes, but chicken soup is known for it.
                is_named = is_named | index.with_title(*facet.titles)
        return _degree(extent, is_named * (0.25 if is_facet else 1))

    def meeting(self, term: Term) -> Mask:
        """Give the recipes that meet a term in full. For a facet, that needs no search."""
        facet = load_facets().get(term.name)
        if facet and facet.kind == term.kind and term.kind != "mood":
            return self._index.facet(facet.id)
        return np.asarray(self.of_term(term).extent == 1)

    def _of_notion(self, suiting: list[Term]) -> Degree:
        """A pinch of a food says less than a dish that is named after it."""
        count = np.zeros(len(self._index), np.float32)
        for term in suiting:
            if term.kind == "food":
                extent, emphasis = self._of_food(term)
                count += (extent == 1) * (_A_LITTLE + emphasis)
            else:
                count += self.meeting(term)
        return _degree(count > 0, np.minimum(count, 3) / 6)

    def _near(self, term: Term) -> Mask:
        return self._index.any_facet(*near_facets(term.name))

    def _of_food(self, term: Term) -> Degree:
        foods = self._vocabulary.foods_of(term)
        met = self._index.with_food(*foods) if foods else self._index.with_words(term.name)
        titles = {term.name, *(title for food in foods for title in _titles().get(food, ()))}
        if term.name == "pork":  # Ham is pork, but is not what is meant by it.
            titles -= set(self._vocabulary.foods_of(Term("food", "cured meat")))
        # One word in a title may mean something else: peanut butter is no butter. Two words do
        # not, and a recipe for garlic bread lists none.
        named = self._index.with_title(term.name)
        met = met | named if " " in term.name else met
        if " " in term.name and term.name.split()[-1] in load_facets():  # "Beef and Barley Stew"
            met = met | np.all([self._index.with_title(x) for x in term.name.split()], axis=0)
        extent = np.maximum(met, np.float32(_IN_PART) * named)
        extent = np.maximum(extent, self._with_main_food(term))
        return _degree(extent, met & self._index.with_title(*sorted(titles)))

    def _with_main_food(self, term: Term) -> Floats:
        """Any pork is a near miss for pork chops, and any lamb for roast lamb."""
        return np.float32(_A_LITTLE) * self._index.with_food(*self._vocabulary.main_foods(term))

    def _of_measured_mood(self, name: str) -> Degree | None:
        index = self._index
        claimed = index.facet(f"mood:{name}")
        if bound := MEASURED_MOODS.get(name):
            figure = index.figure(bound.measure)
            met = np.where(np.isnan(figure), claimed, within(figure, bound))
            return Degree(np.maximum(met, _float(np.isnan(figure)) * _UNKNOWN), 0 * _float(met))
        if name == "healthy":
            claims = index.any_facet("mood:healthy", "mood:light", "mood:low fat")
            met = index.wholesome | (claims & np.isnan(index.figure("kcal")))
            return _degree(met, self._of_lean(Lean("health", more=True)).extent / 2)
        if name == "filling":
            kcal = index.figure("kcal")
            is_large = index.any_facet("course:main", "course:salad", "course:soup") & (
                kcal >= _FILLING_KCAL
            )
            low, high = SCALES["kcal"][1:]
            size = np.nan_to_num(np.clip((kcal - low) / (high - low), 0, 1))
            return _degree(is_large | (claimed & ~(kcal < _SLIGHT_KCAL)), size / 2)
        if name == "indulgent":
            return _degree(claimed | (index.figure("fat") >= _INDULGENT_FAT_G), claimed)
        return None

    def _of_lean(self, lean: Lean) -> Degree:
        index = self._index
        if lean.towards == "health":
            level = np.clip(index.health / 2 + 0.5, 0, 1)
        elif lean.towards == "heat":
            level = np.full(len(index), _A_LITTLE, np.float32)
            for facet, heat in _HEAT.items():
                level[index.facet(facet)] = heat
        elif lean.towards == "vegetables":
            plenty = index.facet("mood:full of vegetables")
            level = np.maximum(plenty, _float(index.with_food("vegetables")) * _A_LITTLE)
        else:
            figure, (_, low, high) = index.figure(lean.towards), SCALES[lean.towards]
            level = np.clip((figure - low) / (high - low), 0, 1)
            # Beyond either end of the scale, a more extreme figure still counts for a little.
            share = figure / (figure + (high if lean.more else low))
            extent, emphasis = (level, share) if lean.more else (1 - level, 1 - share)
            claimed = index.facet(f"mood:{claim_of(lean)}")
            extent = np.where(np.isnan(figure), np.where(claimed, _IN_PART, _UNKNOWN), extent)
            return _degree(extent, np.nan_to_num(emphasis) / 2)
        extent = level if lean.more else 1 - level
        return _degree(extent, extent / 2)


def claim_of(part: Bound | Lean) -> str:
    """Give what a title would say of a recipe that is likely to suit this: "low fat"."""
    measure = part.measure if isinstance(part, Bound) else part.towards
    more = part.most is None if isinstance(part, Bound) else part.more
    for name, usual in MEASURED_MOODS.items():
        if (usual.measure, usual.most is None) == (
            "salt" if measure == "sodium" else measure,
            more,
        ):
            return name
    return ""


def within(figure: Floats, bound: Bound) -> Mask:
    """An unknown figure is not within any bound."""
    least = -np.inf if bound.least is None else bound.least
    most = np.inf if bound.most is None else bound.most
    return (figure >= np.float32(least)) & (figure <= np.float32(most))


def _float(values: NDArray[Any]) -> Floats:
    return values.astype(np.float32, copy=False)


def _degree(met: NDArray[Any], emphasis: NDArray[Any]) -> Degree:
    return Degree(_float(met), _float(emphasis))


@cache
def _titles() -> dict[str, set[str]]:
    """Give the words by which a title may name each food or family: "salmon" for fish."""
    titles: dict[str, set[str]] = {}
    for key, food in load_table().phrases.items():
        if is_food(food):
            titles.setdefault(food.name, {food.name}).add(" ".join(key))
            for family in food.families if len(key) == 1 else ():
                titles.setdefault(family, {family}).add(key[0])
    spellings = sections("spellings.txt")
    return {
        food: names.union(*(spellings.get(name, ()) for name in names))
        for food, names in titles.items()
    }
