import pytest

from store.records import Profile


@pytest.fixture
def app(kitchen):
    for recipe, stars in {"100": 5, "101": 5, "102": 5, "136": 4, "112": 1, "113": 1}.items():
        kitchen.people.rate("me", recipe, stars)
    return kitchen


def ranked(app):
    return [item.card.id for item in app.advisor.recommend(count=99).items]


def test_why_not_gives_each_recipes_true_rank_and_a_cause_that_holds(app):
    app.people.save_profile("me", Profile(health=0.8))
    answers = [app.questions.why_not(recipe).details for recipe in ranked(app)]
    assert [each["rank"] for each in answers] == list(range(1, len(answers) + 1))
    by_cause = {each["cause"]: each for each in reversed(answers)}
    assert {"listed", "health", "no link"} <= set(by_cause)
    app.people.save_profile("me", Profile(health=0))
    held = by_cause["health"]
    assert ranked(app).index(held["recipe"]) + 1 == held["rank_by_taste"] <= 10


def test_why_not_names_a_low_rating_that_really_holds_it_down(app):
    for recipe in ("103", "104", "105"):
        app.people.rate("me", recipe, 1)
    details = app.questions.why_not("109").details
    assert details["cause"] == "low rating" and set(details["because"]) <= {"103", "104", "105"}
    for recipe in details["because"]:
        app.people.use_rating("me", recipe, False)
    assert ranked(app).index("109") + 1 == details["rank_without"]


def test_why_not_names_the_ingredient_behind_a_filter(app):
    app.people.save_profile("me", Profile(allergens=("tree nuts",)))
    answer = app.questions.why_not("spiced walnut cake")
    assert answer.details["cause"] == "filter" and "contains tree nuts (walnut)" in answer.text
    assert app.questions.why_not("100").details["cause"] == "rated"


def test_compare_puts_the_higher_first_and_cites_its_ratings(app):
    soup = next(recipe for recipe in ranked(app) if int(recipe) < 112)
    answer = app.questions.compare("118", soup)
    assert (answer.details["above"], answer.details["cause"]) == (soup, "taste")
    assert set(answer.details["because"]) <= {"100", "101", "102", "112", "113"}


def test_what_if_foretells_the_list_and_saves_nothing(app):
    before = ranked(app)
    answer = app.questions.what_if(before[0], 1)
    assert ranked(app) == before
    app.people.rate("me", before[0], 1)
    assert [card.id for card in answer.recipes] == ranked(app)[:10]
    assert set(answer.details["entering"]) == set(ranked(app)[:10]) - set(before[:10]) != set()


def test_healthier_keeps_to_the_kind_of_dish_and_gives_true_differences(app):
    answers = [(own, app.questions.healthier(own.id)) for own in app.cookbook.search("curry")]
    assert any(answer.recipes for _, answer in answers)
    for own, answer in answers:
        for card, difference in zip(answer.recipes, answer.details["differences"], strict=True):
            assert "Curry" in card.name and card.facts.scores.grade < own.facts.scores.grade
            assert difference["kcal"] == card.facts.nutrition.kcal - own.facts.nutrition.kcal
            assert card.facts.nutrition.sodium_mg <= 1.1 * own.facts.nutrition.sodium_mg + 80


def test_the_pantry_names_what_is_missing(app):
    answer = app.questions.pantry(["Feta", "lettuce"])
    assert answer.recipes[0].name.endswith("Feta Salad")
    assert answer.details["matches"][0]["uses"] == ["Feta", "lettuce"]
    assert "mint" in answer.details["matches"][0]["missing"]
    assert "salt" not in answer.remarks[0]


def test_a_taste_names_its_ratings_and_follows_a_correction(app):
    def leanings():
        return {(each.subject, each.liked): set(each.recipes) for each in app.questions.leanings()}

    assert leanings()["soups", True] == {"100", "101", "102"}
    assert ("celery", True) not in leanings()
    assert leanings()["cakes", False] == {"112", "113"}
    app.people.use_rating("me", "112", False)
    assert ("cakes", False) not in leanings()
    assert "Not used, as you asked: Simple Lemon Cake" in app.questions.portrait().text
