"""Measures how well recipes from the web are read: their foods, allergens and energy.

    uv run python benchmarks/web_recipes.py

Half of the sites, and a quarter of the loose lines, are held out by checksum. The food table and
the rules were developed on the rest, and only the held-out part is reported.

allergen_labels.csv has the allergens of 400 held-out lines, by checksum. They are model-labelled,
without sight of any result. They were drawn from the lines that version 0.1.0 could not identify,
since that is where a wider vocabulary can add a miss.
"""

import csv
import gzip
import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from engine.food.knowledge import FoodKnowledge
from store.readers.nutrition import read_nutrition
from store.readers.servings import read_servings
from store.records import Recipe

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "web"
LABELS = Path(__file__).with_name("allergen_labels.csv")
TOLERANCE = 0.2


def checksum(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:5])


def recipes(held_out: bool) -> Iterator[tuple[Recipe, float | None]]:
    """Each English recipe without its nutrition, and the energy that its site published."""
    with gzip.open(DATA / "recipes.jsonl.gz", "rt", encoding="utf-8") as file:
        for entry in map(json.loads, file):
            if entry["english"] and (checksum(entry["site"]) % 2 == 1) == held_out:
                recipe = Recipe(
                    entry["site"],
                    entry["file"],
                    entry["name"] or "",
                    tuple(" ".join(line.split()) for line in entry["ingredients"]),
                    tuple(entry["steps"] or ()),
                    servings=read_servings(entry["yield"]),
                )
                yield recipe, read_nutrition(entry["published"]).kcal


def lines(held_out: bool) -> Iterator[tuple[str, str]]:
    """Each loose line with its site."""
    with gzip.open(DATA / "lines.csv.gz", "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            line = " ".join(row["line"].split())
            if (checksum(line.lower()) % 4 == 3) == held_out:
                yield row["site"], line


def report(label: str, hits: list[bool]) -> None:
    print(f"{label:58}{sum(hits):6} of {len(hits):6}{sum(hits) / len(hits):8.1%}")


def measure_recipes(knowledge: FoodKnowledge, held_out: bool) -> None:
    cases = [(knowledge.analyse(recipe), kcal) for recipe, kcal in recipes(held_out)]
    report("Recipes with every line identified", [not facts.unidentified for facts, _ in cases])
    ratios = [(facts.nutrition.kcal or 0) / kcal for facts, kcal in cases if kcal]
    report("Given a figure, of those that publish energy", [ratio > 0 for ratio in ratios])
    report("Energy within 20%", [abs(ratio - 1) <= TOLERANCE for ratio in ratios])
    report("Estimates out twofold", [not 0.5 < ratio < 2 for ratio in ratios if ratio])


def measure_lines(knowledge: FoodKnowledge, held_out: bool) -> None:
    identified: dict[str, list[bool]] = {}
    for site, line in lines(held_out):
        facts = knowledge.analyse(Recipe("", "", "", ("water", line)))
        identified.setdefault(site, []).append(not facts.unidentified)
    for site, hits in identified.items():
        report(f"Lines identified: {site}", hits)


def measure_allergens(knowledge: FoodKnowledge) -> None:
    """An allergen is missed if its line is identified, and so shown to everyone, without it."""
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = {int(row["checksum"]): row["allergens"] for row in csv.DictReader(file)}
    missed, named, hidden = [], [], []
    for line in {line for _, line in lines(held_out=True) if checksum(line) in labels}:
        facts = knowledge.analyse(Recipe("", "", "", ("water", line)))
        found = {finding.allergen for finding in facts.allergens}
        allergens = list(filter(None, labels[checksum(line)].split(";")))
        named += [allergen in found for allergen in allergens]
        missed += [allergen not in found and not facts.unidentified for allergen in allergens]
        if not allergens:
            hidden.append(bool(facts.unidentified))
    report("Allergens missed", missed)
    report("Allergens named", named)
    report("Lines with no allergen that are unidentified", hidden)


def main() -> None:
    knowledge = FoodKnowledge()
    measure_recipes(knowledge, held_out=True)
    measure_lines(knowledge, held_out=True)
    measure_allergens(knowledge)


if __name__ == "__main__":
    main()
