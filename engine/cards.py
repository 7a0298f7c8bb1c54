"""A card is what lists, answers and screens know about a recipe."""

from msgspec import Struct

from store.records import Mark, OwnRating, RecipeFacts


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
