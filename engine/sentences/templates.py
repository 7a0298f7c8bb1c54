"""Every sentence of an explanation. A study may reword any of them."""

from collections.abc import Mapping
from string import Formatter

from store.errors import UsageError

TEMPLATES = {
    "content": "You gave {recipe} {stars}, and this shares its {foods}.",
    "content_more": "It also shares {foods} with {recipe} ({stars}).",
    "content_weak": "That is weak evidence: one shared ingredient.",
    "content_none": "Staples aside, no recipe that you liked lists any of its ingredients.",
    "collaborative": (
        "You gave {recipe} {stars}. Of {people} who liked it, {both} liked this too: "
        "{lift} times the usual rate."
    ),
    "collaborative_more": "So did {both} of the {people} who liked {recipe} (your {stars}).",
    "collaborative_none": (
        "Among {crowd}, the fans of your likes don't stand out as fans of this."
    ),
    "global_rule": (
        "Of {people} who liked {recipes}, as you did ({stars}), {both} liked this too: "
        "{lift} times the usual rate."
    ),
    "global_rule_none": (
        "No pattern among {crowd} that leads from your likes to this is common enough to quote."
    ),
    "local_rule": (
        "Among the {neighbours} whose likes overlap yours most, {people} liked {recipes}, as you "
        "did ({stars}), and {both} of those liked this too: {lift} times that group's rate."
    ),
    "local_rule_none": (
        "Among the {crowd} whose likes overlap yours most, no pattern that leads to this is common "
        "enough to quote."
    ),
    "few_people": "That is weak evidence: it rests on few {crowd}.",
    "small_lift": "That is weak evidence: keen raters like many things, so it could be chance.",
    "lire": "Among your ratings, this is pulled up most by {pulls}.",
    "lire_more": "Smaller pulls come from {recipes}.",
    "lire_against": "It is held back by {ratings}.",
    "lire_weak": "That is weak evidence: no simple rule follows the recommender closely here.",
    "lire_none": "Varying your ratings shows no like of yours that pulls this up.",
    "counterfactual": "Without {ratings}, this would be {rank}.",
    "counterfactual_far": "Without {ratings}, this would not be in your top {depth}.",
    "counterfactual_none": "No small set of your ratings was found to decide its place.",
    "counterfactual_unlisted": "It is not in your top {top}, so no ratings keep it there.",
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


def reworded(overrides: Mapping[str, str]) -> dict[str, str]:
    """The templates with some replaced. A replacement may use only its original's fields."""
    for name, template in overrides.items():
        if name not in TEMPLATES:
            raise UsageError(f'There is no template "{name}". Choose from {", ".join(TEMPLATES)}.')
        allowed = fields_of(TEMPLATES[name])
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
