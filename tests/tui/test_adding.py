import io
from pathlib import PurePosixPath

from textual import events

from store.errors import DataError
from store.readers import web
from store.readers.files import File

SOUP = "Green Soup\nServes 2\n200 g peas\n30 g walnuts\nBoil it all.\n"


async def paste(cook, text):
    cook.app.post_message(events.Paste(text))
    await cook.settle()
    await cook.settle()


async def test_a_pasted_recipe_is_shown_before_it_is_saved(application, cook_with):
    async with cook_with(application) as cook:
        await cook.press("slash")
        await paste(cook, SOUP)
        assert "• 30 g walnuts" in cook.sees and "tree nuts" in cook.sees
        await cook.press("escape")
        assert not application.cookbook.has_match("Green Soup")
        await cook.press("escape", "A")
        assert "• 30 g walnuts" in cook.sees
        await cook.press("ctrl+s")
        assert cook.pane.card.name == "Green Soup"
        await cook.press("A")
        assert "Type or paste" in cook.sees


async def test_an_address_is_fetched_only_once_it_is_whole(application, cook_with, monkeypatch):
    asked = []

    def download(address):
        asked.append(address)
        if address.endswith("x"):
            raise DataError(f"{address}: the site refuses programs.")
        name = PurePosixPath("soup.md")
        return File(
            address, address, name, lambda: io.BytesIO(SOUP.encode()), lambda _: None, 999, True
        )

    monkeypatch.setattr(web, "download", download)
    async with cook_with(application) as cook:
        await paste(cook, "https://recipes.test/x")
        assert "refuses programs" in cook.sees
        await cook.press("backspace", "a", "b")
        assert "Press Enter" in cook.sees
        await cook.press("enter", "ctrl+s")
        assert asked == ["https://recipes.test/x", "https://recipes.test/ab"]
        assert cook.pane.card.name == "Green Soup"
