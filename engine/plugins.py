"""Finds a researcher's own classes, whether they are in a module or in a notebook's cell.

A path is `module:Class`, and may end in arguments, as in `module:Class(k=8)`.
"""

import ast
import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from store.errors import DataError, UsageError, WhydishError

# These were passed as objects, and no import would find them.
_unimportable: dict[str, type] = {}


def is_class_path(name: str) -> bool:
    module, _, class_name = name.partition("(")[0].partition(":")
    return all(part.isidentifier() for part in [*module.split("."), class_name])


def register(kind: type) -> str:
    """Give the `module:Class` path by which `find` gets this class."""
    path = f"{kind.__module__}:{kind.__name__}"
    if getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind:
        _unimportable.pop(path, None)
    else:
        _unimportable[path] = kind
    return path


def arguments_of(made: object) -> str | None:
    """Write the arguments that make this object again, as "(k=8)", or give None if none do.

    As in scikit-learn, each is read from the attribute of its name. Defaults are left out.
    """
    with suppress(Exception):
        written = [
            f"{name}={value}"
            for name, parameter in inspect.signature(type(made)).parameters.items()
            if (value := _written(getattr(made, name))) != _written(parameter.default)
            or (value.startswith("<") and getattr(made, name) is not parameter.default)
        ]
        arguments = f"({', '.join(written)})" if written else ""
        if _attributes(type(made)(**_arguments(arguments))) == _attributes(made):
            return arguments
    return None


def _attributes(made: object) -> dict[str, str]:
    return {name: _written(value) for name, value in vars(made).items()}


def _written(value: object) -> str:
    """Write a plain value as Python, and anything else as the name of its type."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        value = value.item()  # type: ignore[attr-defined]
    with suppress(ValueError, SyntaxError):
        ast.literal_eval(text := repr(value))
        return text
    return f"<{type(value).__name__}>"


def _arguments(path: str) -> dict[str, Any]:
    if "(" not in path:
        return {}
    with suppress(ValueError, SyntaxError, TypeError):
        match ast.parse("make" + path[path.index("(") :], mode="eval").body:
            case ast.Call(func=ast.Name(), args=[], keywords=keywords):
                return {str(each.arg): ast.literal_eval(each.value) for each in keywords}
    raise UsageError(f'In "{path}", write each argument with its name and a plain value, as (k=8).')


def find(path: str) -> type:
    path = path.partition("(")[0]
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


def instance(kind: Any, base: type, path: str = "") -> Any:
    """Make an object of a class that must derive from `base`, with any arguments in `path`."""
    name = getattr(kind, "__name__", kind)
    if not (isinstance(kind, type) and issubclass(kind, base)):
        raise UsageError(f"{name} must be a subclass of whydish.{base.__name__}.")
    arguments = _arguments(path)
    try:
        return kind(**arguments)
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
