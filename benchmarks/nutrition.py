"""Measures the nutrition estimate against the values that Allrecipes published.

    uv run python benchmarks/nutrition.py

The food table was developed on every other recipe, starting with the first; the rest are held out.
A recipe with no figure counts as a miss.
"""

import csv
import json
from pathlib import Path

from engine.food.knowledge import FoodKnowledge
from store.records import NUTRIENTS, Recipe, RecipeFacts

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "nutrition"
TOLERANCE = 0.2

Case = tuple[RecipeFacts, dict[str, str]]


def analysed_cases(folder: Path) -> list[Case]:
    """Each recipe's facts beside its published figures."""
    with (folder / "published.csv").open(encoding="utf-8", newline="") as file:
        published = {row["id"]: row for row in csv.DictReader(file)}
    knowledge = FoodKnowledge()
    cases = []
    for entry in json.loads((folder / "recipes.json").read_text(encoding="utf-8")):
        recipe = Recipe(
            "allrecipes",
            entry["identifier"],
            entry["name"],
            tuple(" ".join(line.split()) for line in entry["recipeIngredient"]),
            servings=float(entry["recipeYield"]),
        )
        cases.append((knowledge.analyse(recipe), published[recipe.source_id]))
    return cases


def share_within_tolerance(cases: list[Case], nutrient: str) -> float:
    pairs = [
        (getattr(facts.nutrition, nutrient), float(published[nutrient]))
        for facts, published in cases
        if published[nutrient]
    ]
    hits = sum(ours is not None and abs(ours - true) <= TOLERANCE * true for ours, true in pairs)
    return hits / len(pairs)


def main() -> None:
    cases = analysed_cases(DATA)
    halves = [cases[::2], cases[1::2]]
    shares = {
        "fully identified": [sum(not f.unidentified for f, _ in h) / len(h) for h in halves],
        "given a figure": [sum(f.nutrition.estimated for f, _ in h) / len(h) for h in halves],
    }
    for nutrient in NUTRIENTS:
        label = f"{nutrient} within {TOLERANCE:.0%}"
        shares[label] = [share_within_tolerance(half, nutrient) for half in halves]
    print(f"{f'{len(cases)} recipes':30}{'development':>12}{'held out':>12}")
    for label, (development, held_out) in shares.items():
        print(f"{label:30}{development:12.1%}{held_out:12.1%}")


if __name__ == "__main__":
    main()
