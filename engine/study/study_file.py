"""Writes the default study file, and reads one, naming the line or key of any mistake."""

import re
import secrets
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from string import Template
from typing import Any, get_args

import msgspec

from engine.explainers.styles import find_style, study_wording
from engine.recommenders.registry import MODEL_NAMES
from engine.study.protocol import AGREEMENT, Analysis, Part, Protocol, When
from engine.study.script import MOST_OFFERED, OWN_NAMES
from store.errors import DataError, UsageError
from store.outputs import output_file
from store.text import clean_lines, fold

_MOST_BYTES = 1 << 20
_HINTS = {
    "name": "use letters, digits, - and _ only",
    "id_parameter": "use letters, digits and _ only",
    "link": "give an address that starts with https://",
    "when": f"choose from {', '.join(get_args(When))}",
    "kind": "choose from scale, choice, several, text",
    "design": "choose within or between",
}


@dataclass(frozen=True)
class StudyFile:
    path: Path
    source: str
    protocol: Protocol


def write_default(path: Path) -> None:
    default = Template(Path(__file__).with_name("default.toml").read_text(encoding="utf-8"))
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
    if problems := list(_problems(protocol)):
        raise DataError("\n".join(problems))
    return protocol


def differences(before: Protocol, after: Protocol) -> list[str]:
    """The keys whose values differ. Comments and layout don't count."""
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
    """From msgspec's "Expected `int` >= 1 - at `$.conditions[0].health`". People count from 1."""
    problem, _, place = message.partition(" - at `$.")
    key = re.sub(r"\[(\d+)]", lambda match: f"[{int(match[1]) + 1}]", place.rstrip("`"))
    if found := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", problem):
        key = f"{key}.{found[2]}".lstrip(".")
        if found[1] == "missing required":
            return f"{key}: this key is missing."
        if found[2] in Protocol.__struct_fields__:
            return f"{key}: this key belongs at the top, above the first [table]."
        known = {name for part in Part.__subclasses__() for name in part.__struct_fields__}
        near = get_close_matches(found[2], sorted(known - {found[2]}), n=1)
        return f"{key}: there is no such key here." + "".join(f" Is it {name}?" for name in near)
    if "regex" in problem or "enum" in problem:
        problem = _HINTS.get(key.rpartition(".")[2], "it cannot be blank")
    return f"{key}: {problem[0].lower()}{problem[1:]}."


def _problems(protocol: Protocol) -> Iterator[str]:
    if protocol.least_likes > (offered := MOST_OFFERED * protocol.recipes_to_rate):
        yield f"least_likes: at most {offered} dishes are offered. Raise recipes_to_rate."
    yield from _repeated("conditions", [condition.name for condition in protocol.conditions])
    yield from _repeated("questions", [question.name for question in protocol.questions])
    styles = []
    for number, condition in enumerate(protocol.conditions, start=1):
        try:
            styles += [find_style(condition.style)] if condition.style in protocol.styles else []
        except UsageError as error:
            yield f"conditions[{number}].style: {error} A study may also use best or none."
        if condition.model not in MODEL_NAMES and ":" not in condition.model:
            yield f"conditions[{number}].model: choose from {', '.join(MODEL_NAMES)}."
        if condition.style == "none" and not (condition.nutrition or protocol.show_names):
            yield f"show_names: without names, conditions[{number}] would show nothing to rate."
    yield from _question_problems(protocol)
    for number, check in enumerate(protocol.attention_checks, start=1):
        if check.answer not in check.options:
            yield f"attention_checks[{number}].answer: choose from {', '.join(check.options)}."
    if (needed := protocol.blocks * protocol.trials) > protocol.list_size:
        yield f"list_size: each person is shown {needed} recipes, so it must be at least that."
    if protocol.analysis.trust_measure not in (Analysis().trust_measure, *protocol.measures()):
        yield f"analysis.trust_measure: choose from {', '.join(protocol.measures())}."
    try:
        study_wording(protocol.templates, styles)
    except UsageError as error:
        yield f"templates: {error}"


def _question_problems(protocol: Protocol) -> Iterator[str]:
    for number, question in enumerate(protocol.questions, start=1):
        key = f"questions[{number}]"
        for field, name in (("name", question.name), ("measure", question.measure)):
            if name in OWN_NAMES:
                yield f'{key}.{field}: whydish uses "{name}" itself. Choose another.'
        if question.kind in ("choice", "several") and question.options == AGREEMENT:
            yield f"{key}.options: this key is missing."
        if len(set(question.choices)) < len(question.choices):
            yield f"{key}.options: two of them are the same."
        if question.kind == "several" and ";" in "".join(question.choices):
            yield f"{key}.options: a semicolon separates ticked options, so none may hold one."
        if question.kind != "scale" and (question.reverse or question.measure):
            yield f"{key}: only a scale can have `measure` or `reverse`."
    for measure, questions in protocol.measures().items():
        if len({(len(question.options), question.when) for question in questions}) > 1:
            yield f'questions: those of the measure "{measure}" need one `when` and one scale.'


def _repeated(table: str, names: Sequence[str]) -> Iterator[str]:
    for number, name in enumerate(names, start=1):
        if name in names[: number - 1]:
            yield f'{table}[{number}].name: "{name}" is used twice.'
