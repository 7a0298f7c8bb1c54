"""whydish recommends recipes and tells you why. Start with `whydish.open()`.

Each name is imported when it is first used, because the command starts from this package too.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.application.extending import (
        CornacAdapter,
        Explainer,
        ImplicitAdapter,
        LensKitAdapter,
        Recommender,
        SurpriseAdapter,
    )
    from store.errors import (
        AmbiguousError,
        BusyError,
        DataError,
        MissingExtraError,
        NotFoundError,
        UsageError,
        WhydishError,
    )
    from whydish.api.app import App, open

__all__ = [
    "AmbiguousError", "App", "BusyError", "CornacAdapter", "DataError", "Explainer",
    "ImplicitAdapter", "LensKitAdapter", "MissingExtraError", "NotFoundError", "Recommender",
    "SurpriseAdapter", "UsageError", "WhydishError", "open",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("whydish")
    if name not in __all__:
        raise AttributeError(f"module 'whydish' has no attribute '{name}'")
    if name.endswith("Error"):
        return getattr(import_module("store.errors"), name)
    home = "whydish.api.app" if name in ("App", "open") else "engine.application.extending"
    return getattr(import_module(home), name)


def __dir__() -> list[str]:
    return __all__
