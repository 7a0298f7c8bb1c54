"""Whole commands beside their baselines, in one run.

python -m benchmarks.speed [core] [large] [rules] [content] [title]

The last two build everyone's lists with those models, which takes minutes, and run only if named.
"""

import shutil
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.baseline import seconds_for_everyone
from benchmarks.datasets import SHARED_DATA, write_core
from benchmarks.measure import WHYDISH, cost_of, median_seconds
from benchmarks.models import kept_by_the_shortlist
from engine.application import Application

NEW_RECIPE = "# Pea soup {}\n\n## Ingredients\n- 200 g peas\n- 1 leek\n\n## Steps\n1. Simmer.\n"


def against_the_papers(scratch: Path) -> None:
    files, database = write_core(SHARED_DATA / "foodcom", 10, scratch / "core"), scratch / "core.db"
    cost_of(database, "import", files)
    copies = [Path(shutil.copy(database, scratch / f"core-{turn}.db")) for turn in range(3)]
    builds = sorted((cost_of(copy, "build") for copy in copies), key=lambda cost: cost.seconds)
    baseline, ours = seconds_for_everyone(files), builds[1]
    print(f"the papers' method on the 10-core: {baseline:,.0f} s")
    print(f"build on the 10-core: {ours}, {baseline / ours.seconds:.0f} times as fast")


def on_the_large_set(scratch: Path) -> None:
    database = scratch / "large.db"
    print(f"import: {cost_of(database, 'import', SHARED_DATA / 'foodcom-large')}")
    print(f"build: {cost_of(database, 'build')}, file {database.stat().st_size / 1e6:,.0f} MB")
    for kind in ("ratings", "recipes", "recommendations", "explanations"):
        print(f"export {kind}: {cost_of(database, 'export', kind)}")

    libraries = median_seconds(sys.executable, "-c", "import typer, sqlite_utils, scipy.sparse")
    print(f"importing typer, sqlite_utils and scipy.sparse: {libraries:.2f} s")
    whydish = [WHYDISH, "--db", database]
    rate = [*whydish, "rate", "30565", "5", "--user", "7"]
    timings = {
        "rate": median_seconds(*rate),
        "recommend, after a rating": median_seconds(
            *whydish, "recommend", "--user", "7", before=rate
        ),
        "recommend, stored": median_seconds(*whydish, "recommend", "--user", "7"),
        "explain, any recipe": median_seconds(*whydish, "explain", "32566", "--user", "7"),
        "show": median_seconds(*whydish, "show", "32566"),
        "search": median_seconds(*whydish, "search", "chicken soup"),
        "ask": median_seconds(*whydish, "ask", "why the second one?", "--user", "7"),
        "--help": median_seconds(WHYDISH, "--help"),
        "completion": median_seconds(
            WHYDISH, _WHYDISH_COMPLETE="complete_bash", COMP_WORDS="whydish ex", COMP_CWORD="1"
        ),
    }
    for name, seconds in timings.items():
        print(f"{name}: {seconds:.2f} s, {seconds / libraries:.2f} times those imports")

    one_more_recipe(database)


def one_more_recipe(database: Path) -> None:
    """Both are two commands: the change, and the answer that follows it."""
    times: dict[str, list[float]] = {"a rating": [], "a new recipe": [], "an edited recipe": []}

    def note(name: str, *change: object) -> None:
        costs = cost_of(database, *change), cost_of(database, "recommend", "--user", 7)
        times[name].append(sum(cost.seconds for cost in costs))

    for turn in range(5):
        note("a rating", "rate", "30565", turn % 2 + 3, "--user", 7)
        recipe, text = database.with_name(f"soup-{turn}.md"), NEW_RECIPE.format(turn)
        for name, food in (("a new recipe", "leek"), ("an edited recipe", "onion")):
            recipe.write_text(text.replace("leek", food), encoding="utf-8")
            note(name, "import", recipe)
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    for name, seconds in medians.items():
        ratio = seconds / medians["a rating"]
        print(f"{name}, then recommend: {seconds:.2f} s, {ratio:.1f} times a rating")


def with_a_model_of_content(model: str, scratch: Path) -> None:
    if not (database := scratch / "large.db").exists():
        cost_of(database, "import", SHARED_DATA / "foodcom-large")
    cost = cost_of(database, "build", "--model", model)
    print(f"build --model {model}: {cost}{kept_by_the_shortlist(Application(database))}")


def all_the_rules(scratch: Path) -> None:
    cost_of(scratch / "foodcom.db", "import", SHARED_DATA / "foodcom")
    cost_of(scratch / "foodcom.db", "recommend")
    print(f"export rules on foodcom: {cost_of(scratch / 'foodcom.db', 'export', 'rules')}")


if __name__ == "__main__":
    parts = {"core": against_the_papers, "large": on_the_large_set, "rules": all_the_rules}
    slow = {model: partial(with_a_model_of_content, model) for model in ("content", "title")}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for part in sys.argv[1:] or parts:
            (parts | slow)[part](Path(folder))
