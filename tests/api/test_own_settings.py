"""Models and explainers that take arguments, as a search over settings needs."""

import json
from dataclasses import dataclass

import numpy as np
import pytest

import whydish as api


class Cosine(api.Recommender):
    def __init__(self, shrink=10, likes=(4, 5)):
        self.shrink, self.likes = shrink, likes

    def fit(self, ratings, catalog, seed):
        liked = np.isin(ratings.toarray(), self.likes).astype(float)
        norms = np.sqrt(liked.sum(axis=0))
        self.similarity = liked.T @ liked / (np.outer(norms, norms) + self.shrink + 1e-9)

    def score(self, ratings, candidates):
        return ratings @ self.similarity[:, candidates]


class Forgetful(Cosine):
    def __init__(self, strength=1):
        super().__init__(shrink=10 * strength)


@dataclass
class Signed(api.Explainer):
    sign: object = 1

    def weigh(self, stars, score):
        return np.sum(self.sign) * (stars - 3.5)


def alone(stars, score):
    return score(np.diag(stars))


@pytest.fixture
def app(kitchen):
    with api.open(kitchen.db.path) as opened:
        yield opened


def test_two_settings_of_a_model_are_measured_apart(app):
    models = [Cosine(np.int64(0)), Cosine(likes=[1, 2]), Cosine(), Cosine]
    result = app.evaluate.accuracy(models, core=2)
    names = [name.partition(":")[2] for name in result.model]
    assert names == ["Cosine(shrink=0)", "Cosine(likes=[1, 2])", "Cosine"]
    assert result.auc.nunique() == 3


def test_a_command_fits_a_built_object_again_with_its_arguments(app, whydish):
    usual = app.build(Cosine).model
    before = app.recommend("u1").score.tolist()
    name = app.build(Cosine(shrink=0.5)).model
    listed = app.recommend("u1")
    assert name == f"{usual}(shrink=0.5)" and listed.score.tolist() != before
    whydish("build", "--model", name)
    assert json.loads(whydish("recommend", "--user", "u1", "--json").out) == listed.to_dict(
        "records"
    )


def test_a_setting_that_would_be_lost_is_refused(app):
    changed = Cosine()
    changed.extra = 3
    for model in (Forgetful(2), changed, Cosine(shrink=np.ones(3))):
        with pytest.raises(api.UsageError, match="cannot be made again"):
            app.build(model)
    with pytest.raises(api.UsageError, match="Several classes"):
        app.evaluate.accuracy([type("Made", (Cosine,), {"k": k}) for k in (1, 2)], core=2)


@pytest.mark.parametrize("arguments", ["(3)", "(shrink=len('a'))", "(shrink=1)(likes=2)", "("])
def test_arguments_in_a_name_are_plain_values(app, arguments):
    with pytest.raises(api.UsageError, match="plain value"):
        app.build(f"{__name__}:Cosine{arguments}")


def test_two_settings_of_an_explainer_and_a_function_each_get_their_rows(app):
    styles, names = [Signed, Signed(), Signed(-1), alone], ["Signed", "Signed(sign=-1)", "alone"]
    first = app.recommend("u1").recipe[0]
    why = app.explain(first, "u1", styles)
    assert list(why["style"]) == names and why.because[0] != why.because[1]
    assert app.explain(first, "u1", names).equals(why)
    assert list(app.export("explanations", user="u1", styles=styles)["style"][:3]) == names
    measured = app.evaluate.faithfulness(styles, people=3)
    assert list(measured["style"].unique()) == [*names, "chance"]


def test_two_explainers_that_no_name_tells_apart_are_refused(app):
    styles = [Signed(np.ones(2)), Signed(-np.ones(2))]
    first = app.recommend("u1").recipe[0]
    assert app.explain(first, "u1", styles[0]).explained[0]
    with pytest.raises(api.UsageError, match="Two styles"):
        app.explain(first, "u1", styles)
