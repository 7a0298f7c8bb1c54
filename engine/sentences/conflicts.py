"""These phrases say why a recipe is not for someone, and name the ingredient at fault."""

from collections.abc import Collection, Mapping
from datetime import date

from engine.cards import Card
from engine.sentences.days import on_day
from engine.sentences.phrases import listed, stars
from store.records import ME, Profile, RecipeFacts


def conflicts(
    facts: RecipeFacts,
    profile: Profile,
    disliked: Mapping[str, bool],
    whose: str | None = None,
    products: Mapping[str, Collection[str]] | None = None,
) -> tuple[str, ...]:
    """Give phrases that follow "it".

    `disliked` has those of their dislikes that the recipe names, and whether its list does.
    `whose` is given where several people eat, so that each phrase says whom it is about.
    `products` has the foods that may be made of each of their other allergies.
    """
    is_named = whose not in (None, ME)
    allergic = f"to which {whose} is allergic" if is_named else "to which you are allergic"
    dislikes = f"which {whose} dislikes" if is_named else "which you dislike"
    owner = f"{whose}'s diet, " if is_named else ""
    causes: dict[str, str] = {}
    for finding in sorted(facts.allergens, key=lambda found: found.certainty):
        if finding.allergen in profile.allergens:
            said = f"{finding.certainty} {finding.allergen} ({finding.cause})"
            causes.setdefault(finding.allergen, f"{said}, {allergic}" if whose else said)
    for conflict in facts.diet_conflicts:
        if conflict.diet in profile.diets:
            said = f'does not fit {owner}"{conflict.diet}" ({conflict.cause})'
            causes.setdefault(conflict.diet, said)
    found = list(causes.values())
    if facts.unidentified and (profile.allergens or profile.allergic_to or profile.diets):
        found.append(f"has an ingredient that whydish cannot identify ({facts.unidentified[0]})")
    for food, is_listed in disliked.items():
        has = (
            f"has {food}" if is_listed else f"may have {food} (named in its title, steps or notes)"
        )
        found.append(f"{has}, {allergic if food in profile.allergic_to else dislikes}")
    for food, made_of_it in (products or {}).items():
        named = (*facts.foods, *facts.families, *facts.unlisted)
        if product := next((name for name in named if name in made_of_it), None):
            found.append(f"may have {food} (in {product}), {allergic}")
    return tuple(found)


def left_out(card: Card, subject: str = "This") -> str:
    """Say why a recipe has no place at all in someone's list."""
    if card.conflicts:
        return f"{subject} is left out of your list: it {listed(card.conflicts)}."
    if card.rating:
        given = f"gave it {stars(card.rating.stars)}" if card.rating.stars else "have cooked it"
        return f"{subject} is not in your list, because you {given} already."
    if card.last_eaten:
        when = on_day(card.last_eaten, date.today())
        return f"{subject} is not in your list of new recipes, because you had it {when}."
    if card.twin_eaten:
        return f"{subject} waits for now, because you had {card.twin_eaten} lately."
    if card.mark == "dismissed":
        return f'{subject} is left out of your list, because you said "not this one".'
    if card.hidden:
        return f"{subject} is left out of your list, because the starter cookbook is switched off."
    return f"{subject} is left out of your list by the filters in force."
