"""Rewrites the models of schema 1, which named each of their parts by its class path."""

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sqlite_utils import Database

# These are the names at the time of the migration, so later changes to the code never touch them.
_NAMES = {
    "Menu": "ranking-features", "Crowd": "crowd", "FoodIndex": "food-index", "Hybrid": "hybrid",
    "Random": "random", "Popular": "popular", "UserKNN": "user-knn", "ItemKNN": "item-knn",
    "BPR": "bpr", "WRMF": "wrmf", "LDA": "lda", "FunkSVD": "funk-svd", "AllContent": "content",
    "Title": "title", "Levenshtein": "title-levenshtein", "CommonSubsequence": "title-lcs",
    "JaroWinkler": "title-jaro-winkler", "Bigram": "title-bigram", "TitleTopics": "title-lda",
    "Image": "image", "Brightness": "image-brightness", "Sharpness": "image-sharpness",
    "Contrast": "image-contrast", "Colourfulness": "image-colourfulness",
    "Entropy": "image-entropy", "Embedding": "image-embedding", "Ingredients": "ingredients",
    "IngredientWords": "ingredients-tfidf", "IngredientTopics": "ingredients-lda",
    "SharedFoods": "ingredients-jaccard", "FoodAmounts": "ingredients-cosine",
    "Directions": "directions", "DirectionWords": "directions-tfidf",
    "DirectionTopics": "directions-lda", "Ratings": "ratings", "RatingCount": "ratings-count",
    "RatingAverage": "ratings-average", "FSAScore": "health-fsa",
}  # fmt: skip


def store_models_by_name(db: "Database") -> None:
    rows = db.execute("SELECT rowid, data FROM arrays WHERE name = 'layout'").fetchall()
    for rowid, data in rows:
        layout = _renamed(json.loads(data))
        layout["features"] = layout.pop("menu")
        fields = layout["features"][2]
        fields["popularity_prior"] = fields.pop("acclaim")
        fields["reference_recipes"] = fields.pop("yardstick")
        data = json.dumps(layout).encode()
        sql = "UPDATE arrays SET data = ?, shape = ? WHERE rowid = ?"
        db.execute(sql, [data, f"[{len(data)}]", rowid])


def _renamed(value: Any) -> Any:
    match value:
        case ["object", str(path), fields] if path.startswith("engine."):
            return ["object", _NAMES.get(path.partition(":")[2], path), _renamed(fields)]
        case list():
            return [_renamed(item) for item in value]
        case dict():
            return {name: _renamed(item) for name, item in value.items()}
    return value
