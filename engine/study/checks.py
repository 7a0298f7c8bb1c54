"""Finds the mistakes in a study file that no single key shows."""

from collections.abc import Iterator, Sequence
from math import prod

from engine.explainers.styles import find_style, study_wording
from engine.plugins import is_class_path
from engine.recommenders.registry import MODEL_NAMES
from engine.study.factors import settings_of
from engine.study.measures import measures_of
from engine.study.protocol import AGREEMENT, MOST_CONDITIONS, AnalysisPlan, Condition, Protocol
from engine.study.script import MOST_OFFERED, OWN_NAMES
from store.errors import UsageError


def design_problems(protocol: Protocol) -> Iterator[str]:
    """Check the file as it was written, before its factors are crossed."""
    if bool(protocol.conditions) == bool(protocol.factors):
        yield "conditions: give either [[conditions]] or [[factors]]."
    if settings_of(protocol.shared) and not protocol.factors:
        yield "shared: it goes with [[factors]]. Put these keys in each condition."
    if protocol.design == "mixed" and not (designs := [f.design for f in protocol.factors]):
        yield "design: a mixed design needs [[factors]], each with its own design."
    elif protocol.design == "mixed" and set(designs) != {"within", "between"}:
        yield "design: give each factor its own design, some within and some between."
    if (count := prod(len(factor.levels) for factor in protocol.factors)) > MOST_CONDITIONS:
        yield f"factors: they make {count} conditions, and the most is {MOST_CONDITIONS}."
    yield from _repeated("factors", [factor.name for factor in protocol.factors])
    set_by: dict[str, str] = {}
    for number, factor in enumerate(protocol.factors, start=1):
        yield from _repeated(f"factors[{number}].levels", [level.name for level in factor.levels])
        for key in sorted({key for level in factor.levels for key in settings_of(level)}):
            if set_by.setdefault(key, factor.name) != factor.name:
                yield f'factors[{number}]: the factor "{set_by[key]}" sets {key} already.'


def problems(protocol: Protocol) -> Iterator[str]:
    if protocol.least_likes > (offered := MOST_OFFERED * protocol.recipes_to_rate):
        yield f"least_likes: at most {offered} dishes are offered. Raise recipes_to_rate."
    if len(set(protocol.tasks)) < len(protocol.tasks):
        yield "tasks: each can be given only once."
    yield from _repeated("conditions", [condition.name for condition in protocol.conditions])
    yield from _repeated("questions", [question.name for question in protocol.questions])
    for key, condition in _keyed(protocol):
        yield from _condition_problems(protocol, key, condition)
    yield from _question_problems(protocol)
    for number, check in enumerate(protocol.attention_checks, start=1):
        if check.answer not in check.options:
            yield f"attention_checks[{number}].answer: choose from {', '.join(check.options)}."
    if (needed := protocol.recipes_shown) > protocol.list_size:
        yield f"list_size: each person is shown {needed} recipes, so it must be at least that."
    if protocol.analysis.trust_measure not in (AnalysisPlan().trust_measure, *protocol.measures()):
        yield f"analysis.trust_measure: choose from {', '.join(protocol.measures())}."
    if protocol.analysis.primary not in ("", *measures_of(protocol)):
        yield f"analysis.primary: choose from {', '.join(measures_of(protocol))}."
    # A researcher's own class is loaded only to run the study, so results can be read without it.
    if not any(map(is_class_path, protocol.styles)):
        yield from wording_problems(protocol)


def wording_problems(protocol: Protocol) -> Iterator[str]:
    styles = []
    for key, condition in _keyed(protocol):
        try:
            styles += [find_style(condition.style)] if condition.style in protocol.styles else []
        except UsageError as error:
            yield f"{key}.style: {error} A study may also use best, placebo or none."
    own = [(f"{key}.templates", condition.templates) for key, condition in _keyed(protocol)]
    for key, templates in [("templates", protocol.templates), *own]:
        try:
            study_wording(templates, styles)
        except UsageError as error:
            yield f"{key}: {error}"


def _keyed(protocol: Protocol) -> Iterator[tuple[str, Condition]]:
    for number, condition in enumerate(protocol.conditions, start=1):
        yield (
            f"factors[{condition.name}]" if protocol.factors else f"conditions[{number}]",
            condition,
        )


def _condition_problems(protocol: Protocol, key: str, condition: Condition) -> Iterator[str]:
    if condition.model not in MODEL_NAMES and not is_class_path(condition.model):
        yield f"{key}.model: choose from {', '.join(MODEL_NAMES)}."
    shows_nothing = condition.style == "none" and not (condition.nutrition or protocol.show_names)
    if shows_nothing and "rate" in protocol.tasks:
        yield f"show_names: without names, {key} would show nothing to rate."
    if condition.reranking:
        top, keep = condition.reranking
        if condition.health is not None:
            yield f"{key}: re-ranking replaces the health weight. Give only one of them."
        if not (needed := max(protocol.recipes_shown, 1)) <= keep <= top:
            yield f"{key}.rerank: in N:P, P runs from {needed} (the recipes shown) to N."


def _question_problems(protocol: Protocol) -> Iterator[str]:
    own = OWN_NAMES | (measures_of(protocol, with_scales=False).keys())
    for number, question in enumerate(protocol.questions, start=1):
        key = f"questions[{number}]"
        for field, name in (("name", question.name), ("measure", question.measure)):
            if name in own:
                yield f'{key}.{field}: whydish uses "{name}" itself. Choose another.'
        if question.kind == "message":
            yield f"{key}.kind: choose from scale, choice, several, text."
        if question.when == "trial" and "rate" not in protocol.tasks:
            yield f'{key}.when: only the task "rate" has trials. Use "condition".'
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
