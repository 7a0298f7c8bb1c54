import pytest

from store.errors import DataError
from store.records import ME, Profile


async def test_a_first_visit_asks_about_diet_and_offers_dishes(untouched, cook_with):
    async with cook_with(untouched) as cook:
        assert "Welcome to whydish" in cook.sees
        await cook.press("tab", "down", "down", "space")
        assert "[x] eggs" in cook.sees and "[ ] fish" in cook.sees
        await cook.press("tab")
        await cook.enter("leek, Pumpkin")
        await cook.press("n")
        assert "Download it from Hugging Face (24 MB)" in cook.sees
        await cook.press("down", "space", "n")
        saved = Profile(("eggs",), (), ("leek", "pumpkin"), likes=("Indian",))
        assert untouched.people.profile(ME) == saved
        dishes = cook.listed
        assert len(dishes) == 10 and all(name.endswith("Soup") for name in dishes)
        await cook.press("5")
        assert cook.listed == dishes and "1 of 10 rated" in cook.sees
        await cook.press("n")
        assert set(cook.listed) == set(dishes[1:])


@pytest.mark.parametrize(("key", "shown"), [("escape", "Your top 10"), ("slash", "24 recipes")])
async def test_one_key_skips_the_first_visit_for_good(untouched, cook_with, key, shown):
    async with cook_with(untouched) as cook:
        await cook.press(key)
        assert shown in cook.sees
    async with cook_with(untouched) as cook:
        assert "Your top 10" in cook.sees


async def test_dislikes_that_are_typed_survive_quitting(application, cook_with):
    async with cook_with(application) as cook:
        await cook.press("t", "tab", "tab", *"kiwi")
        await cook.pilot.press("ctrl+q")
    assert application.people.profile(ME).dislikes == ("kiwi",)


async def test_each_person_has_their_own_ratings(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("p")
        await cook.choose("Someone new")
        await cook.enter("Sam")
        await cook.press("escape", "3", "r")
        assert len(cook.listed) == 1 and "p Sam" in cook.sees
        await cook.press("p")
        await cook.choose("me")
        await cook.press("r")
        assert len(cook.listed) == 4


async def test_a_taste_leads_to_its_ratings_which_can_be_set_aside(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("t", "tab", "tab", "tab")
        await cook.choose("you liked 4 of 4")
        assert len(cook.listed) == 4
        await cook.press("i", "escape")
        assert "you liked 3 of 3" in cook.sees


async def test_teaching_a_word_reveals_its_allergen(application, add_dish, cook_with):
    add_dish("Grandma's Torte", ("200 g Zwurbelkerne",))
    application.people.save_profile(ME, Profile(allergens=("tree nuts",)))
    async with cook_with(application) as cook:
        await cook.press("t")
        await cook.click("Unidentified ingredients")
        assert cook.listed == ["Grandma's Torte"]
        await cook.press("T", "enter")
        await cook.enter("hazelnuts")
        assert "Every ingredient of every recipe was identified" in cook.sees
    assert "contains tree nuts" in application.cookbook.card("Grandma's Torte").conflicts[0]


async def test_a_tick_that_could_not_be_saved_is_taken_back(application, cook_with, monkeypatch):
    def refuse(*_):
        raise DataError("The disk is full.")

    async with cook_with(application, errors_expected=True) as cook:
        monkeypatch.setattr(application.people, "save_profile", refuse)
        await cook.press("t", "right", "space")
        assert cook.errors == ["The disk is full."] and "[ ] gluten " in cook.sees


async def test_a_word_that_was_taught_wrongly_can_be_forgotten(application, cook_with):
    application.foods.teach("Zwurbelkerne", "rice")
    async with cook_with(application) as cook:
        await cook.press("t")
        await cook.click("Forget a taught word")
        await cook.choose("Zwurbelkerne")
    assert application.foods.taught() == {}


async def test_quick_keys_tick_the_allergies_that_they_were_pressed_on(untouched, cook_with):
    async with cook_with(untouched) as cook:
        await cook.press("tab")
        await cook.rattle(*["down"] * 4, "space", *["down"] * 3, "space", "down")
        assert "[x] peanuts" in cook.sees and "[x] tree nuts" in cook.sees
    assert set(untouched.people.profile(ME).allergens) == {"peanuts", "tree nuts"}


async def test_a_list_cut_short_by_unknown_words_leads_to_teaching_them(
    application, add_dish, cook_with
):
    add_dish("Torte", ("1 Glas Zwurbeln (klein)", "200 g feine Knarzen, gehackt"))
    application.people.save_profile(ME, Profile(("tree nuts", "eggs"), (), ("lentils",)))
    async with cook_with(application) as cook:
        assert not cook.listed and "cannot identify are left out" in cook.sees
        await cook.press("U", "T")
        await cook.choose("Knarzen")
        await cook.enter("Knarzen")
        await cook.enter("rice")
        assert "still has an unknown word" in cook.sees
        await cook.press("T", "enter", "enter")
        await cook.enter("cherries")
        assert "This recipe has 1 more" in cook.sees
        await cook.press("T", "enter")
        await cook.enter("rice")
        await cook.press("f")
        assert cook.listed == ["Torte"] and "cannot identify" not in cook.sees
        await cook.press("b")
        assert cook.listed == ["Torte"]


async def test_likes_are_shown_and_changed_under_taste(application, cook_with):
    async with cook_with(application) as cook:
        await cook.press("t")
        cook.app.screen.action_edit_likes()
        await cook.press()
        await cook.enter("szechuan, low salt")
        assert "Likes Chinese, less salt" in cook.sees


async def test_the_encoder_is_downloaded_only_when_asked_for(untouched, cook_with, monkeypatch):
    downloads = []
    monkeypatch.setattr("engine.matching.encoder.download", lambda: downloads.append(True))
    async with cook_with(untouched) as cook:
        await cook.press("n")
        assert not downloads
        await cook.press("d")
        assert downloads


async def test_the_commonest_unknown_word_is_taught_by_confirming_its_guess(
    application, add_dish, cook_with
):
    add_dish("Torte", ("200 g Haselnüsse", "1 Zwurbel"))
    add_dish("Kekse", ("50 g Haselnüsse",))
    async with cook_with(application) as cook:
        await cook.press("t")
        await cook.click("Teach unknown words")
        assert "Haselnüsse 2 recipes hazelnuts (tree nuts)?" in cook.sees
        await cook.press("enter", "enter")
        assert "Zwurbel 1 recipe" in cook.sees
    assert application.foods.taught() == {"Haselnüsse": "hazelnuts"}


async def test_a_recipe_is_shown_in_the_units_chosen(application, add_dish, cook_with):
    add_dish("Shortbread", ("2 cups flour",), servings=None)
    async with cook_with(application) as cook:
        await cook.press("slash")
        await cook.enter("shortbread")
        await cook.press("enter", "I")
        await cook.choose("Metric")
        assert "250 g flour" in cook.sees
        await cook.press("plus")
        assert "375 g flour" in cook.sees
    assert application.people.profile(ME).units == "metric"
