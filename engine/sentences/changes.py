"""These phrases say what a change to a profile, a rating or a mark did."""

from collections.abc import Sequence
from datetime import date

from engine.sentences.days import on_day
from engine.sentences.phrases import listed, stars, you_or_name
from store.records import Mark, OwnRating, Profile

MARKED = {
    "saved": "Saved {} for later.",
    "dismissed": "{} won't be suggested again.",
    None: "{} is no longer saved or set aside.",
}
_MARK_WORDS = {"saved": "saved", "dismissed": "set aside", None: ""}


def difference(before: Profile, after: Profile) -> str:
    parts = []
    for wording, old, new in (
        ("allergic to {}", before.allergens, after.allergens),
        ("{}", before.diets, after.diets),
        ("avoiding {}", before.dislikes, after.dislikes),
        ("preferring {}", before.likes, after.likes),
    ):
        if gained := [each for each in new if each not in old]:
            parts.append(wording.format(listed(gained)))
        if lost := [each for each in old if each not in new]:
            parts.append("no longer " + wording.format(listed(lost)))
    if after.health != before.health:
        parts.append(f"health weight {'as built' if after.health is None else f'{after.health:g}'}")
    if after.sodium != before.sodium:
        parts.append("showing sodium, not salt" if after.sodium else "showing salt, not sodium")
    if after.units != before.units:
        named = {"metric": "in metric units", "us": "in US units", None: "as they are written"}
        parts.append(f"showing recipes {named[after.units]}")
    return "; ".join(parts) or "the same, in another order"


def rated(name: str, given: float | None, earlier: OwnRating | None) -> str:
    had = earlier.stars if earlier else None
    was = f" (it had {stars(had)})" if had and had != given else ""
    if given is None:
        return f"Noted that you cooked {name}, with no stars{was}."
    return f"You gave {name} {stars(given)}{was}."


def mark_restored(name: str, restored: Mark | None, undone: Mark | None) -> str:
    if restored:
        return f"{name} is {_MARK_WORDS[restored]} again"
    return f"{name} is no longer {_MARK_WORDS[undone]}"


def rating_restored(name: str, restored: OwnRating | None) -> str:
    if restored is None:
        return f"{name} is unrated again"
    unused = ", not used for your list" if restored.ignored else ""
    return f"{name} is back to {stars(restored.stars)}{unused}"


def people_added(new: Sequence[str], others: Sequence[str]) -> str:
    """The others are named, so that a mistyped name is noticed."""
    names = listed([f'"{each}"' for each in new])
    return (
        f"Added {names} as {'a new person' if len(new) == 1 else 'new people'}. "
        f"The allergies and diets of the others ({listed(others, most=5)}) do not apply to them."
    )


def cooked(name: str, eaters: Sequence[str], day: date, *, eaten: bool, is_news: bool) -> str:
    meal = f"{name} {on_day(day, date.today())}"
    if not eaten:
        return f"Took {meal} out of the history." if is_news else f"The history has no {meal}."
    noted = "Noted that" if is_news else "The history says already that"
    return f"{noted} {listed([*map(you_or_name, eaters)])} had {meal}."


def meal_restored(name: str, day: date, *, is_back: bool) -> str:
    return f"{name} {on_day(day, date.today())} is {'back in' if is_back else 'out of'} the history"
