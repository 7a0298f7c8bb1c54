"""Writes a ready-made study file, and reads one, naming the line or key of any mistake."""

import re
import secrets
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from string import Template
from typing import Any, get_args

import msgspec

from engine.study import checks
from engine.study.factors import crossed
from engine.study.protocol import FileTable, Protocol, When
from store.errors import DataError, UsageError
from store.outputs import output_file
from store.text import clean_lines, fold

DESIGNS = ("explanations", "healthy-choice", "conversation")

_MOST_BYTES = 1 << 20
_HINTS = {
    "name": "use letters, digits, - and _ only",
    "id_parameter": "use letters, digits and _ only",
    "link": "give an address that starts with https://",
    "when": f"choose from {', '.join(get_args(When))}",
    "kind": "choose from scale, choice, several, text",
    "design": "choose within or between",
    "tasks": "choose from rate, choose, converse",
    "nutrition": 'choose true, false or "grade"',
    "rerank": 'give two whole numbers as N:P, such as "60:30"',
}


@dataclass(frozen=True)
class StudyFile:
    path: Path
    source: str
    protocol: Protocol


def write_design(path: Path, design: str = DESIGNS[0]) -> None:
    if design not in DESIGNS:
        raise UsageError(f'There is no design "{design}". Choose from {", ".join(DESIGNS)}.')
    source = Path(__file__).with_name("designs") / f"{design}.toml"
    default = Template(source.read_text(encoding="utf-8"))
    name = fold(path.stem).replace(" ", "-")[:60] or "study"
    text = default.substitute(name=name, code=f"C{secrets.token_hex(4).upper()}")
    with output_file(path, overwrite=False) as partial:
        partial.write_text(text, encoding="utf-8")


def read(path: Path) -> StudyFile:
    if not path.is_file():
        raise DataError(f"There is no file {path}. `whydish study init` writes one.")
    if path.stat().st_size > _MOST_BYTES:
        raise DataError(f"{path} is over 1 MB, which is too large for a study file.")
    try:
        source = path.read_text(encoding="utf-8-sig")
        return StudyFile(path, source, parse(source))
    except UnicodeDecodeError:
        raise DataError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except DataError as error:
        raise DataError(f"{path}: {error}") from error


def parse(source: str) -> Protocol:
    try:
        protocol = msgspec.convert(_inert(tomllib.loads(source)), Protocol)
    except tomllib.TOMLDecodeError as error:
        raise DataError(f"{error}.") from error
    except RecursionError:
        raise DataError("Its values are nested too deeply.") from None
    except msgspec.ValidationError as error:
        raise DataError(_in_plain_words(str(error))) from error
    refuse(checks.design_problems(protocol))
    protocol = crossed(protocol)
    refuse(checks.problems(protocol))
    return protocol


def refuse(problems: Iterator[str]) -> None:
    if found := list(problems):
        raise DataError("\n".join(found))


def differences(before: Protocol, after: Protocol) -> list[str]:
    """List the keys whose values differ. Comments and layout don't count."""
    return list(_differing(msgspec.to_builtins(before), msgspec.to_builtins(after), ""))


def _differing(before: Any, after: Any, key: str) -> Iterator[str]:
    if isinstance(before, dict):
        for name in before | after:
            yield from _differing(before.get(name), after.get(name), f"{key}.{name}".lstrip("."))
    elif isinstance(before, tuple | list) and len(before) == len(after):
        for number, pair in enumerate(zip(before, after, strict=True), start=1):
            yield from _differing(*pair, f"{key}[{number}]")
    elif before != after:
        yield key


def _inert(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _inert(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_inert(inner) for inner in value]
    return clean_lines(value) if isinstance(value, str) else value


def _in_plain_words(message: str) -> str:
    """Reword msgspec's "Expected `int` >= 1 - at `$.conditions[0].health`", counting from 1."""
    problem, _, place = message.partition(" - at `$.")
    key = re.sub(r"\[(\d+)]", lambda match: f"[{int(match[1]) + 1}]", place.rstrip("`"))
    if found := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", problem):
        key = f"{key}.{found[2]}".lstrip(".")
        if found[1] == "missing required":
            return f"{key}: this key is missing."
        if found[2] in Protocol.__struct_fields__:
            return f"{key}: this key belongs at the top, above the first [table]."
        known = {name for part in FileTable.__subclasses__() for name in part.__struct_fields__}
        near = get_close_matches(found[2], sorted(known - {found[2]}), n=1)
        return f"{key}: there is no such key here." + "".join(f" Is it {name}?" for name in near)
    if "regex" in problem or "enum" in problem:
        problem = _HINTS.get(key.rpartition(".")[2].partition("[")[0], "it cannot be blank")
    return f"{key}: {problem[0].lower()}{problem[1:]}."
