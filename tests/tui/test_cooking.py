import re

from engine.explainers.styles import STYLES
from engine.sentences.nutrients import nutrition_notes
from store.records import ME, Nutrition, Profile


def stars_of(application, user=ME):
    return {card.name: card.rating.stars for card in application.people.rated(user)}


async def test_rating_soups_changes_the_list_and_why_gives_every_style(application, cook_with):
    application.people.save_profile(ME, Profile(health=0))
    async with cook_with(application, size=(170, 50)) as cook:
        assert "no ratings yet" in cook.sees
        assert cook.listed[0].endswith("Cake")
        await cook.press("slash")
        await cook.enter("soup")
        soups = cook.listed[:8]
        await cook.press(*"5j4j5j5j4j5j5j5")
        assert stars_of(application) == dict(zip(soups, [5, 4, 5, 5, 4, 5, 5, 5], strict=True))

        await cook.press("f")
        assert all(name.endswith("Soup") for name in cook.listed[:3])
        assert not set(cook.listed) & set(soups)
        assert application.advisor.recommend().items[0].headline[:40] in cook.sees

        why = application.advisor.why(cook.pane.card.id)
        await cook.press("w")
        assert all(f" {style}" in cook.sees for style in STYLES)
        assert why.nutrition_line in cook.sees
        assert f"{why.citations['lire'][0].share:+.0%} │■" in re.sub(" +│", " │", cook.sees)


async def test_typing_out_why_on_a_list_only_shows_the_reasons(soup_lover, cook_with, monkeypatch):
    monkeypatch.setattr("tui.main_screen._TYPING_SECONDS", 600)
    async with cook_with(soup_lover) as cook:
        await cook.press("w", "h", "y", "question_mark")
        assert "1st for you" in cook.sees
        await cook.press("question_mark")
        assert "Choose a cited rating" in cook.sees


async def test_a_cited_rating_can_be_opened_and_corrected(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        first = cook.pane.card
        await cook.press("w", "down")
        cited = cook.pane.view.cited
        await cook.press("enter")
        assert cook.pane.card.id == cited.id and "Ingredients" in cook.sees
        await cook.press("escape")
        assert cook.pane.card.id == first.id and cook.pane.view.cited == cited
        await cook.press("i")
        assert soup_lover.cookbook.card(cited.id).rating.ignored
        assert cited not in cook.pane.view.why.citations["content"]
        await cook.press("escape")
        assert "Your top 10" in cook.sees


async def test_every_style_can_be_reached_on_a_small_screen(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("w")
        for explanation in cook.pane.view._order:
            await cook.press("right")
            assert f" {explanation.style}" in cook.sees
        await cook.press("right")
        assert "Energy from" in cook.sees


async def test_keys_rate_save_dismiss_and_undo(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        first, second, third = cook.listed[:3]
        await cook.press("2")
        assert first not in cook.listed and f"You gave {first} 2 stars" in cook.sees
        await cook.press("u")
        assert cook.listed[0] == first and first not in stars_of(soup_lover)
        await cook.press("j", "s", "j", "x")
        assert third not in cook.listed
        await cook.press("v")
        assert cook.listed == [second, third]
        await cook.press("s", "x")
        assert "Nothing is saved yet" in cook.sees
        await cook.press("r")
        unwanted = cook.pane.card.name
        await cook.press("0")
        assert len(cook.listed) == 3 and unwanted not in stars_of(soup_lover)


async def test_the_dial_reranks_and_is_kept(application, cook_with):
    for cake in ("Lemon", "Apple", "Plum"):
        application.people.rate(ME, f"{cake} Cake", 5)
    application.people.save_profile(ME, Profile(diets=("no pork",), health=0.1))
    async with cook_with(application) as cook:
        await cook.press("minus")
        assert cook.listed[0].endswith("Cake")
        await cook.pilot.press(*"+" * 11)
        await cook.settle()
        assert cook.listed[0].endswith("Soup") and "100%" in cook.sees
    assert application.people.profile(ME) == Profile(diets=("no pork",), health=1)


async def test_servings_scale_the_ingredients(application, cook_with):
    async with cook_with(application) as cook:
        await cook.press("slash")
        await cook.enter("leek")
        await cook.press("enter")
        assert "4 servings" in cook.sees and "200 g lentils" in cook.sees
        assert "Grade A" in cook.sees
        await cook.press("minus", "minus", "y")
        assert "2 servings" in cook.sees and "100 g lentils" in cook.sees
        assert "100 g lentils" in cook.app.clipboard


async def test_the_mouse_can_do_it_all(soup_lover, cook_with):
    async with cook_with(soup_lover, size=(150, 40)) as cook:
        third = cook.listed[2]
        await cook.click(f"3 {third}")
        assert cook.pane.preview.page.card.name == third
        await cook.click("Why?")
        await cook.click("› ★")
        assert cook.pane.card.rating.stars == 5
        await cook.click("Browse")
        await cook.click("Order")
        await cook.click("A to Z")
        assert cook.listed == sorted(cook.listed)
        await cook.click("Apricot Cake", times=2)
        assert "Steps" in cook.sees and cook.pane.card.name == "Apricot Cake"


async def test_a_recipe_without_servings_says_what_an_estimate_needs(
    application, add_dish, cook_with
):
    lines = ("200 g rice", "400 g carrots", "salt")
    add_dish("Pilaf", lines, nutrition=Nutrition(), servings=None)
    add_dish("Vague Pilaf", (*lines, "chicken"), nutrition=Nutrition(), servings=None)
    async with cook_with(application, size=(70, 50)) as cook:
        await cook.press("slash")
        await cook.enter("pilaf -chicken")
        await cook.press("enter")
        assert "add how many it serves" in cook.sees
        add_dish("Pilaf", lines, nutrition=Nutrition(), servings=2)
        await cook.press("escape", "enter")
        assert "A serving, estimated" in cook.sees and "how many" not in cook.sees
    notes = nutrition_notes(application.cookbook.card("Vague Pilaf").facts, sodium=False)
    assert "an amount for each ingredient" in notes[0]
