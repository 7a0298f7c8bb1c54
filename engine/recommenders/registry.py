"""Registers the models by name. Listing them imports none of them."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Union

from engine import plugins
from store.errors import UsageError

if TYPE_CHECKING:
    from engine.recommenders.base import Recommender

ModelChoice = Union[str, type, "Recommender"]

DEFAULT_MODEL = "hybrid"

_MAIN = {
    "hybrid": "hybrid.model:Hybrid",
    "random": "baselines:Random",
    "popular": "baselines:Popular",
    "user-knn": "neighbours:UserKNN",
    "item-knn": "neighbours:ItemKNN",
    "gf-cf": "graphs:GraphFilter",
    "ease": "graphs:EASE",
    "rp3beta": "graphs:RP3beta",
    "bpr": "factorisation:BPR",
    "wrmf": "factorisation:WRMF",
    "lda": "topics:LDA",
    "funk-svd": "funk_svd:FunkSVD",
    "traits": "traits:SharedTraits",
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
    "ingredients-jaccard": "content.foods:FoodJaccard",
    "ingredients-cosine": "content.foods:FoodAmounts",
    "directions": "content.sets:Directions",
    "directions-tfidf": "content.words:DirectionWords",
    "directions-lda": "content.words:DirectionTopics",
    "ratings": "content.sets:RatingFigures",
    "ratings-count": "content.figures:RatingCount",
    "ratings-average": "content.figures:RatingAverage",
    "health-fsa": "content.figures:FSAScore",
}
_CLASSES = {name: f"{__package__}.{path}" for name, path in (_MAIN | _CONTENT).items()}
_NAMES = {path: name for name, path in _CLASSES.items()}

MODEL_NAMES = tuple(_CLASSES)
MAIN_MODELS = tuple(_MAIN)
# One feature each, without the sets' combinations.
SIMILARITIES = tuple(name for name, place in _CONTENT.items() if ".sets:" not in place)


def name_of(model: ModelChoice) -> str:
    """Give the name that a model is chosen and stored by. Any class may be passed."""
    if isinstance(model, str | type):
        path = model if isinstance(model, str) else plugins.register(model)
        return _NAMES.get(path, path)
    from engine.recommenders.base import Recommender

    kind = type(model).__name__
    if not isinstance(model, Recommender):
        raise UsageError(
            f"A model is a name or a whydish.Recommender, and this is an instance of {kind}. "
            "Another library's model goes in an adapter, such as whydish.CornacAdapter."
        )
    if (arguments := plugins.arguments_of(model)) is None:
        raise UsageError(
            f"This {kind} cannot be made again from its arguments. Give it unfitted, with each "
            "argument a number, a string or a list of them, in an attribute of the same name."
        )
    return name_of(plugins.register(type(model)) + arguments)


def names_of(models: Sequence[ModelChoice]) -> list[str]:
    """Refuse two classes of one name, since both rows would show the second one's results."""
    kinds = {each if isinstance(each, type) else type(each) for each in models} - {str}
    for name, count in Counter(map(name_of, kinds)).items():
        if count > 1:
            raise UsageError(
                f"Several classes are called {name}. Rename them, or give one class arguments."
            )
    return [name_of(model) for model in models]


def find_class(name: str) -> type:
    """Find the class behind one of `MODEL_NAMES`, or behind `package.module:Class`."""
    if name not in _CLASSES and not plugins.is_class_path(name):
        raise UsageError(
            f'There is no model "{name}". Choose from {", ".join(MODEL_NAMES)}, '
            "or name a class of your own as package.module:Class."
        )
    return plugins.find(_CLASSES.get(name, name))


def create(name: str) -> "Recommender":
    """Make an unfitted model from its name."""
    from engine.recommenders.base import Recommender

    model: Recommender = plugins.instance(find_class(name), Recommender, name)
    return model
