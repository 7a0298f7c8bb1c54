"""Why a recipe is not for someone, naming the ingredient at fault."""

from collections.abc import Mapping

from store.records import Profile, RecipeFacts


def conflicts(
    facts: RecipeFacts, profile: Profile, disliked: Mapping[str, bool]
) -> tuple[str, ...]:
    """Phrases that follow "it".

    `disliked` are those of their dislikes that the recipe names, and whether its list does.
    """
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
    for food, is_listed in disliked.items():
        why = "to which you are allergic" if food in profile.allergic_to else "which you dislike"
        has = f"has {food}" if is_listed else f"may have {food} (named in its title or steps)"
        found.append(f"{has}, {why}")
    return tuple(found)
