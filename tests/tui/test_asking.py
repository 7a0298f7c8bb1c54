from engine.application.session import Session
from engine.conversation import Conversation
from store.records import ME
from tui.commands import ON_A_RECIPE


async def test_why_means_the_highlighted_recipe(soup_lover, cook_with):
    async with cook_with(soup_lover, size=(100, 40)) as cook:
        await cook.press("j", "j")
        highlighted = cook.pane.card
        await cook.press("a")
        await cook.enter("why?")
        assert f"› why? {highlighted.name}" in cook.sees and "3rd for you" in cook.sees
        await cook.enter("I made it, 4 stars")
        assert soup_lover.cookbook.card(highlighted.id).rating.stars == 4
        await cook.press("escape", "u")
        assert soup_lover.cookbook.card(highlighted.id).rating is None


async def test_a_question_typed_into_the_search_is_answered(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("slash")
        await cook.enter("what should I cook?")
        assert "Your top 10" in cook.sees and "› what should I cook?" in cook.sees


async def test_filters_show_above_the_list_and_can_be_dropped(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("a")
        await cook.enter("something under 40 minutes")
        await cook.enter("no mushrooms")
        assert set(cook.listed) == {"Spinach Soup", "Pea Soup"}
        assert "Suggest" in cook.lines[-1] and "Ask ›" in cook.lines[-2]
        await cook.press("escape")
        await cook.click("no mushrooms ✕")
        assert "Mushroom Soup" in cook.listed
        await cook.press("d")
        assert len(cook.listed) == 10 and "✕" not in cook.sees


async def test_the_recipes_of_an_answer_become_a_list_for_the_keys(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("a")
        await cook.enter("I have fennel and lentils")
        await cook.press("escape")
        assert cook.pane.card.name == "Fennel Soup" and "have fennel ✕ have lentils ✕" in cook.sees
        await cook.press("s", "escape")
        assert [card.name for card in soup_lover.people.marked(ME, "saved")] == ["Fennel Soup"]
        await cook.press("escape")
        assert "Your top 10" in cook.sees


async def test_history_suggestions_and_completion(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        box = cook.app.screen.chat.input
        await cook.press("a", "tab")
        assert box.value == cook.app.screen.visit.suggestions[0]
        await cook.press("ctrl+u")
        await cook.enter("hello")
        await cook.enter("thanks")
        await cook.press("up", "up")
        assert box.value == "hello"
        await cook.press("down", "down", *"what sh", "tab")
        assert box.value.lower().startswith("what should i")


async def test_the_menus_questions_are_understood(soup_lover, cook_with):
    conversation, intents = Conversation(Session(soup_lover)), []
    for command in ON_A_RECIPE:
        if command.action.startswith("ask("):
            conversation.look_at([], "plum-cake")
            intents.append(conversation.ask(command.action[5:-2]).intent)
    assert intents == ["healthier", "similar", "why_not", "what_if", "what_if"]
    async with cook_with(soup_lover) as cook:
        first, second = cook.listed[:2]
        await cook.press("full_stop")
        await cook.choose("Compare it with")
        await cook.enter(second)
        answer = cook.app.screen.chat.turns[-1][1]
        assert first in answer and second in answer


async def test_after_a_list_of_alternatives_it_is_the_highlighted_one(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("a")
        await cook.enter("anything like the lemon cake?")
        highlighted = cook.pane.card
        await cook.enter("I made it, 2 stars")
    assert soup_lover.cookbook.card(highlighted.id).rating.stars == 2
    assert soup_lover.cookbook.card("Lemon Cake").rating is None


async def test_the_transcript_keeps_the_last_turns_and_shows_the_latest(
    soup_lover, cook_with, monkeypatch
):
    monkeypatch.setattr("tui.widgets.chat._MOST_TURNS", 1)
    async with cook_with(soup_lover, size=(100, 40)) as cook:
        await cook.press("a")
        assert "For example" in cook.sees
        for said in ("hi", "thanks", "bye"):
            await cook.enter(said)
        assert "› thanks" in cook.sees and "› bye" in cook.sees
        assert "› hi" not in cook.sees and "For example" not in cook.sees


async def test_the_bar_shows_the_keys_that_work_and_a_click_presses_one(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        assert "Back" not in cook.lines[-1]
        await cook.click("w Why?")
        assert "Back" in cook.lines[-1] and "1st for you" in cook.sees


async def test_the_reading_is_shown_and_an_allergy_is_dropped_only_when_confirmed(
    soup_lover, cook_with
):
    async with cook_with(soup_lover, size=(120, 40)) as cook:
        session = cook.app.screen.visit.session
        await cook.press("a")
        await cook.enter("a halal soup, my son reacts to sesame")
        await cook.press("escape")
        assert "no sesame ✕" in cook.sees and "Wishes soup ✕" in cook.sees
        assert "Not used: halal" in cook.sees
        await cook.press("escape", "escape", "escape")
        assert session.labels == ["no sesame"]
        await cook.press("d")
        await cook.choose("Keep it")
        assert session.labels == ["no sesame"]
        await cook.press("D")
        await cook.choose("no sesame")
        await cook.choose("Drop it")
        assert session.labels == []


async def test_a_long_answer_is_shown_from_its_beginning(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("a")
        for question in ("why?", "a soup", "thanks", "help"):
            await cook.enter(question)
            await cook.until(lambda question=question: f"› {question}" in cook.sees)
        assert "› thanks" not in cook.sees
