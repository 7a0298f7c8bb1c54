import json
from io import StringIO

import pytest

from store.records import Profile
from tests.conversation.scene import names


def test_a_whole_conversation(app, talk):
    talk.session.rate("Chicken Fried Rice", 5)
    first = talk.ask("something with chicken and rice, under 30 minutes")
    assert first.intent == "recommend"
    assert len(first.recipes) > 1
    for card, remark in zip(first.recipes, first.remarks, strict=True):
        assert card.minutes <= 30
        has_both = {"chicken", "rice"} <= {*card.facts.foods, *card.facts.families}
        assert has_both or "lacks" in remark.lower() or "no " in remark.lower()
    assert {"chicken", "rice"} <= {*first.recipes[0].facts.foods, *first.recipes[0].facts.families}

    fewer = talk.ask("no mushrooms")
    assert (fewer.intent, fewer.changed) == ("refine", False)
    assert talk.session.labels == ["up to 30 min", "no mushrooms", "with chicken", "with rice"]
    assert (fewer.limits, fewer.wishes) == (talk.session.labels[:2], talk.session.labels[2:])

    second = fewer.recipes[1]
    why = talk.ask("why the second one?")
    explained = app.advisor.why(second.id, "me", talk.session.filters)
    assert (why.intent, why.focus) == ("why", second.id)
    assert explained.lead in why.text

    more = talk.ask("tell me more")
    assert more.intent == "why"
    assert any(e.reason in more.text for e in explained.explanations if e.explained and not e.best)

    why_not = talk.ask("why not the pot roast?")
    assert why_not.intent == "why_not"
    assert "does not keep your limits (up to 30 min)" in why_not.text

    roast = app.cookbook.card("Pot Roast")
    healthier = talk.ask("anything healthier like it?")
    assert (healthier.intent, healthier.focus) == ("healthier", roast.id)
    assert "Pot Roast" in healthier.text

    salt = talk.ask("how much salt is in that?")
    assert salt.intent == "nutrition"
    assert f"{roast.facts.nutrition.sodium_mg:,.0f} mg of sodium" in salt.text

    assert talk.ask("I made it, 4 stars").changed
    assert app.cookbook.card("Pot Roast").rating.stars == 4
    assert talk.ask("undo").intent == "undo"
    assert app.cookbook.card("Pot Roast").rating is None

    pantry = talk.ask("I have eggs, spinach and feta")
    assert "feta" in pantry.recipes[0].facts.foods
    assert "also needs" in pantry.text


def test_with_no_list_the_recommendations_are_meant(app, newcomer):
    ids = [item.card.id for item in app.advisor.recommend().items]
    assert newcomer.ask("why?").focus == ids[0]
    assert newcomer.ask("why the second one?").focus == ids[1]
    assert newcomer.ask("and the last one?").focus == ids[-1]
    assert newcomer.ask("3").focus == ids[2]
    assert "no number 11" in newcomer.ask("show number 11").text


def test_the_highlighted_recipe_is_meant(app, talk):
    hummus = app.cookbook.card("Hummus").id
    talk.look_at([hummus], hummus)
    assert talk.ask("why?").text.startswith("Hummus")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("how long does the lasagna take", "Lasagne"),
        ("what's in the tiramisoo", "Tiramisu"),
        ("calories in mac and cheese", "Macaroni and Cheese"),
        ("how do I make shrimp pad thai", "Prawn Pad Thai"),
        ("why not toad in the hole", "Toad in the Hole"),
        ("is the kleftiko gluten free", "Lamb Kleftiko"),
        ("how many eggs are in the carbonara", "Spaghetti Carbonara"),
        ("how long for the crepes with lemon and sugar", "Crêpes with Lemon and Sugar"),
    ],
)
def test_names_are_found_as_people_type_them(app, talk, text, name):
    assert talk.ask(text).focus == app.cookbook.card(name).id


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("why not the beef wellington?", "why_not"),
        ("how long does bobotie take", "time"),
        ("how many calories in a big mac", "nutrition"),
        ("what's in chicken xacuti", "ingredients"),
        ("does the turducken contain nuts", "allergens"),
        ("give the haggis 5 stars", "rate"),
    ],
)
def test_a_dish_that_the_cookbook_lacks_is_never_taken_for_the_focus(talk, text, intent):
    reply = talk.ask(text)
    assert (reply.intent, reply.focus, reply.changed) == (intent, None, False)
    assert "has no recipe" in reply.text


def test_a_diet_after_a_dish_is_no_part_of_its_name(talk):
    assert "Guacamole" in talk.ask("is the guacamole nut-free?").text


def test_an_ambiguous_name_is_asked_about(app, talk):
    asked = talk.ask("give the pancakes 5 stars")
    assert not asked.changed
    assert len(asked.recipes) > 1
    assert talk.ask("2").changed
    assert app.cookbook.card(asked.recipes[1].id).rating.stars == 5


def test_a_rating_with_nothing_in_focus_is_asked_about(newcomer):
    newcomer.ask("what should I cook?")
    assert not newcomer.ask("4 stars").changed
    assert newcomer.ask("the third one").changed


def test_a_doubtful_change_waits_for_a_yes_that_follows_at_once(app, talk):
    assert not talk.ask("can you give it 3 stars?").changed
    talk.look_at([], app.cookbook.card("Hummus").id)
    assert talk.ask("yes please").text == "You gave Moussaka 3 stars."
    talk.ask("should I give it 2 stars?")
    talk.ask("how long does it take?")
    assert not talk.ask("yes").changed


def test_stars_are_asked_for(talk):
    assert not talk.ask("I made it").changed
    assert talk.ask("5").text == "You gave Moussaka 5 stars."


def test_keys_and_sentences_share_one_history(app, talk):
    talk.session.rate("Lasagne", 2)
    talk.ask("I hate olives")
    talk.session.mark("Hummus", "saved")
    assert talk.ask("undo").changed
    assert app.cookbook.card("Hummus").mark is None
    talk.session.undo()
    assert app.people.profile("me") == Profile(allergens=("sesame",))
    talk.session.undo()
    assert app.cookbook.card("Lasagne").rating.stars == 5


def test_undo_leaves_what_was_changed_elsewhere(app, talk):
    talk.ask("I'm vegan")
    app.people.save_profile("me", Profile(allergens=("peanuts",)))
    assert not talk.session.undo().changed
    assert app.people.profile("me").allergens == ("peanuts",)


def test_allergen_answers_name_the_ingredient_and_never_say_safe(talk):
    assert "unsalted peanuts" in talk.ask("is the pad thai safe for a nut allergy?").text
    for text in ("is the guacamole safe?", "is the guacamole nut-free?", "any nuts in it?"):
        reply = talk.ask(text)
        assert reply.intent == "allergens"
        assert "safe" not in reply.text.lower()
        assert "check the labels" in reply.text


def test_more_gives_the_next_page(talk):
    first, second = names(talk.ask("what should I cook?")), names(talk.ask("show me more"))
    assert len({*first, *second}) == 20


def test_servings_scale_the_ingredients(talk):
    assert "1 kg minced lamb" in talk.ask("ingredients for 12 people").text.replace(
        "1000 g", "1 kg"
    )


def test_the_crowd_is_called_simulated(talk):
    assert "simulated" in talk.ask("how is it rated?").text
    assert "simulated" in talk.ask("top rated recipes").text


def test_every_suggestion_is_understood_and_changes_nothing(talk):
    seen = set()
    for text in ("hello", "something quick", "why 2?", "step 1", "4 stars", "any allergens?"):
        talk.ask(text)
        assert 3 <= len(talk.suggestions()) <= 4
        seen.update(talk.suggestions())
    for suggestion in seen:
        reply = talk.ask(suggestion)
        assert reply.intent != "unknown", suggestion
        assert not reply.changed


def test_completion(talk):
    assert talk.complete("what sh") == "what should I cook?"
    assert talk.complete("why not the tiram") == "why not the tiramisu"
    assert talk.complete("something with spina") == "something with spinach"
    assert talk.complete("") is talk.complete("zzz [/]") is None


def test_ask_answers_each_line(app, whydish, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("find soup\nwhy the second one?\n\nthanks\n"))
    replies = [json.loads(line) for line in whydish("ask", "--json").out.splitlines()]
    assert [reply["intent"] for reply in replies] == ["search", "why", "unknown", "chat"]
    assert replies[1]["focus"] == replies[0]["recipes"][1]


def test_single_calls_share_an_undo_history_for_each_person(app, whydish):
    app.people.add("ann")
    whydish("ask", "give the lasagne five", "--user", "ann")
    assert "nothing to undo" in whydish("ask", "undo").out
    assert "Lasagne is unrated" in whydish("ask", "undo", "--user", "ann").out
    assert app.people.rated("ann") == []


@pytest.mark.parametrize(
    "question",
    [
        "what should I cook?",
        "my son can't have eggs",
        "I have eggs and spinach",
        "anything similar?",
        "which is the quickest?",
        "what have I rated?",
    ],
)
def test_each_listed_recipe_has_the_remark_that_the_text_gives_it(talk, question):
    for reply in talk.ask(question), talk.ask("say that again"):
        assert reply.recipes and all(reply.remarks)
        for card, remark in zip(reply.recipes, reply.remarks, strict=True):
            assert f". {card.name}: {remark}" in reply.text


def test_two_allergens_are_asked_of_the_named_dish(newcomer):
    reply = newcomer.ask("does pad thai have nuts or dairy?")
    assert reply.intent == "allergens"
    assert reply.text.startswith("Prawn Pad Thai contains peanuts")


def test_a_follow_up_is_about_the_pair_compared(newcomer):
    newcomer.ask("compare lasagne and minestrone")
    assert newcomer.ask("which is quicker?").text.startswith("Minestrone.")
    assert newcomer.ask("which has more protein?").text.startswith("Lasagne.")


def test_the_thread_keeps_the_scale_and_the_last_figure(newcomer):
    newcomer.ask("show the shakshuka")
    assert "for 3" in newcomer.ask("can I do it for 3").text
    newcomer.ask("halve it")
    assert "3 eggs" in newcomer.ask("how many eggs").text
    salt = newcomer.ask("how much salt is in it?").text.split(" has ")[1].split(" (")[0]
    assert salt in newcomer.ask("is that a lot?").text
