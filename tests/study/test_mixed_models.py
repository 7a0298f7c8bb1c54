"""Mixed models and power, against the classical analyses that they must agree with."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.power import TTestIndPower

from benchmarks.study_errors import by_condition, design, null_studies
from engine.study import study_file
from engine.study.analysis import findings
from engine.study.effects import effects
from engine.study.factors import levels_of
from engine.study.mixed_models import balanced_p, fit_terms, term_name, terms_of
from engine.study.power import analyse_power
from store.errors import UsageError
from tests.study.lab import SHORT

DESIGNS = ["2b 3b", "2b 3w", "2w 3w", "4w", "2b 2w 2w"]


def test_within_participants_it_is_the_repeated_measures_analysis_of_variance():
    protocol = design("2w 3w")
    table = by_condition(protocol, null_studies(protocol, 20, 1)[0])
    rows = [
        {"person": person, "score": score, **levels_of(protocol, condition)}
        for condition, people in table.items()
        for person, score in people.items()
    ]
    theirs = AnovaRM(pd.DataFrame(rows), "score", "person", ["f0", "f1"]).fit().anova_table
    assert np.array([*fit_terms(protocol, table).values()]) == pytest.approx(
        theirs.values, abs=0.01
    )


@pytest.mark.parametrize("name", DESIGNS)
def test_with_complete_data_the_direct_formula_gives_the_models_p(name):
    protocol = design(name)
    scores = null_studies(protocol, 24, 1, seed=1)
    fitted = fit_terms(protocol, by_condition(protocol, scores[0]))
    direct = {term_name(t): balanced_p(protocol, t, scores)[0] for t in terms_of(protocol)}
    assert {term: test.p for term, test in fitted.items()} == pytest.approx(direct, abs=0.01)


@pytest.mark.parametrize("name", DESIGNS)
def test_with_no_effect_each_term_is_found_in_one_study_in_twenty(name):
    protocol = design(name)
    scores = null_studies(protocol, 24, 4000)
    for term in terms_of(protocol):
        assert 0.035 < (balanced_p(protocol, term, scores) < 0.05).mean() < 0.065


def test_an_interaction_is_no_main_effect_and_a_skipped_answer_loses_nobody():
    protocol = design("2b 2w")
    scores = null_studies(protocol, 60, 1)[0] + 1.5 * np.array([[[1, -1]], [[-1, 1]]])
    table = by_condition(protocol, scores)
    del table["l0+l0"]["0.0"]
    found = fit_terms(protocol, table)
    assert [term for term, test in found.items() if test.p < 0.01] == ["f0 × f1"]
    assert not fit_terms(
        protocol, {name: dict.fromkeys(people, 4) for name, people in table.items()}
    )
    assert not fit_terms(protocol, table | {"l1+l1": {}})


def test_the_primary_outcome_is_tested_apart_from_the_rest():
    protocol = study_file.parse(f'analysis.primary = "trust"\n{SHORT}')
    table = by_condition(protocol, null_studies(protocol, 20, 1)[0] + [0, 0, 0.7])
    rows = [
        {"participant": person, "included": True, "condition": name, "measure": measure, "score": x}
        for measure in ("trust", "rating_before", "rating_after")
        for name, people in table.items()
        for person, x in people.items()
    ]
    for tests in ([each.overall for each in findings(protocol, rows)[:3]], effects(protocol, rows)):
        assert [each.p_holm / each.p for each in tests] == pytest.approx([1, 2, 2])


def test_power_agrees_with_the_formulas():
    [term] = analyse_power(design("2b"), {"l1": 0.5}, sd=1, runs=4000).terms
    assert term.participants == pytest.approx(
        2 * TTestIndPower().solve_power(0.5, power=0.8, alpha=0.05), abs=8
    )
    [term] = analyse_power(design("2w"), {"l1": 0.5}, sd=1, correlation=0.75, runs=4000).terms
    for point in term.curve:
        df, shift = point.participants - 1, 0.5 / 0.5**0.5 * point.participants**0.5
        exact = stats.ncf.sf(stats.f.isf(0.05, 1, df), 1, df, shift**2)
        assert point.power == pytest.approx(exact, abs=0.03)


def test_power_is_given_only_for_terms_that_the_effects_move():
    protocol = design("2b 2w")
    crossing = {"l0+l0": 1, "l1+l1": 1}
    assert [each.term for each in analyse_power(protocol, crossing, runs=50).terms] == ["f0 × f1"]
    assert analyse_power(design("2b"), {"l1": 0.001}, runs=50).terms[0].participants is None
    with pytest.raises(UsageError, match="no difference"):
        analyse_power(protocol, {"l0+l0": 0})
