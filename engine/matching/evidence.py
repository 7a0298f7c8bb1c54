"""Says what it is about a recipe that meets a wish, where that tells more than the wish itself."""

from collections.abc import Callable, Collection

from engine.cards import Card
from engine.food.facets.reader import plain_name
from engine.food.facets.rules import HEAT_SOURCES, counting_vegetables
from engine.food.facets.table import load_facets, with_wider
from engine.food.words import key_of
from engine.matching.terms import Term
from engine.matching.vocabulary import Vocabulary
from engine.sentences.phrases import counted, duration, listed

_MOST_FOODS, _MOST_VEGETABLES, _SHORT = 2, 4, 4
_PLACES = {"hob": "on the hob", "grill": "on the grill"}
_COUNTABLE = frozenset({
    "curry", "stew", "casserole", "stir-fry", "rice dish", "risotto", "pizza", "burger", "sandwich",
    "wrap", "kebab", "roast dinner", "pie", "savoury pie", "quiche", "egg dish", "omelette", "dip",
    "starter", "trail snack", "cake", "cheesecake", "crumble", "baked pudding", "frozen dessert",
    "smoothie", "milkshake", "cocktail", "soft drink", "hot drink", "preserve", "main", "soup",
    "salad", "side", "snack", "breakfast", "dessert", "drink", "condiment", "packed lunch",
    "project", "lunch", "traybake", "dough",
})  # fmt: skip
_KINDS_OF_DISH = {
    **{x: f"{x} dish" for x in ("weeknight", "spring", "summer", "autumn", "birthday")},
    **{x: f"{x.title()} dish" for x in ("christmas", "easter", "thanksgiving")},
    "make ahead": "dish to make ahead",
    "freezes well": "dish for the freezer",
}


def described(term: Term) -> str:
    """Give the words that follow "it is": "a stew", "Thai", "comfort food"."""
    label = _KINDS_OF_DISH.get(term.name, term.label)
    is_countable = term.name in _COUNTABLE or term.name in _KINDS_OF_DISH
    return f"{'an' if label[0].lower() in 'aeiou' else 'a'} {label}" if is_countable else label


def cuisine_of(card: Card) -> Term | None:
    """The narrowest comes first among its facets."""
    names = (facet.removeprefix("cuisine:") for facet in card.facts.facets if "cuisine:" in facet)
    return next((Term("cuisine", name) for name in names), None)


class Evidence:
    def __init__(self, card: Card, vocabulary: Vocabulary, meets: Callable[[Term], bool]) -> None:
        self._card, self._vocabulary, self.meets = card, vocabulary, meets
        self._titled = vocabulary.find(card.name)

    def is_named(self, term: Term) -> bool:
        """Tell whether the recipe's name says it: "Crock Pot Stew" does "slow cooker"."""
        title = f" {' '.join(key_of(self._card.name))} "
        # "Cheeseburger" says burger, but "Meat" does not say eat.
        words = (f"{word} " if len(word) > _SHORT else f" {word} " for word in key_of(term.name))
        return term in self._titled or all(word in title for word in words)

    def of(self, term: Term, is_choice: bool) -> str:
        """It is blank where the recipe's name, or the wish, says all that there is to say."""
        if self.is_named(term):
            return ""
        if term.kind == "words":
            return f"mentions {term.label}"
        if term.kind == "food":
            members = self._unnamed(self._vocabulary.foods_of(term))
            is_news = is_choice or any(key_of(each) != key_of(term.name) for each in members)
            return f"with {listed(members)}" if members and is_news else ""
        if term.kind == "cuisine":
            own = cuisine_of(self._card)
            is_narrower = own and term.name in with_wider([own.name])[1:]
            return own.label if own and is_narrower and not self.is_named(own) else ""
        if suiting := self._vocabulary.suiting(term.name):
            return self._of_a_notion(suiting)
        if term.kind == "flavour" or term.name in ("fancy", "pricey"):
            return self._of_a_flavour(term)
        return self._of_a_mood(term.name) if term.kind == "mood" else ""

    def _unnamed(self, names: Collection[str]) -> list[str]:
        """Give its foods of these names or families, or none if its name has one already."""
        wider, wanted = self._vocabulary.wider_names, set(names)
        foods = [food for food in self._card.facts.foods if not wanted.isdisjoint(wider(food))]
        titled = [x.name for x in self._titled if x.kind == "food"]
        is_named = any(not wanted.isdisjoint(wider(food)) for food in titled)
        # "Lentil Soup" is one term, and names its food all the same.
        is_named |= any(key_of(food)[-1] in key_of(self._card.name) for food in foods)
        return [] if is_named else foods[:_MOST_FOODS]

    def _of_a_notion(self, suiting: list[Term]) -> str:
        met = list(filter(self.meets, suiting))
        if any(self.is_named(term) for term in met):
            return ""
        if kinds := [x for x in met if x.kind == "dish" and x.name in load_facets()]:
            return described(kinds[0])
        foods = self._unnamed([food for term in met for food in self._vocabulary.foods_of(term)])
        return f"with {listed(foods)}" if foods else ""

    def _of_a_flavour(self, term: Term) -> str:
        facet = load_facets()[term.name]
        strong, faint = ([*map(plain_name, foods)] for foods in (facet.foods, facet.hints))
        eaten = {*self._card.facts.foods, *self._card.facts.families}
        if not (foods := self._unnamed(faint if eaten.isdisjoint(strong) else strong)):
            return ""
        if term.name in ("spicy", "fiery"):
            return f"heat from {listed(foods)}"
        return f"{term.label + ' ' if term.kind == 'flavour' else ''}with {listed(foods)}"

    def _of_a_mood(self, name: str) -> str:
        facts, minutes = self._card.facts, self._card.minutes
        if name in ("easy", "cheap"):
            count = len(facts.foods) - len(facts.staples)
            return f"{counted(count, 'ingredient')} to buy" if count > 1 else ""
        if name in ("weeknight", "project"):
            return duration(minutes) if minutes else ""
        if name == "filling" and (kcal := facts.nutrition.kcal):
            return f"{'about ' * facts.nutrition.estimated}{kcal:,.0f} kcal"
        if name == "healthy":
            return f"grade {facts.scores.grade}" if facts.scores.grade else ""
        if name == "full of vegetables":
            vegetables = [food for food in facts.foods if food in counting_vegetables()]
            return f"with {listed(vegetables, most=_MOST_VEGETABLES)}" if vegetables else ""
        sources = [each for each in HEAT_SOURCES if f"equipment:{each}" in facts.facets]
        if name == "one pan" and len(sources) == 1:
            return f"all {_PLACES.get(sources[0], f'in the {sources[0]}')}"
        return ""
