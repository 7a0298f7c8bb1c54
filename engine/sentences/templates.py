"""Holds the sentences that belong to no one style. A study may reword these, and each style's
own."""

from collections.abc import Mapping
from string import Formatter

from store.errors import UsageError

TEMPLATES = {
    "few_people": "That is weak evidence: it rests on few {crowd}.",
    "small_lift": "That is weak evidence: keen raters like many things, so it could be chance.",
    "lead_decided_0": "{ratings} put it on your list{link}.",
    "lead_decided_1": "Because you {gave}{link}.",
    "lead_decided_2": "It is here because you {gave}{link}.",
    "lead_pull_0": "It owes most to {ratings}{link}.",
    "lead_pull_1": "It builds on {ratings}{link}.",
    "lead_pull_2": "It follows from {ratings}{link}.",
    "lead_also": "{ratings} also helped{link}.",
    "lead_partly_0": "It is here partly because you {gave}{link}.",
    "lead_partly_1": "{ratings} helped put it on your list{link}.",
    "lead_loose": "This is a looser match, helped by {ratings}{link}.",
    "lead_a_change": "It is a change of pace, rather than a close match for a dish that you liked.",
    "lead_unlike": "This one is a long shot, helped by {ratings}{link}.",
    "lead_alike": "It is also like {recipe}, which you gave {stars}{link}.",
    "lead_alike_cooked": "It is also like {recipe}, which you {cooked}{link}.",
    "lead_shared_fans": "It is a different sort of dish, but you {gave}, and {fans}.",
    "lead_well_liked": "It is a different sort of dish, but a well-liked one, with {count} fans.",
    "lead_its_fans": "You {gave}, and {fans}.",
    "lead_taste": "You seem to like {taste}, and this is one: you {gave}{more}.",
    "lead_more": ", and liked {count} more",
    "lead_unneeded": "{merits}, rather than for anything that you rated.",
    "lead_pattern": "You also liked {count} more {dishes}.",
    "lead_still": "It still comes {rank}.",
    "lead_lift": "You {gave}, which counts in its favour{link}.",
    "lead_held_back": "It is held back by {ratings}.",
    "lead_no_link": ", though the two dishes have little in common",
    "lead_fans": "{fans}, which is more than usual",
    "lead_other": "Your rating of {recipes} counts too.",
    "lead_though": "{reason}, though this one {against}.",
    "against_time": "takes {time}",
    "against_waiting": "needs starting well ahead ({time} in all)",
    "tie_fans": "Of {people} who liked {recipe}, {both} liked this too.",
    "learned_from_simulated": "(judging by simulated raters)",
    "no_ratings": "You haven't rated anything yet, so there are no ratings to point to.",
    "no_ratings_in_use": "You have no other ratings in use, so there are none to point to.",
    "no_crowd": "Nobody else has rated anything here, so there is no one to compare you with.",
    "no_likes": "You haven't given anything 4 or 5 stars yet, so there are no likes to point to.",
    "cause_new": "You haven't rated anything yet, so your list starts with well-liked dishes.",
    "cause_new_alone": "You haven't rated anything yet, so your list is a varied sample.",
    "cause_new_next": "Rate a few dishes that you know, and it will follow your taste.",
    "cause_none_in_use": "You have no ratings in use, so your list is not personal.",
    "cause_stated": "It fits what you said you like: {likes}.",
    "cause_stated_too": "It fits what you said you like ({likes}).",
    "link_stated": "it fits what you said you like: {likes}",
    "cause_anyway": "It would be in your top {top} even without your ratings.",
    "cause_merits": "It also earns its place in its own right, with {merits}.",
    "cause_merits_first": "It is in your top {top} mainly for {merits}.",
    "cause_merits_partly": "This one is here partly for {merits}.",
    "merit_fans": "its {fans}",
    "merit_grade": "its good health grade",
    "merit_health": "a health grade that beats other picks",
    "merit_filters": "its fit with your filters",
    "merit_likes": "what you said you like ({likes})",
    "cause_unmoved": "None of your likes moved it up.",
    "cause_merits_alone": "None of your likes points to it, so it is here for {merits}.",
    "cause_popular": "It was liked by {people}.",
    "cause_healthy": "It has a good health grade.",
    "cause_health": "Its good health grade is a plus.",
    "cause_less_unhealthy": "It is healthier than some other dishes that would suit you.",
    "cause_filters": "It fits your filters.",
    "unlisted": "This is {rank} for you, outside your top {top}.",
    "short_link_0": "You {gave}: {link}",
    "short_link_1": "Because you {liked} {recipe}: {link}",
    "short_link_2": "Like {recipe}: {link}",
    "short_fans": "Liked by {fans} of {recipe}",
    "short_rating": "Because of {rating}",
    "short_cooked": "Because you {cooked} {recipe}",
    "short_pull": "Helped most by {rating}",
    "short_stated": "Fits what you like: {likes}",
    "short_stated_and_rated": "You like {likes}, and {gave}",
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

# Study files may still reword these, although no explanation has them any longer.
_RETIRED = ("tie_foods", "short_foods", "against_rating")


def fields_of(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def reworded(overrides: Mapping[str, str], originals: Mapping[str, str]) -> dict[str, str]:
    """Replace some templates. A replacement may use only the fields of its original."""
    for name, template in overrides.items():
        if name in _RETIRED:
            continue
        if name not in originals:
            raise UsageError(f'There is no template "{name}". Choose from {", ".join(originals)}.')
        allowed = fields_of(originals[name])
        if "multiple" in allowed:
            allowed.add("lift")  # the number alone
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
