"""A small cookbook with two camps of raters, and a cook who uses the app through Pilot."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from engine.application import Application
from engine.importing.imports import Import
from engine.progress import silent
from store.records import ME, Nutrition, Profile, Rating, Recipe
from tui.app import WhydishApp

LEAN = Nutrition(300, 7, 1, 4, 150, 10, 48, 9)
RICH = Nutrition(520, 30, 18, 40, 500, 5, 57, 1)
SOUPS = ["Tomato", "Leek", "Carrot", "Pumpkin", "Spinach", "Mushroom", "Pea", "Cabbage", "Fennel",
         "Parsnip", "Broccoli", "Peanut"]  # fmt: skip
CAKES = ["Lemon", "Apple", "Orange", "Cherry", "Banana", "Plum", "Pear", "Walnut", "Ginger",
         "Coconut", "Apricot", "Peach"]  # fmt: skip


def dish(name, ingredients, minutes=30, nutrition=LEAN, servings=4, **more):
    steps = ("Get everything ready.", "Cook it until it is done.")
    id_ = more.pop("id", name.lower().replace(" ", "-"))
    return Recipe("test", id_, name, ingredients, steps, servings, minutes, nutrition, 300, **more)


def add(application, records):
    Import(application.db, application.foods, silent, ME).run(records)


@pytest.fixture(scope="session")
def stocked(tmp_path_factory):
    soups = [
        dish(
            f"{main} Soup", (f"400 g {main.lower()}s", "200 g lentils", "1 litre water"), 10 + 5 * n
        )
        for n, main in enumerate(SOUPS)
    ]
    cakes = [
        dish(f"{main} Cake", (f"100 g {main.lower()}", "200 g butter", "2 eggs"), 70, RICH)
        for main in CAKES
    ]
    ratings = [
        Rating("test", f"{camp}-{person}", "test", recipe.source_id, 5)
        for camp, recipes, people in (("soup", soups, 20), ("cake", cakes, 30))
        for person in range(people)
        for place, recipe in enumerate(recipes)
        if (place + person) % 3
    ]
    application = Application(tmp_path_factory.mktemp("tui") / "stocked.db", fill_empty=False)
    add(application, [*soups, *cakes, *ratings])
    application.models.current()
    return application


@pytest.fixture
def untouched(stocked, tmp_path, monkeypatch):
    """The application, before anyone has opened the TUI."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    stocked.db.back_up(tmp_path / "whydish.db")
    return Application(tmp_path / "whydish.db")


@pytest.fixture
def application(untouched):
    untouched.people.save_profile(ME, Profile())
    return untouched


@pytest.fixture
def soup_lover(application):
    for soup in SOUPS[:4]:
        application.people.rate(ME, f"{soup} Soup", 5)
    return application


@pytest.fixture
def add_dish(application):
    return lambda *args, **more: add(application, [dish(*args, **more)])


class Cook:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        await self.pilot.pause(0)
        while self.app.workers:
            await asyncio.gather(*(w.wait() for w in self.app.workers), return_exceptions=True)
            await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def until(self, condition):
        """For when a worker is being held back on purpose."""
        async with asyncio.timeout(60):
            while not condition():
                await self.pilot.pause()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def rattle(self, *keys):
        """All at once, as a busy machine or a slow connection delivers them."""
        for key in keys:
            self.app.post_message(events.Key(key, None))
        await self.settle()

    async def enter(self, text):
        await self.pilot.press(*text)
        await self.press("enter")

    async def choose(self, label):
        """The option with these words, in the menu that is open."""
        menu = self.app.focused
        menu.highlighted = next(n for n, o in enumerate(menu.options) if label in str(o.prompt))
        await self.press("enter")

    async def click(self, text, times=1):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(line.index(text), y), times=times)
        await self.settle()

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def sees(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def pane(self):
        return self.app.screen.pane

    @property
    def listed(self):
        return [card.name for card in self.pane.listed]

    @property
    def errors(self):
        return [notification.message for notification in self.app._notifications]


@pytest.fixture
def cook_with():
    @asynccontextmanager
    async def visit(application, size=(80, 24), user=None, errors_expected=False):
        app = WhydishApp(application, user)
        async with app.run_test(size=size, notifications=True) as pilot:
            cook = Cook(pilot)
            await cook.settle()
            yield cook
            assert errors_expected or not cook.errors
        assert not app.jobs.finish()

    return visit


@pytest.fixture
def as_cook():
    return Cook
