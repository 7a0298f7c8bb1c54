from statistics import mean

import pytest

from engine.application import Application
from engine.application.models import build_settings
from engine.application.restrictions import with_restrictions, without_restrictions
from engine.application.session import Session
from engine.conversation import Conversation
from store import builds
from store.readers.options import ReadOptions
from store.records import Filters, Profile
from tests.kitchen import recipe_row, write_foodcom

SOUPS = ["100", "101", "102", "103"]


def names(app, user="me", **options):
    return [item.card.name for item in app.advisor.recommend(user, **options).items]


def like(app, recipes, stars=5):
    for recipe in recipes:
        app.people.rate("me", recipe, stars)


def test_a_newcomer_gets_a_varied_list_and_is_told_so(kitchen):
    suggestions = kitchen.advisor.recommend()
    assert "no ratings yet" in suggestions.notice
    assert len({item.card.name.split()[-1] for item in suggestions.items}) >= 4
    why = kitchen.advisor.why(suggestions.items[0].card.id)
    assert "haven't rated anything" in why.lead and "liked by" in why.lead
    assert not any(each.explained or each.best for each in why.explanations)


def test_soups_bring_soups_without_retraining(kitchen):
    fitted = kitchen.models.current()
    like(kitchen, SOUPS)
    assert sum("Soup" in name for name in names(kitchen)[:5]) >= 4
    assert kitchen.models.current() == fitted


def test_eight_real_soups_bring_soups(shared_data, tmp_path):
    app = Application(tmp_path / "whydish.db", fill_empty=False)
    app.cookbook.import_files([shared_data / "foodcom"], ReadOptions())
    like(app, [card.id for card in app.cookbook.search("soup", limit=8)])
    items = app.advisor.recommend().items
    assert sum(item.card.facts.course == "soup" for item in items) >= 6
    why = app.advisor.why(items[0].card.id)
    assert all(each.explained for each in why.explanations[:5])
    assert why.nutrition_line.startswith(f"Estimated grade {why.card.facts.scores.grade}: ")


def test_low_ratings_push_like_recipes_away(kitchen):
    def mean_rank_of_soups():
        # 110 is another version of the soup that is liked.
        return mean(kitchen.advisor.why(str(recipe)).rank for recipe in (106, 107, 108, 109, 111))

    like(kitchen, ["104", "112", "124"])
    before = mean_rank_of_soups()
    like(kitchen, SOUPS, stars=1)
    assert before < 30 < 58 < mean_rank_of_soups()


def test_health_improves_the_grades(kitchen):
    like(kitchen, SOUPS)

    def points(weight):
        kitchen.people.save_profile("me", Profile(health=weight))
        items = kitchen.advisor.recommend().items
        return sum(item.card.facts.scores.grade_points for item in items)

    assert points(0) > points(0.7) >= points(1)


def test_where_health_or_popularity_is_the_reason_no_rating_gets_the_credit(kitchen):
    like(kitchen, SOUPS)
    for chosen, cause in (
        ({"health": 1}, "here for its good health grade"),
        ({"model": "popular", "health": 0}, "here for its 21 fans"),
    ):
        kitchen.models.fit(build_settings(**chosen), "current")
        why = kitchen.advisor.why(kitchen.advisor.recommend().items[3].card.id)
        assert cause in why.lead and "None of your likes" in why.lead
        assert not any(each.best for each in why.explanations)


def test_the_papers_mode_explains_by_the_papers_scores(kitchen):
    kitchen.models.fit(build_settings(rerank=(10, 5)), "current")
    line = kitchen.advisor.why("100", "u1").nutrition_line
    assert "WHO targets" in line and "balance score" in line


def test_the_papers_reranking_keeps_the_best_balanced_of_the_top_n(kitchen):
    kitchen.models.fit(build_settings("funk-svd", rerank=(10, 10)), "current")
    top_n = kitchen.advisor.recommend("u1").items
    now = kitchen.lists.query(kitchen.directory.person("u1"))
    ranking = now.ranking()
    assert min(item.score for item in top_n) == pytest.approx(
        sorted(ranking.taste_scores[ranking.is_open])[-10], abs=1e-3
    )
    kitchen.models.fit(build_settings("funk-svd", rerank=(10, 3)), "current")
    expected = sorted(top_n, key=lambda item: item.card.facts.scores.balance)[:3]
    assert names(kitchen, "u1") == [item.card.name for item in expected]


def test_a_profile_is_a_hard_filter_on_every_suggestion(kitchen):
    like(kitchen, [*SOUPS, "136", "124"])
    profile = with_restrictions(
        Profile(), kitchen.foods, ["celery, Nuts"], ["veggie"], ["mushrooms"]
    )
    kitchen.people.save_profile("me", profile)
    questions = kitchen.questions
    answers = [
        questions.similar("136"),
        questions.healthier("124"),
        questions.pantry(["basil", "celery"]),
        questions.what_if("112", 5),
    ]
    offered = names(kitchen, count=99) + [card.name for each in answers for card in each.recipes]
    offered += [card.name for card in kitchen.cookbook.first_dishes(profile)]
    assert len(set(offered)) > 10
    assert not [
        n for n in offered if {"Soup", "Walnut", "Mushroom", "Beef", "Tuna"} & set(n.split())
    ]
    assert "contains celery (celery)" in kitchen.advisor.why("106").lead


def test_dropping_a_dislike_keeps_an_allergy_of_the_same_name(kitchen):
    both = Profile(allergens=("fish",), dislikes=("fish",))
    assert without_restrictions(both, ["fish"], kitchen.foods) == Profile(allergens=("fish",))


def test_an_allergy_to_any_food_also_keeps_out_what_is_unidentified(kitchen, tmp_path):
    files = write_foodcom(tmp_path / "de", [recipe_row(1, "mus", ["4 Quaxäpfel"])], {("x", "1"): 5})
    kitchen.cookbook.import_files([files], ReadOptions())
    kitchen.people.save_profile("me", with_restrictions(Profile(), kitchen.foods, ["Cherries"]))
    assert not {"Mus", "Simple Cherry Cake"} & set(names(kitchen, count=99))
    assert "allergic" in kitchen.advisor.why("simple cherry cake").lead
    dropped = without_restrictions(kitchen.people.profile("me"), ["cherry"], kitchen.foods)
    kitchen.people.save_profile("me", dropped)
    assert kitchen.people.profile("me") == Profile()


def test_an_unknown_ingredient_keeps_a_recipe_out_until_it_is_taught(kitchen, tmp_path):
    rows = [recipe_row(1, "torte", ["200 g Zwirbelnüsse"]), recipe_row(2, "mus", ["4 Quaxäpfel"])]
    kitchen.cookbook.import_files(
        [write_foodcom(tmp_path / "de", rows, {("x", "1"): 5})], ReadOptions()
    )
    assert {"Torte", "Mus"} <= set(names(kitchen, count=99))
    kitchen.people.save_profile("me", Profile(allergens=("tree nuts",)))
    assert not {"Torte", "Mus"} & set(names(kitchen, count=99))
    unknown = kitchen.cookbook.search(filters=Filters(only_unidentified=True))
    assert [card.name for card in unknown] == ["Torte", "Mus"]
    kitchen.foods.teach("zwirbelnusse", "hazelnuts")
    kitchen.foods.teach("Quaxäpfel", "apples")
    assert {"Torte", "Mus"} & set(names(kitchen, count=99)) == {"Mus"}


def test_a_rating_refreshes_that_person_alone(kitchen):
    kitchen.lists.build(build_settings())
    build, before = kitchen.models.current(), names(kitchen, "u1")
    kitchen.people.rate("u1", before[0], 1)
    everyone = set(builds.people_with_lists(kitchen.db, build.key))
    assert len(everyone) == 159 and kitchen.directory.person("u1").key not in everyone
    assert before[0] not in names(kitchen, "u1")


def test_a_dismissed_recipe_stays_out_and_an_unused_rating_has_no_effect(kitchen):
    like(kitchen, ["112"])
    kitchen.people.mark("me", "100", "dismissed")
    expected = names(kitchen, count=99)
    like(kitchen, ["100"])
    kitchen.people.use_rating("me", "100", False)
    assert names(kitchen, count=99) == expected
    assert "Simple Leek Soup" not in expected


def test_erasing_a_person_leaves_no_trace_in_the_file(kitchen):
    kitchen.people.rate("zebediah", "100", 5)
    kitchen.people.save_profile("zebediah", Profile(dislikes=("quokkaberry",)))
    kitchen.lists.build(build_settings())
    Conversation(Session(kitchen, "zebediah", resume=True)).ask("I'm vegan")
    raters = kitchen.cookbook.card("100").crowd_count
    assert kitchen.people.erase("zebediah") == (1, [], [])
    stored = b"".join(path.read_bytes() for path in kitchen.db.path.parent.glob("whydish.db*"))
    assert b"zebediah" not in stored and b"quokkaberry" not in stored
    assert kitchen.cookbook.card("100").crowd_count == raters - 1
    assert len(names(kitchen, "u1")) == 10


def test_the_rating_just_given_comes_first(kitchen):
    for recipe, stars in (("100", 3), ("101", 5), ("102", 1)):
        kitchen.people.rate("me", recipe, stars)
    assert [card.id for card in kitchen.people.rated("me")] == ["102", "101", "100"]
