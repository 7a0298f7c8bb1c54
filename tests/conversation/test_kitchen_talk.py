"""Questions that go beyond one fact of one recipe."""

import pytest

from tests.conversation.scene import names


def test_two_questions_in_one_turn_get_two_answers(talk):
    text = talk.ask("is it vegetarian, and how long does it take?").text
    assert "Moussaka is not vegetarian" in text
    assert "Moussaka takes" in text


def test_one_question_about_two_recipes_is_answered_for_each(talk):
    first, second = talk.ask("how long do the first two take?").text.splitlines()
    assert first.startswith("Moussaka takes")
    assert second.startswith("Minestrone takes")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("what is a roux?", "fat and flour"),
        ("it's too salty", "unsalted"),
        ("can I do it in an air fryer?", "20 °C"),
    ],
)
def test_a_general_note_says_that_it_is_not_from_the_recipe(talk, text, advice):
    talk.ask("open it")
    reply = talk.ask(text)
    assert advice in reply.text.partition("In general: ")[2]
    assert not reply.limits


def test_a_question_about_a_food_is_about_no_recipe(talk):
    assert "soy sauce is not gluten-free" in talk.ask("is soy sauce gluten free?").text
    assert "100 g of avocado" in talk.ask("how many calories in an avocado?").text


def test_the_list_is_put_in_order_by_what_is_asked(talk):
    reply = talk.ask("which is quickest?")
    assert names(reply)[0] == "Hummus"
    assert [card.minutes for card in reply.recipes] == sorted(c.minutes for c in reply.recipes)


def test_what_goes_with_a_dish_keeps_what_is_ruled_out(talk):
    talk.ask("no tomatoes")
    reply = talk.ask("what goes with the moussaka?")
    assert reply.text.startswith("To go with Moussaka")
    assert "no tomatoes" in reply.limits
    assert "Moussaka" not in names(reply)


def test_back_returns_to_the_list_before_but_keeps_refusals(newcomer):
    soups = newcomer.ask("a soup").wishes
    newcomer.ask("a dessert with no eggs")
    reply = newcomer.ask("go back")
    assert (reply.wishes, reply.limits) == (soups, ["no eggs"])


def test_leftovers_are_a_stock_and_no_way_of_cooking(newcomer):
    wishes = newcomer.ask("leftover roast lamb, what now").wishes
    assert "have lamb" in wishes
    assert {"roasted", "roast dinner"}.isdisjoint(wishes)


def test_a_whole_name_opens_its_recipe(newcomer):
    assert newcomer.ask("show me Three-Bean Chili").intent == "show"


def test_a_newcomer_who_asks_what_to_cook_gets_main_dishes(newcomer):
    cards = newcomer.ask("what should I cook?").recipes
    assert all("course:main" in card.facts.facets for card in cards)
