import asyncio

import pytest
from textual import events

from engine.importing.imports import Import
from engine.progress import silent
from store.records import ME, Profile, Recipe


async def test_search_filters_and_escape(application, cook_with):
    async with cook_with(application) as cook:
        await cook.press("slash", "p", "e", "a")
        assert {"Pea Soup", "Pear Cake", "Peach Cake"} <= set(cook.listed)
        await cook.enter(" -lentils")
        assert set(cook.listed) == {"Pear Cake", "Peach Cake"}
        await cook.press("d")
        await cook.choose("15 min")
        assert "Nothing matches" in cook.sees
        await cook.press("5", "w", "enter", "s", "full_stop", "escape")
        assert len(cook.listed) == 24 and not application.people.rated(ME)
        await cook.press("d")
        await cook.choose("15 min")
        assert set(cook.listed) == {"Tomato Soup", "Leek Soup"}
        await cook.press("escape", "slash")
        await cook.enter("mushrom soop")
        assert cook.listed[0] == "Mushroom Soup" and "nearest names" in cook.sees


async def test_conflicts_are_hidden_until_asked_for_and_then_flagged(application, cook_with):
    application.people.save_profile(ME, Profile(allergens=("peanuts",)))
    async with cook_with(application) as cook:
        await cook.press("slash")
        await cook.enter("peanut")
        assert cook.listed == [] and "against your diet are hidden" in cook.sees
        await cook.press("exclamation_mark")
        assert "! Peanut Soup" in cook.sees and "It contains peanuts (400 g peanuts)" in cook.sees
        await cook.press("enter")
        assert "! It contains peanuts" in cook.sees


async def test_more_pages_arrive_as_the_cursor_nears_the_end(application, cook_with, monkeypatch):
    monkeypatch.setattr("tui.panes.browse._PAGE", 8)
    monkeypatch.setattr("tui.widgets.recipe_list._LOOK_AHEAD", 1)
    # Short enough that the first page's end is out of view, or the next would rightly load at once.
    async with cook_with(application, size=(80, 9)) as cook:
        await cook.press("b")
        await cook.pilot.pause()
        await cook.settle()
        assert len(cook.listed) == 8
        await cook.press("end", "end", "end", "4")
        assert cook.listed == [card.name for card in application.cookbook.search()]
        assert application.people.rated(ME)[0].name == cook.listed[-1]
        assert f"▌{cook.listed[-1]} ★★★★☆" in cook.sees


async def test_text_stays_text(application, add_dish, cook_with):
    name = "[b]Pie[/] [@click=app.quit]$x"
    add_dish(name, ("2*3*4 [optional] [/] apples",), id="pie")
    async with cook_with(application, user="[red]Jo[/]", size=(130, 30)) as cook:
        assert "[red]Jo[/]" in cook.sees
        await cook.press("slash")
        await cook.enter("pie [/]")
        assert cook.sees.count(name) == 2 and "2*3*4 [optional] [/] apples" in cook.sees
        await cook.press("5")
        assert f"You gave {name} 5 stars" in cook.sees
        await cook.press("full_stop")
        assert f"─ {name}" in cook.sees
        await cook.press("escape", "w", "a")
        assert name in cook.sees
        await cook.enter("[/] a/b")
        assert "› [/] a/b" in cook.sees


@pytest.mark.parametrize("gap", range(5))
async def test_keys_typed_faster_than_the_search_act_on_its_results(application, cook_with, gap):
    async with cook_with(application) as cook:
        for key in ("slash", *"soup", "enter", "5", "j", "3"):
            cook.app.post_message(events.Key(key, None))
            for _ in range(gap):
                await asyncio.sleep(0)
        await cook.until(lambda: any(c.rating.stars == 3 for c in application.people.rated(ME)))
        await cook.settle()
        assert len(cook.listed) == 12
        assert [card.rating and card.rating.stars for card in cook.pane.listed[:3]] == [5, 3, None]


async def test_a_hidden_recipe_that_is_sought_by_name_is_named(application, cook_with):
    application.people.save_profile(ME, Profile(allergens=("peanuts",)))
    recipes = [
        Recipe("test", "a", "Carrot Stew", ("2 carrots", "50 g peanuts")),
        Recipe("test", "b", "Winter Stew", ("2 carrots",)),
    ]
    Import(application.db, application.foods, silent, ME).run(recipes)
    async with cook_with(application) as cook:
        await cook.press("slash")
        await cook.enter("carrot stew")
        assert cook.listed == ["Winter Stew"] and "Carrot Stew is hidden" in cook.sees
