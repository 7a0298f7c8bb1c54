"""How often `whydish ask` lists the dish that a person meant, on Recipe-MPR's requests.

    python -m benchmarks.requests ../shared/data/requests [--half learning]

The requests are split in two by a checksum. Settings were chosen on the learning half alone.
"""

import argparse
import json
import os
import tempfile
import zlib
from pathlib import Path

from engine.application import Application
from engine.application.session import Session
from engine.application.views import ReadOptions
from engine.conversation import Conversation
from engine.matching import encoder


def load_half(folder: Path, half: str) -> list[dict]:
    rows = map(json.loads, (folder / "requests.jsonl").read_text(encoding="utf-8").splitlines())
    return [row for row in rows if zlib.crc32(row["text"].encode()) % 2 == (half == "held-out")]


def measure(app: Application, requests: list[dict]) -> str:
    """Each request opens a new conversation, and nothing that it changes is kept."""
    hits, lists, changes = [], 0, 0
    for request in requests:
        session = Session(app)
        listed = [card.id for card in Conversation(session).ask(request["text"]).recipes[:10]]
        hits.append(request["answer"] in listed)
        lists += bool(listed)
        if session.revision:
            changes += 1
            session.undo()
    negated = [hit for hit, row in zip(hits, requests, strict=True) if "negated" in row["kinds"]]
    return (
        f"{sum(hits) / len(hits):.2f} of {len(hits)} | {sum(negated) / len(negated):.2f} of "
        f"{len(negated)} | {lists / len(hits):.0%} | {changes}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=["held-out", "learning"], default="held-out")
    options = parser.parse_args()
    requests = load_half(options.folder, options.half)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WHYDISH_CACHE"] = scratch
        app = Application(Path(scratch) / "dishes.db", fill_empty=False)
        app.cookbook.import_files([options.folder / "dishes.json"], ReadOptions())
        print("| Ranking | Among the ten | Negated | Get a list | Change data |")
        print(f"| Words and families | {measure(app, requests)} |")
        encoder.download()
        app.meaning.index()
        print(f"| With the encoder | {measure(app, requests)} |")


if __name__ == "__main__":
    main()
