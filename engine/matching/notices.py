"""These sentences say why a request's list is empty, or only near, or holds a familiar dish."""

from collections.abc import Callable, Collection, Sequence

from engine.cards import Card
from engine.matching.evidence import described
from engine.matching.limits import Allergy, NotRecipe, OnDiet
from engine.matching.request import Request, protects
from engine.matching.wishes import Want, is_open_ended
from engine.sentences.phrases import listed, stars


def nearest(
    ruled_out: Sequence[Card], request: Request, unmet: Collection[str], moods: Sequence[str]
) -> str:
    """`ruled_out` are full matches that a limit or the profile keeps off the list.

    `unmet` labels the wishes that no allowed recipe meets, and `moods` those that none of the
    wanted kind does.
    """
    for card in ruled_out:
        if not card.hidden and NotRecipe(card.id, card.name) not in request.limits:
            cause = f"it {listed(card.conflicts)}" if card.conflicts else "your limits rule it out"
            by_diet = card.conflicts or any(isinstance(x, Allergy | OnDiet) for x in request.limits)
            hint = f' Ask "adapt {card.name}" for a version that may fit.' if by_diet else ""
            return f"{card.name} would match, but {cause}.{hint} These are the nearest."
    wants = [x for x in request.wishes if isinstance(x, Want) and x.label in unmet]
    lacking = listed([_predicate(want) for want in wants if not is_open_ended(want)], "or")
    if moods and not lacking:
        quoted = listed([f'"{mood}"' for mood in moods], "or")
        return (
            f"Nothing that fits the rest is a clear match for {quoted}, so these are the nearest."
        )
    return f"Nothing that suits you {lacking or 'matches all of that'}, so these are the nearest."


def _predicate(want: Want) -> str:
    kind, names = want.terms[0].kind, listed([*map(described, want.terms)], "or")
    if kind == "food":
        return f"has {want.said or names}"
    if kind == "mood":
        return f'is a match for "{want.label}"'
    return f"uses the {names}" if kind == "equipment" else f"is {names}"


def by_meaning(request: Request) -> str:
    words = [wish.label for wish in request.wishes if is_open_ended(wish)]
    return f"I went by the meaning of {listed(words)}." if words else ""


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
