import numpy as np
import pytest

from engine.application import Application
from engine.precompute.model import Model
from engine.recommenders.state import to_arrays
from engine.study import trials
from engine.study.overview import overview
from engine.study.report import report_page
from engine.study.results import collect
from engine.study.study import Study
from engine.study.summary import summarise
from store import builds, settings
from store.errors import DataError
from tests.study.lab import reply, take_part, visit_of

ODD_STARS = 4.3210987


def pinned(study):
    [build] = study.models().values()
    return study.app.models.load(build)


def file_holds(app, stars):
    stored = b"".join(path.read_bytes() for path in app.db.path.parent.glob("whydish.db*"))
    return np.float32(stars).tobytes() in stored


@pytest.fixture
def with_rater(app, study_from):
    for card in app.cookbook.search(limit=6):
        app.people.rate("zebediah", card.id, ODD_STARS)
    settings.outdate_model(app.db)  # as importing them would
    return study_from()


def test_the_model_becomes_that_which_never_saw_them(prepared, app, with_rater):
    take_part(with_rater, "ann", until="taste")
    first, second = app.cookbook.search(limit=2)
    app.people.rate("latecomer", first.id, 5)
    app.cookbook.remove(second.id)
    app.models.pin(app.models.settings())  # as a killed command leaves one behind
    assert file_holds(app, ODD_STARS)

    assert app.people.erase("zebediah") == (6, ["lab"], [])
    assert not file_holds(app, ODD_STARS)
    assert len(builds.pinned(app.db)) == 1
    never_saw = pinned(Study.named(prepared, "lab"))
    np.testing.assert_equal(to_arrays(pinned(with_rater)), to_arrays(never_saw))


def test_the_study_runs_on_and_the_researcher_is_told(app, with_rater):
    take_part(with_rater, "before")
    take_part(with_rater, "midway", until="taste")
    reading = visit_of(with_rater, "reading")
    page = reading.begin()
    Application(app.db.path).people.erase("zebediah")
    while page.question:
        page = reading.answer(*reply(page, {}))
    assert page.code == take_part(with_rater, "midway")[-1].code == "DONE42"

    results = collect(with_rater)
    assert [row["model_version"] for row in results.participants] == [1, 2, 2]
    [change] = overview(results).changes
    assert "before: 1; since: 2" in change
    assert change in report_page(with_rater, results, summarise(results))


def test_trials_that_an_erasure_overtakes_are_planned_again(app, with_rater, monkeypatch):
    plan, held = trials.plan_trials, []

    def overtaken(study, *rest):
        if not held:
            with monkeypatch.context() as quickly:
                quickly.setattr("store.database.Database.empty_log", lambda *_: None)
                Application(app.db.path).people.erase("zebediah")
        held.append(ODD_STARS in pinned(study).crowd.stars)
        return plan(study, *rest)

    monkeypatch.setattr("engine.study.preparation.plan_trials", overtaken)
    assert take_part(with_rater, "ann")[-1].code == "DONE42"
    assert held == [True, False]


def test_someone_whom_the_model_never_saw_leaves_it_alone(app, study):
    take_part(study, "ann", until="taste")
    before = study.models()
    app.people.rate("latecomer", app.cookbook.search(limit=1)[0].id, 5)
    assert app.people.erase("latecomer") == (1, [], [])
    assert study.models() == before
    assert overview(collect(study)).changes == []


def erasing_during_a_fit(app, user, monkeypatch):
    fit = Model.fit

    def overtaken(*arguments):
        monkeypatch.setattr(Model, "fit", fit)
        Application(app.db.path).people.erase(user)
        return fit(*arguments)

    monkeypatch.setattr(Model, "fit", overtaken)


def test_two_erasures_at_once_both_reach_the_model(app, study_from, monkeypatch):
    for user in ("ann", "bob"):
        app.people.rate(user, "Lasagne", ODD_STARS)
    settings.outdate_model(app.db)
    study = study_from()
    erasing_during_a_fit(app, "bob", monkeypatch)
    assert app.people.erase("ann") == (1, ["lab"], [])
    assert np.float32(ODD_STARS) not in pinned(study).crowd.stars
    assert not file_holds(app, ODD_STARS)


@pytest.mark.parametrize("state", ["pinned", "current", "unfinished"])
def test_a_model_that_an_erasure_overtakes_is_fitted_again(app, monkeypatch, state):
    app.people.rate("ann", "Lasagne", ODD_STARS)
    erasing_during_a_fit(app, "ann", monkeypatch)
    app.models.fit(app.models.settings(), state)
    assert not file_holds(app, ODD_STARS)


def test_a_missing_module_holds_up_only_those_whom_its_model_saw(app, with_rater):
    app.db.run("UPDATE builds SET settings = replace(settings, 'hybrid', 'gone:Model')")
    app.people.rate("latecomer", "Lasagne", 5)
    elsewhere = Application(app.db.path)
    assert elsewhere.people.erase("latecomer") == (1, [], [])
    with pytest.raises(DataError, match="A study uses it"):
        elsewhere.people.erase("zebediah")
