"""How time, memory and file size grow, on generated data in the shape of foodcom-large.

python -m benchmarks.scaling [1x] [kaggle] [10x]
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.datasets import KAGGLE_SHAPE, SHARED_DATA, write_generated
from benchmarks.measure import cost_of

LARGE = {"people": 25_076, "recipes": 160_901, "ratings": 698_901}
SHAPES = {"1x": LARGE, "kaggle": KAGGLE_SHAPE, "10x": {name: 10 * n for name, n in LARGE.items()}}


def measure(name: str, scratch: Path) -> None:
    shape, database = SHAPES[name], scratch / "whydish.db"
    files = write_generated(
        SHARED_DATA / "foodcom-large", scratch / "files", **shape, most_rate_once=name == "kaggle"
    )
    print(f"{name}: {shape['people']:,} people, {shape['recipes']:,} recipes", flush=True)
    print(f"  import: {cost_of(database, 'import', files)}", flush=True)
    build, size = cost_of(database, "build"), database.stat().st_size
    print(f"  build: {build}, {1000 * build.seconds / shape['people']:.1f} ms a person")
    print(
        f"  file: {size / 1e6:,.0f} MB, {size / 1e3 / shape['people']:.1f} kB a person", flush=True
    )


if __name__ == "__main__":
    for wanted in sys.argv[1:] or SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            measure(wanted, Path(folder))
