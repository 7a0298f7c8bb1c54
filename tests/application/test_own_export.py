"""Importing our own export changes nothing."""

import json

import pytest


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_published_figures_outlast_the_estimate_that_hides_them(kitchen, whydish, tmp_path, name):
    recipe = {"name": "Pilaf", "ingredients": ["200 g rice"], "servings": 2, "protein_g": 9}
    (tmp_path / "pilaf.json").write_text(json.dumps([recipe]))
    whydish("import", tmp_path / "pilaf.json")
    whydish("export", "recipes", "-o", tmp_path / name)
    whydish("import", tmp_path / name)
    (row,) = (row for row in kitchen.exports.recipes() if row["name"] == "Pilaf")
    assert row["nutrition"]["estimated"]
    assert (row["published"]["protein_g"], row["notes"]) == (9, ())
