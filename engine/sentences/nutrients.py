"""This module writes a serving's nutrients as a food label gives them, with salt or sodium
as the reader prefers."""

from typing import NamedTuple

from engine.food.scores import SALT_G_PER_SODIUM_MG, daily_shares, who_targets
from engine.sentences.phrases import listed
from store.records import FigureCheck, Light, RecipeFacts, Scores

LIGHT_WORDS: dict[Light, str] = {"green": "low", "amber": "medium", "red": "high"}

_GIVEN_FOR = {
    "100 g": "Its source gives figures for 100 g. These are for a serving, by its weight.",
    "whole dish": "Its source's figures seem to be for the whole dish. These are for a serving.",
    "kJ": "Its source gives kilojoules as calories. They are converted here.",
}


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
    if facts.whole_dish:
        notes.append("For a serving's figures, edit it and add how many it serves.")
    if facts.figure_check:
        notes += _doubts(facts.figure_check, sodium)
    if facts.unweighed:
        notes.append(f"Not understood, so not counted: {'; '.join(facts.unweighed)}")
    elif facts.nutrition.kcal is None and any(facts.grams) and not facts.whole_dish:
        notes.append("An estimate needs an amount for each ingredient that matters.")
    return notes


def whole_dish_table(facts: RecipeFacts, sodium: bool) -> list[str]:
    """Lay out the figures of a recipe that has no servings, under a line of headings."""
    if not (dish := facts.whole_dish):
        return []
    rows = [
        (label.name, label.amount(whole), label.amount(getattr(dish.per_100g, field)))
        for field, label in nutrient_labels(sodium).items()
        if (whole := getattr(dish.nutrition, field)) is not None
    ]
    weight = "Cooked weight", f"{round(dish.grams, -1):,} g", ""
    rows = [("Estimated", "whole dish", "in 100 g"), *rows, weight]
    return [f"{name:<13}{whole:>12}{part:>11}".rstrip() for name, whole, part in rows]


def _doubts(check: FigureCheck, sodium: bool) -> list[str]:
    notes = [_GIVEN_FOR[check.given_for]] if check.given_for else []
    if "kcal" in check.impossible:
        notes.append("Its source's figures contradict each other, so these are our estimate.")
    elif check.impossible:
        names = [nutrient_labels(sodium)[field].name.lower() for field in check.impossible]
        notes.append(f"What its source gives for {listed(names)} cannot be right, and is left out.")
    if check.our_kcal is not None:
        notes.append(f"Its ingredients come to about {check.our_kcal:,} kcal a serving.")
    return notes


def _papers_scores(scores: Scores) -> list[str]:
    said = [f"WHO score {scores.who}/{scores.who_out_of}."] * (scores.who is not None)
    known = {"balance": scores.balance, "FSA": scores.fsa}
    lower = [f"{name} score {round(value):,}" for name, value in known.items() if value is not None]
    if lower:
        figures = ", ".join(lower)
        said.append(f"{figures[0].upper()}{figures[1:]}; lower is better.")
    return [" ".join(said)] if said else []
