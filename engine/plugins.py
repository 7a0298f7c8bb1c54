"""Finds a researcher's own classes, whether they are in a module or in a notebook's cell."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from store.errors import DataError, UsageError, WhydishError

# These were passed as objects, and no import would find them.
_unimportable: dict[str, type] = {}


def is_class_path(name: str) -> bool:
    module, _, class_name = name.partition(":")
    return all(part.isidentifier() for part in [*module.split("."), class_name])


def register(kind: type) -> str:
    """Give the `module:Class` path by which `find` gets this class."""
    path = f"{kind.__module__}:{kind.__name__}"
    if getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind:
        _unimportable.pop(path, None)
    else:
        _unimportable[path] = kind
    return path


def find(path: str) -> type:
    if path in _unimportable:
        return _unimportable[path]
    module, _, class_name = path.partition(":")
    # The folder goes last on the path, so that no file in it can stand in for a library.
    if module.partition(".")[0] != __package__ and (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    try:
        kind: type = getattr(import_module(module), class_name)
    except Exception as error:
        if module == "__main__":
            raise UsageError(f"{class_name} was defined in another notebook or script.") from error
        raise UsageError(f'Cannot load "{path}". {type(error).__name__}: {error}') from error
    return kind


def instance(kind: Any, base: type) -> Any:
    """Make an object of a class that must derive from `base` and take no arguments."""
    name = getattr(kind, "__name__", kind)
    if not (isinstance(kind, type) and issubclass(kind, base)):
        raise UsageError(f"{name} must be a subclass of whydish.{base.__name__}.")
    try:
        return kind()
    except Exception as error:
        raise UsageError(f"Cannot make a {name}. {type(error).__name__}: {error}") from error


@contextmanager
def blaming(kind: type) -> Iterator[None]:
    """Turn a failure inside a researcher's class into an error that names the line."""
    try:
        yield
    except WhydishError:
        raise
    except Exception as error:
        modules = {base.__module__ for base in kind.__mro__}
        lines = [
            f"{frame.f_code.co_filename}, line {line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if (name := frame.f_globals.get("__name__", "")) in modules
            and not name.startswith(f"{__package__}.")
        ]
        if not lines:
            raise
        problem = f"{type(error).__name__}: {error}"
        raise DataError(f"{kind.__name__} failed at {lines[-1]}. {problem}") from error
