"""Times the TUI from a key to the screen that answers it, through the real app.

    python benchmarks/interactions.py DATABASE

It works on a copy, to which it adds people with 8 ratings and with 500, with and without a diet.
After the commonest actions comes a tour of the others, each timed to the last frame that it draws.
The four then take the tour together, as a household. Last comes a start after an upgrade.
"""

import argparse
import asyncio
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import tui  # noqa: F401 (before Textual, as in a real start, since it sets the frame rate)

# isort: split
from textual import events
from textual.keys import key_to_character
from textual.pilot import Pilot
from textual.widgets import Input, TextArea

from engine.application import Application
from store import settings
from store.database import Database
from store.records import Profile
from tui.app import WhydishApp

DIET = Profile(("peanuts", "milk"), ("vegetarian",), ("onion", "mushroom", "cilantro"))
PEOPLE = {
    "8 ratings": (8, Profile()),
    "500 ratings": (500, Profile()),
    "8 and a diet": (8, DIET),
    "500 and a diet": (500, DIET),
}
TARGETS_MS = {"first screen": 1000, "rating to new list": 100, "why? to all styles": 100,
              "search, a key": 30}  # fmt: skip
SEARCHES = ("chicken soup", "banana bread", "spicy lentil", "chocolate chip cookies", "salmon")
SIZE = (160, 45)
PAUSE_SECONDS = 0.15  # between keys, as when typing
TOUR_SIZE = (100, 45)  # too narrow for the preview, which waits on purpose
NEW_RECIPE = "Pea soup for {}\nServes 2\n200 g peas\n1 leek\n500 ml water\nSimmer for 10 minutes."
# What is timed, and its keys. All but the last only lead up to it; one with a space is typed in.
TOUR = (
    ("open a recipe", "enter"), ("back", "escape"),
    ("next style", "w", "right"), ("back", "escape"), ("move down", "down"),
    ("health weight", "plus"), ("health weight", "minus"), ("ten more", "n"), ("ten more", "n"),
    ("save", "s"), ("dismiss", "x"), ("undo", "u"), ("menu", "full_stop"), ("back", "escape"),
    ("help", "question_mark"), ("back", "escape"), ("palette", "ctrl+p"), ("back", "escape"),
    ("ratings", "r"), ("page down a list", "pagedown"), ("change a rating", "3"), ("saved", "v"),
    ("taste", "t"), ("tick a diet", "down", "space"), ("for you, after that", "f"),
    ("taste", "t"), ("tick a diet", "space"), ("browse", "b"), ("page down a list", "pagedown"),
    ("fetch more rows", "end"), ("menu", "c"), ("filter", "down", "enter"),
    ("filter", "d", "down", "enter"), ("filter", "e", "down", "enter"), ("clear them", "escape"),
    *[("sort", "o", "down", "enter"), ("fetch more rows", "end")] * 5,
    ("show conflicts", "exclamation_mark"), ("clear them", "escape"), ("unidentified", "U"),
    ("for you", "f"), ("healthier", "H"), ("back", "escape"), ("similar", "f", "L"),
    ("back", "escape"), ("why not", "f", "N"), ("back", "escape"), ("open the chat", "f", "a"),
    ("ask for a list", "something with rice, under 45 minutes", "enter"),
    ("refine it", "no garlic", "enter"), ("ask why", "why the second one?", "enter"),
    ("ask for a list", "something low in salt", "enter"),
    ("ask from a pantry", "I have eggs, spinach and feta", "enter"),
    ("ask for nothing", "a vegan dessert with beef", "enter"),
    ("refine it", "clear filters", "enter"), ("refine it", "no cheese", "enter"),
    *[("ask, in a long talk", "why this list?", "enter")] * 12,
    ("drop a filter", "escape", "f", "d"), ("menu", "p"), ("back", "escape"),
    ("rate", "4"), ("why", "w"), ("back", "escape"),
    ("substitutes", "f", "S", "enter"), ("back", "escape"),
    ("adapt", "V", "down", "down", "enter"), ("back", "escape"),
    ("read a typed recipe", "f", "A", NEW_RECIPE), ("save it", "ctrl+s"),
    ("cooking view", "C"), ("more servings", "plus"), ("back", "escape"),
    ("for you, after that", "f"),
    ("plan tab", "P"), ("plan a week", "n", "7 dinners", "enter"), ("why this day", "w"),
    ("back", "escape"), ("redraw a day", "d"), ("shopping list", "B"), ("tick an item", "space"),
)  # fmt: skip

Sample = tuple[float, float]  # seconds on the clock, and of this process's CPU


class TimedApp(WhydishApp):
    watcher: Callable[[], None] | None = None

    def post_display_hook(self) -> None:
        if self.watcher:
            self.watcher()

    async def shown(self, state: Callable[[], object]) -> Sample:
        """Waits for the first frame that is drawn once `state` holds."""
        drawn: asyncio.Future[Sample] = asyncio.get_running_loop().create_future()

        def watch() -> None:
            if not drawn.done() and state():
                drawn.set_result((time.perf_counter(), time.process_time()))

        self.watcher = watch
        try:
            return await asyncio.wait_for(drawn, 120)
        finally:
            self.watcher = None


async def settle(pilot: Pilot) -> None:
    await asyncio.sleep(PAUSE_SECONDS)
    while pilot.app.workers:
        await asyncio.sleep(PAUSE_SECONDS)


async def timed(pilot: Pilot, key: str, state: Callable[[], object]) -> Sample:
    """The key is posted directly, since `Pilot.press` adds waits of its own."""
    await settle(pilot)
    clock, cpu = time.perf_counter(), time.process_time()
    pilot.app.post_message(events.Key("space" if key == " " else key, key))
    end = await pilot.app.shown(state)
    return end[0] - clock, end[1] - cpu


async def use(path: Path, user: str, rounds: int) -> dict[str, list[Sample]]:
    app = TimedApp(Application(path), user)
    samples = defaultdict(list)
    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        screen = app.screen
        for_you = screen.pane
        for turn in range(rounds):
            card = for_you.card
            why = await timed(pilot, "w", lambda: screen.pane is not for_you)
            samples["why? to all styles"].append(why)
            await pilot.press("escape")
            rated = await timed(pilot, "5425"[turn % 4], lambda old=card: for_you.card.id != old.id)
            samples["rating to new list"].append(rated)
        for text in SEARCHES:
            await pilot.press("slash", "ctrl+a", "ctrl+k")
            await settle(pilot)
            recipes = screen.pane.recipes
            for key in text:
                changed = lambda old=recipes.rows, new=recipes: new.rows is not old  # noqa: E731
                samples["search, a key"].append(await timed(pilot, key, changed))
            await pilot.press("escape")
    app.jobs.finish()
    return samples


def type_in(app: TimedApp, text: str) -> None:
    if isinstance(app.focused, TextArea):
        app.focused.insert(text.format(time.time_ns()))
    elif hasattr(app.screen, "chat"):
        app.screen.chat.put(text)
    else:
        app.screen.query_one(Input).value = text


async def tour(path: Path, *users: str) -> dict[str, list[Sample]]:
    app = TimedApp(Application(path), *users)
    samples, frames = defaultdict(list), []
    app.watcher = lambda: frames.append((time.perf_counter(), time.process_time()))
    async with app.run_test(size=TOUR_SIZE) as pilot:
        for name, *keys in TOUR:
            for key in keys:
                await settle(pilot)
                for box in app.screen.query("Input, TextArea"):
                    box.cursor_blink = False  # or a blink would pass for the last frame
                frames[:] = [start := (time.perf_counter(), time.process_time())]
                if " " in key:
                    type_in(app, key)
                else:
                    app.post_message(events.Key(key, key_to_character(key)))
            await settle(pilot)
            if len(frames) == 1:
                print(f'"{name}" drew nothing for {", ".join(users)}.', file=sys.stderr)
            samples[name].append((frames[-1][0] - start[0], frames[-1][1] - start[1]))
    app.jobs.finish()
    return samples


async def open_once(path: Path, user: str) -> None:
    import whydish.main  # noqa: F401 (its cost is part of every real start)

    app = TimedApp(Application(path, read_later=True), user)
    listed = asyncio.create_task(
        app.shown(lambda: any(w.rows for w in app.screen.query("RecipeList")))
    )
    async with app.run_test(size=SIZE):
        print((await listed)[1], flush=True)


def first_screen(path: Path, user: str) -> Sample:
    """In a new process, so that starting Python and every import count."""
    start = time.perf_counter()
    command = [sys.executable, __file__, str(path), "--open-as", user]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        cpu = float(child.stdout.readline())
        return time.perf_counter() - start, cpu


def add_people(application: Application) -> list[str]:
    known, choose = application.cookbook.search(limit=3000), random.Random(0)
    for user, (count, profile) in PEOPLE.items():
        with application.db.transaction():
            application.people.save_profile(user, profile)
            for card in choose.sample(known, min(count, len(known) // 2)):
                application.people.rate(user, card.id, choose.choice((2, 3, 4, 4, 5, 5, 5, 5)))
    for user in PEOPLE:
        application.advisor.recommend(user)
    print(f"{application.cookbook.size():,} recipes\n")
    return list(PEOPLE)


def report(user: str, samples: dict[str, list[Sample]]) -> None:
    for name, target in TARGETS_MS.items():
        clock, cpu = ([1000 * each for each in kind] for kind in zip(*samples[name], strict=True))
        clock_95, cpu_95 = (
            statistics.quantiles(kind, n=20, method="inclusive")[-1] for kind in (clock, cpu)
        )
        figures = (len(clock), statistics.median(clock), clock_95, cpu_95, target)
        print(f"| {name} | {user} | " + " | ".join(f"{each:,.0f}" for each in figures) + " |")


def report_commonest(copy: Path, starts: int, rounds: int) -> None:
    print("| Interaction | Person | Times | Median, ms | 95%, ms | 95% of CPU, ms | Target |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for user in PEOPLE:
        firsts = [first_screen(copy, user) for _ in range(starts)]
        report(user, {"first screen": firsts, **asyncio.run(use(copy, user, rounds))})


def report_tours(tours: dict[str, dict[str, list[Sample]]]) -> None:
    print(f"\n| The slowest, ms (of CPU) | {' | '.join(tours)} |\n|{' --- |' * (len(tours) + 1)}")
    for name in dict.fromkeys(name for name, *_ in TOUR):
        slowest = (map(max, zip(*samples[name], strict=True)) for samples in tours.values())
        cells = (f"{1000 * clock:.0f} ({1000 * cpu:.0f})" for clock, cpu in slowest)
        print(f"| {name} | {' | '.join(cells)} |")
    for user, samples in tours.items():
        clock = [1000 * seconds for kind in samples.values() for seconds, _ in kind]
        most = statistics.quantiles(clock, n=20, method="inclusive")[-1]
        quick = f"{sum(each <= 100 for each in clock)} of {len(clock)} within 100 ms"
        print(f"{user}: median {statistics.median(clock):.0f} ms, 95% {most:.0f} ms, {quick}")


def report_upgrade(copy: Path) -> None:
    """It is as if the food table had changed, though no recipe's facts then differ."""
    for user in PEOPLE:
        settings.put(Database(copy), "knowledge", "an earlier one")
        print(f"The first screen after an upgrade, {user}: {first_screen(copy, user)[0]:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("--rounds", type=int, default=40, help="ratings and whys for each person")
    parser.add_argument("--starts", type=int, default=10, help="first screens for each person")
    parser.add_argument("--only-tour", action="store_true", help="skip the commonest actions")
    parser.add_argument("--open-as", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not options.database.is_file():
        parser.error(f"{options.database} is not a file")
    if options.open_as:
        asyncio.run(open_once(options.database, options.open_as))
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(folder) / "copy.db"
        Database(options.database).back_up(copy)
        add_people(Application(copy))
        if not options.only_tour:
            report_commonest(copy, options.starts, options.rounds)
        tours = {user: asyncio.run(tour(copy, user)) for user in PEOPLE}
        report_tours(tours | {"all four": asyncio.run(tour(copy, *PEOPLE))})
        report_upgrade(copy)


if __name__ == "__main__":
    main()
