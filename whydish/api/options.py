"""Checks the options that a method passes on, as Typer does for a command."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
import numpy as np

from store.errors import UsageError

_AT_LEAST_ONE = ("people", "rounds", "samples", "seeds", "groups", "runs")
_CHECKED_LATER = ("model", "models", "styles")  # They may be a researcher's own objects.


def checked(options: Mapping[str, Any], *takers: Callable[..., Any]) -> dict[str, Any]:
    """Give the options as plain Python, of the types that the takers' optional parameters have."""
    types = {
        name: parameter.annotation
        for taker in reversed(takers)
        for name, parameter in inspect.signature(taker).parameters.items()
        if parameter.default is not parameter.empty
    }
    if unknown := [name for name in options if name not in types]:
        raise UsageError(f'There is no option "{unknown[0]}". Choose from {", ".join(types)}.')
    return {
        name: value if name in _CHECKED_LATER else _converted(name, value, types[name])
        for name, value in options.items()
    }


def _converted(name: str, value: Any, kind: Any) -> Any:
    try:
        value = msgspec.convert(_plain(value), kind, strict=False)
    except msgspec.ValidationError as error:
        raise UsageError(f"{name} cannot be {value!r}. {error}.") from error
    if type(value) is int and value < (least := int(name in _AT_LEAST_ONE)):
        raise UsageError(f"{name} is at least {least}.")
    return value


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value
