import numpy as np
import pandas as pd
import pytest
from mlxtend.frequent_patterns import apriori, association_rules
from scipy.sparse import csr_array

from engine.explainers.crowd import Crowd
from engine.explainers.miner import bitsets, mine
from engine.explainers.rulebook import all_rules

LIKES, TARGETS = 7, 3


def baskets(seed):
    random = np.random.default_rng(seed)
    return random.random((random.integers(20, 200), LIKES + TARGETS)) < random.uniform(0.3, 0.6)


def ours(liked, least, **options):
    people, recipes = liked.nonzero()
    sets = bitsets(recipes, people, liked.shape[1], len(liked))
    return {
        (frozenset(antecedents), LIKES + target): (people, both)
        for rules in mine(sets[:LIKES], sets[LIKES:], least, **options)
        for target, antecedents, people, both in zip(
            rules.target, rules.antecedents.tolist(), rules.people, rules.both, strict=True
        )
    }


def mlxtends(liked, least, longest):
    itemsets = apriori(pd.DataFrame(liked), (least - 0.5) / len(liked), max_len=longest)
    return {
        (rule["antecedents"], min(rule["consequents"])): (
            round(rule["antecedent support"] * len(liked)),
            round(rule["support"] * len(liked)),
        )
        for rule in association_rules(itemsets, min_threshold=0).to_dict("records")
        if max(rule["antecedents"]) < LIKES <= min(rule["consequents"])
        and len(rule["consequents"]) == 1
    }


@pytest.mark.parametrize("most", [1, 2, None])
@pytest.mark.parametrize("seed", range(4))
def test_it_finds_the_rules_that_mlxtend_finds(seed, most):
    liked = baskets(seed)
    least = len(liked) // 12
    expected = mlxtends(liked, least, most and most + 1)
    assert expected
    assert ours(liked, least, most_antecedents=most) == expected


@pytest.mark.parametrize("seed", range(4))
def test_a_beam_keeps_every_single_rule_and_invents_none(seed):
    liked = baskets(seed)
    everything, narrowed = ours(liked, 2), ours(liked, 2, beam=3)
    assert narrowed.items() < everything.items()
    assert {rule for rule in everything if len(rule[0]) == 1} < set(narrowed)


@pytest.mark.parametrize("seed", range(3))
def test_the_rulebook_has_the_rules_that_mlxtend_finds(seed):
    liked = baskets(seed)
    (people, recipes), least = liked.shape, len(liked) // 8
    stars = csr_array(liked.astype(np.float32) * 5)
    crowd = Crowd.of(stars, np.zeros(people, bool), np.arange(recipes), seed)
    itemsets = apriori(pd.DataFrame(liked), (least - 0.5) / people, max_len=3)
    lifted = association_rules(itemsets, metric="lift", min_threshold=1 + 1e-9)
    expected = {
        (rule["antecedents"], *rule["consequents"]): pytest.approx(
            (rule["antecedent support"] * people, rule["support"] * people, rule["lift"])
        )
        for rule in lifted.to_dict("records")
        if len(rule["consequents"]) == 1
    }
    found = all_rules(crowd, np.arange(recipes), least)
    assert {(frozenset(rule[0]), rule[1]): rule[2:] for rule in found} == expected != {}
