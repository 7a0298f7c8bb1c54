import json

import pytest
from bs4 import BeautifulSoup

from engine.evaluation import report
from tests.kitchen import recipe_row, write_foodcom

NAME = "<script>alert(1)</script> $5 or $x^{ stew"


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.filterwarnings("error:Glyph")
def test_the_page_has_every_evaluation_and_needs_no_other_file(whydish, tmp_path):
    names = [NAME, *(f"寿司 {number}" for number in range(1, 22))]
    recipes = [recipe_row(row, name, ["salt", "leek", name]) for row, name in enumerate(names)]
    given = {(p, row): 5 for p in range(12) for row in range(22) if (p + 1) * row % 7 < 3}
    whydish("import", write_foodcom(tmp_path / "data", recipes, given))
    whydish("evaluate", "report", "-o", tmp_path / "page.html", "--samples", 1)
    page = read(tmp_path / "page.html")
    headings = [heading.text for heading in page.select("h2")]
    assert headings == ["Data", "Faithfulness", "Fidelity", "Accuracy"]
    assert len(page.select("img")) == 12 and "A first visit" in page.text
    assert all(image["src"].startswith("data:") for image in page.select("img"))
    assert not page.select("script, link, .note")
    assert all(f"Table {number}:" in page.text for number in range(5, 21))


def test_parts_that_the_data_cannot_support_say_so(kitchen, whydish, tmp_path):
    options = "-o", tmp_path / "page.html", "--core", 500, "--paper-filter", "--json"
    assert len(json.loads(whydish("evaluate", "report", *options).out)["parts"]) == 3
    notes = [note.text for note in read(tmp_path / "page.html").select(".note")]
    assert sum("500-core is empty" in note for note in notes) == 3
    assert sum("filter leaves nothing" in note for note in notes) == 1


def test_a_bad_path_fails_before_the_work(kitchen, whydish, tmp_path):
    printed = whydish("evaluate", "report", "-o", tmp_path / "no" / "page.html", status=1)
    assert "folder does not exist" in printed.err
    assert "Faithfulness" not in printed.err


def test_a_long_catalog_gets_the_bootstrap_only_on_request(kitchen, whydish, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "_MOST_BOOTSTRAPPED", 71)
    monkeypatch.setattr(report, "_EXPERIMENTS", {"bootstrap": report._EXPERIMENTS["bootstrap"]})
    whydish("evaluate", "report", "-o", tmp_path / "page.html", "--only", "accuracy")
    page = read(tmp_path / "page.html")
    assert [heading.text for heading in page.select("h2")] == ["Data", "Accuracy"]
    assert "--samples N includes it" in page.select_one(".note").text
