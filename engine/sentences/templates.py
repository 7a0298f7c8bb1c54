"""The sentences that belong to no one style. A study may reword these, and each style's own."""

from collections.abc import Mapping
from string import Formatter

from store.errors import UsageError

TEMPLATES = {
    "few_people": "That is weak evidence: it rests on few {crowd}.",
    "small_lift": "That is weak evidence: keen raters like many things, so it could be chance.",
    "tie_foods": "This shares {foods} with {recipe}.",
    "tie_fans": "Of {people} who liked {recipe}, {both} liked this too.",
    "learned_from_simulated": "The recommender learned from simulated raters.",
    "no_ratings": "You haven't rated anything yet, so there are no ratings to point to.",
    "no_ratings_in_use": "You have no other ratings in use, so there are none to point to.",
    "no_crowd": "Nobody else has rated anything here, so there is no one to compare you with.",
    "no_likes": "You haven't given anything 4 or 5 stars yet, so there are no likes to point to.",
    "cause_new": "You haven't rated anything yet, so your list is varied and well liked.",
    "cause_new_alone": "You haven't rated anything yet, so your list is a varied sample.",
    "cause_none_in_use": "You have no ratings in use, so your list is not personal.",
    "cause_anyway": "It would be in your top {top} even without your ratings.",
    "cause_unmoved": "None of your likes moved it up.",
    "cause_popular": "It was liked by {people}.",
    "cause_healthy": "Its nutrition counts in its favour.",
    "cause_health": "Health lifted it: by taste alone it would miss your top {top}.",
    "cause_less_unhealthy": (
        "The health weight marks others down more: by taste alone it would miss your top {top}."
    ),
    "cause_filters": "Your filters lifted it: without them it would miss your top {top}.",
    "unlisted": "This is {rank} for you, outside your top {top}.",
    "short_foods": "Shares {foods} with {recipe}",
    "short_rating": "Because of {rating}",
    "short_cooked": "Because you cooked {recipe}",
    "short_pull": "Helped most by {rating}",
    "short_popular": "Liked by {people}",
    "short_healthy": "A healthy choice",
    "short_variety": "Something different to try",
    "nutrition": "It meets {met} of {targets} WHO targets{caution} ({figures}).",
    "nutrition_estimated": (
        "By our estimate it meets {met} of {targets} WHO targets{caution} ({figures})."
    ),
    "nutrition_partial": "Its nutrition is only partly known ({figures}).",
    "nutrition_batch": "Those figures may be for the whole batch.",
    "nutrition_none": "Its nutrition is not known.",
}


def fields_of(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def reworded(overrides: Mapping[str, str], originals: Mapping[str, str]) -> dict[str, str]:
    """Replace some templates. A replacement may use only the fields of its original."""
    for name, template in overrides.items():
        if name not in originals:
            raise UsageError(f'There is no template "{name}". Choose from {", ".join(originals)}.')
        allowed = fields_of(originals[name])
        try:
            fits = fields_of(template) <= allowed
            if fits:
                template.format_map(dict.fromkeys(allowed, ""))
        except (ValueError, LookupError, AttributeError):
            fits = False
        if not fits:
            fields = ", ".join(f"{{{field}}}" for field in sorted(allowed)) or "no fields"
            raise UsageError(f'The template "{name}" may use {fields}, and no other braces.')
    return TEMPLATES | dict(overrides)
