from random import Random

from engine.application import Application
from engine.study import suggestions, trials
from engine.study.study import Study
from store.records import Profile
from tests.study.lab import SHORT


def planned(study):
    study = Study.named(Application(study.db.path), "lab")  # afresh, with no shortlist kept
    dishes, found = trials.dishes_for(study, Profile()), []
    for seed in range(12):
        rng = Random(seed)
        stars = {key: rng.choice([2, 4, 5]) for key in rng.sample(dishes, 8)}
        found += trials.plan_trials(study, study.protocol.conditions, stars, Profile(), rng)
    return found


def test_a_shortlist_changes_no_figure(study_from, monkeypatch):
    for size in ("hybrid.model.Hybrid.ALL_HEAD", "hybrid.model.Hybrid.HEAD_SIZE"):
        monkeypatch.setattr(f"engine.recommenders.{size}", 100)
    monkeypatch.setattr("engine.ranking.features.REFERENCE_SIZE", 20)
    study = study_from(f"list_size = 6\nseed = 1\n{SHORT}")
    whole = planned(study)
    assert len({trial.necessity_by_chance for trial in whole}) > 3
    rank, used = suggestions.ranks_without, set()

    def watched(ranking, *trials):
        used.add(len(ranking.candidates))
        return rank(ranking, *trials)

    monkeypatch.setattr(suggestions, "ranks_without", watched)
    monkeypatch.setattr("engine.ranking.features._SHORTLIST_SIZES", (20,))
    assert planned(study) == whole
    assert len(used) > 1
