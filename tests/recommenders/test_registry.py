import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.recommenders.registry import DEFAULT_MODEL, MODEL_NAMES, SIMILARITIES, create
from engine.recommenders.state import restore, to_arrays
from store.errors import UsageError
from tests.recommenders.kitchen import PER_THEME, RECIPES, person, themed_dataset

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "models.md"


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    return set(done.stdout.decode().split())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry not in ("", ".")])
    return tmp_path


def test_an_unknown_name_lists_the_names():
    with pytest.raises(UsageError, match=f"no model .*{DEFAULT_MODEL}.*item-knn"):
        create("itemknn")


def test_listing_names_imports_nothing_heavy():
    assert "numpy" not in modules_after("import engine.recommenders.registry")


def test_making_models_imports_no_training_library():
    code = "from engine.recommenders.registry import *\n[create(name) for name in MODEL_NAMES]"
    assert not modules_after(code) & {"sklearn", "pandas", "implicit", "surprise", "PIL", "timm"}


def test_all_twenty_similarities_are_in_the_combination():
    assert len(SIMILARITIES) == 20
    assert {type(create(name)) for name in SIMILARITIES} == set(create("content").PARTS)


def test_the_page_names_every_model():
    page = PAGE.read_text(encoding="utf-8")
    assert [name for name in MODEL_NAMES if f"`{name}`" not in page] == []


def test_the_class_on_the_page_works(folder):
    (code,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    (folder / "my_models.py").write_text(code, encoding="utf-8")
    data, model = themed_dataset(), create("my_models:PureSVD")
    model.fit(data.ratings, data.catalog, 0)
    restore(loaded := create("my_models:PureSVD"), to_arrays(model))
    scores = loaded.score(person({0: 5, 1: 5, 2: 4}), np.arange(RECIPES))[0]
    assert (np.argsort(-scores)[:5] < PER_THEME).all()


@pytest.mark.parametrize(
    ("name", "code", "message"),
    [
        ("absent:Model", "", "No module named 'absent'"),
        ("lacking:Model", "", "no attribute 'Model'"),
        ("broken:Model", "class Model(", "SyntaxError"),
        ("plain:Model", "class Model: ...", "must be a subclass"),
        ("half:Model", "from engine.recommenders.base import Recommender as Model", "abstract"),
        ("model.py:", "", "There is no model"),
    ],
)
def test_a_faulty_class_of_ones_own_is_a_clear_error(folder, name, code, message):
    for module in ("lacking", "broken", "plain", "half"):
        (folder / f"{module}.py").write_text(code, encoding="utf-8")
    with pytest.raises(UsageError, match=message):
        create(name)
