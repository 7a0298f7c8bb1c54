"""The two rule styles: the surest rule from a person's likes to each recipe."""

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Indices
from engine.explainers.batch import Batch
from engine.explainers.evidence import Rule
from engine.explainers.fans import Groups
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


def explain_by_rules(batch: Batch, groups: Groups, least_people: int) -> list[Rule | None]:
    fans, population = groups.fans, groups.population
    surest = np.zeros(len(fans))
    chosen = np.zeros((4, len(fans)), np.intp)  # the first and last antecedent, people and both
    options = {"most_antecedents": MOST_ANTECEDENTS, "beam": _BEAM}
    for rules in mine(groups.likes, groups.targets, least_people, both=groups.both, **options):
        lifted = rules.both * population[rules.target] > rules.people * fans[rules.target]
        sureness = _assured_share(rules.both, rules.people) * lifted
        before = surest[rules.target]
        np.maximum.at(surest, rules.target, sureness)
        winners = ((sureness > before) & (sureness == surest[rules.target])).nonzero()[0]
        figures = (rules.antecedents[:, 0], rules.antecedents[:, -1], rules.people, rules.both)
        chosen[:, rules.target[winners]] = [each[winners] for each in figures]

    cases = surest.nonzero()[0]
    likely = groups.could_be_chance(cases, chosen[0, cases], chosen[1, cases], chosen[3, cases])
    table = np.vstack([cases, chosen[:, cases], population[cases], fans[cases], likely])
    found: list[Rule | None] = [None] * len(fans)
    for case, first, last, people, both, everyone, liked_by, chance in table.T.tolist():
        cited = batch.cited[case]
        antecedents = [cited[first]] if first == last else [cited[first], cited[last]]
        found[case] = Rule(antecedents, people, both, everyone, liked_by, bool(chance))
    return found
