from datetime import date, timedelta

from engine.application.session import Session
from store.records import ME


async def add(cook, name, avoided):
    await cook.press("plus")
    await cook.enter(name)
    await cook.enter(avoided)


async def test_everyones_limits_hold_on_each_screen_and_at_the_next_visit(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("n")
        assert "Peanut Soup" in cook.listed
        await cook.press("W")
        await add(cook, "Leo", "peanut allergy")
        await add(cook, "Guest", "eggs")
        await cook.press("enter")
        assert "me, Leo, Guest" in cook.sees
        assert cook.listed and not any("Peanut" in n or "Cake" in n for n in cook.listed)
        await cook.press("b")
        assert cook.listed and not any("Peanut" in n or "Cake" in n for n in cook.listed)
        await cook.press("f", "w")
        assert "Leo (no peanuts" in cook.sees
    async with cook_with(soup_lover) as cook:
        await cook.press("n")
        assert "Peanut Soup" not in cook.listed and "Lemon Cake" in cook.listed
        await cook.press("W", "down", "space", "enter")
        assert "Peanut Soup" in cook.listed


async def test_the_table_shows_each_diet_and_escape_sends_nobody_away(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        await cook.press("W")
        await add(cook, "Priya", "vegetarian")
        assert "[x] Priya (vegetarian)" in cook.sees
        await cook.press("enter", "escape")
        assert "Eating me, Priya" in cook.sees


async def test_one_key_records_a_meal_and_offers_a_rating(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        first = cook.listed[0]
        await cook.press("M")
        assert f"Your rating of {first}" in cook.sees
        await cook.press("down", "enter")
        assert first not in cook.listed
    [meal] = soup_lover.history.meals()
    assert (meal.day, meal.card.name, meal.eaters) == (date.today(), first, [ME])
    assert meal.card.rating.stars == 4


async def test_the_history_has_favourites_to_cook_again_and_then_meals(soup_lover, cook_with):
    long_ago = date.today() - timedelta(90)
    Session(soup_lover).cooked("Leek Soup", long_ago)
    Session(soup_lover).cooked("Tomato Soup", date.today() - timedelta(1))
    async with cook_with(soup_lover) as cook:
        await cook.press("y")
        assert f"Cook again: 5 stars, and not since {long_ago:%B}" in cook.sees
        assert cook.listed[-1] == "Tomato Soup" and "You had it yesterday" in cook.sees
