import re
from datetime import date, timedelta
from pathlib import Path

import pytest

from engine.application.session import Session
from engine.conversation import Conversation
from engine.conversation.planning.classifier import classifier
from engine.conversation.planning.examples import WISHES, checksum
from engine.conversation.planning.requests import read_new_plan
from engine.conversation.planning.wishes import read_wishes

LINES = Path(__file__).with_name("wishes.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" => ") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_a_wish_is_read_as_it_was_meant(family_template, text, expected):
    reading = read_wishes(Session(family_template, ("me", "Leo")), [text])
    read = [*(wish.label for wish in reading.wishes), *(f"?{each}" for each in reading.unheeded)]
    assert " | ".join(read) == expected


@pytest.mark.parametrize(
    ("text", "first", "days", "eaters", "wishes"),
    [
        ("plan my dinners for the week", 0, 7, [], []),
        ("plan 3 vegan dinners for me and Leo from tomorrow", 1, 3, ["me", "Leo"], ["vegan"]),
        ("a two week meal plan for all of us", 0, 14, ["me", "Priya", "Leo"], []),
        ("plan five dinners for 4, with fish twice", 0, 5, [], ["for 4", "fish twice"]),
        ("plan dinner for tomorrow", 1, 1, [], []),
        ("come up with 3 dinners from tomorrow", 1, 3, [], []),
    ],
)
def test_a_request_for_a_plan_gives_its_days_people_and_wishes(
    family_template, text, first, days, eaters, wishes
):
    asked = read_new_plan(Session(family_template), text)
    assert asked[:3] == (date.today() + timedelta(first), days, eaters)
    assert [wish.label for wish in asked.reading.wishes] == wishes and not asked.reading.unheeded


def test_a_week_is_run_in_words(family):
    ask = Conversation(family).ask
    day, other = (f"{date.today() + timedelta(n):%A}" for n in (2, 3))
    made = ask(f"plan my dinners for the week, no cheese on {day}")
    assert (made.intent, len(made.recipes), made.changed) == ("plan", 7, True)
    assert not family.request  # A day's limit does not narrow other lists.
    assert "A redraw would give" in ask(f"why {day}?").text
    assert "A redraw would give" in ask("why this?").text
    assert made.recipes[2].name in ask(f"whats on {day}").text
    assert "Priya's diet" in ask(f"why not the pot roast on {day}?").text
    assert "can't go on" in ask(f"put the pot roast on {day}").text
    redrawn = ask(f"something else on {day}").recipes
    assert redrawn[2].id != made.recipes[2].id
    assert ask(f"swap {day} and {other}").recipes[3].id == redrawn[2].id
    ask("undo")
    assert not ask("what should we eat this week?").changed
    assert ask("show me the plan").recipes == redrawn
    ask(f"Leo is away on {other}")
    assert "Leo" not in family.plan.meals()[3].eaters

    assert ask("add 2 l milk and bin bags to my shopping list").intent == "shopping"
    ask("I got the bin bags")
    listed = ask("what do I need to buy?").text
    assert "[x] bin bags" in listed and "[ ] milk" in listed


def test_a_dinner_is_named_by_its_day_its_place_or_its_dish(alone):
    ask, today = Conversation(alone).ask, date.today()
    assert "Nothing is planned" in ask("what are we having on Wednesday?").text
    ask("help me figure out dinners this week")
    ask(f"put mushroom risotto on {today + timedelta(2):%A}")
    assert "Mushroom Risotto takes" in ask(f"how long is {today + timedelta(2):%A}'s dinner?").text
    before = ask("show me the plan").recipes
    assert before[2] in ask("when are we having mushrooms?").recipes
    ask("show me the plan")
    after = ask("swap the risotto for something else").recipes
    assert after[2].id != before[2].id and after[:2] == before[:2]
    again = ask("keep the first three and change the rest").recipes
    assert [a.id == b.id for a, b in zip(after, again, strict=True)] == [True] * 3 + [False] * 4
    assert ask("swap the last two days").recipes[-2:] == again[:-3:-1]


def test_questions_about_allergens_cover_the_whole_plan(alone, week):
    alone.plan.set(week[0], "tarka-dal")
    alone.plan.set(week[1], "pad-thai")
    ask = Conversation(alone).ask
    assert [c.id for c in ask("does anything in the plan have peanuts?").recipes] == ["pad-thai"]
    assert "Tuesday: Prawn Pad Thai" in ask("is it all ok for Leo?").text


def test_a_later_wish_that_only_tilts_still_changes_its_day(alone, plan):
    plan(alone, "pasta every day", days=2)
    alone.plan.drop_wish("pasta")
    before = [meal.card.id for meal in alone.plan.meals()]
    alone.plan.wish(read_wishes(alone, ["something spicy on Tuesday"]))
    monday, tuesday = alone.plan.meals()
    assert monday.card.id == before[0] and "flavour:spicy" in tuesday.card.facts.facets


def test_just_after_the_list_plain_foods_are_its_items_and_an_allergy_is_not(alone, week):
    alone.plan.set(week[0], "tarka-dal")
    alone.plan.set(week[1], "minestrone")
    ask = Conversation(alone).ask
    assert "Minestrone" not in ask("what do I need from the shop for Monday?").text
    assert "for Tue Minestrone" in ask("how many carrots do I need?").text
    ask("I already have carrots")
    assert "carrots" not in ask("what's still to get?").text
    assert ask("I've got an allergy to garlic").intent == "profile"


@pytest.mark.parametrize(
    "text",
    [
        "give me 3 ideas",
        "something quick tonight",
        "plan a trip to Rome next week",
        "we had tarka dal on Monday",
        "what did we cook last week?",
        "I got some leeks",
        "I was going to make a Greek salad but I forgot to buy feta, olives or red onion",
        "I need some new dinner ideas",
        "I want to use up the leeks that are in my fridge in something warm",
        "will I get sick if I eat the tuna salad from Friday",
        "I have tomatoes from Tuesday, do you think those are still good",
    ],
)
def test_other_sentences_leave_the_plan_alone(alone, text):
    talk = Conversation(alone)
    talk.ask("plan my week")
    before = [meal.card.id for meal in alone.plan.meals()]
    assert talk.ask(text).intent not in ("plan", "shopping")
    assert [meal.card.id for meal in alone.plan.meals()] == before


def shopping_after(session, *sentences):
    ask = Conversation(session).ask
    ask("add wine and onions to the shopping list")
    for sentence in sentences:
        ask(sentence)
    return {
        item.food.removesuffix("s") + "!" * item.ticked
        for item in session.shopping.make_list().items
    }


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("could you tell me what's on the grocery list", "wine, onions"),
        ("did i put bread on my shopping list?", "wine, onions"),
        ("i'm out of rice, so put that on my list", "wine, onions, rice"),
        ("take wine off the shopping list and add beer", "onions, beer"),
        ("add milk, eggs and jam to the list please", "wine, onions, milk, eggs, jam"),
        ("we need washing up liquid, stick it on the list", "wine, onions, washing up liquid"),
        ("got the onions", "wine, onions!"),
        ("oh and some lemons", "wine, onions, lemons"),
        ("I want something like a kebab and also healthy", "wine, onions"),
        ("don't add any milk", "wine, onions"),
        ("maybe take the wine off the list", "wine, onions"),
        ("what can I make with the onions", "wine, onions"),
        ("why is it not in my list", "wine, onions"),
        ("take the chili off my list", "wine, onions"),
    ],
)
def test_the_list_changes_as_far_as_was_asked(alone, text, items):
    assert shopping_after(alone, text) == set(re.sub(r"s\b", "", items).split(", "))


def test_the_list_stays_the_subject_until_another_is_shown(alone):
    ask = Conversation(alone).ask
    ask("add milk, eggs and cat food to the shopping list")
    assert ask("remove the milk").changed and not alone.request
    assert ask("what is the capital of Peru?").intent == "unknown"
    assert ask("delete the cat food").changed and ask("add dishwasher tablets").changed
    ask("how many calories are in the moussaka?")
    shown = ask("show me the list").text
    assert "eggs" in shown and "tablets" in shown and "milk" not in shown and "cat" not in shown
    ask("something with salmon")
    assert ask("show me the list").recipes


def test_those_are_the_ingredients_of_the_recipe_in_view(alone):
    ask = Conversation(alone).ask
    ask("show me tarka dal")
    assert "Tarka Dal" in ask("put those on my shopping list").text


def test_a_doubtful_change_waits_for_a_yes(alone):
    ask = Conversation(alone).ask
    before = ask("plan my week").recipes
    first, second = (f"{date.today() + timedelta(n):%A}" for n in (0, 1))
    assert not ask(f"maybe we should swap {first} and {second}?").changed
    assert ask("yes").recipes[:2] == before[1::-1]


def test_starting_again_keeps_the_days(alone):
    ask = Conversation(alone).ask
    before = ask("plan my week").recipes
    after = ask("bin the lot and start again").recipes
    assert len(after) == 7 and after != before


def test_the_weights_were_learned_from_the_present_examples():
    assert classifier(WISHES).checksum == checksum(), (
        "Run: python -m engine.conversation.planning.training"
    )


def test_today_named_as_a_weekday_is_a_day_of_the_plan(alone):
    ask = Conversation(alone).ask
    ask("plan my week")
    assert ask(f"something vegan on {date.today():%A}").intent == "plan"
