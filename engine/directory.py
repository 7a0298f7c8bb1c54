"""The directory finds who or what an id or a name means, and makes the cards of recipes."""

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache, reduce
from typing import TYPE_CHECKING, Any, Protocol

from msgspec.structs import replace

from engine.cards import TWIN_WAIT, Card
from engine.keyset import KeySet
from engine.sentences.conflicts import conflicts
from store import (
    identity,
    listing,
    meals,
    people,
    ratings,
    recipe_sets,
    recipes,
    search,
    settings,
    unread,
)
from store.database import Database
from store.errors import AmbiguousError, NotFoundError, UsageError
from store.records import DISLIKED_STARS, LOCAL_SOURCE, ME, STARTER_SOURCE, Filters, Person
from store.text import clean_text, fold

if TYPE_CHECKING:
    from engine.food.knowledge import FoodKnowledge

_MOST_CANDIDATES = 12
_MOST_PEOPLE = 200
_MOST_NAMED = 12
_LEAST_LIKENESS = 70
_MOST_SETS_KEPT = 128
_LATEST_FILTERS = 4  # every key of a search asks for the same

Find = Callable[[Database, Any], list[int]]
Eaters = str | tuple[str, ...]  # It is one person's id, or the ids of people who eat together.


class FoodSource(Protocol):
    @property
    def knowledge(self) -> "FoodKnowledge": ...

    def read(self, keys: Iterable[int]) -> None: ...


class Directory:
    def __init__(self, db: Database, foods: FoodSource) -> None:
        self._db, self._foods = db, foods
        self._matching = lru_cache(_MOST_SETS_KEPT)(self._find)
        self._passing = lru_cache(_LATEST_FILTERS)(self._combine)

    def person(self, user: Eaters) -> Person:
        """An unknown id is refused, because a mistyped one would lose every allergy."""
        if not isinstance(user, str):
            return together([self.person(each) for each in user])
        person = self.person_or_new(user)
        if person.key is None and person.id != ME:
            known = self.household()
            here = ", ".join(known[:_MOST_NAMED]) + " and others" * (len(known) > _MOST_NAMED)
            raise NotFoundError(
                f'Nobody has the id "{person.id}". The people here are: {here}. '
                "To add someone, rate a recipe or save a profile in their name."
            )
        return person

    def household(self) -> list[str]:
        """List the people who use this database themselves, as opposed to a site's raters."""
        return list(dict.fromkeys([ME, *(p.id for p in people.local(self._db, _MOST_PEOPLE))]))

    def person_or_new(self, user: str) -> Person:
        """Someone unknown is a new person, with nothing saved yet."""
        user = clean_text(user)
        if not user:
            raise UsageError("A person's id cannot be blank.")
        user = ME if identity.name_key(user) == ME else user
        keys = identity.keys_for(self._db, "people", user)
        if not keys and user != ME:
            keys = identity.local_namesakes(self._db, user)
        found = [people.get(self._db, key) for key in keys]
        if user == ME:
            found = [person for person in found if person.source == LOCAL_SOURCE]
        if len(found) > 1:
            raise AmbiguousError(user, [(person.id, person.source) for person in found])
        return found[0] if found else Person(None, user)

    def recipe(self, wanted: str) -> int:
        """Give the key of the one recipe with this id, this name, or these words in its name."""
        db, wanted = self._db, clean_text(wanted)
        keys = identity.keys_for(db, "recipes", wanted)
        if not keys:
            named = self._entries(recipes.keys_named(db, wanted))
            keys = [entry.key for entry in named if not entry.hidden] or [e.key for e in named]
        if not keys and not wanted.isdigit():
            keys = self.named(wanted, _MOST_CANDIDATES)
        if len(keys) > 1:
            raise AmbiguousError(wanted, [(e.id, e.name) for e in self._entries(keys)])
        if not keys:
            near = self._entries([key for key, _ in self.lookalikes(wanted, 3)])
            hint = "".join(f"\n  {entry.id}  {entry.name}" for entry in near)
            raise NotFoundError(f'No recipe is called "{wanted}".' + (hint and f" Nearest:{hint}"))
        return keys[0]

    def lookalikes(self, text: str, limit: int) -> list[tuple[int, float]]:
        """Keys of recipes whose names this could be a misspelling of, with likeness up to 100."""
        from rapidfuzz import fuzz, process

        names = search.names_starting_like(self._db, text, 400)
        matches = process.extract(
            fold(text), names, scorer=fuzz.WRatio, limit=limit, score_cutoff=_LEAST_LIKENESS
        )
        return [(key, likeness) for _, likeness, key in matches]

    def spellings(self, food: str) -> tuple[str, ...]:
        """Give a food as it was typed, and as stored recipes name it."""
        return tuple(dict.fromkeys([food, self._foods.knowledge.food_named(food) or food]))

    def having(self, food: str) -> KeySet:
        """Give the recipes that name a food, under any of its names."""
        return reduce(operator.or_, self._kept(recipe_sets.with_ingredient, self.spellings(food)))

    def mentioning(self, food: str, products: bool = False) -> KeySet:
        """Give those, and the ones whose other words bring it in. For an allergy,
        `products` adds the
        ones with a food that is made of it."""
        named = reduce(operator.or_, self._kept(recipe_sets.mentioning, self.spellings(food)))
        return (
            named | self._kept(recipe_sets.with_any, [self.products(food)])[0]
            if products
            else named
        )

    def products(self, food: str) -> frozenset[str]:
        from engine.food.products import products_of

        return products_of(self.spellings(food)[-1])

    def passing(self, filters: Filters) -> KeySet:
        """For filters that are `resolved`. Each condition's recipes are kept, since the next
        filters mostly share the conditions of these."""
        with self._db.snapshot():
            passing = self._passing(filters, settings.revision(self._db))
            # An unread recipe's allergens may be wrong.
            return passing - KeySet.of(keys) if (keys := unread.all_keys(self._db)) else passing

    def _combine(self, filters: Filters, revision: int) -> KeySet:
        found = [
            *self._kept(recipe_sets.passing, _conditions(filters)),
            *self._kept(recipe_sets.with_word, filters.words),
            *self._kept(recipe_sets.with_food, filters.include),
        ] or self._kept(recipe_sets.passing, [Filters()])
        allergic = (self.mentioning(food, products=True) for food in filters.allergic_to)
        left_out = reduce(operator.or_, allergic, self.excluded(filters.exclude))
        return reduce(operator.and_, found) - left_out

    def excluded(self, words: Iterable[str]) -> KeySet:
        """Give the recipes that dislikes leave out. One of olives keeps those with olive oil."""
        from engine.food.namesakes import namesakes_of, unambiguous

        found = KeySet()
        for word in map(unambiguous, words):
            if others := namesakes_of(word):
                found |= self._kept(recipe_sets.mentioning_itself, [(word, *others)])[0]
            else:
                found |= self._kept(recipe_sets.mentioning, [word])[0]
        return found

    def _kept(self, find: Find, wanted: Iterable[Hashable]) -> list[KeySet]:
        with self._db.snapshot():
            return [self._matching(find, each, settings.revision(self._db)) for each in wanted]

    def _find(self, find: Find, wanted: Hashable, revision: int) -> KeySet:
        """`revision` is here for the cache."""
        return KeySet.of(find(self._db, wanted))

    def named(self, words: str, limit: int) -> list[int]:
        return search.named(self._db, words, limit)

    def cards(self, keys: Sequence[int], person: Person, on: date | None = None) -> list[Card]:
        """What counts as eaten lately is judged `on` a day, which is today by default."""
        db, entries = self._db, self._entries(keys)
        own, marks = ratings.of_person(db, person.key, keys), people.marks(db, person.key)
        simulated = settings.uses_simulated_raters(db)
        disliked = {food: self.excluded(self.spellings(food)) for food in person.profile.dislikes}
        allergic = {food: self.mentioning(food) for food in person.profile.allergic_to}
        having = cache(self.having)  # needed only for a recipe that conflicts

        eaten = self.last_eaten(person)
        recent = self._entries(eaten_lately(eaten, on))
        twins = {entry.facts.dish: entry.name for entry in recent if entry.facts.dish}

        def conflicts_of(entry: listing.Entry) -> tuple[str, ...]:
            found: list[str] = []
            for member in person.eaters:
                avoided = disliked | {food: allergic[food] for food in member.profile.allergic_to}
                named = (food for food in member.profile.dislikes if entry.key in avoided[food])
                dislikes = {food: entry.key in having(food) for food in named}
                whose = member.id if person.members else None
                products = {
                    food: self.products(food)
                    for food in member.profile.allergic_to
                    if food not in dislikes
                }
                found += conflicts(entry.facts, member.profile, dislikes, whose, products)
            return tuple(dict.fromkeys(found))

        cards = []
        for entry in entries:
            rating = own.get(entry.key)
            counted = (
                rating.stars if rating and (simulated or person.source != STARTER_SOURCE) else None
            )
            others = entry.raters - bool(counted)
            cards.append(
                Card(
                    entry.key,
                    entry.id,
                    entry.source,
                    entry.name,
                    entry.minutes,
                    entry.facts,
                    crowd_count=others,
                    crowd_mean=(entry.star_sum - (counted or 0)) / others if others else None,
                    crowd_simulated=simulated and entry.source == STARTER_SOURCE,
                    rating=rating,
                    mark=marks.get(entry.key),
                    conflicts=conflicts_of(entry),
                    hidden=entry.hidden,
                    last_eaten=eaten.get(entry.key),
                    twin_eaten=twins.get(entry.facts.dish, ""),
                    sodium=person.profile.sodium,
                    units=person.profile.units,
                )
            )
        return cards

    def _entries(self, keys: Sequence[int]) -> list[listing.Entry]:
        self._foods.read(keys)
        return listing.entries(self._db, keys)

    def refused(self, person: Person) -> set[int]:
        """Give the recipes that anyone who is eating rated low or set aside."""
        refused: set[int] = set()
        for each in person.eaters:
            own = ratings.of_person(self._db, each.key).values()
            refused.update(r.recipe for r in own if r.stars and r.stars <= DISLIKED_STARS)
            marks = people.marks(self._db, each.key)
            refused.update(key for key, mark in marks.items() if mark == "dismissed")
        return refused

    def last_eaten(self, person: Person) -> dict[int, date]:
        days = meals.last_eaten(self._db, [each.key for each in person.eaters])
        return {recipe: date.fromisoformat(day) for recipe, day in days.items()}

    def card(self, recipe: str, person: Person) -> Card:
        return self.cards([self.recipe(recipe)], person)[0]


def eaten_lately(eaten: Mapping[int, date], on: date | None = None) -> list[int]:
    """Of recipes with the day that each was last eaten, list those whose near twins still wait."""
    return [key for key, day in eaten.items() if (on or date.today()) - day < TWIN_WAIT]


def together(people: Sequence[Person]) -> Person:
    """People who eat together count as the first of them, with everyone's limits."""
    members = tuple({person.id: person for person in people}.values())
    if len(members) == 1:
        return members[0]
    limits = {
        field: tuple(dict.fromkeys(x for each in members for x in getattr(each.profile, field)))
        for field in ("allergens", "diets", "dislikes", "allergic_to")
    }
    return replace(members[0], profile=replace(members[0].profile, **limits), members=members)


def _conditions(filters: Filters) -> list[Filters]:
    """Filters that together ask as much, but for words and foods."""
    apart = ("course", "max_minutes", "max_kcal")
    parts = [
        *(Filters(**{field: getattr(filters, field)}) for field in apart),
        # The rest, such as allergens and diets, take one pass over the cookbook between them.
        replace(filters, words=(), include=(), exclude=(), allergic_to=(), **dict.fromkeys(apart)),
    ]
    return [part for part in parts if part != Filters()]
