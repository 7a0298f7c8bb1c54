"""A request in the form of filters, which every part of the application can follow."""

from engine.matching.request import NO_REQUEST, Request
from store.records import Allergen, Filters


class RequestFilters(Filters, frozen=True):
    """The inherited fields hold its allergies, diets and foods. A list follows the rest too."""

    request: Request = NO_REQUEST
    refused_allergens: tuple[Allergen, ...] = ()  # "No eggs" also means no mayonnaise.
    latest_vector: int = 0  # It changes as recipes are indexed, so no cached list outlives that.

    @property
    def plain(self) -> Filters:
        return Filters(*(getattr(self, field) for field in Filters.__struct_fields__))
