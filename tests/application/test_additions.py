import io
import json
import sys

import pytest

import whydish

SOUP = "Green Soup\nServes 2\n200 g peas\n30 g walnuts\nBoil it all.\n"


@pytest.fixture
def add(kitchen, whydish, monkeypatch):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.delenv("EDITOR", raising=False)

    def add(text, *options, status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return whydish("add", *options, status=status)

    return add


def names(kitchen):
    return [card.name for card in kitchen.cookbook.search("Green Soup") if card.source == "own"]


def test_piped_text_is_shown_and_saved_once(kitchen, add):
    assert "Contains tree nuts: 30 g walnuts" in add(SOUP, "--dry-run").out
    assert "Green Soup" not in names(kitchen)
    printed = add(SOUP).out
    assert printed.index("- 200 g peas") < printed.index("Saved Green Soup")
    assert json.loads(add(SOUP, "--json").out)["servings"] == 2
    assert names(kitchen).count("Green Soup") == 1


def test_another_recipe_of_the_same_name_replaces_nothing(kitchen, add):
    add(SOUP)
    add(SOUP.replace("walnuts", "butter"))
    assert names(kitchen).count("Green Soup") == 2


def test_from_python(tmp_path):
    lab = whydish.open(tmp_path / "lab.db")
    assert lab.show(lab.add(SOUP).id).allergens == {"tree nuts": "contains"}


def test_bad_text(add):
    assert "one to a line" in add("Just a thought.", status=1).err
    assert "empty" in add("", status=2).err


def test_the_editor_keeps_what_cannot_be_read(kitchen, add, tmp_path, monkeypatch):
    script = tmp_path / "editor.py"
    monkeypatch.setenv("EDITOR", f'"{sys.executable}" "{script}"')
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    script.write_text("")
    assert "Nothing was saved" in add("").err
    script.write_text("import sys; open(sys.argv[1], 'a').write('Just a thought.')")
    assert "still in" in add("", status=1).err
    script.write_text(f"import sys; open(sys.argv[1], 'a').write({SOUP!r})")
    assert "Saved Green Soup" in add("").out
    assert ["thought" in path.read_text() for path in tmp_path.glob("whydish-*.md")] == [True]
