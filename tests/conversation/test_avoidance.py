import pytest

from engine.conversation.avoidance import read_avoided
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


def test_what_names_no_food_is_handed_back(app):
    read = read_avoided("eggs, blorvik", app.foods, Profile(diets=("vegan",)))
    assert read == (Profile(("eggs",), ("vegan",)), ["no eggs"], ["blorvik"])
