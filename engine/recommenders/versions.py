"""Tells when a researcher's model was fitted by code that has changed since.

Files show a change to anything that the model imports. The classes in memory show a change to a
notebook's cell, which has no file, and to a module that was edited but not yet loaded again.
"""

import sys
import sysconfig
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from msgspec import Struct

from engine import plugins
from store.errors import UsageError

_OURS = ("engine", "store", "tui", "whydish")
_MOST_ITEMS = 1000  # a longer collection is data, and slow to read
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


class CodeVersion(Struct, frozen=True):
    files: dict[str, int | None]
    classes: dict[str, int]
    with_values: bool  # whether the digests cover the variables that the code reads

    @classmethod
    def of(cls, paths: Iterable[str], score: Callable[[], object]) -> "CodeVersion":
        """Call this after the fit, so that the modules which it imported are loaded."""
        classes = {path: plugins.find(path) for path in paths}
        packages = {name for kind in classes.values() for name in _packages(kind)}
        files = [
            file
            for name, module in list(sys.modules.items())
            if name != "__main__" and (file := _own_file(module, packages))
        ]
        # A notebook's variables are its settings, unless scoring changes them, as with a cache.
        before = [_digest(kind, True) for kind in classes.values()]
        score()
        values = before == [_digest(kind, True) for kind in classes.values()]
        digests = {path: _digest(kind, values) for path, kind in classes.items()}
        return cls({file: _checksum(file) for file in files}, digests, values)

    def has_changed(self) -> bool:
        if any(_checksum(file) != checksum for file, checksum in self.files.items()):
            return True
        # A class that is only out of reach, as a notebook's is to a command, keeps its lists.
        with suppress(UsageError):
            now = {path: _digest(plugins.find(path), self.with_values) for path in self.classes}
            return now != self.classes
        return False


def _packages(kind: type) -> set[str]:
    """A class's own packages count as the researcher's even where they are installed."""
    return {base.__module__.partition(".")[0] for base in kind.__mro__} - sys.stdlib_module_names


def _own_file(module: object, packages: set[str]) -> str | None:
    names = vars(module) if isinstance(module, ModuleType) else {}
    file, package = names.get("__file__"), names.get("__name__", "").partition(".")[0]
    is_own = file and package not in _OURS and (package in packages or not _is_library(file))
    return file if is_own else None


def _is_library(file: str) -> bool:
    return file.startswith(_LIBRARIES) or "site-packages" in file


def _checksum(file: str) -> int | None:
    try:
        return zlib.crc32(Path(file).read_bytes())
    except OSError:
        return None


def _digest(kind: type, with_values: bool) -> int:
    """Sum up the bytecode of a class, and of the researcher's own code that it refers to."""
    packages, seen, digest = _packages(kind) - set(_OURS), set(), 0
    waiting: list[object] = [kind]
    while waiting:
        value = waiting.pop()
        if isinstance(value, int | float | str | bytes | None):
            digest = zlib.crc32(repr(value).encode(), digest)
        elif isinstance(value, frozenset):
            waiting += sorted(map(repr, value))
        elif isinstance(value, tuple):
            waiting += value[:_MOST_ITEMS]
        elif isinstance(value, CodeType):
            waiting += [value.co_code, value.co_names, value.co_consts]
        elif isinstance(value, list | dict) and id(value) not in seen:
            seen.add(id(value))
            waiting += islice(value.items() if isinstance(value, dict) else value, _MOST_ITEMS)
        elif isinstance(value, type | FunctionType) and id(value) not in seen:
            seen.add(id(value))
            module = value.__module__ or ""
            if module.partition(".")[0] in packages or _own_file(sys.modules.get(module), packages):
                waiting += _members(value, with_values and module == "__main__")
    return digest


def _members(value: type | FunctionType, with_values: bool) -> list[object]:
    own: list[object]
    if isinstance(value, type):
        # Python adds names such as `__slotnames__` to a class as it is used.
        named = [n for n, member in vars(value).items() if callable(member) or n[:2] != "__"]
        own, used = [value.__bases__], [getattr(value, name, None) for name in named]
    else:
        own = [value.__code__]
        used = [value.__globals__.get(name) for name in _names(value.__code__)]
        used += [value.__defaults__, value.__kwdefaults__, getattr(value, "__wrapped__", None)]
    return own + [getattr(each, "__func__", each) for each in used if with_values or callable(each)]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
