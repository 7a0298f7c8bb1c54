import json
from io import StringIO

import pytest
from msgspec.structs import replace

from engine.application.session import Session
from engine.conversation import Conversation
from store.readers.options import ReadOptions
from store.records import Filters, Profile


def names(reply):
    return [card.name for card in reply.recipes]


def allergens(card):
    return {finding.allergen for finding in card.facts.allergens}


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


def test_allergen_answers_name_the_ingredient_and_never_say_safe(talk):
    assert "unsalted peanuts" in talk.ask("is the pad thai safe for a nut allergy?").text
    for text in ("is the guacamole safe?", "is the guacamole nut-free?", "any nuts in it?"):
        reply = talk.ask(text)
        assert reply.intent == "allergens"
        assert "safe" not in reply.text.lower()
        assert "check the labels" in reply.text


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
