"""What a screen calls the models and a recipe's nutrients."""

from typing import NamedTuple

from engine.food.scores import daily_shares, who_targets
from engine.sentences.badges import NUTRIENT_NAMES
from engine.sentences.phrases import listed
from store.records import Light, RecipeFacts, Scores, Sort

MODEL_SUMMARIES = {
    "hybrid": "shared tastes and shared ingredients together",
    "random": "chance, as a baseline",
    "popular": "what most people liked",
    "user-knn": "what the people most like you liked",
    "item-knn": "recipes with the same fans as yours",
    "bpr": "hidden factors, learned from pairs",
    "wrmf": "hidden factors, learned from likes",
    "lda": "topics in people's likes",
    "funk-svd": "hidden factors, learned from stars",
    "content": "recipes that read like yours",
}
SORT_NAMES: dict[Sort, str] = {
    "popular": "popular",
    "rating": "best rated",
    "health": "healthiest",
    "quick": "quickest",
    "light": "fewest kcal",
    "name": "A to Z",
}
LIGHT_WORDS: dict[Light, str] = {"green": "low", "amber": "medium", "red": "high"}

_ADD_SERVINGS = "Edit it and add how many it serves, to get an estimate."
_NO_SERVINGS = "An estimate needs the number of servings, and an amount for each ingredient."
_ON_LABELS = {
    "kcal": "energy", "fat_g": "fat", "saturated_fat_g": "saturates", "sugar_g": "sugars",
    "sodium_mg": "salt", "protein_g": "protein", "carbs_g": "carbs", "fibre_g": "fibre",
}  # fmt: skip


class NutrientRow(NamedTuple):
    name: str
    amount: str
    daily_share: float | None
    light: Light | None


def nutrient_rows(facts: RecipeFacts) -> list[NutrientRow]:
    """The known nutrients of one serving, as on a food label."""
    shares = daily_shares(facts.nutrition)
    return [
        NutrientRow(
            name,
            f"{round(value, 1 if unit == 'g' else 0):,g} {unit}",
            shares.get(_ON_LABELS[field]),
            facts.lights.get(_ON_LABELS[field]),
        )
        for field, (name, unit) in NUTRIENT_NAMES.items()
        if (value := getattr(facts.nutrition, field)) is not None
    ]


def _papers_scores(scores: Scores) -> list[str]:
    said = [f"WHO score {scores.who}/{scores.who_out_of}."] * (scores.who is not None)
    known = {"balance": scores.balance, "FSA": scores.fsa}
    lower = [f"{name} score {round(value):,}" for name, value in known.items() if value is not None]
    if lower:
        figures = ", ".join(lower)
        said.append(f"{figures[0].upper()}{figures[1:]}; lower is better.")
    return [" ".join(said)] if said else []


def nutrition_notes(facts: RecipeFacts) -> list[str]:
    """Give the papers' scores, and say what an estimate left out or still needs."""
    targets = who_targets(facts.nutrition)
    groups = {
        "Meets": [name for name, met in targets.items() if met],
        "Misses": [name for name, met in targets.items() if not met],
    }
    notes = _papers_scores(facts.scores)
    notes += [f"{verb} WHO's target for {listed(met)}." for verb, met in groups.items() if met]
    if facts.unweighed:
        notes.append(f"Not understood, so not counted: {'; '.join(facts.unweighed)}")
    elif facts.nutrition.kcal is None and any(facts.grams):  # so only the servings stopped it
        weights = zip(facts.foods, facts.grams, strict=True)
        weighed = all(grams is not None or food in facts.staples for food, grams in weights)
        notes.append(_ADD_SERVINGS if weighed and not facts.unidentified else _NO_SERVINGS)
    return notes


def allergen_summary(facts: RecipeFacts) -> str:
    """The allergens without their causes. Where none was found, it says nothing."""
    sure = dict.fromkeys(f.allergen for f in facts.allergens if f.certainty == "contains")
    unsure = dict.fromkeys(f.allergen for f in facts.allergens if f.allergen not in sure)
    groups = {"Contains": sure, "May contain": unsure}
    said = [f"{verb} {listed(list(found))}." for verb, found in groups.items() if found]
    return " ".join(said + ["Not every ingredient was identified."] * bool(facts.unidentified))


def grade_light(facts: RecipeFacts) -> Light | None:
    if facts.scores.grade is None:
        return None
    return "green" if facts.scores.is_healthy else "amber" if facts.scores.grade == "C" else "red"
