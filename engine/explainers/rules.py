"""Finds the surest rule from a person's likes to each recipe."""

from collections.abc import Iterator

import numpy as np

from engine.explainers.evidence import Overlap, least_share
from engine.explainers.fans import Groups
from engine.explainers.miner import mine

MOST_ANTECEDENTS = 2
_BEAM = 8


def surest_rules(
    groups: Groups, least_people: int
) -> Iterator[tuple[int, tuple[int, ...], Overlap, int, int]]:
    """Yield each case that has a rule, its likes, their overlap, the population and its fans."""
    fans, population = groups.fans, groups.population
    surest = np.zeros(len(fans))
    chosen = np.zeros((4, len(fans)), np.intp)  # the first and last antecedent, people and both
    options = {"most_antecedents": MOST_ANTECEDENTS, "beam": _BEAM}
    for rules in mine(groups.likes, groups.targets, least_people, both=groups.both, **options):
        lifted = rules.both * population[rules.target] > rules.people * fans[rules.target]
        sureness = least_share(rules.both, rules.people, 1.96) * lifted
        before = surest[rules.target]
        np.maximum.at(surest, rules.target, sureness)
        winners = ((sureness > before) & (sureness == surest[rules.target])).nonzero()[0]
        figures = (rules.antecedents[:, 0], rules.antecedents[:, -1], rules.people, rules.both)
        chosen[:, rules.target[winners]] = [each[winners] for each in figures]

    cases = surest.nonzero()[0]
    likely = groups.could_be_chance(cases, chosen[0, cases], chosen[1, cases], chosen[3, cases])
    table = np.vstack([cases, chosen[:, cases], population[cases], fans[cases], likely])
    for case, first, last, people, both, everyone, liked_by, chance in table.T.tolist():
        likes = (first,) if first == last else (first, last)
        yield case, likes, Overlap(people, both, bool(chance)), everyone, liked_by
