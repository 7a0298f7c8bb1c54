"""The CPU time of a first answer to each of some requests, in a warmed-up application.

    python -m benchmarks.request_speed LARGE.db

It works on a copy, in which every recipe gets a random vector and one person likes 20 recipes.
"""

import gc
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from engine.application import Application
from engine.application.session import Session
from engine.conversation import Conversation
from engine.matching.encoder import DIMENSIONS
from engine.matching.meaning import as_bytes
from store import vectors
from store.database import Database

EARLIER = "comfort food with rice, within an hour"  # A request must decide how much of it to keep.
REQUESTS = (
    "something asian",
    "a spicy chicken curry",
    "something with meat and vegetables",
    "a cheap easy dinner, no oven",
    "high protein, under 30 minutes",
    "something for a hangover",
    "a crunchy thing for my boss with cheese and bacon",
    "vegetarian pasta without peanuts",
    "a pudding with no eggs or chocolate",
    "something with less salt",
    "i have chicken, rice and onions",
    "quick healthy thai or vietnamese noodles, no red meat",
)


def main(original: Path, scratch: Path) -> None:
    gc.set_threshold(10_000, 10, 50)  # The commands set this too.
    os.environ["WHYDISH_CACHE"] = str(scratch)
    Database(original).back_up(scratch / "copy.db")
    app, random = Application(scratch / "copy.db"), np.random.default_rng(0)
    app.meaning.download()
    after = -1
    while batch := vectors.waiting(app.db, after, 10_000):
        made = random.standard_normal((len(batch), DIMENSIONS), np.float32) / DIMENSIONS**0.5
        vectors.save(app.db, zip(batch, map(as_bytes, made), strict=True))
        after = batch[-1].position
    for card in app.cookbook.search(limit=300)[::15]:
        app.people.rate("me", card.id, 5)
    app.advisor.warm_up()
    app.finder.warm_up()
    app.meaning.indexer.wait()
    Conversation(Session(app)).warm_up()
    times = []
    for request in REQUESTS:
        conversation = Conversation(Session(app))
        conversation.ask(EARLIER)
        start = time.process_time()
        listed = conversation.ask(request).recipes
        times.append(1000 * (time.process_time() - start))
        print(f"{times[-1]:4.0f} ms  {len(listed)} recipes  {request}")
    print(f"{app.cookbook.size():,} recipes: median {median(times):.0f} ms, most {max(times):.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
