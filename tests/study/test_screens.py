import pytest
from textual import events
from textual.widgets import Static

from engine.study import endings
from engine.study.results import collect
from store.errors import DataError
from tests.study.lab import EVERY_TASK, QUESTIONS_IN_SHORT, SHORT, take_part, visit_of
from tui.study.app import StudyApp
from tui.study.keys import Typing
from tui.study.sheet import ReadingArea


async def settle(pilot):
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()
    return pilot.app.sheet.page


async def press(pilot, *keys):
    await pilot.press(*keys)
    return await settle(pilot)


def text_of(app):
    return "\n".join(str(each.visual) for each in app.screen.query(Static) if each.region)


async def test_a_whole_study_by_keyboard_shows_what_the_log_says(study):
    app = StudyApp(visit_of(study, "ann"))
    async with app.run_test(size=(80, 24)) as pilot:
        page = await settle(pilot)
        assert "Dinner [b]ideas[/]" in text_of(app)
        while page.question:
            for text in (page.heading, page.question.text, *(p.text for p in page.passages)):
                assert text in text_of(app)
            assert app.screen.region.contains_region(app.query_one("#next").region)
            keys = {"choice": ["1", "enter"], "scale": ["4", "enter"],
                    "several": ["end", "space", "n"], "text": ["[", "enter"]}  # fmt: skip
            page = await press(pilot, *keys[page.question.kind])
        assert "DONE42" in text_of(app)
        await press(pilot, "enter", "ctrl+p")
        assert app.is_running and len(app.screen_stack) == 1
    responses = collect(study).responses
    assert (len(responses), responses[-1]["answer"]) == (QUESTIONS_IN_SHORT + 1, "[")


async def test_choosing_and_conversing_in_a_terminal(study_from):
    study = study_from(EVERY_TASK)
    take_part(study, "ann", until="chosen_recipe")
    app = StudyApp(visit_of(study, "ann"))
    async with app.run_test(size=(80, 24)) as pilot:
        options = (await settle(pilot)).question.options
        assert f"1. {options[0]}" in text_of(app)
        await press(pilot, "3", "enter")
        listed = await press(pilot, "down", *"soup", "enter")
        assert "You: soup" in text_of(app)
        assert await press(pilot, "enter") == listed
        await press(pilot, "down", "down", "enter")
    chosen = [row["recipe_name"] for row in collect(study).trials if row["chosen"]]
    assert chosen == [options[2], listed.cards[1].title]


async def test_a_slip_of_the_hand_answers_nothing(study):
    take_part(study, "ann", until="allergies")
    app = StudyApp(visit_of(study, "ann"))
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert (await press(pilot, "n", "down", "enter")).step == "allergies"
        await pilot.click(app.sheet.reply, offset=(8, 4))
        await pilot.click("#next")
        await settle(pilot)
        assert (await press(pilot, "enter")).step == "avoided_foods"
        await pilot.click("#next")
        assert (await settle(pilot)).step == "avoided_foods"
        assert (await press(pilot, "down", "enter")).step == "taste.1"
        assert (await press(pilot, "enter")).step == "taste.1"
        assert "Choose an answer first" in text_of(app)
        for row in (0, 2):
            await pilot.click(app.sheet.reply, offset=(8, row))
        assert (await settle(pilot)).step == "taste.1"
        await pilot.click("#next")
        await settle(pilot)
    allergies, _, taste = collect(study).responses[1:]
    assert (allergies["answer"], taste["value"]) == ("gluten; peanuts", 3)


async def test_nothing_of_one_answer_is_left_for_the_next(study_from):
    again = '[[questions]]\nname = "more"\nwhen = "end"\nkind = "text"\ntext = "And?"\n'
    study = study_from(SHORT + again)
    take_part(study, "ann", until="diets")
    take_part(study, "bob", until="comments")
    for id_, keys in (("ann", ["down", "space", "n"]), ("bob", ["x", "enter"])):
        app = StudyApp(visit_of(study, id_))
        async with app.run_test() as pilot:
            first = await settle(pilot)
            second = await press(pilot, *keys)
            assert second != first and second.question.kind == first.question.kind
            assert app.sheet.reply.reply == ([], "")


async def test_a_long_recipe_says_that_there_is_more_and_scrolls(study):
    take_part(study, "ann", until="rating_after")
    app = StudyApp(visit_of(study, "ann"))
    async with app.run_test(size=(60, 20)) as pilot:
        await settle(pilot)
        reading = app.query_one(ReadingArea)
        assert "More to read" in reading.border_subtitle
        await press(pilot, *["pagedown"] * 6)
        assert not reading.border_subtitle and app.sheet.reply.reply == ([], "")
        await press(pilot, "4", "enter")
        assert reading.scroll_y == 0 and "Ingredients" not in text_of(app)


async def test_withdrawing_takes_a_deliberate_choice(study):
    take_part(study, "ann", until="trust")
    app = StudyApp(visit_of(study, "ann"))
    async with app.run_test() as pilot:
        await settle(pilot)
        await press(pilot, "escape")
        assert (await press(pilot, "enter")).question and collect(study).responses
        await press(pilot, "escape")
        await pilot.click("#withdraw")
        await pilot.click(offset=(40, 15), times=3)
        app.screen.query_one("Input").focus()
        assert (await press(pilot, "enter", "enter")).question and collect(study).responses
        assert await press(pilot, *"withdraw", "enter") is endings.WITHDRAWN
    assert not collect(study).responses


async def test_the_second_half_of_a_double_click_presses_nothing(study):
    take_part(study, "ann", until="comments")
    app = StudyApp(visit_of(study, "ann"))
    async with app.run_test() as pilot:
        await settle(pilot)
        await press(pilot, "down", "enter")
        finish = app.query_one("#next")
        finish.post_message(events.Click(finish, 0, 0, 0, 0, 1, False, False, False, chain=2))
        await settle(pilot)
        assert app.return_code is None and "DONE42" in text_of(app)


async def test_typing_ten_answers_ten_and_pasting_keeps_every_line(study_from):
    scale = f'name = "likely"\ntext = "How likely?"\noptions = {[str(n) for n in range(11)]}'
    study = study_from(f'{SHORT}[[questions]]\nwhen = "start"\n{scale}')
    take_part(study, "ann", until="likely")
    take_part(study, "bob", until="comments")
    async with StudyApp(visit_of(study, "ann")).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "1", "0", "enter")
    async with StudyApp(visit_of(study, "bob")).run_test() as pilot:
        await settle(pilot)
        pilot.app.post_message(events.Paste("one\ntwo"))
        await settle(pilot)
        await press(pilot, "enter")
    answers = [row["answer"] for row in collect(study).responses]
    assert (answers[0], answers[-1]) == ("10", "one two")


@pytest.mark.parametrize(
    ("labels", "typed", "picked"),
    [
        ([str(n) for n in range(11)], "0", "0"),
        (["Never", *map(str, range(1, 10)), "Always"], "10", "Always"),
        (["0 (not at all)", "1", "2 (very)"], "2", "2 (very)"),
        (["−2", "−1", "0", "+1", "+2"], "-1", "−1"),
        (["5 best", "4", "3", "2", "1 worst"], "1", "1 worst"),
        (["None", "1-2", "3-5", "6 or more"], "3", "3-5"),
        (["None", "1-2", "3-5", "6 or more"], "2", None),
        (["18 to 24", "25 to 34", "35 or over"], "3", "35 or over"),
        (["18 to 24", "25 to 34", "35 or over"], "18", "18 to 24"),
        (list("ABCDEFGHIJKL"), "12", "L"),
        (list("ABC"), "13", "C"),
    ],
)
def test_a_typed_number_never_picks_another_number(labels, typed, picked):
    typing = Typing(labels)
    place = [typing.place_after(character) for character in typed][-1]
    assert (None if place is None else labels[place]) == picked


async def test_an_answer_that_cannot_be_saved_is_never_confirmed(study, monkeypatch):
    take_part(study, "ann", until="taste")
    app = StudyApp(visit_of(study, "ann"))
    async with app.run_test() as pilot:
        page = await settle(pilot)

        def full(*_):
            raise DataError("The disk is full.")

        monkeypatch.setattr("store.studies.participants.record", full)
        await pilot.press("4", "enter")
        await app.workers.wait_for_complete()
    assert app.sheet.page == page
    with pytest.raises(DataError, match="disk is full"):
        raise app.return_value
