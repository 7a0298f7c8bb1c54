"""A card is what lists, answers and screens know about a recipe."""

from datetime import date, timedelta

from msgspec import Struct

from store.records import Mark, OwnRating, RecipeFacts, UnitSystem

TWIN_WAIT = timedelta(days=10)  # Other versions of a dish wait this long after it is eaten.


class Card(Struct, frozen=True):
    """A card shows a recipe as one person, or one table of people, sees it."""

    key: int
    id: str
    source: str
    name: str
    minutes: int | None
    facts: RecipeFacts
    crowd_count: int  # other people's ratings with stars
    crowd_mean: float | None
    crowd_simulated: bool
    rating: OwnRating | None
    mark: Mark | None
    conflicts: tuple[str, ...]  # with their profile, as phrases that follow "it"
    hidden: bool
    last_eaten: date | None = None
    twin_eaten: str = ""  # It names another version of this dish that they ate lately.
    sodium: bool = False  # They read sodium, and not salt.
    units: UnitSystem | None = None  # They cook in these.
