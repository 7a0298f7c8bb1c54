"""Cooking step by step, adapting, substitutes and photos."""

import io
import time

from msgspec.structs import replace
from PIL import Image

from store.records import ME, Profile


def rewrite(application, recipe, **changes):
    application.cookbook.save_edit(replace(application.cookbook.page(recipe).recipe, **changes))


async def read(cook, name):
    await cook.press("slash")
    await cook.enter(name)
    await cook.press("enter")


async def test_cooking_step_by_step_with_timers(application, cook_with, monkeypatch):
    steps = "Fry the [leeks] for 5 minutes.", "Add the lentils and water."
    rewrite(application, "Leek Soup", steps=steps)
    async with cook_with(application) as cook:
        await read(cook, "leek")
        await cook.press("plus", "plus", "C")
        assert "6 servings · Get ready" in cook.sees and "300 g lentils" in cook.sees
        await cook.press("right", "t")
        assert "[leeks]" in cook.sees and "600 g leeks" in cook.sees
        assert "300 g lentils" not in cook.sees
        await cook.press("space", "minus", "minus")
        assert "200 g lentils" in cook.sees and "Step 1, 5 minutes" in cook.sees
        await cook.press("escape")
        assert "A timer is running" in cook.sees
        await cook.choose("Stay")
        later = time.time() + 301
        monkeypatch.setattr("time.time", lambda: later)
        await cook.until(lambda: "Time is up" in cook.sees)
        await cook.press("x")
        assert "Time is up" not in cook.sees
        await cook.press("enter")
        await cook.choose("Note that")
        assert "you had Leek Soup" in cook.sees


async def test_adapting_and_substituting(application, cook_with):
    application.people.save_profile(ME, Profile(("soy",)))
    async with cook_with(application) as cook:
        await read(cook, "lemon cake")
        await cook.press("S")
        await cook.choose("butter")
        assert "Instead of 200 g butter" in cook.sees
        await cook.press("escape", "V")
        await cook.choose("own words")
        await cook.enter("no milk")
        assert "200 g butter →" in cook.sees
        await cook.press("enter")
        assert cook.pane.card.name == "Dairy-Free Lemon Cake" and not cook.pane.card.conflicts


async def test_a_long_answer_scrolls(application, cook_with):
    rewrite(application, "Lemon Cake", ingredients=tuple(f"{n}0 g butter" for n in range(1, 30)))
    async with cook_with(application) as cook:
        await read(cook, "lemon cake")
        await cook.press("V")
        await cook.choose("Vegan")
        assert "Enter saves" in cook.sees and "check the labels of" not in cook.sees
        await cook.press("G")
        await cook.until(lambda: "Always check" in cook.sees)


async def test_the_preview_and_its_photo(application, cook_with):
    photo = io.BytesIO()
    Image.linear_gradient("L").save(photo, "PNG")
    rewrite(application, "Leek Soup", photo=photo.getvalue())
    rewrite(application, "Pea Soup", photo=b"\x89PNG broken")
    async with cook_with(application, size=(110, 40)) as cook:
        await cook.press("slash")
        await cook.enter("leek")
        assert (
            cook.sees.index("Ingredients") < cook.sees.index("Steps") < cook.sees.index("Energy 3")
        )
        await cook.press("enter")
        assert cook.pane.query_one(".photo").region.y < 5
        await read(cook, "pea soup")
        assert cook.pane.card.name == "Pea Soup" and not cook.pane.query(".photo")
