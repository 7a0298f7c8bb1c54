"""These sentences say why a dish is in a week, and how two weeks differ."""

from collections.abc import Iterator, Mapping, Sequence

from engine.groups.wording import limits_of
from engine.planning.dishes import DishTraits, traits_of
from engine.planning.program import Aim
from engine.planning.views import PlannedMeal
from engine.planning.wishes import DishWish, PlanWish
from engine.sentences.phrases import listed, you_or_name
from store.records import Person

_NOTICEABLE = 0.02
_MOST_REASONS = 3


def quoted(labels: Sequence[str]) -> str:
    return listed([f'"{label}"' for label in labels])


def conflict(
    wishes: Sequence[DishWish],
    said: Mapping[PlanWish, str],
    fitting: int,
    eaters: Sequence[Person],
    kept: Sequence[str],
) -> str:
    """`fitting` dinners meet the first wish, and the days that are `kept` cannot change."""
    named = []
    for wish in wishes:
        words = said.get(wish, wish.label)
        named.append(
            f'"{wish.label}"' + f' (from "{words}")' * (words.lower() != wish.label.lower())
        )
    suit = f" and suit{'s' * (fitting < 2)} {limits}" if (limits := limits_of(eaters)) else ""
    if len(wishes) > 1:
        text = f"These wishes conflict: {listed(named)}. No plan meets them together"
        text += f" and suits {limits}" * bool(limits) + " without repeating a dish."
    elif fitting < 7:
        few = {0: "No dinner meets", 1: "Only 1 dinner meets"}.get(
            fitting, f"Only {fitting} dinners meet"
        )
        text = f"No plan can meet {named[0]}. {few} it{suit}."
    else:
        text = f"No plan of those days can meet {named[0]}."
    if earlier := [wish.label for wish in wishes if wish not in said]:
        text += f' An earlier wish can go: say "drop the wish {earlier[0]}".'
    text += f" The kept days count too: {listed(kept)}." * bool(kept)
    return f"{text} Nothing was changed."


def in_its_week(
    meal: PlannedMeal, others: Sequence[PlannedMeal], traits: Mapping[int, DishTraits]
) -> Iterator[str]:
    """`others` are the week's other cooking days, and `traits` go by a recipe's key."""
    own = traits[meal.card.key]
    theirs = {m.day: traits.get(m.card.key) or traits_of(m.card.facts) for m in others}
    if again := [f"{m.day:%A}" for m in others if m.card.key == meal.card.key]:
        yield f"It is also on {listed(list(dict.fromkeys(again)))}."
    elif theirs and own.cuisine and all(own.cuisine not in t.cuisines for t in theirs.values()):
        yield f"It is the week's only {own.cuisine.title()} dish."
    shared = {day: sorted(own.perishables & each.perishables) for day, each in theirs.items()}
    day = max(shared, key=lambda each: len(shared[each]), default=None)
    if day and shared[day] and not again:
        yield f"It shares {listed(shared[day][:2])} with {day:%A}'s dinner, so less is wasted."


def drawbacks(
    costs: Mapping[Aim, float],
    others: Mapping[Aim, float],
    traits: Sequence[DishTraits],
    taste: str,
) -> list[str]:
    """Say how one plan is worse than another, the worst first, in phrases that follow "would".

    `traits` are of its dishes, and `taste` is the phrase for its being less liked.
    """
    gaps = {aim: costs.get(aim, 0) - others.get(aim, 0) for aim in {*costs, *others}}
    worse = sorted((aim for aim in gaps if gaps[aim] > _NOTICEABLE), key=lambda a: (-gaps[a], a))
    if Aim("taste") in worse:  # Its phrase names the people already.
        worse = [aim for aim in worse if aim.kind != "person"]
    phrases = (taste if aim.kind == "taste" else _drawback(aim, traits) for aim in worse)
    said = list(dict.fromkeys(phrases))[:_MOST_REASONS]
    return [
        phrase.removeprefix("make ") if before.startswith("make ") else phrase
        for before, phrase in zip(["", *said], said, strict=False)
    ]


def _drawback(aim: Aim, traits: Sequence[DishTraits]) -> str:
    kind, subject = aim
    if kind in ("cuisine", "kind", "main_ingredient"):
        count = sum(getattr(each, kind) == subject for each in traits)
        if kind == "main_ingredient":
            return f"make {count} dinners of {subject}"
        return f"make {count} {subject.title() if kind == 'cuisine' else subject} dinners"
    return {
        "wish": f'break the wish "{subject}"',
        "liking": f'do less for the wish "{subject}"',
        "nutrition": f"put the week further over its share of {subject}",
        "person": f"leave {you_or_name(subject)} with too little to look forward to",
        "perishable": f"use up less of the {subject}",
        "repeat": "repeat a dish",
        "twin": "have two versions of one dish",
        "familiar": "leave too few new dishes",
        "favourite": "leave too few favourites",
        "not a main": "have a dish that is not a main course",
        "had lately": "bring back a dish that was eaten or planned within three weeks",
        "twin lately": "be close to a dish that was eaten or planned within ten days",
        "redrawn": "bring back a dish that you had put aside",
        "twin redrawn": "have another version of a dish that you had put aside",
    }[kind]
