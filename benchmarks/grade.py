"""Measures the grade: how it orders obvious pairs, and how well it is estimated without weights.

    uv run python benchmarks/grade.py

To hide a recipe's weights, it is given what Food.com gives: the names of its foods, and a serving's
nutrition without fibre. The estimate was developed on the recipes whose name has an even checksum.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from engine.food.knowledge import FoodKnowledge
from engine.starter.cookbook import starter_recipes
from store.readers import read_paths
from store.readers.options import ReadOptions
from store.records import GRADES, Recipe, Scores

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
_SERVINGS = 4  # A grade is for 100 g, so any number will do.


def obvious_pairs(source: str) -> list[list[str]]:
    text = (ROOT / "tests" / "food" / "obvious_pairs.txt").read_text(encoding="utf-8")
    section = text.partition(f"[{source}]\n")[2].partition("\n\n")[0]
    return [line.split(" > ") for line in section.splitlines()]


def scored_pairs(source: str, recipes: Iterable[Recipe]) -> list[tuple[Scores, Scores]]:
    knowledge, by_id = FoodKnowledge(), {recipe.source_id: recipe for recipe in recipes}
    return [
        (knowledge.analyse(by_id[better]).scores, knowledge.analyse(by_id[worse]).scores)
        for better, worse in obvious_pairs(source)
    ]


def web_recipes(data: Path) -> Iterator[Recipe]:
    with gzip.open(data / "web" / "recipes.jsonl.gz", "rt", encoding="utf-8") as file:
        for entry in map(json.loads, file):
            if entry["english"]:
                lines, steps = tuple(entry["ingredients"]), tuple(entry["steps"] or ())
                yield Recipe("web", entry["file"], entry["name"], lines, steps)


def allrecipes(data: Path) -> Iterator[Recipe]:
    for entry in json.loads((data / "nutrition" / "recipes.json").read_text(encoding="utf-8")):
        lines = tuple(entry["recipeIngredient"])
        yield Recipe("allrecipes", entry["identifier"], entry["name"], lines)


def held_out_grades(recipes: Iterable[Recipe]) -> list[tuple[int, int | None]]:
    """Give each held-out recipe's grade with its weights and without them, with 0 for A."""
    knowledge, grades = FoodKnowledge(), []
    for recipe in recipes:
        if zlib.crc32(recipe.name.encode()) % 2 == 0:
            continue
        facts = knowledge.analyse(replace(recipe, servings=_SERVINGS))
        if facts.scores.grade and not facts.scores.grade_estimated and facts.nutrition.kcal:
            published = replace(facts.nutrition, fibre_g=None, estimated=False)
            hidden = replace(recipe, ingredients=facts.foods, servings=None, nutrition=published)
            guess = knowledge.analyse(hidden).scores.grade
            grades.append((GRADES.index(facts.scores.grade), guess and GRADES.index(guess)))
    return grades


def agreement(grades: list[tuple[int, int | None]]) -> tuple[float, float]:
    """Give the shares that are the same, and within one. No grade is a miss."""
    gaps = [abs(true - guess) for true, guess in grades if guess is not None]
    return gaps.count(0) / len(grades), sum(gap <= 1 for gap in gaps) / len(grades)


def main() -> None:
    foodcom = read_paths([DATA / "foodcom-native" / "RAW_recipes.csv"], ReadOptions())
    sources = {"starter": starter_recipes(), "foodcom-native": list(foodcom)}
    print(f"{'Obvious pairs':16}{'pairs':>7}{'points':>8}{'letter':>8}{'reversed':>10}{'WHO':>6}")
    for source, records in sources.items():
        pairs = scored_pairs(source, (each for each in records if isinstance(each, Recipe)))
        graded = [(a, b) for a, b in pairs if a.grade and b.grade]
        counts = [
            sum(a.grade_order < b.grade_order for a, b in graded),
            sum(a.grade < b.grade for a, b in graded),
            sum(a.grade > b.grade for a, b in graded),
            sum(a.who > b.who for a, b in pairs),
        ]
        print(f"{source:16}{len(pairs):7}" + "{:8}{:8}{:10}{:6}".format(*counts))

    sets = {"starter": starter_recipes(), "web": web_recipes(DATA), "Allrecipes": allrecipes(DATA)}
    results = {name: held_out_grades(recipes) for name, recipes in sets.items()}
    results["all"] = [pair for grades in results.values() for pair in grades]
    print(f"\n{'Weights hidden':16}{'recipes':>8}{'same':>7}{'within 1':>10}   commonest")
    for name, grades in results.items():
        [(commonest, _)] = Counter(true for true, _ in grades).most_common(1)
        shares = *agreement(grades), *agreement([(true, commonest) for true, _ in grades])
        figures = "{:7.0%}{:10.0%}   {grade} {:5.0%}{:5.0%}".format(
            *shares, grade=GRADES[commonest]
        )
        print(f"{name:16}{len(grades):8}{figures}")


if __name__ == "__main__":
    main()
