"""Models by name. Listing them imports none of them."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from store.errors import UsageError

if TYPE_CHECKING:
    from engine.recommenders.base import Recommender

DEFAULT_MODEL = "hybrid"

_MAIN = {
    "hybrid": "hybrid:Hybrid",
    "random": "baselines:Random",
    "popular": "baselines:Popular",
    "user-knn": "neighbours:UserKNN",
    "item-knn": "neighbours:ItemKNN",
    "bpr": "factorisation:BPR",
    "wrmf": "factorisation:WRMF",
    "lda": "topics:LDA",
    "funk-svd": "funk_svd:FunkSVD",
    "content": "content.sets:AllContent",
}
_CONTENT = {
    "title": "content.sets:Title",
    "title-levenshtein": "content.titles:Levenshtein",
    "title-lcs": "content.titles:CommonSubsequence",
    "title-jaro-winkler": "content.titles:JaroWinkler",
    "title-bigram": "content.titles:Bigram",
    "title-lda": "content.words:TitleTopics",
    "image": "content.sets:Image",
    "image-brightness": "content.images:Brightness",
    "image-sharpness": "content.images:Sharpness",
    "image-contrast": "content.images:Contrast",
    "image-colourfulness": "content.images:Colourfulness",
    "image-entropy": "content.images:Entropy",
    "image-embedding": "content.embedding:Embedding",
    "ingredients": "content.sets:Ingredients",
    "ingredients-tfidf": "content.words:IngredientWords",
    "ingredients-lda": "content.words:IngredientTopics",
    "ingredients-jaccard": "content.foods:SharedFoods",
    "ingredients-cosine": "content.foods:FoodAmounts",
    "directions": "content.sets:Directions",
    "directions-tfidf": "content.words:DirectionWords",
    "directions-lda": "content.words:DirectionTopics",
    "ratings": "content.sets:Ratings",
    "ratings-count": "content.figures:RatingCount",
    "ratings-average": "content.figures:RatingAverage",
    "health-fsa": "content.figures:FSAScore",
}
_CLASSES = _MAIN | _CONTENT

MODEL_NAMES = tuple(_CLASSES)
MAIN_MODELS = tuple(_MAIN)
# One feature each, without the sets' combinations.
SIMILARITIES = tuple(name for name, place in _CONTENT.items() if ".sets:" not in place)


def create(name: str) -> "Recommender":
    """An unfitted model, by one of `MODEL_NAMES` or as `package.module:Class`."""
    if name in _CLASSES:
        module, _, class_name = _CLASSES[name].partition(":")
        model: Recommender = getattr(import_module(f"{__package__}.{module}"), class_name)()
        return model
    module, _, class_name = name.partition(":")
    if not all(part.isidentifier() for part in [*module.split("."), class_name]):
        raise UsageError(
            f'There is no model "{name}". Choose from {", ".join(MODEL_NAMES)}, '
            "or name a class of your own as package.module:Class."
        )
    return _create_own(module, class_name)


def _create_own(module: str, class_name: str) -> "Recommender":
    from engine.recommenders.base import Recommender

    # Last on the path, so that no file in this folder can stand in for a library.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    try:
        model = getattr(import_module(module), class_name)()
    except Exception as error:
        raise UsageError(
            f'Cannot make the model "{module}:{class_name}". {type(error).__name__}: {error}'
        ) from error
    if not isinstance(model, Recommender):
        raise UsageError(
            f'"{module}:{class_name}" must be a subclass of engine.recommenders.base.Recommender.'
        )
    return model
