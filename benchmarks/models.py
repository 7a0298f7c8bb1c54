"""Each black box: its fit, and the time from a rating to the new list with all explanations.

    python -m benchmarks.models [--data starter|core|foodcom|large|photos] [MODEL... | all]

By default it takes the main models, and one of each kind of content similarity.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.inputs import DATA_SETS, database_of
from benchmarks.measure import cost_of
from engine.application import Application
from engine.application.models import build_settings
from engine.evaluation.accuracy.trials import UNAVAILABLE
from engine.recommenders.registry import MAIN_MODELS, MODEL_NAMES
from store import people, settings

KINDS = ("title-jaro-winkler", "title-lda", "ingredients-tfidf", "ingredients-jaccard", "ratings")
PEOPLE = {"light": 8, "heavy": 500}
ROUNDS = 20
SAMPLED = 100
COMPARED = 40


def add_people(application: Application) -> None:
    """Like real people, they rate well-known recipes more often."""
    data, random = application.dataset(), np.random.default_rng(0)
    fame = data.ratings.count_nonzero(axis=0) + 1
    for user, count in PEOPLE.items():
        rows = random.choice(len(fame), min(count, len(fame) // 2), False, fame / fame.sum())
        with application.db.transaction():
            for row in rows:
                stars = int(random.choice([2, 3, 4, 4, 5, 5, 5, 5]))
                application.people.rate(user, data.recipe_ids[row], stars)


def rating_to_list(application: Application, user: str) -> str:
    """They rate the top of their list again and again. Those ratings are then taken back."""
    rated, times = [], []
    listed = application.advisor.recommend(user).items
    for turn in range(ROUNDS + 1):
        rated.append(listed[0].card.id)
        started = time.perf_counter()
        application.people.rate(user, rated[-1], (5, 4, 2, 5)[turn % 4])
        listed = application.advisor.recommend(user).items
        times.append(1000 * (time.perf_counter() - started))
    for recipe in rated:
        application.people.put_rating(user, recipe, None)
    warm = times[1:]  # the first list was a stored one, which left the model unused
    return f"{statistics.median(warm):.0f}, {np.percentile(warm, 95):.0f}"


def person_in_a_build(application: Application) -> str:
    """One core's time for each of some evenly spread people, explained as one shard."""
    everyone = list(people.raters(application.db, with_simulated=True))
    some = list(map(application.lists.query, everyone[:: len(everyone) // SAMPLED + 1]))
    with threadpool_limits(1):
        started = time.process_time()
        asking = [(each.settings, each.taste, each.candidate_mask) for each in some]
        list(some[0].model.advise_many(asking))
        return f"{1000 * (time.process_time() - started) / len(some):.0f}"


def kept_by_the_shortlist(application: Application) -> str:
    """The share of some people's exact top tens that is in their lists."""
    everyone = list(people.raters(application.db, with_simulated=True))
    some = list(map(application.lists.query, everyone[:: len(everyone) // COMPARED + 1]))
    recommender = some[0].model.recommender
    if getattr(recommender, "sketch", None) is None:
        return ""
    listed = [set(each.ranking().top(10)) for each in some]
    with patch.object(recommender, "sketch", None):
        exact = [set(each.ranking().top(10)) for each in some]
    kept = sum(len(ours & theirs) for ours, theirs in zip(listed, exact, strict=True))
    return f", keeping {kept / (10 * len(some)):.1%} of exact lists"


def figures_of(database: Path, model: str) -> list[object]:
    application = Application(database)
    with application.db.transaction():
        settings.put(application.db, "build", build_settings(model))
        settings.outdate_model(application.db)
    try:
        fit = cost_of(database, "recommend", "--user", "light")
    except subprocess.CalledProcessError:
        try:
            application.models.current()
        except UNAVAILABLE as problem:
            return [problem, "", "", "", ""]
        raise
    cold = cost_of(database, "recommend", "--user", "heavy")
    in_a_build = person_in_a_build(application) + kept_by_the_shortlist(application)
    return [fit, in_a_build, cold, *(rating_to_list(application, user) for user in PEOPLE)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=[*MAIN_MODELS, *KINDS])
    parser.add_argument("--data", choices=DATA_SETS, default="large")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        database = database_of(options.data, Path(folder))
        add_people(Application(database))
        print(
            "| Model | `recommend` with a fit | A person in `build`, ms "
            "| A heavy rater's `recommend` "
            "| Warm, a light rater: median and 95%, ms | A heavy one |"
        )
        print("| --- | --- | --- | --- | --- | --- |")
        for model in MODEL_NAMES if options.models == ["all"] else options.models:
            print(f"| `{model}`", *figures_of(database, model), sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    main()
