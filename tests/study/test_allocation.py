from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from engine.study.allocation import Candidate, deal, source_of
from engine.study.protocol import Condition

CONDITIONS = [Condition(style, style) for style in ("none", "content", "lire")]
BOTH = frozenset({"content", "lire"})


def dealt(explained_by, trials, seed=0, conditions=CONDITIONS):
    listed = [Candidate(recipe, frozenset(styles)) for recipe, styles in enumerate(explained_by)]
    lists = {source_of(condition): listed for condition in conditions}
    return deal(conditions, BOTH, lists, trials, Random(seed))


def test_each_of_the_best_like_recipes_is_as_likely_in_any_place():
    explained_by = [{"lire"}, *[BOTH] * 10]
    places = Counter(
        (name, at, each.recipe)
        for seed in range(1200)
        for name, hand in dealt(explained_by, 2, seed).items()
        for at, each in enumerate(hand)
    )
    assert {recipe for _, _, recipe in places} == {1, 2, 3, 4, 5, 6} and len(places) == 36
    assert chisquare(list(places.values())).pvalue > 0.001


def test_one_persons_recipes_are_like_recipes_in_a_study_between_people():
    hands = dealt([{"lire"}, BOTH], 1, conditions=CONDITIONS[2:])
    assert hands == {"lire": [(1, "by all")]}


def test_with_too_few_like_recipes_each_style_gets_one_that_it_explains():
    for seed in range(20):
        hands = dealt([{"content"}, {"lire"}, set()], 1, seed)
        assert [hands[name] for name in ("content", "lire", "none")] == [
            [(recipe, "by this")] for recipe in range(3)
        ]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sets(st.sampled_from(sorted(BOTH))), max_size=12), st.integers(1, 3))
def test_hands_are_equal_never_share_a_recipe_and_are_labelled_truly(explained_by, trials):
    hands = dealt(explained_by, trials)
    assert {len(hand) for hand in hands.values()} == {min(trials, len(explained_by) // 3)}
    recipes = [each.recipe for hand in hands.values() for each in hand]
    assert len(set(recipes)) == len(recipes)
    alike = [sum(each.explainable == "by all" for each in hand) for hand in hands.values()]
    assert max(alike) - min(alike) <= 1
    for style, hand in hands.items():
        for recipe, explainable in hand:
            own = "by this" if style in {"none", *explained_by[recipe]} else "not by this"
            assert explainable == ("by all" if explained_by[recipe] == BOTH else own)
