"""The two rule styles: the surest rule from a person's likes to each recipe."""

from collections.abc import Sequence

import numpy as np

from engine.catalog import Indices
from engine.explainers.evidence import Cited, Rule, assured_share
from engine.explainers.miner import Bitsets, mine, sizes

# The paper's shares of everyone find nothing on sparse data, so these count people.
LEAST_PEOPLE_GLOBAL = 5
LEAST_PEOPLE_LOCAL = 3
NEIGHBOURS = 100
MOST_ANTECEDENTS = 2
_BEAM = 8


def explain_by_rules(
    like_sets: Bitsets,
    target_sets: Bitsets,
    population: int,
    least_people: int,
    likes: Sequence[Cited],
    both: Indices | None = None,
) -> list[Rule | None]:
    fans = sizes(target_sets)
    found: list[Rule | None] = [None] * len(target_sets)
    surest = np.zeros(len(target_sets))
    for rules in mine(
        like_sets,
        target_sets,
        least_people,
        most_antecedents=MOST_ANTECEDENTS,
        beam=_BEAM,
        both=both,
    ):
        lifted = rules.both * np.int64(population) > rules.people * fans[rules.target].astype(int)
        sureness = assured_share(rules.both, rules.people) * lifted
        before = surest[rules.target]
        np.maximum.at(surest, rules.target, sureness)
        winners = ((sureness > before) & (sureness == surest[rules.target])).nonzero()[0]
        for target, antecedents, people, together in zip(
            rules.target[winners].tolist(),
            rules.antecedents[winners].tolist(),
            rules.people[winners].tolist(),
            rules.both[winners].tolist(),
            strict=True,
        ):
            cited = [likes[like] for like in antecedents]
            found[target] = Rule(cited, people, together, population, int(fans[target]))
    return found
