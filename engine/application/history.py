"""The history is what people cooked and ate. A rating is not a meal, and never writes it."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from functools import lru_cache

from engine.application.views import Favourite, PastMeal
from engine.cards import Card
from engine.directory import Directory, Eaters
from engine.sentences.days import on_day, since
from engine.sentences.phrases import listed, stars, you_or_name
from store import meals, ratings, settings
from store.database import Database
from store.errors import UsageError
from store.records import LIKED_STARS, ME, Person

REPEAT_WAIT = timedelta(days=21)


class History:
    def __init__(self, db: Database, directory: Directory) -> None:
        self._db, self._directory = db, directory
        self._due_keys = lru_cache(maxsize=4)(self._find_due_keys)

    def record(self, recipe: int, day: date, eaters: Sequence[int], *, eaten: bool = True) -> None:
        """Add these people to a meal, or take them off it. All are given by their keys."""
        if eaten and day > date.today():
            raise UsageError(f"{day} is still to come. To cook it then, put it in the plan.")
        with self._db.transaction():
            before = set(meals.eaters(self._db, recipe, day.isoformat()))
            after = before | set(eaters) if eaten else before - set(eaters)
            meals.put(self._db, recipe, day.isoformat(), after)

    def meals(
        self, eaters: Eaters = ME, first: date = date.min, last: date = date.max
    ) -> list[PastMeal]:
        """List the meals that any of these people ate on those days, the latest first."""
        person = self._directory.person(eaters)
        keys = [member.key for member in person.eaters]
        rows = meals.between(self._db, keys, first.isoformat(), last.isoformat())
        cards = self._directory.cards(list({recipe for _, recipe, _ in rows}), person)
        card_of = {card.key: card for card in cards}
        return [_past_meal(date.fromisoformat(day), card_of[key], ids) for day, key, ids in rows]

    def favourites(
        self, eaters: Eaters = ME, on: date | None = None, among: Collection[int] | None = None
    ) -> list[Favourite]:
        """List the dishes that are due again on a day, the best and longest unseen first.

        Someone at the table liked each of them, nobody is against it, and neither it nor a near
        twin was eaten lately. `among` has the keys of the only recipes to consider.
        """
        return self._due(self._directory.person(eaters), on or date.today(), among)

    def favourite_keys(self, eaters: Eaters, on: date) -> list[int]:
        return self._due_keys(self._directory.person(eaters), on, settings.revision(self._db))

    def _find_due_keys(self, person: Person, on: date, revision: int) -> list[int]:
        """They can be kept, since each change gives a person or the recipes a new revision."""
        return [favourite.card.key for favourite in self._due(person, on, None)]

    def _due(self, person: Person, on: date, among: Collection[int] | None) -> list[Favourite]:
        given = {each.id: ratings.stars_in_use(self._db, each.key) for each in person.eaters}
        liked = {k for own in given.values() for k, s in own.items() if s and s >= LIKED_STARS}
        if among is not None:
            liked.intersection_update(among)
        wanted = liked and liked - self._directory.refused(person)
        due = []
        for card in self._directory.cards(sorted(wanted), person, on=on):
            is_recent = card.last_eaten and on - card.last_eaten < REPEAT_WAIT
            if not (card.hidden or card.conflicts or card.twin_eaten or is_recent):
                by_person = {who: s for who, own in given.items() if (s := own.get(card.key))}
                text = _why_again(card, by_person, on, named=bool(person.members))
                due.append(Favourite(card, sum(by_person.values()) / len(by_person), text))
        return sorted(due, key=lambda each: (-each.stars, each.card.last_eaten or date.min))


def _past_meal(day: date, card: Card, eaters: list[str]) -> PastMeal:
    who = listed([*map(you_or_name, eaters)])
    text = f"{who[0].upper()}{who[1:]} had it {on_day(day, date.today())}"
    return PastMeal(day, card, eaters, text)


def _why_again(card: Card, given: dict[str, float], on: date, *, named: bool) -> str:
    best_first = sorted(given.items(), key=lambda pair: -pair[1])
    praise = listed([stars(s) + f" from {you_or_name(who)}" * named for who, s in best_first])
    if card.last_eaten is None:
        return f"{praise}, and not in your history yet"
    return f"{praise}, and not {since(card.last_eaten, on)}"
