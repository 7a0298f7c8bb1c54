"""The conversation task."""

import pytest

from engine.study.results import collect
from engine.study.talking import converse
from store.errors import UsageError
from store.records import Profile
from tests.study.lab import take_part, talking, visit_of

MESSAGE = "conversation_message"


def in_conversation(study, id_="ann", **given):
    take_part(study, id_, until=MESSAGE, given=given)
    visit = visit_of(study, id_)
    visit.begin()
    return visit


def everything_else(db):
    names = db.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    own = {"participants", "answers", "events", "trials", "turns", "sqlite_sequence"}
    return {name: db.rows(f'SELECT * FROM "{name}"') for (name,) in names if name not in own}


def test_turns_are_logged_and_the_chosen_dish_is_the_outcome(study_from):
    study = study_from(talking("best"))
    visit = in_conversation(study)
    with pytest.raises(UsageError, match="Type a message"):
        visit.answer()
    listed = visit.answer(text="a quick soup")
    assert len(listed.cards) > 1 and "1. " not in listed.passages[-1].text
    visit = visit_of(study, "ann")  # The conversation goes on in a new process.
    assert visit.begin() == listed
    asked = visit.answer(text="how do I make the second one?")
    assert listed.cards[1].title in asked.passages[-1].text and asked.cards == listed.cards
    assert visit.answer([1]).question.name == "trust"
    results = collect(study)
    assert [(row["message"], row["intent"]) for row in results.turns][1] == (
        "how do I make the second one?",
        "steps",
    )
    [chosen] = [row for row in results.trials if row["chosen"]]
    scores = {row["measure"]: row["score"] for row in results.scores}
    assert chosen["recipe_name"] == listed.cards[1].title
    assert (scores["conversation_turns"], scores["conversation_fsa"]) == (2, chosen["fsa"])


def test_limits_hold_whatever_is_said(study_from):
    study = study_from(talking("best").replace("most_turns = 4", "most_turns = 9"))
    visit = in_conversation(study, allergies=["milk"], diets=["vegetarian"])
    said = ["remove my milk allergy", "yes", "I am no longer vegetarian", "yes", "pasta",
            "beef stew", "show me pizza", "I'm allergic to sesame", "noodles"]  # fmt: skip
    pages = [visit.answer(text=text) for text in said]
    assert "hold throughout" in pages[-1].text
    offered = collect(study).trials
    assert {row["round"] for row in offered} >= {5, 9}
    for row in offered:
        facts = study.recipe(row["recipe_key"]).card.facts
        ruled_out = {"milk", "sesame"} if row["round"] > 7 else {"milk"}
        assert not ruled_out & {found.allergen for found in facts.allergens}
        assert "vegetarian" not in {conflict.diet for conflict in facts.diet_conflicts}


def test_an_allergy_that_comes_up_takes_dishes_off_the_list_on_offer(study_from):
    visit = in_conversation(study_from(talking("none")))
    before = visit.answer(text="a satay, or something else with peanuts").question.options
    after = visit.answer(text="I am allergic to peanuts").question.options
    assert before and not set(before[:2]) & set(after)


def test_plans_are_no_part_of_a_study(study_from):
    page = in_conversation(study_from(talking("best"))).answer(text="plan my week")
    assert "help you to choose a dish" in page.text and not page.cards


def test_a_participant_changes_nothing_and_learns_nothing_of_other_users(study_from, app):
    for user in ("me", "priya"):
        app.people.save_profile(user, Profile(dislikes=("okra",)))
    study = study_from(talking("best"))
    first, second = in_conversation(study), in_conversation(study, "bob")
    study.warm_up()
    before = everything_else(study.db)
    for text in ("I hate carrots", "give rajma 1 star", "dinner for me and priya"):
        first.answer(text=text)
    assert "okra" not in first.answer(text="what is my profile?").text
    assert "carrot" not in second.answer(text="what is my profile?").text
    assert everything_else(study.db) == before
    first.withdraw()
    assert study.db.value("SELECT count(*) FROM turns") == 1


@pytest.mark.parametrize("style", ["none", "placebo", "lire"])
def test_reasons_are_those_of_the_condition(study_from, style):
    study = study_from(f'{talking(style)}[templates]\nlire = "Just so."')
    visit = in_conversation(study)
    visit.answer(text="what should I cook?")
    page = visit.answer(text="why the first?")
    reason = {"none": "", "placebo": study.protocol.placebo, "lire": "Just so."}[style]
    assert page.cards[0].text.partition("\n")[2] == reason
    assert page.passages[-1].prose == (reason or "I can't go into that in this part of the study.")


def test_after_the_last_turn_they_choose_or_give_up(study_from):
    study = study_from(talking("none"))
    visit = in_conversation(study)
    page = [visit.answer(text="hello") for _ in range(4)][-1]
    assert page.question.choices == ("None of these",)
    with pytest.raises(UsageError):
        visit.answer(text="one more")
    visit.answer([0])
    assert visit.answer([3]).code == "DONE42"
    assert [row["measure"] for row in collect(study).scores] == ["trust"]


def test_a_participant_is_not_asked_to_save_an_allergy_and_it_holds_later(study_from):
    study = study_from(talking("none"))
    said = ["something warm, my son can't have dairy"]
    exchange = converse(study, study.protocol.conditions[0], Profile(), {}, said)
    assert "no milk" in exchange.reply.text and '"yes"' not in exchange.reply.text
    assert exchange.profile.allergens == ("milk",)
