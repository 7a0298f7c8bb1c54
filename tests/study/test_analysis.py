from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from engine.study import script, statistics, study_file
from engine.study.analysis import faithfulness, findings
from engine.study.measures import scores_of
from engine.study.orders import orders
from engine.study.results import StudyResults, collect
from engine.study.simulation import SimulatedPerson, simulate
from engine.study.summary import conclusions, summarise
from store.studies.records import GivenAnswer, Trial
from tests.study.lab import SHORT, take_part


def simulated_scores(protocol, people, rng, effects):
    """The dry run's answers and the real scoring, without the cost of recommending."""
    rows, all_orders = [], list(orders(protocol).values())
    scripts = [
        script.main_part(protocol, order, [
            Trial(block, n, each.name, 10 * block + n, "", "", 1, "by all", "", 0, None, None, None)
            for block, each in enumerate(order, start=1) for n in (1, 2)
        ])
        for order in all_orders
    ]  # fmt: skip
    for number in range(people):
        person = SimulatedPerson(rng, effects)
        answers = [
            GivenAnswer(step.id, step.phase, step.question.name, None, None, step.condition,
                   None, person.choose(step)[0] + 1, "", 0, 0)
            for step in scripts[number % len(scripts)] if step.trials
        ]  # fmt: skip
        rows += [
            row | {"participant": number, "included": True} for row in scores_of(protocol, answers)
        ]
    return rows


def test_the_report_finds_an_effect_planted_in_the_real_flow(study_from):
    study = study_from(simulated=True)
    simulate(study, 30, effects={"arm-fans": 1.5})
    summary = summarise(collect(study))
    found = {finding.measure: finding for finding in summary.findings}
    assert found["trust"].overall.test == "Friedman"
    pairs = {pair.conditions for pair in found["trust"].pairs if pair.significant}
    assert pairs >= {("arm-plain", "arm-fans"), ("arm-fans", "arm-surrogate")}
    assert found["rating_gap"].overall.significant and found["rating_after"].overall.effect < 0.25
    assert conclusions(summary)[0].startswith(
        "trust: arm-fans is above arm-plain and arm-surrogate"
    )
    assert not collect(study_from()).participants


def test_between_participants_it_finds_one_with_the_tests_for_groups(default_source):
    protocol = replace(study_file.parse(default_source), design="between")
    trust = findings(protocol, simulated_scores(protocol, 150, Random(0), {"lire": -1.5}))[2]
    assert (trust.overall.test, trust.overall.n, trust.overall.significant) == (
        "Kruskal-Wallis",
        150,
        True,
    )
    pairs = [pair for pair in trust.pairs if pair.significant]
    assert [(p.conditions[1], p.test, p.effect > 0) for p in pairs] == [
        ("lire", "Mann-Whitney", True)
    ] * 4


@pytest.mark.parametrize(("design", "people"), [("within", 24), ("between", 60)])
def test_with_no_effect_about_one_study_in_twenty_finds_one(design, people):
    protocol, rng, studies = (
        replace(study_file.parse(SHORT), design=design, trials=2),
        Random(1),
        500,
    )
    reports = [
        findings(protocol, simulated_scores(protocol, people, rng, {})) for _ in range(studies)
    ]
    anything = np.mean([any(each.overall.significant for each in report) for report in reports])
    uncorrected = np.mean([[each.overall.p < 0.05 for each in report] for report in reports])
    assert 0.02 <= anything <= 0.07
    assert 0.035 <= uncorrected <= 0.065


def test_holm_steps_down_and_never_falls():
    assert statistics.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert statistics.holm([0.6, 0.7]) == [1, 1] and statistics.holm([]) == []


@pytest.mark.parametrize("size", [3, 6, 8, 30])
def test_wilcoxon_agrees_with_scipy_where_there_are_ties(size):
    differences = np.random.default_rng(size).choice([-2.0, -1, 1, 1, 2, 3], size)
    ours, theirs = statistics.signed_ranks(np.append(differences, 0)), stats.wilcoxon(differences)
    assert (ours.statistic, ours.p) == pytest.approx((theirs.statistic, theirs.pvalue))


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize("count", [2, 3])
def test_effect_sizes_run_from_no_difference_to_a_complete_one(paired, count):
    same = statistics.compare_all([np.full(20, 4.0)] * count, paired=paired)
    assert (same.p, same.effect) == (1, 0)
    apart = statistics.compare_all([np.full(20, 7.0 - at) for at in range(count)], paired=paired)
    assert apart.p < 0.001 and apart.effect == pytest.approx(1)


def test_the_interval_is_students():
    sample = np.array([2.0, 4, 4, 5, 7])
    assert statistics.interval(sample) == pytest.approx(
        stats.ttest_1samp(sample, 0).confidence_interval()
    )


def test_scores_reverse_average_and_leave_out_skips_and_the_excluded(study_from):
    doubt = '[[questions]]\nname = "doubt"\ntext = "?"\nmeasure = "trust"\nreverse = true'
    study = study_from(f'{SHORT}\n{doubt}\nskip = "Pass"')
    stars = {"rating_before": [script.BEFORE.options[1]], "rating_after": [script.AFTER.options[4]]}
    take_part(study, "ann", given={"trust": ["Agree"], "doubt": ["Strongly disagree"], **stars})
    take_part(study, "bob", given={"trust": ["Disagree"], "doubt": ["Pass"], **stars})
    take_part(study, "inattentive", given={"attention_check": ["Agree"]})
    take_part(study, "unfinished", until="comments")
    found = summarise(collect(study)).findings
    assert {each.measure: {(mean.n, mean.mean) for mean in each.means} for each in found} == {
        "trust": {(2, (6.5 + 2) / 2)},
        "rating_before": {(2, 2)},
        "rating_after": {(2, 5)},
        "rating_gap": {(2, -3)},
        "rating_error": {(2, 3)},
    }


@pytest.mark.parametrize("design", ["within", "between"])
@pytest.mark.parametrize("sign", [1, -1])
def test_trust_is_set_against_faithfulness(design, sign):
    protocol = replace(study_file.parse(SHORT), design=design)
    rows = [
        {"participant": person, "included": True, "condition": name, "measure": "trust",
         "score": 4 + sign * true, "necessity": true, "necessity_by_chance": 0.25}
        for person in range(12)
        for true, name in enumerate(["arm-fans", "arm-surrogate"])
        if design == "within" or person % 2 == true
    ]  # fmt: skip
    found = faithfulness(StudyResults(protocol, False, [], [], rows, rows, [], []))
    assert [mean.mean for mean in found.necessity + found.by_chance] == [0, 1, 0.25, 0.25]
    assert found.link_to_trust.rho == pytest.approx(sign) and found.link_to_trust.p < 0.01
