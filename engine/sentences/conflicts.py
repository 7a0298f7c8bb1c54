"""Why a recipe is not for someone, naming the ingredient at fault."""

from collections.abc import Iterable

from store.records import Profile, RecipeFacts


def conflicts(facts: RecipeFacts, profile: Profile, disliked: Iterable[str]) -> tuple[str, ...]:
    """Phrases that follow "it". `disliked` are those of their dislikes that the recipe has."""
    causes: dict[str, str] = {}
    for finding in sorted(facts.allergens, key=lambda found: found.certainty):
        if finding.allergen in profile.allergens:
            said = f"{finding.certainty} {finding.allergen} ({finding.cause})"
            causes.setdefault(finding.allergen, said)
    for conflict in facts.diet_conflicts:
        if conflict.diet in profile.diets:
            said = f'does not fit "{conflict.diet}" ({conflict.cause})'
            causes.setdefault(conflict.diet, said)
    found = list(causes.values())
    if facts.unidentified and (profile.allergens or profile.allergic_to or profile.diets):
        found.append(f"has an ingredient that whydish cannot identify ({facts.unidentified[0]})")
    for food in disliked:
        why = "to which you are allergic" if food in profile.allergic_to else "which you dislike"
        found.append(f"has {food}, {why}")
    return tuple(found)
