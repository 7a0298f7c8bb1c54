"""The choice task, factors, and what a condition can set."""

import sys
from collections import Counter
from statistics import fmean

import pytest

from engine.study import study_file
from engine.study.orders import orders
from engine.study.results import collect
from engine.study.simulation import read_effects, simulate
from engine.study.summary import conclusions, summarise
from store.errors import DataError
from tests.study.lab import CHOOSING, SHORT, take_part

OWN_EXPLAINER = """
from engine.explainers.base import Explainer

class Stars(Explainer):
    def weigh(self, stars, score):
        return stars
"""


def test_a_choice_is_scored_by_the_recipe_that_was_picked(study_from):
    study = study_from(CHOOSING)
    pages = [page for page in take_part(study, "ann") if page.cards]
    assert [len(page.cards) for page in pages] == [3] * 4
    assert len({card.title for page in pages for card in page.cards}) == 12
    results = collect(study)
    chosen = [row for row in results.trials if row["chosen"]]
    assert [(row["recipe_name"], row["place"]) for row in chosen] == [
        (page.question.options[0], 1) for page in pages
    ]
    facts = [study.recipe(row["recipe_key"]).card.facts for row in chosen[:2]]
    first = [row for row in results.scores if row["condition"] == chosen[0]["condition"]]
    scores = {row["measure"]: row["score"] for row in first}
    seconds = [row["seconds"] for row in results.responses if row["phase"] == "choice"]
    assert scores == pytest.approx(
        {
            "trust": 4,
            "choice_grade": fmean(" ABCDE".index(each.scores.grade) for each in facts),
            "choice_fsa": fmean(each.scores.fsa for each in facts),
            "choice_who": fmean(each.scores.who for each in facts),
            "choice_kcal": fmean(each.nutrition.kcal for each in facts),
            "choice_seconds": fmean(seconds[:2]),
        }
    )
    assert f"{first[0]['factor_label']}+{first[0]['factor_reason']}" == first[0]["condition"]


def test_a_mixed_design_shows_each_level_its_own_words_and_finds_a_planted_effect(study_from):
    study = study_from(CHOOSING, simulated=True)
    simulate(study, 24, effects=read_effects(study.protocol, ["label.grade=3"]))
    results = collect(study)
    assert Counter(row["order"] for row in results.participants) == {
        f"{label}+{one} > {label}+{other}": 6
        for label in ("none", "grade")
        for one, other in (("empty", "real"), ("real", "empty"))
    }
    for row in results.trials:
        assert ("Grade " in row["explanation"]) == row["condition"].startswith("grade")
        assert (study.protocol.placebo in row["explanation"]) == row["condition"].endswith("empty")
    by_place = [fmean(r["rank"] for r in results.trials if r["place"] == at) for at in (1, 2, 3)]
    assert max(by_place) - min(by_place) < 1.5  # The order on the page is not that of the list.
    summary = summarise(results)
    [found] = [e for e in summary.effects if e.measure == "choice_grade" and e.significant]
    assert found.term == "label" and found.means[0].mean > found.means[1].mean
    assert conclusions(summary)[0].startswith("Primary outcome, choice_grade: label matters")


def test_a_short_list_costs_whole_rounds(study_from):
    source = CHOOSING.replace("options = 3, rounds = 2", "options = 6, rounds = 20")
    study = study_from(f"list_size = 240\n{source}")
    pages = [page for page in take_part(study, "ann", given={"diets": ["vegan"]}) if page.cards]
    assert 0 < len(pages) < 40 and {len(page.cards) for page in pages} == {6}
    assert len(set(Counter(row["condition"] for row in collect(study).trials).values())) == 1


def test_wording_reranking_and_a_researchers_explainer_go_by_condition(
    study_from, tmp_path, monkeypatch
):
    (tmp_path / "study_styles.py").write_text(OWN_EXPLAINER, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    source = (
        SHORT.replace('"none"', '"study_styles:Stars"')
        .replace('"collaborative"', '"lire"\ntemplates.lire = "Just so."')
        .replace("nutrition = true", 'rerank = "100:3"')
    )
    study = study_from(source)
    take_part(study, "ann")
    trials = {row["condition"]: row for row in collect(study).trials}
    assert "owes most to" in trials["arm-plain"]["explanation"] and trials["arm-plain"]["cited"]
    assert [name for name, row in trials.items() if "Just so" in row["explanation"]] == ["arm-fans"]
    balances = [study.recipe(key).card.facts.scores.balance for key in study.snapshot.dishes]
    reranked = study.recipe(trials["arm-surrogate"]["recipe_key"]).card.facts.scores.balance
    assert fmean(each < reranked for each in balances) < 0.1

    (tmp_path / "study_styles.py").unlink()
    monkeypatch.delitem(sys.modules, "study_styles")
    assert study_file.parse(source) == study.protocol  # Results can be read without the class.


def test_factors_are_crossed_and_each_group_has_a_balanced_square():
    protocol = study_file.parse(f"shared.health = 0.5\n{CHOOSING}")
    assert (protocol.design, protocol.blocks, len(orders(protocol))) == ("mixed", 2, 4)
    assert [(c.name, c.style, c.nutrition, c.health) for c in protocol.conditions[1:3]] == [
        ("none+real", "lire", False, 0.5),
        ("grade+empty", "placebo", "grade", 0.5),
    ]
    with pytest.raises(DataError, match='the factor "label" sets nutrition already'):
        study_file.parse(CHOOSING.replace('style = "lire"', "nutrition = true"))
