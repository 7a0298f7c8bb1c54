from datetime import date

from engine.application.session import Session


async def test_a_week_is_planned_changed_and_shopped_for_by_key(soup_lover, cook_with, tmp_path):
    async with cook_with(soup_lover) as cook:
        await cook.press("P")
        assert "Nothing is planned" in cook.sees
        await cook.press("n")
        await cook.enter("4 dinners, use the fennel")
        first = cook.listed
        assert len(first) == 4 and "Fennel Soup" in first
        day = next(n for n, name in enumerate(first) if name != "Fennel Soup")
        await cook.press(*["down"] * day, "w")
        assert "A redraw would give" in cook.sees
        await cook.press("escape", "d")
        assert cook.listed[day] not in first
        await cook.press("u", "K", "plus", "c")
        assert cook.listed == first and "serves 2" in cook.sees and "kept" in cook.sees
        assert "of an adult's day" in cook.sees
        await cook.press("escape")
        assert cook.listed == first  # It closes the chart, and leaves the plan in view.

        await cook.press("enter")
        assert "2 servings" in cook.sees
        await cook.press("escape", "B", "space")
        assert "Fruit and vegetables [x]" in cook.sees
        await cook.press("down", "i")
        assert "In the pantry" in cook.sees
        await cook.press("X")
        await cook.enter(str(tmp_path / "list.md"))
        await cook.press("escape")
        assert cook.listed == first
    assert "- [x]" in (tmp_path / "list.md").read_text(encoding="utf-8")


async def test_any_recipe_goes_on_a_day_and_a_planned_one_is_recorded(soup_lover, cook_with):
    async with cook_with(soup_lover) as cook:
        chosen = cook.listed[0]
        await cook.press("O", "enter", "P")
        assert cook.listed == [chosen]
        await cook.press("M", "escape")
        assert "cooked" in cook.sees
    [meal] = Session(soup_lover).app.history.meals()
    assert (meal.day, meal.card.name) == (date.today(), chosen)


async def test_a_tab_is_drawn_without_another_key(soup_lover, cook_with, monkeypatch):
    async with cook_with(soup_lover) as cook:
        drawn = []
        monkeypatch.setattr(cook.app, "post_display_hook", lambda: drawn.append(cook.pane))
        for key in "PBP":
            drawn.clear()
            await cook.rattle(key)
            await cook.until(lambda: cook.pane in drawn)
        assert "Plan" in cook.sees
