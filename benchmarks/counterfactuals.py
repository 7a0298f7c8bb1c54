"""How often a light rater's counterfactuals are as small as brute force finds.

    python -m benchmarks.counterfactuals DATABASE [--model NAME]... [--people 200]

Brute force tries every set of up to five of a person's favourable ratings, and asks for the same
clear fall as the product. A person counts only if all ten of their recipes agree.
"""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np

from engine.application import Application
from engine.application.models import build_settings
from engine.evaluation.faithfulness.cases import Bench
from engine.evaluation.people import sample_people, taste_of
from engine.explainers.removals import MOST_REMOVED, clear_fall
from engine.recommenders.registry import DEFAULT_MODEL
from engine.taste import Taste

RATINGS = range(3, 13)  # With fewer, the search and brute force are all but the same thing.


def are_smallest(bench: Bench, taste: Taste) -> list[bool]:
    """Say for each listed recipe whether its counterfactual has the size that brute force finds."""
    model, positions = bench.model, np.arange(len(taste.rated))
    everything = model.features.candidate_mask(np.ones(len(model.features), bool))
    ranking = model.ranking(bench.settings, taste, everything)
    likes, clear = positions[taste.favourable], clear_fall(ranking)
    sets = [each for size in range(MOST_REMOVED + 1) for each in combinations(likes, size)]
    ranks = list(ranking.without(np.array([np.isin(positions, each) for each in sets])))
    agree = []
    for advice in model.advise(bench.settings, taste, everything):
        sizes = (len(s) for s, rank in zip(sets, ranks, strict=True) if rank(advice.recipe) > clear)
        found = advice.reasons.evidence["counterfactual"]
        is_clear = found and (found.rank is None or found.rank > clear)
        agree.append(next(sizes, 0) == (len(found.removed) if is_clear else 0))
    return agree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("--model", action="append")
    parser.add_argument("--people", type=int, default=200)
    options = parser.parse_args()
    dataset = Application(options.database, fill_empty=False).dataset()
    people = sample_people(np.isin(np.diff(dataset.ratings.indptr), RATINGS), options.people, 0)
    for name in options.model or [DEFAULT_MODEL]:
        bench = Bench(dataset, build_settings(name))
        agree = np.array([are_smallest(bench, taste_of(dataset.ratings, row)) for row in people])
        print(f"{name}: {agree.all(axis=1).mean():.1%} of people, {agree.mean():.1%} of recipes")


if __name__ == "__main__":
    main()
