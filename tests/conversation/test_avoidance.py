import pytest

from engine.conversation.avoidance import read_avoided, read_eater
from store.records import Profile

NUTS = ("peanuts", "tree nuts")


@pytest.mark.parametrize(
    ("text", "profile"),
    [
        ("no onions", Profile(dislikes=("onions",))),
        ("nut allergy", Profile(allergens=NUTS)),
        ("coeliac, hate olives", Profile(diets=("gluten-free",), dislikes=("olives",))),
        ("onions, nuts", Profile(allergens=NUTS, dislikes=("onions",))),
        ("mushrooms\nprawns", Profile(allergens=("crustaceans",), dislikes=("mushrooms",))),
        ("alergic to penuts & kiwi", Profile(("peanuts",), (), ("kiwi",), ("kiwi",))),
        ("I don't eat pork", Profile(diets=("no pork",))),
        ("leeks / celery", Profile(allergens=("celery",), dislikes=("leeks",))),
        ("she's veggie but eats eggs and cheese", Profile(diets=("vegetarian",))),
        ("vegetarian, eats fish.", Profile(diets=("pescatarian",))),
        ("no meat, fish is fine", Profile(diets=("pescatarian",))),
        ("no shellfish, loves salmon", Profile(allergens=("crustaceans", "molluscs"))),
        ("nut allergy (epipen). hates olives", Profile(allergens=NUTS, dislikes=("olives",))),
        ("nothing, he eats anything", Profile()),
        ("none", Profile()),
        ("N/A", Profile()),
        ("no, I love cheese", Profile()),
        ("", Profile()),
    ],
)
def test_foods_to_avoid(app, text, profile):
    read = read_avoided(text, app.foods)
    assert (read.profile, read.not_understood) == (profile, [])
    assert bool(read.understood) == (profile != Profile())


@pytest.mark.parametrize("text", ["halal only", "I keep kosher", "anything that isn't Halal"])
def test_a_religious_diet_leaves_out_pork_and_is_not_claimed_in_full(app, text):
    read = read_avoided(text, app.foods)
    assert read.profile.diets == ("no pork",) and read.not_understood


def test_what_names_no_food_is_handed_back(app):
    read = read_avoided("eggs, blorvik", app.foods, Profile(diets=("vegan",)))
    assert read == (Profile(("eggs",), ("vegan",)), ["no eggs"], ["blorvik"])


@pytest.mark.parametrize(
    "text",
    [
        "he eats nuts and ends up in hospital",
        "vegan, eats nuts and swells up",
        "vegan, loves nuts but is allergic",
        "vegan, eats nuts, comes out in hives",
        "vegan, can't eat nuts",
        "vegan but never eats nuts",
        "gets a rash, eats nuts",
        "egg allergy (epipen). hates nuts",
    ],
)
def test_eating_a_food_does_not_always_clear_it(app, text):
    assert set(NUTS) <= set(read_avoided(text, app.foods).profile.allergens)


def test_an_eater_who_avoids_heat_leans_to_mild_dishes(app):
    read = read_eater("hates olives and anything spicy", app.foods)
    assert (read.profile.likes, read.not_understood) == (("not spicy",), [])
    assert read_eater("no olives, but I love spicy food", app.foods).profile.likes == ()
