"""Finds the recipes that a name could mean, however it is shortened or misspelled."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from engine.application import Application
from engine.application.views import Card
from engine.conversation.reading.tokens import Token
from engine.food.words import stem
from store import recipes, search
from store.errors import WhydishError
from store.records import Filters
from store.text import fold

_MOST_CANDIDATES = 8
_MOST_ON_SCREEN = 200
_LIKE_WORDS = 80
_UNTELLING = frozenset({"a", "and", "n", "the", "with", "of", "in", "homemade", "some"})


def _words(name: str) -> list[str]:
    return [word for word in fold(name).split() if word not in _UNTELLING]


class RecipeNames:
    """For one turn: it remembers names, which an edit may change."""

    def __init__(self, app: Application, user: str) -> None:
        self._app, self._user = app, user
        self._name_of = lru_cache(None)(self._look_up)
        self._same = lru_cache(None)(self._mean_the_same)

    def rated_among(self, mention: Token) -> list[str]:
        return self._fitting(mention, {c.id: c.name for c in self._app.people.rated(self._user)})

    def is_name(self, words: str) -> bool:
        return bool(recipes.keys_named(self._app.db, words))

    def is_in_a_name(self, words: str) -> bool:
        return bool(self._app.directory.named(words, 1))

    def is_dish(self, words: str) -> bool:
        """Tell whether a name is mostly these words, as "Lamb Kleftiko" is "kleftiko"."""
        keys = self._app.directory.named(words, _MOST_CANDIDATES)
        names = (recipes.id_and_name(self._app.db, key)[1] for key in keys)
        return any(len(_words(name)) <= 3 * len(words.split()) for name in names)

    def among(self, mention: Token, ids: Sequence[str]) -> list[str]:
        """Give those whose names have every word of the mention, or those named just so."""
        return self._fitting(mention, {id_: self._name_of(id_) for id_ in ids[:_MOST_ON_SCREEN]})

    def _fitting(self, mention: Token, names: Mapping[str, str]) -> list[str]:
        forms = {mention.typed, mention.word}
        fitting = [id_ for id_, name in names.items() if any(self._covers(name, f) for f in forms)]
        length = len(_words(mention.word))
        return [id_ for id_ in fitting if len(_words(names[id_])) == length] or fitting

    def exactly(self, mention: Token) -> list[Card]:
        db = self._app.db
        keys = recipes.keys_named(db, mention.typed) or recipes.keys_named(db, mention.word)
        cards = [card for card in self._cards(keys) if not card.hidden]
        return sorted(cards, key=lambda card: -card.crowd_count)[:_MOST_CANDIDATES]

    def anywhere(self, mention: Token) -> list[Card]:
        """The most rated first."""
        named = self._app.directory.named
        keys = named(mention.word, _MOST_CANDIDATES) or named(mention.typed, _MOST_CANDIDATES)
        if not keys and len(mention.word) > 3:
            keys = named(self.respelled(mention.word), _MOST_CANDIDATES)
        cards = self._cards(keys)
        if (
            not cards and " " in mention.word
        ):  # "Chilli" may be in one name, and "chili" in another.
            cards = [x for x in self.nearest(mention) if self._covers(x.name, mention.word)]
        length = len(_words(mention.word))
        return [card for card in cards if len(_words(card.name)) == length] or cards

    def nearest(self, mention: Token) -> list[Card]:
        """Give recipes that share the name's last or first word."""
        words = _words(mention.word)
        for word in dict.fromkeys(words[-1:] + words[:1]):
            if keys := self._app.directory.named(word, 3):
                return self._cards(keys)
        return []

    def respelled(self, name: str) -> str:
        """In the cookbook's own words: "lasagna" as "lasagne", and "shrimp" as "prawn"."""
        return " ".join(map(self._respelled, _words(name))) or name

    def _respelled(self, word: str) -> str:
        app = self._app
        if self.is_in_a_name(word):
            return word
        names = list(search.names_starting_like(app.db, word[:2], 400).values())
        if app.foods.knowledge.food_named(word):
            having = app.cookbook.search(user=self._user, filters=Filters(include=(word,)))
            names += [card.name for card in having]
        alike = [other for name in names for other in _words(name) if self._same(word, other)]
        return max(alike, key=lambda other: fuzz.ratio(word, other), default=word)

    def _covers(self, name: str, mention: str) -> bool:
        words, own = _words(mention), _words(name)
        return bool(words) and all(any(self._same(word, o) for o in own) for word in words)

    def _mean_the_same(self, typed: str, word: str) -> bool:
        if stem(typed) == stem(word):
            return True
        food_named = self._app.foods.knowledge.food_named
        if (food := food_named(typed)) and (other := food_named(word)):
            return food == other or (len(typed) > 5 and fuzz.ratio(typed, word) >= 85)
        shortened = len(typed) >= 3 and word.startswith(typed) and not food
        return shortened or (len(typed) > 3 and fuzz.ratio(typed, word) >= _LIKE_WORDS)

    def _look_up(self, id_: str) -> str:
        try:
            return recipes.id_and_name(self._app.db, self._app.directory.recipe(id_))[1]
        except WhydishError:  # an import has given it a longer id
            return ""

    def _cards(self, keys: Sequence[int]) -> list[Card]:
        return self._app.directory.cards(keys, self._app.directory.person(self._user))
