"""A serving's nutrients as a food label gives them, with salt or sodium as the reader prefers."""

from typing import NamedTuple

from engine.food.scores import SALT_G_PER_SODIUM_MG, daily_shares, who_targets
from engine.sentences.phrases import listed
from store.records import Light, RecipeFacts, Scores

LIGHT_WORDS: dict[Light, str] = {"green": "low", "amber": "medium", "red": "high"}

_ADD_SERVINGS = "Edit it and add how many it serves, to get an estimate."
_NO_SERVINGS = "An estimate needs the number of servings, and an amount for each ingredient."


class NutrientLabel(NamedTuple):
    key: str  # Daily shares, lights and WHO's targets go by this.
    name: str
    unit: str
    factor: float = 1  # It turns the stored figure into the unit.

    def amount(self, stored: float) -> str:
        value = stored * self.factor
        places = 0 if self.unit != "g" else 2 if self.key == "salt" and value < 1 else 1
        return f"{round(value, places):,g} {self.unit}"


_LABELS = {
    "kcal": NutrientLabel("energy", "Energy", "kcal"),
    "fat_g": NutrientLabel("fat", "Fat", "g"),
    "saturated_fat_g": NutrientLabel("saturates", "Saturates", "g"),
    "sugar_g": NutrientLabel("sugars", "Sugars", "g"),
    "sodium_mg": NutrientLabel("salt", "Salt", "g", SALT_G_PER_SODIUM_MG),
    "protein_g": NutrientLabel("protein", "Protein", "g"),
    "carbs_g": NutrientLabel("carbs", "Carbohydrate", "g"),
    "fibre_g": NutrientLabel("fibre", "Fibre", "g"),
}


class NutrientRow(NamedTuple):
    name: str
    amount: str
    daily_share: float | None
    light: Light | None


def nutrient_labels(sodium: bool) -> dict[str, NutrientLabel]:
    """Give a label for each field of `Nutrition`."""
    return _LABELS | {"sodium_mg": NutrientLabel("salt", "Sodium", "mg")} if sodium else _LABELS


def nutrient_word(key: str, sodium: bool) -> str:
    return "sodium" if sodium and key == "salt" else key


def nutrient_rows(facts: RecipeFacts, sodium: bool) -> list[NutrientRow]:
    """List the known nutrients of one serving."""
    shares, lights = daily_shares(facts.nutrition), facts.lights
    return [
        NutrientRow(label.name, label.amount(value), shares.get(label.key), lights.get(label.key))
        for field, label in nutrient_labels(sodium).items()
        if (value := getattr(facts.nutrition, field)) is not None
    ]


def nutrition_notes(facts: RecipeFacts, sodium: bool) -> list[str]:
    """Give the papers' scores, and say what an estimate left out or still needs."""
    notes = _papers_scores(facts.scores)
    for verb, outcome in ("Meets", True), ("Misses", False):
        targets = who_targets(facts.nutrition).items()
        if names := [nutrient_word(key, sodium) for key, met in targets if met == outcome]:
            notes.append(f"{verb} WHO's target for {listed(names)}.")
    if facts.unweighed:
        notes.append(f"Not understood, so not counted: {'; '.join(facts.unweighed)}")
    elif facts.nutrition.kcal is None and any(facts.grams):  # so only the servings stopped it
        weights = zip(facts.foods, facts.grams, strict=True)
        weighed = all(grams is not None or food in facts.staples for food, grams in weights)
        notes.append(_ADD_SERVINGS if weighed and not facts.unidentified else _NO_SERVINGS)
    return notes


def _papers_scores(scores: Scores) -> list[str]:
    said = [f"WHO score {scores.who}/{scores.who_out_of}."] * (scores.who is not None)
    known = {"balance": scores.balance, "FSA": scores.fsa}
    lower = [f"{name} score {round(value):,}" for name, value in known.items() if value is not None]
    if lower:
        figures = ", ".join(lower)
        said.append(f"{figures[0].upper()}{figures[1:]}; lower is better.")
    return [" ".join(said)] if said else []
