"""Inputs for the benchmarks, written as Food.com files so that they go through `import`."""

from pathlib import Path

import numpy as np
import pandas as pd

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
KAGGLE_SHAPE = {"people": 226_000, "recipes": 231_600, "ratings": 1_130_000}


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


def write_generated(
    model: Path, folder: Path, people: int, recipes: int, ratings: int, *, most_rate_once: bool
) -> Path:
    """Made-up ratings of real recipe rows, with the model's long tails of activity and fame."""
    random = np.random.default_rng(0)
    real_recipes, real_ratings = read_foodcom(model)
    made = real_recipes.iloc[np.arange(recipes) % len(real_recipes)].assign(id=np.arange(recipes))

    fame = random.choice(real_ratings["recipe_id"].value_counts().to_numpy(), recipes)
    activity = random.choice(real_ratings["user_id"].value_counts().to_numpy(), people)
    if most_rate_once:
        regulars = int(np.searchsorted(np.cumsum(activity - 1), ratings - people))
        activity[regulars:] = 1
    raters = np.repeat(np.arange(people), activity)
    drawn = pd.DataFrame(
        {
            "user_id": raters,
            "recipe_id": random.choice(recipes, len(raters), p=fame / fame.sum()),
            "date": "",
            "rating": random.choice(real_ratings["rating"].to_numpy(), len(raters)),
            "review": "",
        }
    )
    return write_foodcom(folder, made, drawn.drop_duplicates(["user_id", "recipe_id"]))
