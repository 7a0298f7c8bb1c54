"""Models by name. Listing them imports none of them."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from store.errors import UsageError

if TYPE_CHECKING:
    from engine.recommenders.base import Recommender

DEFAULT_MODEL = "hybrid"

_CLASSES = {
    "hybrid": "hybrid:Hybrid",
    "random": "baselines:Random",
    "popular": "baselines:Popular",
    "funk-svd": "funk_svd:FunkSVD",
}

MODEL_NAMES = tuple(_CLASSES)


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
