import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.conversation.reading.clauses import clauses_of
from engine.conversation.reading.orders import with_stars
from engine.conversation.reading.phrases import phrases_of
from engine.conversation.reading.reader import Reader
from engine.conversation.reading.requests import read_request
from engine.food.knowledge import FoodKnowledge
from engine.matching.request import NO_REQUEST
from engine.sentences.phrases import listed, ordinal

seeded = settings(derandomize=True, max_examples=60, deadline=None)
FOODS = ("chicken", "spinach", "feta", "olives", "sweet potato", "coconut milk", "leeks", "tofu")
WORDS = ("one", "two", "three", "four", "five")
reader = Reader(FoodKnowledge())


def labels_of(text):
    request = NO_REQUEST
    for part in read_request(phrases_of(clauses_of(reader.read(text))), reader.vocabulary).parts:
        request = (
            request.adding([part])
            if hasattr(part, "measure")
            else request.of([*request.parts, part])
        )
    return sorted(part.label for part in request.parts)


def values(text, kind):
    return [token.value for token in with_stars(reader.read(text)) if token.kind == kind]


@seeded
@given(
    st.integers(0, 9),
    st.integers(1, 59),
    st.sampled_from(["{} h {} min", "{} hours {} minutes", "{}h{}"]),
)
def test_durations(hours, minutes, form):
    assert values(f"under {form.format(hours, minutes)}", "minutes") == [60 * hours + minutes]


@seeded
@given(
    st.integers(1, 5),
    st.booleans(),
    st.sampled_from(
        ["{} stars", "give it {}", "{} out of 5", "rate the soup a {}", "I made it, {}"]
    ),
)
def test_stars(count, in_words, form):
    if not (in_words and count == 1 and form.endswith(", {}")):
        assert values(form.format(WORDS[count - 1] if in_words else count), "stars") == [count]


@seeded
@given(
    st.integers(1, 99), st.sampled_from(["servings", "people", "minutes", "calories", "g", "eggs"])
)
def test_other_amounts_are_never_stars(count, unit):
    assert values(f"give it {count} {unit}", "stars") == []


@seeded
@given(st.integers(1, 200))
def test_places(place):
    for text in (f"why the {ordinal(place)} one", f"why #{place}", f"why number {place}"):
        assert values(text, "place") == [place]


@seeded
@given(
    st.permutations(FOODS),
    st.integers(1, 3),
    st.integers(1, 3),
    st.sampled_from([", no", " but no", " without"]),
)
def test_wanted_and_unwanted_foods(foods, wanted, unwanted, joint):
    yes, no = foods[:wanted], foods[wanted : wanted + unwanted]
    assert labels_of(f"something with {listed(yes)}{joint} {listed(no, 'or')}") == sorted(
        [*(f"with {food}" for food in yes), *(f"no {food}" for food in no)]
    )


@seeded
@given(st.text(max_size=60))
def test_any_text_can_be_read(text):
    assert all(labels_of(text))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("nut-free dessert", ["no peanuts", "no tree nuts", "dessert"]),
        ("gluten and dairy free", ["no gluten", "dairy-free"]),
        ("egg and soy free", ["no eggs", "no soy"]),
        ("vegan Thai, half an hour", ["vegan", "Thai", "up to 30 min"]),
        ("under 1,200 kcal", ["up to 1,200 kcal"]),
        ("20-30 minutes", ["up to 30 min"]),
        ("under 30", ["up to 30 min"]),
        ("no more than 20 mins with rice", ["up to 20 min", "with rice"]),
        ("no onions, with rice", ["no onions", "with rice"]),
        ("no onions and with rice", ["no onions", "with rice"]),
        ("nothing with mushrooms", ["no mushrooms"]),
        ("leeks instead of chicken", ["with leeks", "no chicken"]),
        ("leave the olives out", ["no olives"]),
        ("low in salt and high in protein", ["up to 0.75 g salt", "at least 25 g protein"]),
        ("she has a shellfish allergy", ["no crustaceans", "no molluscs"]),
        ("I don't know, something with leeks", ["with leeks"]),
        ("no meat and under an hour and a half", ["vegetarian", "up to 1 h 30 min"]),
        ("no mushrooms and vegan", ["no mushrooms", "vegan"]),
        ("allergic to nuts and vegetarian", ["no peanuts", "no tree nuts", "vegetarian"]),
        ("no nuts for dinner", ["no peanuts", "no tree nuts", "main dish"]),
        ("my son is allergic to eggs and my daughter to kiwi", ["no eggs", "no kiwi"]),
        ("my wife to sesame", ["no sesame"]),
        ("my son hates olives and my wife leeks", ["no olives", "no leeks"]),
        ("no olives, I want to make my son pancakes", ["no olives", "pancakes"]),
        ("an eggless dessert", ["no eggs", "dessert"]),
        ("egg-less cake", ["no eggs", "cake"]),
        ("flourless cake", ["no flour", "cake"]),
        ("soyfree dinner", ["no soy", "main dish"]),
        ("boneless chicken", ['"boneless"', "with chicken"]),
        ("zero dairy dinner", ["no milk", "main dish"]),
        ("a dessert, eggs are a no-no", ["dessert", "no eggs"]),
        ("leeks are not a problem", []),
        ("non-vegetarian dinner", ["with meat or fish", "main dish"]),
        ("we're avoiding gluten", ["no gluten"]),
        ("neither eggs nor butter", ["no eggs", "no butter"]),
        ("cake w/o eggs", ["cake", "no eggs"]),
        ("peanuts would kill my friend", ["no peanuts"]),
        ("my kid reacts to kiwi, so something with rice", ["no kiwi", "with rice"]),
        ("I could kill for some leeks", ["with leeks"]),
        ("dessert lacking eggs", ["dessert", "no eggs"]),
        ("anything besides chicken", ["no chicken"]),
        ("at least 700 kcal", ["at least 700 kcal"]),
        ("no leeks and over 600 calories", ["no leeks", "at least 600 kcal"]),
        ("over 600 calories, under 400 calories", ["up to 400 kcal"]),
        ("over 400 calories, under 600 calories", ["at least 400 kcal", "up to 600 kcal"]),
        ("under 30 minutes, over 2 hours", ["at least 2 h"]),
        ("low in fat, high in fat", ["at least 30 g fat"]),
        ("nothing over 600 calories", ["up to 600 kcal"]),
        ("takes more than 2 hours", ["at least 2 h"]),
        ("I don't want something that takes more than 30 minutes", ["up to 30 min"]),
        ("anything over 30 minutes is too long", ["up to 30 min"]),
        ("more recipes 30 minutes", ["up to 30 min"]),
        ("more than 30 g of carbs", ["at least 30 g carbs"]),
        ("no more than 10 g of fat", ["up to 10 g fat"]),
    ],
)
def test_wishes(text, labels):
    assert labels_of(text) == sorted(labels)
