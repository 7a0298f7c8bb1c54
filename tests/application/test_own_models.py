"""A researcher's own model class, as it is edited, broken, moved and defined in a notebook."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine.application import Application
from engine.application.models import build_settings
from store import builds
from store.errors import DataError

ROOT = Path(__file__).parents[2]
FILES = {
    "mine": """
from mine_base import Base

class Mine(Base):
    fits = []
    def fit(self, ratings, catalog, seed):
        Mine.fits.append(seed)
        from mine_helper import order
        self.order = order(len(catalog))
""",
    "mine_base": """
import numpy as np
from engine.recommenders.base import Recommender

class Base(Recommender):
    def score(self, ratings, candidates):
        return np.tile(+self.order[candidates], (ratings.shape[0], 1))
""",
    "mine_helper": "import numpy as np\ndef order(size): return np.arange(size, dtype='f4')",
}


def forget_modules():
    for name in FILES:
        sys.modules.pop(name, None)


def edit(name, old, new):
    """The next command starts with nothing loaded, as a new process would."""
    path = Path(f"{name}.py")
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    forget_modules()


@pytest.fixture
def built(kitchen, whydish, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    for name, code in FILES.items():
        Path(f"{name}.py").write_text(code)
    kitchen.models.fit(build_settings("mine:Mine", health=0), "current")

    def first():
        return json.loads(whydish("recommend", "--user", "u1", "--json").out)[0]["recipe"]

    assert int(first()) > 160
    yield first
    forget_modules()


@pytest.mark.parametrize(
    "edits",
    [
        [("mine", "= order(", "= -order(")],
        [("mine_base", "+self.order", "-self.order")],
        [("mine_helper", "return np", "return -np")],
        [("mine", "self.order = ", "self.rank = -"), ("mine_base", "self.order", "self.rank")],
    ],
    ids=["class", "base class", "helper", "attributes"],
)
def test_a_change_of_code_fits_the_model_again(built, edits):
    for each in edits:
        edit(*each)
    assert int(built()) < 110


def test_unchanged_code_is_not_fitted_again(built, kitchen):
    before = builds.current(kitchen.db)
    forget_modules()
    built()
    assert builds.current(kitchen.db) == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("mine", "class Mine", "class Other"), "no attribute 'Mine'"),
        (("mine", "class Mine(", "class Mine(("), "SyntaxError"),
        (("mine_helper", "np.arange", "np.arrange"), "mine.py, line 9"),
        (("mine_base", "self.order", "self.odour"), "mine_base.py, line 7"),
        (("mine_base", "+self.order", "np.nan * self.order"), "finite numbers"),
        (("mine_base", ", (ratings.shape[0], 1)", ", 1"), "a row for each person"),
    ],
)
def test_a_broken_class_is_a_clear_error(built, whydish, change, message):
    edit(*change)
    assert message in whydish("recommend", "--user", "u1", status=1).err


def test_a_deleted_module_names_the_way_back(built, whydish):
    Path("mine.py").unlink()
    forget_modules()
    assert "whydish build" in whydish("recommend", "--user", "u1", status=1).err


def test_a_pinned_model_allows_only_changes_that_keep_its_scores(built, kitchen):
    pinned = builds.get(kitchen.db, kitchen.models.pin(build_settings("mine:Mine")))
    edit("mine_base", "+self.order", "1 * self.order")
    Application(kitchen.db.path).models.load(pinned)
    edit("mine_base", "1 * self.order", "-self.order")
    with pytest.raises(DataError, match="scores otherwise"):
        Application(kitchen.db.path).models.load(pinned)


NOTEBOOK = """
import sys
from pathlib import Path
import numpy as np
from engine.application import Application
from engine.application.models import build_settings
from engine.evaluation.accuracy.experiments import run_experiment
from engine.precompute import shards
from engine.recommenders.base import Recommender

shards.WORTH_PROCESSES = 1
SIGN = 1

class Cell(Recommender):
    def fit(self, ratings, catalog, seed):
        self.order = SIGN * np.arange(len(catalog), dtype="f4")

    def score(self, ratings, candidates):
        return np.tile(self.order[candidates], (ratings.shape[0], 1))

app = Application(Path(sys.argv[1]))
settings = build_settings(Cell, health=0)
assert app.lists.build(settings).recommendations == 1600
print(app.advisor.recommend("u1").items[0].card.id)
SIGN = -1
print(app.advisor.recommend("u1").items[0].card.id)
assert run_experiment("models", app.dataset(), core=5, models=[settings.model])[0]["auc"]
"""


def test_a_class_in_a_notebook_builds_in_workers_and_follows_its_cells(kitchen, whydish):
    command = [sys.executable, "-c", NOTEBOOK, kitchen.db.path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    before, after = done.stdout.split()
    assert int(after) < 110 < 160 < int(before)
    assert json.loads(whydish("recommend", "--user", "u1", "--json").out)[0]["recipe"] == after
    assert "another notebook" in whydish("recommend", "--user", "u2", status=1).err
