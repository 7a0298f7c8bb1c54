"""Draws docs/screenshot.svg: the real TUI on the starter cookbook, after a few ratings.

python scripts/screenshot.py
"""

import asyncio
import re
import tempfile
from pathlib import Path

from engine.application import Application
from store.records import ME
from tui.app import WhydishApp

TARGET = Path(__file__).parents[1] / "docs" / "screenshot.svg"
SIZE = (156, 42)
STARS = {
    "Chana Masala": 5,
    "Tofu and Vegetable Stir-Fry": 5,
    "Prawn Pad Thai": 5,
    "Greek Salad": 4,
    "Minestrone": 4,
    "Fudgy Brownies": 2,
}


async def draw(database: Path) -> str:
    application = Application(database)
    for recipe, stars in STARS.items():
        application.people.rate(ME, recipe, stars)
    app = WhydishApp(application)
    async with app.run_test(size=SIZE) as pilot:
        await pilot.pause()
        while app.workers:
            await pilot.pause(0.05)
        await pilot.pause(0.3)  # for the last progress line to clear
        picture = app.export_screenshot()
    app.jobs.finish()
    # Rich links a web font, which a page of ours must not fetch.
    return re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        TARGET.write_text(asyncio.run(draw(Path(folder) / "whydish.db")), encoding="utf-8")
    print(f"Wrote {TARGET}")
