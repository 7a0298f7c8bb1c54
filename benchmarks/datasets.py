"""Inputs for the benchmarks, written as Food.com files so that they go through `import`."""

from pathlib import Path

import pandas as pd

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def read_foodcom(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    recipes, ratings = (
        pd.read_csv(next(folder.glob(f"RAW_{name}.csv*")), dtype=str, keep_default_na=False)
        for name in ("recipes", "interactions")
    )
    return recipes, ratings.astype({"rating": int})


def write_foodcom(folder: Path, recipes: pd.DataFrame, ratings: pd.DataFrame) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    recipes.to_csv(folder / "RAW_recipes.csv", index=False)
    ratings.to_csv(folder / "RAW_interactions.csv", index=False)
    return folder


def write_core(source: Path, core: int, folder: Path) -> Path:
    """The part in which every person and recipe has at least `core` ratings."""
    recipes, ratings = read_foodcom(source)
    while True:
        counts = [
            ratings.groupby(side)["rating"].transform("size") for side in ("user_id", "recipe_id")
        ]
        kept = (counts[0] >= core) & (counts[1] >= core)
        if kept.all():
            return write_foodcom(folder, recipes[recipes["id"].isin(ratings["recipe_id"])], ratings)
        ratings = ratings[kept]
