from pathlib import Path

import pytest
from distributed import LocalCluster

from engine.application import Application
from engine.application.models import build_settings
from engine.precompute import shards
from store import settings


def everything(app):
    return list(app.exports.recommendations()), list(app.exports.explanations())


@pytest.fixture
def built(kitchen, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_SIZE", 40)
    report = kitchen.lists.build(build_settings(top=3, seed=4))
    assert (report.people, report.recommendations) == (160, 480)
    return everything(kitchen)


def test_one_process_and_several_give_the_same_result(kitchen, built, monkeypatch):
    monkeypatch.setattr(shards, "WORTH_PROCESSES", 1)
    kitchen.lists.build(build_settings(top=3, seed=4))
    assert everything(kitchen) == built


def test_a_dask_cluster_gives_the_same_result(kitchen, built):
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        kitchen.lists.build(build_settings(top=3, seed=4), cluster.scheduler_address)
        assert cluster.scheduler.n_tasks >= 4
    assert everything(kitchen) == built


def test_a_refresh_gives_what_the_batch_gave(kitchen, built):
    for user in ("u1", "u77"):
        stored = [row for row in built[1] if row["user"] == user]
        kitchen.people.save_profile(user, kitchen.people.profile(user))
        assert list(kitchen.exports.explanations(user)) == stored


def test_a_rating_during_a_build_is_not_overwritten_by_a_stale_list(kitchen):
    first = kitchen.advisor.recommend("u1").items[0].card.id

    def rate_meanwhile(task, done, total):
        if task == "Explaining" and done == 0:
            kitchen.people.rate("u1", first, 1)

    kitchen.progress = rate_meanwhile
    kitchen.lists.build(build_settings())
    assert first not in [item.card.id for item in kitchen.advisor.recommend("u1").items]


def test_a_refit_keeps_the_settings_of_the_last_build(kitchen):
    kitchen.lists.build(build_settings("popular", health=0.5, top=2, seed=9))
    fitted = kitchen.models.current()
    kitchen.cookbook.remove("100")
    assert kitchen.models.current() != fitted
    rows = list(kitchen.exports.recommendations())
    assert {(r["model"], r["health"], r["seed"], r["simulated"]) for r in rows} == {
        ("popular", 0.5, 9, False)
    }
    assert len(rows) == 320


def test_a_refit_never_replaces_a_build_that_finished_meanwhile(kitchen):
    settings.outdate_model(kitchen.db)
    other = Application(kitchen.db.path)
    kitchen.progress = lambda *_: other.lists.build(build_settings("popular", top=1))
    assert kitchen.models.current().settings.model == "popular"


def test_an_upgrade_reads_recipes_again_and_refits(kitchen, monkeypatch):
    kitchen.db.run("UPDATE recipe_facts SET facts = '{\"older\": 1}' WHERE recipe = 1")
    for module in ("foods", "models"):
        monkeypatch.setattr(f"engine.application.{module}.fingerprint", lambda *_: 0)
    fitted = kitchen.models.current()
    upgraded = Application(kitchen.db.path)
    assert upgraded.models.current() != fitted
    assert upgraded.cookbook.card("100").facts.allergens[0].allergen == "celery"


def test_a_build_that_is_stopped_between_shards_warns_of_nothing(kitchen, monkeypatch, recwarn):
    monkeypatch.setattr(shards, "WORTH_PROCESSES", 1)
    monkeypatch.setattr(shards, "SHARD_SIZE", 5)

    def interrupt(task, done, total):
        if task == "Explaining" and done:
            raise KeyboardInterrupt

    kitchen.progress = interrupt
    with pytest.raises(KeyboardInterrupt):
        kitchen.lists.build(build_settings())
    assert [str(each.message) for each in recwarn] == []


def test_a_build_on_several_cores_leaves_everything_in_the_one_file(kitchen, monkeypatch):
    monkeypatch.setattr(shards, "WORTH_PROCESSES", 1)
    monkeypatch.setattr(shards, "SHARD_SIZE", 5)
    kitchen.lists.build(build_settings(top=1))
    kitchen.close()
    assert not Path(f"{kitchen.db.path}-wal").exists()
