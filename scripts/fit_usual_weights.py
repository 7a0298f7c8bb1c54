"""Writes how much of each food a recipe usually has, for recipes that give no amounts.

    uv run python scripts/fit_usual_weights.py

A usual weight is the geometric mean over the ingredient lines in ../shared/data/web.
"""

import csv
import gzip
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from engine.food.grading.usual_weights import USUAL_WEIGHTS
from engine.food.knowledge import FoodKnowledge
from engine.food.table import load_table
from store.records import Recipe

LINES = Path(__file__).resolve().parents[2] / "shared" / "data" / "web" / "lines.csv.gz"
FEWEST_LINES = 5
HEADER = "# Grams in a recipe, written by scripts/fit_usual_weights.py.\n"


def main() -> None:
    knowledge, known = FoodKnowledge(), load_table().foods
    weights = defaultdict(list)
    with gzip.open(LINES, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            facts = knowledge.analyse(Recipe("", "", "", (row["line"],)))
            if facts.grams and facts.grams[0] and facts.foods[0] in known:
                weights[facts.foods[0]].append(facts.grams[0])
    rows = [
        f"{food},{float(f'{geometric_mean(grams):.2g}'):g}\n"
        for food, grams in sorted(weights.items())
        if len(grams) >= FEWEST_LINES
    ]
    USUAL_WEIGHTS.write_text(HEADER + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
