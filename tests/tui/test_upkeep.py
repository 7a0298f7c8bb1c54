import itertools
import os
import re
import subprocess
import sys
import threading
from contextlib import nullcontext
from pathlib import Path

from textual.binding import Binding

from engine.application import Application
from store import settings
from store.database import Database
from store.errors import DataError
from store.records import ME
from tui.app import WhydishApp
from tui.commands import ANYWHERE, HELP, ON_A_RECIPE


async def test_ratings_made_while_another_process_writes_are_saved_in_order_after_quitting(
    application, as_cook
):
    app = WhydishApp(application)
    async with app.run_test() as pilot:
        cook = as_cook(pilot)
        await cook.settle()
        await cook.press("b")
        first, second = cook.listed[:2]
        lock = Database(application.db.path).transaction()
        lock.__enter__()
        await pilot.press("5", "2", "j", "4")
        assert cook.pane.card.name == second and app.jobs.writing
        await pilot.press("q")
    lock.__exit__(None, None, None)
    assert app.jobs.finish() == []
    assert {c.name: c.rating.stars for c in application.people.rated(ME)} == {first: 2, second: 4}


async def test_a_write_that_fails_after_quitting_is_reported(application, as_cook, monkeypatch):
    has_quit = threading.Event()

    def fail(*_):
        has_quit.wait()
        raise DataError("The disk is full.")

    app = WhydishApp(application)
    async with app.run_test() as pilot:
        await as_cook(pilot).settle()
        monkeypatch.setattr(application.people, "put_rating", fail)
        await pilot.press("5", "q")
    has_quit.set()
    assert app.jobs.finish() == ["The disk is full."]


async def test_search_works_and_progress_shows_while_the_model_trains(
    application, add_dish, as_cook, monkeypatch
):
    add_dish("Toast", ("1 slice bread",))
    settings.outdate_model(application.db)
    may_finish, fit = threading.Event(), application.models.fit

    def slow_fit(*arguments, **options):
        application.progress("Training slowly", 0, None)
        may_finish.wait()
        return fit(*arguments, **options)

    monkeypatch.setattr(application.models, "fit", slow_fit)
    async with WhydishApp(application).run_test() as pilot:
        cook = as_cook(pilot)
        try:
            await cook.until(lambda: "Training slowly" in cook.sees)
            await pilot.press("slash", *"toast")
            await cook.until(lambda: cook.listed == ["Toast"])
        finally:
            may_finish.set()
        await cook.press("enter", "f")
        assert len(cook.listed) == 10
    pilot.app.jobs.finish()


async def test_browsing_and_rating_work_while_an_upgrade_reads_the_recipes(
    application, as_cook, monkeypatch
):
    settings.put(application.db, "knowledge", "earlier")
    upgraded, may_read = Application(application.db.path, read_later=True), threading.Event()
    read_all = upgraded.foods.read_all
    monkeypatch.setattr(upgraded.foods, "read_all", lambda: may_read.wait() and read_all())
    monkeypatch.setattr("tui.navigation._QUICK_TO_READ", 0)
    async with WhydishApp(upgraded).run_test() as pilot:
        cook = as_cook(pilot)
        try:
            await cook.until(lambda: "24 recipes" in cook.sees)
            await pilot.press("5")
            await cook.until(lambda: upgraded.people.rated(ME))
        finally:
            may_read.set()
        await cook.press("f")
        assert len(cook.listed) == 10 and not upgraded.foods.unread_count()
    pilot.app.jobs.finish()


async def test_a_fault_is_a_message_and_the_app_carries_on(soup_lover, cook_with, monkeypatch):
    async with cook_with(soup_lover, errors_expected=True) as cook:
        monkeypatch.setattr(soup_lover.advisor, "why", lambda *_: {}["[/]"])
        await cook.press("w")
        assert "KeyError: '[/]'" in cook.sees
        monkeypatch.setattr(soup_lover.people, "names", lambda: 1 / 0)
        await cook.press("p")
        assert "ZeroDivisionError" in cook.errors[-1]
        cook.app.clear_notifications()
        await cook.press("enter")
        assert "Ingredients" in cook.sees


async def test_the_model_and_theme_are_chosen_and_remembered(application, cook_with):
    async with cook_with(application) as cook:
        await cook.press("m")
        await cook.choose("popular")
        await cook.press("ctrl+p", *"theme", "enter")
        await cook.choose("Light")
    async with cook_with(application) as cook:
        assert "Model popular" in cook.sees and not cook.app.current_theme.dark


async def test_no_colour_is_sent_under_no_color(soup_lover, cook_with, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with cook_with(soup_lover) as cook:
        for key in ("f", "w", "t"):
            await cook.press(key)
            styles = [
                s.style for strip in cook.app.screen._compositor.render_strips() for s in strip
            ]
            colours = [c for s in styles if s for c in (s.color, s.bgcolor) if c]
            assert all(colour.is_default for colour in colours)


async def test_a_recipe_is_edited_and_removed(application, cook_with, monkeypatch, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import sys, pathlib\n"
        "draft = pathlib.Path(sys.argv[1])\n"
        "draft.write_bytes(draft.read_bytes().replace(b'Leek Soup', b'Leek Broth'))\n",
        encoding="utf-8",
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{editor}"')
    monkeypatch.setattr(WhydishApp, "suspend", lambda _: nullcontext())  # Pilot has no terminal
    async with cook_with(application) as cook:
        await cook.press("slash")
        await cook.enter("leek")
        await cook.press("E")
        assert cook.listed == ["Leek Broth"]
        for answer, left in (("Keep it", 24), ("Remove it", 23)):
            await cook.press("full_stop")
            await cook.choose("Remove it from the cookbook")
            await cook.choose(answer)
            assert application.cookbook.size() == left


async def test_every_command_has_an_action_and_every_key_is_explained(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        nodes = cook.pane.ancestors_with_self
        for command in (*ON_A_RECIPE, *ANYWHERE):
            method = f"action_{command.action.partition('(')[0]}"
            assert any(hasattr(node, method) for node in nodes), command
        panes = list(cook.app.screen.navigator._panes.values())
        bound = {
            key for node in [*panes, cook.app.screen] for key in node._bindings.key_to_bindings
        }
        letters = {cook.app.get_key_display(Binding(key, "")) for key in bound if len(key) == 1}
    helped = {key for section in HELP.values() for c in section for key in c.keys.split()}
    manual = (Path(__file__).parents[2] / "docs" / "cooking.md").read_text(encoding="utf-8")
    assert letters - set("12345") <= helped
    assert {key for key in helped if len(key) == 1} <= set(re.findall("`(.)`", manual))


async def test_a_tiny_terminal_breaks_nothing(soup_lover, cook_with):
    async with cook_with(soup_lover, size=(20, 6)) as cook:
        await cook.press("w", "w", "question_mark", "escape", "full_stop", "escape", "b", "t")
        await cook.pilot.resize_terminal(80, 24)
        await cook.settle()
        assert "you liked 4 of 4" in cook.sees


async def test_ratings_given_during_a_build_in_another_process_are_kept(soup_lover, cook_with):
    command = [sys.executable, "-m", "whydish", "build"]
    environment = {**os.environ, "WHYDISH_DB": str(soup_lover.db.path)}
    given = {}
    async with cook_with(soup_lover) as cook:
        await cook.press("b")
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as build:
            for turn in itertools.takewhile(lambda _: build.poll() is None, itertools.count()):
                stars = given[cook.pane.card.name] = 1 + turn % 5
                await cook.press(str(stars), "j" if turn % 7 < 6 else "g")
        assert build.returncode == 0 and given
        await cook.press("f")
        assert len(cook.listed) == 10 and not set(cook.listed) & set(given)
        await cook.press("w")
        assert "1st for you" in cook.sees
    assert given.items() <= {c.name: c.rating.stars for c in soup_lover.people.rated(ME)}.items()
