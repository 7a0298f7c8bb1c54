import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import whydish as api

CAKE = "simple walnut cake"
RECIPES = pd.DataFrame(
    {
        "id": [1, 2, 3],
        "name": ["Satay, [hot]", "Plain rice", "Crêpes"],
        "ingredients": [
            ["100 g peanuts", "1 onion, sliced"],
            np.array(["200 g rice"]),
            ("2 eggs",),
        ],
        "servings": [2, np.nan, 4],
    }
)
RATINGS = pd.DataFrame({"user": [7, 7, 8], "recipe": [1.0, 2.0, 1.0], "rating": [5, 4.5, 1]})


@pytest.fixture
def app(kitchen):
    with api.open(kitchen.db.path) as opened:
        yield opened


def test_importing_the_package_loads_nothing_heavy():
    check = "import sys, whydish; print({'numpy', 'pandas', 'engine', 'typer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_the_manuals_older_import_path_is_the_same_class():
    from engine.recommenders.base import Recommender

    assert api.Recommender is Recommender
    assert all(getattr(api, name) for name in api.__all__)


@pytest.mark.parametrize("recipes", [RECIPES, RECIPES.set_index("id")])
def test_frames_load_whole_silently_and_only_once(recipes, capfd):
    with api.open() as app:
        for new in (3, 0):
            report = app.load(recipes=recipes, ratings=RATINGS)
            assert (report.new_recipes, report.new_ratings, report.skipped) == (new, new, [])
        assert list(app.export("recipes").name) == list(RECIPES.name)
        satay = app.show(1)
        assert satay.name == "Satay, [hot]" and satay.ingredients == RECIPES.ingredients[0]
        assert satay.allergens["peanuts"] == "contains" and app.show(2).servings is None
        assert list(app.export("ratings", user=7).stars) == [5, 4.5]
        assert list(app.recommend(user=np.int64(7)).recipe) == ["3"]
    assert not app.path.exists() and capfd.readouterr() == ("", "")
    with pytest.raises(api.UsageError, match="closed"):
        app.recommend()


def test_exports_load_into_another_database(app):
    with api.open() as other:
        other.load(recipes=app.export("recipes"), ratings=app.export("ratings"))
        pd.testing.assert_frame_equal(other.recommend("u1"), app.recommend("u1"))


def test_it_answers_as_the_commands_do(app, whydish):
    def printed(*call):
        return json.loads(whydish(*call, "--user", "u1", "--json").out)

    assert app.recommend("u1").to_dict("records") == printed("recommend")
    assert app.explain(CAKE, "u1").to_dict("records") == printed("explain", CAKE)
    assert app.why_not(CAKE, "u1").to_dict() == printed("why-not", CAKE)
    assert app.show(CAKE, "u1").to_dict() == printed("show", CAKE)
    assert app.profile("u1").to_dict() == printed("profile")
    assert app.ask("find cake", "u1").to_dict() == printed("ask", "find cake")


def test_words_and_methods_share_a_session(app):
    assert 'Added "Sam"' in app.rate(CAKE, np.int64(5), "Sam")
    assert "is unrated again" in app.ask("undo", "sam").text
    app.ask("my son is allergic to eggs", "Sam")
    listed = app.recommend("Sam", 1000).recipe
    assert len(listed) and not any("eggs" in app.show(id_).allergens for id_ in listed)


def test_an_empty_table_keeps_its_columns(app):
    assert list(app.history().date) == list(app.search("zzzz").name) == []


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda app: app.recommend("mee"), api.NotFoundError),
        (lambda app: app.recommend(n=-1), api.UsageError),
        (lambda app: app.rate("cake", 5), api.AmbiguousError),
        (lambda app: app.rate(CAKE, float("nan")), api.UsageError),
        (lambda app: app.profile(health="lots"), api.UsageError),
        (lambda app: app.profile(allergies=["nuts"]), api.UsageError),
        (lambda app: app.export("people"), api.UsageError),
        (lambda app: app.load(), api.UsageError),
        (lambda app: app.load(RATINGS, scales=10), api.UsageError),
        (lambda app: app.build(rerank="ten"), api.UsageError),
        (lambda app: app.evaluate.accuracy(topk=5), api.UsageError),
        (lambda app: app.evaluate.accuracy(k=[5, 10]), api.UsageError),
        (lambda app: app.evaluate.fidelity(similarity="cosine"), api.UsageError),
        (lambda app: app.evaluate.faithfulness(people=0), api.UsageError),
        (lambda app: app.load(ratings=pd.DataFrame({"a": [1]})), api.DataError),
        (lambda app: app.load(ratings=RATINGS.assign(recipe="none such")), api.DataError),
    ],
)
def test_a_problem_is_one_of_our_errors(app, call, error):
    with pytest.raises(error):
        call(app)


def test_options_are_taken_as_the_commands_spell_them_and_as_numpys(app, tmp_path, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    two = np.int64(2)
    assert app.build("popular", rerank="10:5", seed=two, top=two).rerank == [10, 5]
    result = app.evaluate.accuracy(model="popular", core=two, k=two, csv="~/a.csv", latex="~/a.tex")
    assert pd.read_csv(tmp_path / "a.csv").ndcg_at_2.item() == pytest.approx(
        result.ndcg_at_2.item()
    )
    assert "popular" in (tmp_path / "a.tex").read_text(encoding="utf-8")
    cases = app.evaluate.faithfulness(style="lire", people=two, cases="~/c.csv", plot="~/f.svg")
    assert len(pd.read_csv(tmp_path / "c.csv")) == len(cases) and (tmp_path / "f.svg").exists()


def test_progress_is_reported_when_asked_for(kitchen):
    tasks = []
    with api.open(kitchen.db.path, progress=lambda task, *_: tasks.append(task)) as app:
        assert app.build("popular", top=2).recommendations
    assert "Explaining" in tasks
