"""Databases of several sizes, for the benchmarks that take `--data`."""

from pathlib import Path

from benchmarks.datasets import SHARED_DATA, write_core
from benchmarks.files import INPUTS, written
from benchmarks.measure import cost_of

DATA_SETS = ("starter", "core", "foodcom", "large", "photos")


def database_of(name: str, scratch: Path) -> Path:
    database, foodcom = scratch / f"{name}.db", SHARED_DATA / "foodcom"
    match name:
        case "starter":
            cost_of(database, "search", "soup")  # which fills an empty database
        case "core":
            cost_of(database, "import", write_core(foodcom, 10, scratch / "core"))
        case "foodcom":
            cost_of(database, "import", foodcom)
        case "large":
            cost_of(database, "import", SHARED_DATA / "foodcom-large")
        case "photos":
            cost_of(database, "import", written(INPUTS["photos"](), scratch / "photos"))
    return database
