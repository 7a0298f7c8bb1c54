import json

import pytest

from engine.application import Application
from engine.application.cookbook import with_profile
from engine.application.models import build_settings
from engine.application.restrictions import with_restrictions
from engine.application.session import Session
from engine.conversation import Conversation
from store.errors import AmbiguousError, DataError
from store.readers.options import ReadOptions
from store.records import Filters, Profile
from tests.kitchen import ratings, recipe_row, recipes, write_csv, write_foodcom


def read(app, *paths):
    return app.cookbook.import_files(paths, ReadOptions())


def stars(app, user):
    return {card.id: card.rating.stars for card in app.people.rated(user)}


def test_importing_again_duplicates_nothing_and_keeps_the_model(kitchen, kitchen_files):
    fitted = kitchen.models.current()
    report = read(kitchen, kitchen_files)
    assert (report.recipes, report.ratings) == (len(recipes()), len(ratings()))
    assert (report.new_recipes, report.new_ratings) == (0, 0)
    assert kitchen.models.current() == fitted


def test_importing_again_keeps_what_was_entered_since(kitchen, kitchen_files):
    (user, recipe), given = next(iter(ratings().items()))
    other = 1 if given != 1 else 2
    kitchen.people.rate(user, recipe, other)
    kitchen.people.rate("me", recipe, 4)
    original = kitchen.cookbook.page(recipe).recipe
    kitchen.cookbook.save_edit(type(original)(original.source, recipe, "Mine", ("2 tbsp tahini",)))
    read(kitchen, kitchen_files)
    assert (stars(kitchen, user)[recipe], stars(kitchen, "me")) == (other, {recipe: 4})
    [card] = kitchen.cookbook.search("mine")
    assert [found.allergen for found in card.facts.allergens] == ["sesame"]


def test_a_later_review_without_stars_does_not_erase_them(kitchen, tmp_path):
    rows = [
        ["ann", "100", 5, "2021-01-01"],
        ["ann", "100", "", "2022-01-01"],
        ["ann", "100", 2, "2019-01-01"],
    ]
    read(kitchen, write_csv(tmp_path / "r.csv", [["user", "recipe", "stars", "date"], *rows]))
    assert stars(kitchen, "ann") == {"100": 5}


def test_zero_means_cooked_without_stars(kitchen):
    user, recipe = next(pair for pair, given in ratings().items() if given == 0)
    assert stars(kitchen, user)[recipe] is None


def test_an_unreadable_file_undoes_the_whole_import(kitchen, tmp_path):
    good = write_foodcom(
        tmp_path / "good", [recipe_row(900, "new dish", ["rice"])], {("x", "900"): 5}
    )
    (tmp_path / "empty.csv").touch()
    with pytest.raises(DataError, match=r"empty\.csv"):
        read(kitchen, good, tmp_path / "empty.csv")
    assert kitchen.cookbook.size() == len(recipes())
    assert not kitchen.people.is_known("x")


def test_a_rating_of_an_unknown_recipe_is_skipped_with_its_place(kitchen, tmp_path):
    rows = [["user", "recipe", "rating"], ["ann", "Simple Leek Soup", 4], ["ann", "999", 5]]
    report = read(kitchen, write_csv(tmp_path / "mine.csv", rows))
    [skipped] = report.skipped
    assert (report.ratings, stars(kitchen, "ann")) == (1, {"100": 4})
    assert "mine.csv" in skipped.where and "3" in skipped.where and "999" in skipped.reason


def test_two_sources_never_collide(kitchen, tmp_path):
    clash = write_foodcom(
        tmp_path / "b", [recipe_row(100, "other dish", ["rice"])], {("u1", "100"): 1}
    )
    kitchen.cookbook.import_files([clash], ReadOptions(source="site"))
    assert kitchen.cookbook.card("foodcom:100").name == "Simple Leek Soup"
    assert stars(kitchen, "site:u1") == {"site:100": 1}
    for ambiguous in (lambda: kitchen.cookbook.card("100"), lambda: kitchen.people.rated("u1")):
        with pytest.raises(AmbiguousError, match="site:"):
            ambiguous()


def test_a_removed_recipe_keeps_its_ratings_and_can_come_back(kitchen):
    kitchen.people.rate("me", "100", 5)
    top = kitchen.advisor.recommend().items[0].card
    for recipe in ("100", top.id):
        kitchen.cookbook.remove(recipe)
    assert top.id not in [item.card.id for item in kitchen.advisor.recommend(count=99).items]
    assert kitchen.cookbook.search(top.name) == []
    assert stars(kitchen, "me") == {"100": 5}
    kitchen.cookbook.restore(top.id)
    assert [card.id for card in kitchen.cookbook.search(top.name)] == [top.id]


def test_a_recipe_that_nobody_rated_can_be_recommended(kitchen, tmp_path):
    lines = ["2 leeks", "2 sticks celery", "2 carrots", "200 g lentils"]
    own = {"@type": "Recipe", "name": "Leek and Lentil Soup", "recipeIngredient": lines}
    (tmp_path / "own.json").write_text(json.dumps(own))
    app = Application(tmp_path / "alone.db", fill_empty=False)
    rows = [recipe_row(id_, name, ingredients) for id_, _, name, ingredients in recipes()]
    read(app, write_foodcom(tmp_path / "unrated", rows, {("u", "170"): 3}), tmp_path / "own.json")
    for recipe in ("simple leek soup", "simple lentil soup"):
        app.people.rate("me", recipe, 5)
    app.people.save_profile("me", Profile(health=0))
    assert "Leek and Lentil Soup" in [item.card.name for item in app.advisor.recommend().items]


def test_a_source_keeps_a_second_files_ids_as_they_are(kitchen, tmp_path):
    header = ["id", "name", "ingredients"]
    first = write_csv(tmp_path / "a.csv", [header, [1, "Toast", "bread"]])
    second = write_csv(tmp_path / "b.csv", [header, [1, "Congee", "rice"]])
    rated = write_csv(tmp_path / "r.csv", [["recipe", "rating"], [1, 4]])
    read(kitchen, first)
    kitchen.cookbook.import_files([second, rated], ReadOptions(source="b"))
    assert (kitchen.cookbook.card("own:1").name, stars(kitchen, "me")) == ("Toast", {"b:1": 4})


def test_a_name_is_the_same_person_in_any_case(kitchen, tmp_path):
    rows = [["user", "recipe", "stars"], ["Me", 100, 5], ["Ann", 100, 4], ["ann", 101, 3]]
    read(kitchen, write_csv(tmp_path / "family.csv", [*rows, ["aB1", 100, 1], ["Ab1", 100, 2]]))
    kitchen.people.rate("ANN", "102", 2)
    assert kitchen.people.names() == ["me", "Ann", "aB1", "Ab1"]
    assert (stars(kitchen, "ME"), len(stars(kitchen, "ann"))) == ({"100": 5}, 3)


def test_a_short_file_on_another_scale_is_refused_and_a_dash_is_no_rating(kitchen, tmp_path):
    short = write_csv(tmp_path / "a.csv", [["recipe", "rating"], [100, 8], [101, 4], [102, 2]])
    with pytest.raises(DataError, match="--scale 10"):
        read(kitchen, short)
    read(kitchen, write_csv(tmp_path / "b.csv", [["recipe", "rating"], [100, "-"], [101, 4]]))
    assert stars(kitchen, "me") == {"101": 4}


def test_ratings_in_bulk_end_up_as_a_few_do(kitchen, kitchen_files, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.importing.incoming._PACKED_TOGETHER", 7)
    monkeypatch.setattr("store.ratings._WORTH_REINDEXING", 0)
    bulk = Application(tmp_path / "bulk.db", fill_empty=False)
    rows = [["user", "recipe", "stars"], ["ann", 100, 2], ["ann", 999, 1], ["ann", 100, 3]]
    twice = write_csv(tmp_path / "twice.csv", rows)
    report = read(bulk, twice, kitchen_files)
    read(kitchen, twice)
    assert (report.ratings, stars(bulk, "ann")) == (len(ratings()) + 1, {"100": 3})
    assert [skipped.where for skipped in report.skipped] == [f"{twice}, line 3"]
    assert sorted(map(str, bulk.exports.ratings())) == sorted(map(str, kitchen.exports.ratings()))
    assert bulk.db.value("SELECT count(*) FROM ratings INDEXED BY ratings_by_recipe") > 0
    assert (bulk.db.value("PRAGMA foreign_keys"), bulk.db.rows("PRAGMA foreign_key_check")) == (
        1,
        [],
    )


def test_facts_from_other_processes_are_the_same(kitchen, kitchen_files, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.importing.analysis.BATCH", 5)
    monkeypatch.setattr("engine.jobs.SECONDS_WORTH_PROCESSES", 0)
    spread = Application(tmp_path / "spread.db", fill_empty=False)
    for app in (kitchen, spread):
        app.foods.teach("paprika", "peanuts")
    read(spread, kitchen_files)
    assert list(spread.exports.recipes()) == list(kitchen.exports.recipes())
    assert "peanuts" in list(spread.exports.recipes())[-1]["allergens"]


@pytest.mark.parametrize(
    ("allergy", "step"),
    [
        ("kiwis", "Top with sliced kiwi."),
        ("mushrooms", "Garnish with porcini."),
        ("aubergine", "Serve with grilled eggplant."),
        ("strawberries", "Serve with strawberry jam."),
    ],
)
def test_an_allergy_to_any_food_is_matched_in_steps(kitchen, tmp_path, allergy, step):
    rows = [
        ["name", "ingredients", "steps"],
        ["Quiet Bowl", "rice", step],
        ["Quiet Pot", "rice", ""],
    ]
    read(kitchen, write_csv(tmp_path / "mine.csv", rows))
    profile = with_restrictions(Profile(), kitchen.foods, [allergy])
    kitchen.people.save_profile("me", profile)

    def found(filters):
        return [card.name for card in kitchen.cookbook.search("quiet", filters=filters)]

    offered = {item.card.name for item in kitchen.advisor.recommend(count=99).items}
    assert offered & {"Quiet Bowl", "Quiet Pot"} == {"Quiet Pot"}
    assert found(with_profile(Filters(), profile)) == ["Quiet Pot"]
    assert found(Filters(include=(allergy,))) == found(Filters(words=(allergy,))) == []
    assert kitchen.cookbook.card("Quiet Bowl").conflicts == (
        f"may have {allergy} (named in its title, steps or notes), to which you are allergic",
    )
    said = Conversation(Session(kitchen, "me")).ask(f"does Quiet Bowl contain {allergy}?").text
    assert "its title, steps or notes name it" in said


def test_a_build_on_other_processes_can_follow_such_an_import(kitchen, kitchen_files, monkeypatch):
    monkeypatch.setattr("engine.importing.analysis.BATCH", 5)
    monkeypatch.setattr("engine.precompute.shards.WORTH_PROCESSES", 1)
    for turn in range(2):
        read(Application(kitchen.db.path.with_name(f"{turn}.db"), fill_empty=False), kitchen_files)
        assert kitchen.lists.build(build_settings(top=1)).people == 160
