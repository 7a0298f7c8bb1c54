"""These sentences say why a request's list is empty, or only near, or holds a familiar dish."""

from collections.abc import Callable, Sequence

from engine.cards import Card
from engine.matching.limits import Allergy, OnDiet
from engine.matching.request import Request, protects
from engine.sentences.phrases import listed, stars


def nearest(ruled_out: Sequence[Card], request: Request) -> str:
    """`ruled_out` are full matches that a limit or the profile keeps off the list."""
    for card in ruled_out:
        if not card.hidden:
            cause = f"it {listed(card.conflicts)}" if card.conflicts else "your limits rule it out"
            by_diet = card.conflicts or any(isinstance(x, Allergy | OnDiet) for x in request.limits)
            hint = f' Ask "adapt {card.name}" for a version that may fit.' if by_diet else ""
            return f"{card.name} would match, but {cause}.{hint} These are the nearest."
    return "Nothing that suits you matches all of that, so these are the nearest."


def empty(request: Request, any_left: Callable[[Request, bool], bool]) -> str:
    """`any_left` tells whether some limits leave a recipe, with or without the profile."""
    limits = Request(request.limits)
    if any_left(limits, True):
        return "You have rated or set aside every recipe that fits."
    if not any_left(Request(), True):
        return "Your profile rules out every recipe."
    said = [f"Nothing fits: {', '.join(limit.label for limit in limits.limits)}."]
    if any_left(limits, False):
        said.append("Your profile rules out every recipe that does.")
    # Nobody is advised to drop what protects them.
    loose = [limit for limit in limits.limits if not protects(limit)]
    if helping := [f'"{each.label}"' for each in loose if any_left(limits.dropping([each]), True)]:
        said.append(f"Dropping {listed(helping, 'or')} would help.")
    elif len(loose) > 1:
        said.append("No one limit is to blame.")
    return " ".join(said)


def familiar(card: Card) -> str:
    if card.rating and card.rating.stars:
        return f"You gave it {stars(card.rating.stars)}"
    if card.rating or card.last_eaten:
        return "You have cooked it before"
    return f"You had {card.twin_eaten} lately" if card.twin_eaten else "Known at your table"
