"""The two rule styles: the surest rule from a person's likes to each recipe."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Indices
from engine.explainers.evidence import Cited, Rule
from engine.explainers.fans import Group
from engine.explainers.miner import mine

# The paper's shares of everyone find nothing on sparse data, so these count people.
LEAST_PEOPLE_GLOBAL = 5
LEAST_PEOPLE_LOCAL = 3
NEIGHBOURS = 100
MOST_ANTECEDENTS = 2
_BEAM = 8


def _assured_share(both: Indices, people: Indices) -> NDArray[np.float64]:
    """The low end of Wilson's 95% interval, by which 40 of 100 beats 3 of 5."""
    z = 1.96
    margin = z * np.sqrt(both * (1 - both / people) + z * z / 4)
    share: NDArray[np.float64] = (both + z * z / 2 - margin) / (people + z * z)
    return share


def explain_by_rules(group: Group, least_people: int, likes: Sequence[Cited]) -> list[Rule | None]:
    fans = group.fans.astype(np.int64)
    surest = np.zeros(len(fans))
    chosen: dict[int, tuple[list[int], int, int]] = {}
    options = {"most_antecedents": MOST_ANTECEDENTS, "beam": _BEAM}
    for rules in mine(group.likes, group.targets, least_people, both=group.both, **options):
        lifted = rules.both * np.int64(group.population) > rules.people * fans[rules.target]
        sureness = _assured_share(rules.both, rules.people) * lifted
        before = surest[rules.target]
        np.maximum.at(surest, rules.target, sureness)
        winners = ((sureness > before) & (sureness == surest[rules.target])).nonzero()[0]
        figures = (each[winners].tolist() for each in (rules.antecedents, rules.people, rules.both))
        chosen.update(zip(rules.target[winners].tolist(), zip(*figures, strict=True), strict=True))

    found: list[Rule | None] = [None] * len(fans)
    likely = group.could_be_chance([(target, rule[0], rule[2]) for target, rule in chosen.items()])
    for (target, (antecedents, people, both)), chance in zip(chosen.items(), likely, strict=True):
        cited = [likes[like] for like in antecedents]
        found[target] = Rule(cited, people, both, group.population, fans.item(target), chance)
    return found
