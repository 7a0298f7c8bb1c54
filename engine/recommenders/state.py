"""Turns a fitted model into named arrays and back, so that it is stored without pickle."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

from engine.recommenders.base import Recommender
from engine.recommenders.registry import find_class, name_of
from store.errors import DataError

Arrays = Mapping[str, NDArray[Any]]

_LAYOUT = "layout"
_CONTAINERS = {"list": list, "tuple": tuple}
_PART_NAMES: dict[type, str] = {}

Part = TypeVar("Part", bound=type)


def stored_as(name: str) -> Callable[[Part], Part]:
    """Register the name that a dataclass is stored under, so that its code is free to move."""

    def register(kind: Part) -> Part:
        _PART_NAMES[kind] = name
        return kind

    return register


def to_arrays(model: object) -> dict[str, NDArray[Any]]:
    arrays: dict[str, NDArray[Any]] = {}
    layout = _describe_each(vars(model), "", arrays)
    arrays[_LAYOUT] = np.frombuffer(msgspec.json.encode(layout), np.uint8)
    return arrays


def attributes(arrays: Arrays) -> dict[str, Any]:
    return _rebuild_each(msgspec.json.decode(arrays[_LAYOUT].tobytes()), arrays)


def own_classes(arrays: Arrays) -> list[str]:
    """List the `module:Class` paths of a researcher's classes in a stored model."""
    layout = arrays[_LAYOUT].tobytes().decode()
    return sorted(set(re.findall(r'\["object", ?"([\w.]+:\w+)"', layout)))


def restore(model: object, arrays: Arrays) -> None:
    vars(model).update(attributes(arrays))


def _describe_each(
    values: Mapping[str, object], path: str, arrays: dict[str, NDArray[Any]]
) -> dict[str, Any]:
    return {name: _describe(value, f"{path}/{name}", arrays) for name, value in values.items()}


def _describe(value: Any, path: str, arrays: dict[str, NDArray[Any]]) -> list[Any]:
    """Describe a value for the layout, as a kind and its details. Any arrays are set aside under
    their path."""
    if value is None or type(value) in (bool, int, str):
        return ["plain", value]
    if isinstance(value, np.ndarray) and np.isfortran(value):
        return ["transposed", _describe(value.T, path, arrays)]
    if isinstance(value, float | np.generic | np.ndarray) and np.asarray(value).dtype != object:
        arrays[path] = np.asarray(value, order="C")
        return ["array" if isinstance(value, np.ndarray) else type(value).__module__, path]
    if issparse(value):
        matrix = csr_array(value)
        parts = (matrix.data, matrix.indices, matrix.indptr)
        return ["sparse", _describe(parts, path, arrays), matrix.shape]
    if type(value) in _CONTAINERS.values():
        items = [_describe(item, f"{path}/{place}", arrays) for place, item in enumerate(value)]
        return [type(value).__name__, items]
    if isinstance(value, dict):
        return ["dict", _describe(list(value.items()), path, arrays)]
    if _is_part(type(value)):
        named = _PART_NAMES.get(type(value)) or name_of(type(value))
        return ["object", named, _describe_each(vars(value), path, arrays)]
    if any(base.__name__ == "BaseEstimator" for base in type(value).__mro__):
        from skops.io import dumps

        _trusted_types(saved := dumps(value))
        return ["estimator", _describe(np.frombuffer(saved, np.uint8), path, arrays)]
    raise DataError(
        f"The model cannot be saved: {path.rpartition('/')[2]} is a {type(value).__name__}. "
        "Keep what it learns in NumPy arrays, sparse arrays, numbers, strings and "
        "scikit-learn's estimators."
    )


def _trusted_types(saved: bytes) -> list[str]:
    """Beyond what skops trusts, only scikit-learn's own classes may be loaded from a database."""
    from skops.io import get_untrusted_types

    types: list[str] = get_untrusted_types(data=saved)
    for name in types:
        if not re.fullmatch(
            r"sklearn\.[\w.]+\._?[A-Z]\w*|numpy\.dtype|scipy\.sparse\._cs[rc]\.\w+", name
        ):
            raise DataError(f"The model cannot be kept: an estimator in it holds {name}.")
    return types


def _is_part(kind: type) -> bool:
    return issubclass(kind, Recommender) or dataclasses.is_dataclass(kind)


def _rebuild_each(layout: Mapping[str, Any], arrays: Arrays) -> dict[str, Any]:
    return {name: _rebuild(described, arrays) for name, described in layout.items()}


def _rebuild(described: list[Any], arrays: Arrays) -> Any:
    match described:
        case ["plain", value]:
            return value
        case ["array", path]:
            return np.asarray(arrays[path])
        case ["transposed", array]:
            return _rebuild(array, arrays).T
        case ["numpy", path]:
            return arrays[path][()]
        case ["builtins", path]:
            return float(arrays[path])
        case ["sparse", parts, shape]:
            return csr_array(_rebuild(parts, arrays), shape=tuple(shape))
        case ["estimator", array]:
            from skops.io import loads

            saved = _rebuild(array, arrays).tobytes()
            return loads(saved, trusted=_trusted_types(saved))
        case ["dict", pairs]:
            return dict(_rebuild(pairs, arrays))
        case ["object", named, layout]:
            return _rebuild_object(named, layout, arrays)
    kind, items = described
    return _CONTAINERS[kind](_rebuild(item, arrays) for item in items)


def _rebuild_object(named: str, layout: Mapping[str, Any], arrays: Arrays) -> object:
    """The class is found first, since importing it registers the names of its parts."""
    kind = next((k for k, name in _PART_NAMES.items() if name == named), None) or find_class(named)
    if not _is_part(kind):
        raise DataError(f"The stored model names {named}, which is no part of a model.")
    part: object = object.__new__(kind)
    vars(part).update(_rebuild_each(layout, arrays))
    return part
