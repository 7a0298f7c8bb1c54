"""Limits and wishes, as a conversation sets, keeps and drops them."""

import json

import pytest
from msgspec.structs import replace

from engine.application.session import Session
from engine.conversation import Conversation
from store.readers.options import ReadOptions
from store.records import Filters, Profile
from tests.conversation.scene import allergens, names


def test_undo_after_a_filter_takes_back_the_filter(app, talk):
    talk.ask("4 stars")
    talk.ask("no mushrooms")
    assert not talk.ask("undo").changed
    assert talk.session.filters == Filters()
    assert app.cookbook.card("Moussaka").rating.stars == 4


def test_an_allergy_is_kept_for_good(app, talk):
    talk.ask("I'm allergic to peanuts")
    found = Conversation(Session(app, "me")).ask("something Thai").recipes
    assert found
    assert not any("peanuts" in allergens(card) for card in found)


def test_another_persons_allergy_outlasts_new_requests_but_is_not_saved(app, talk):
    talk.ask("my son is allergic to eggs")
    found = talk.ask("find a cake").recipes + talk.ask("any breakfast ideas?").recipes
    assert found
    assert not any("eggs" in allergens(card) for card in found)
    assert "eggs" not in app.people.profile("me").allergens


def test_an_empty_list_says_what_to_relax_and_that_works(talk):
    empty = talk.ask("something vegan with lamb")
    assert not any("vegan" in {c.diet for c in card.facts.diet_conflicts} for card in empty.recipes)
    assert '"drop vegan"' in empty.text
    assert "lamb" in talk.ask("drop vegan").recipes[0].facts.families
    assert talk.session.labels == ["with lamb"]


@pytest.mark.parametrize(
    "wish",
    [
        "with rice",
        "no olives",
        "no nuts",
        "vegan",
        "under 40 minutes",
        "thai",
        "not spicy",
        "low fat",
    ],
)
def test_each_filter_can_be_dropped_by_its_label(talk, wish):
    talk.ask(f"a dinner {wish}")
    label = next(label for label in talk.session.labels if label != "main dish")
    talk.ask(f"drop {label}")
    if talk.session.is_protection(label):
        talk.ask("yes")
    assert label not in talk.session.labels
    assert "main dish" in talk.session.labels
    talk.session.drop("main dish")
    assert "main dish" not in talk.session.labels


def test_a_name_that_says_nut_free_is_still_filtered(app, talk):
    baklava = app.cookbook.page("Pistachio and Walnut Baklava").recipe
    app.cookbook.save_edit(replace(baklava, name="Nut Free Honey Baklava"))
    assert "Nut Free Honey Baklava" not in names(talk.ask("find nut free honey baklava"))
    assert "pistachios" in talk.ask("does nut free honey baklava contain nuts?").text


def test_nutrient_wishes_hold(talk):
    found = talk.ask("high protein dinner under 15 g fat").recipes
    assert found
    assert all(c.facts.nutrition.protein_g >= 25 and c.facts.nutrition.fat_g <= 15 for c in found)


@pytest.mark.parametrize("wish", ["make it less healthy", "something not too healthy"])
def test_less_healthy_is_not_taken_for_healthy(talk, wish):
    talk.ask(wish)
    assert talk.session.labels == ["more indulgent"]
    talk.ask("no mushrooms, and healthy")
    assert "healthy" in talk.session.labels


def test_filters_are_not_blamed_for_what_the_profile_rules_out(app, newcomer, tmp_path):
    path = tmp_path / "torte.json"
    torte = {"@type": "Recipe", "name": "Zwurbel", "recipeIngredient": ["200 g Zwurbelkerne"]}
    path.write_text(json.dumps(torte), encoding="utf-8")
    app.cookbook.import_files([path], ReadOptions())
    app.cookbook.switch_starter(False)
    app.people.save_profile("me", Profile(allergens=("tree nuts",)))
    assert "Your profile rules out every recipe" in newcomer.ask("what's for dinner?").text


def test_similar_recipes_keep_the_filters_in_view_but_not_an_earlier_course(talk):
    talk.ask("a vegetarian soup")
    reply = talk.ask("something similar to lasagne")
    assert "vegetarian" in reply.text and reply.recipes[0].facts.course == "main"


def test_an_empty_cookbook_is_not_blamed_on_a_filter(app, newcomer):
    app.cookbook.switch_starter(False)
    assert "There are no recipes" in newcomer.ask("something vegan").text


def test_anothers_allergy_to_any_food_is_never_dropped(newcomer):
    for text in ("my daughter is allergic to strawberries", "no strawberries"):
        newcomer.ask(text)
    assert not any(
        "strawberries" in card.facts.foods for card in newcomer.ask("a smoothie").recipes
    )
    newcomer.ask("clear filters")
    assert newcomer.session.filters.allergic_to == ("strawberries",)


def test_a_filter_stays_if_dropping_it_finds_nothing(newcomer):
    newcomer.ask("my friend is vegan")
    assert "Dropped" not in newcomer.ask("beef wellington").text
    assert newcomer.session.filters.diets == ("vegan",)


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("I'm allergic to eggs and blorvik", 'I can\'t check recipes for "blorvik"'),
        ("I'm allergic to eggs, obviously", "Profile saved"),
        ("a halal dinner with noodles", 'I can\'t check recipes for "halal"'),
        ("kosher chicken", 'I can\'t check recipes for "kosher"'),
    ],
)
def test_what_has_no_effect_is_named(newcomer, text, opening):
    assert newcomer.ask(text).text.startswith(opening)


def test_a_slow_dish_takes_at_least_so_long(newcomer):
    found = newcomer.ask("something that takes more than 2 hours").recipes
    assert min(card.minutes for card in found) >= 120
    newcomer.ask("drop the time filter")
    assert newcomer.session.labels == []


def test_a_time_said_on_its_own_outlasts_a_new_request(newcomer):
    newcomer.ask("under 30 minutes")
    assert newcomer.ask("something Thai").limits == ["up to 30 min"]
    newcomer.ask("a soup under 400 kcal")
    lapsed = newcomer.ask("what's for tea?")
    assert (lapsed.limits, lapsed.wishes) == (["up to 30 min"], ["main dish"])
    assert "no longer holds: up to 400 kcal" in lapsed.text


def test_a_lasting_like_is_offered_and_an_ok_does_not_save_it(app, newcomer):
    assert not newcomer.ask("I love spicy food").changed
    assert not newcomer.ask("ok").changed
    newcomer.ask("I'm watching my salt")
    assert newcomer.ask("yes").changed
    assert app.people.profile("me").likes == ("less salt",)
