import json

import pytest

from engine.application import Application
from store.readers.options import ReadOptions

FOUND = {
    "Smørrebrød": ["smorrebrod", "smoerrebroed", "SMØRREBRØD", "smorre"],
    "Käsespätzle": ["kaesespaetzle", "kasespatzle", "käsespätzle", "spätzle"],
    "Gruenkohl": ["grünkohl"],
    "Gołąbki": ["golabki"],
    "Æbleskiver": ["aebleskiver"],
    "Bánh đa cua": ["banh da"],
    "Weißwurst": ["weisswurst"],
    "麻婆豆腐": ["豆腐", "麻婆", "麻婆豆腐"],
    "チキンカレー": ["カレー"],
    "김치찌개": ["찌개", "김치"],
    "ต้มยำกุ้ง": ["กุ้ง", "ต้มยำ"],
}


@pytest.fixture(scope="module")
def cookbook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spellings")
    recipes = [{"@type": "Recipe", "name": n, "recipeIngredient": ["2 leeks"]} for n in FOUND]
    recipes.append(
        {"@type": "Recipe", "name": "腐乳豆", "recipeIngredient": ["1 rødbede", "白胡椒粉"]}
    )
    (folder / "recipes.json").write_text(json.dumps(recipes))
    app = Application(folder / "whydish.db", fill_empty=False)
    app.cookbook.import_files([folder / "recipes.json"], ReadOptions())
    return app.cookbook


@pytest.mark.parametrize("sort", ["popular", "name"])
@pytest.mark.parametrize("name", FOUND)
def test_a_name_is_found_as_people_type_it(cookbook, name, sort):
    for typed in FOUND[name]:
        assert [card.name for card in cookbook.search(typed, sort=sort)] == [name], typed


@pytest.mark.parametrize("typed", ["rodbede", "胡椒"])
def test_so_is_an_ingredient(cookbook, typed):
    assert [card.name for card in cookbook.search(typed)] == ["腐乳豆"]
