"""Measures how much of real recipes `substitute` and `adapt` can deal with.

    uv run python -m benchmarks.adapting

The tables were developed on the web recipes whose name has an even checksum. These are the others.
"""

import tempfile
import time
import zlib
from collections import Counter
from pathlib import Path
from statistics import median
from typing import get_args

from benchmarks.grade import DATA, web_recipes
from engine.adapting.results import Verdict
from engine.adapting.table import roles_for, substitute_roles
from engine.application import Application

ASKED = ("vegan", "vegetarian", "gluten-free", "without milk", "without nuts", "less salt")


def main(folder: Path) -> None:
    recipes = [each for each in web_recipes(DATA) if zlib.crc32(each.name.encode()) % 2]
    app = Application(folder / "whydish.db", fill_empty=False)
    for recipe in recipes:
        app.cookbook.save_edit(recipe)
    foods = [app.foods.knowledge.parse(line).food for each in recipes for line in each.ingredients]
    known = [food for food in foods if food and food.name not in ("water", "ice", "salt")]
    covered = sum(any(r.options for r in roles_for(food, substitute_roles())) for food in known)
    print(f"{covered / len(known):.0%} of {len(known):,} identified lines have a substitute.\n")

    verdicts = get_args(Verdict)
    print(f"{f'{len(recipes)} recipes':14}", *(f"{each:>10}" for each in verdicts), "median ms")
    for words in ASKED:
        found, seconds = Counter[str](), []
        for recipe in recipes:
            start = time.process_time()
            found[app.adapting.adapt(recipe.source_id, words).verdict] += 1
            seconds.append(time.process_time() - start)
        shares = (f"{found[each] / len(recipes):10.0%}" for each in verdicts)
        print(f"{words:14}", *shares, f"{1000 * median(seconds):9.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
