"""How well facets agree with the tags that Food.com's members gave, when those are hidden.

python -m benchmarks.facets ../shared/data/foodcom
"""

import sys
from pathlib import Path

from msgspec.structs import replace

from engine.food.knowledge import FoodKnowledge
from store.readers import read_paths
from store.readers.options import ReadOptions
from store.records import Recipe

TAGS = {
    "oven": "equipment:oven",
    "stove-top": "equipment:hob",
    "crock-pot-slow-cooker": "equipment:slow cooker",
    "microwave": "equipment:microwave",
    "no-cook": "method:no-cook",
    "spicy": "flavour:spicy",
    "asian": "cuisine:asian",
    "mexican": "cuisine:mexican",
    "italian": "cuisine:italian",
}


def main(folder: Path) -> None:
    knowledge = FoodKnowledge()
    records = read_paths(sorted(folder.glob("*recipes*")), ReadOptions())
    recipes = [r for r in records if isinstance(r, Recipe) and r.tags and r.steps]
    facets = [knowledge.analyse(replace(recipe, tags=())).facets for recipe in recipes]
    print(f"{len(recipes)} recipes\n| Tag | Tagged | Of those, found | Found in all |")
    for tag, facet in TAGS.items():
        found = [facet in each for each in facets]
        hits = [hit for hit, recipe in zip(found, recipes, strict=True) if tag in recipe.tags]
        print(f"| {tag} | {len(hits)} | {sum(hits) / len(hits):.0%} | {sum(found)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
