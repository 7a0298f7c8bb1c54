"""Registers the styles by name. A built-in style is a module of this package, and one entry
here."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import FunctionType, GenericAlias
from typing import Any

import msgspec

from engine import plugins
from engine.explainers.base import Explainer, Style
from engine.explainers.evidence import Overlap, Placement, Reasons
from engine.explainers.narrator import Wording
from engine.explainers.styles.ablation import LeaveOneOut, Shapley
from engine.explainers.styles.collaborative import Collaborative
from engine.explainers.styles.content import Content
from engine.explainers.styles.counterfactual import Counterfactual
from engine.explainers.styles.lire import Lire
from engine.explainers.styles.rules import GlobalRules, LocalRules
from engine.sentences.templates import TEMPLATES, reworded
from store.database import to_json
from store.errors import UsageError

# Every recommendation is explained and stored in these styles. Any other runs when it is asked for.
STORED: tuple[Style[Any], ...] = (
    Content(),
    Collaborative(),
    GlobalRules(),
    LocalRules(),
    Lire(),
    Counterfactual(),
)
_BUILT_IN = {style.name: style for style in (*STORED, LeaveOneOut(), Shapley())}
STYLES = tuple(style.name for style in STORED)

StyleChoice = str | type[Style[Any]] | Style[Any] | Callable[..., Any]

_own: dict[str, str] = {}  # the class path behind the name of each class that was passed


def find_style(choice: StyleChoice) -> Style[Any]:
    """Find a style by its name or its `module:Class` path, or make one of what was passed."""
    if isinstance(choice, str):
        if choice in _BUILT_IN:
            return _BUILT_IN[choice]
        if not plugins.is_class_path(path := _own.get(choice, choice)):
            known = ", ".join([*_BUILT_IN, *filter(_own.get, _own)])
            raise UsageError(
                f'There is no style "{choice}". Choose from {known}, '
                "or name a class of your own as package.module:Class."
            )
        style: Style[Any] = plugins.instance(plugins.find(path), Style, path)
        style.name, style._path = choice, path
    elif isinstance(choice, Style):
        if choice in _BUILT_IN.values():
            return choice
        style = choice
        if style._path is None:
            _name(style)
    else:
        kind = _explainer(choice) if isinstance(choice, FunctionType) else choice
        style = _name(plugins.instance(kind, Style))
    style.label = style.label or style.name
    return style


@cache
def _explainer(weigh: FunctionType) -> type:
    members = {"weigh": staticmethod(weigh), "__module__": weigh.__module__}
    return type(weigh.__name__, (Explainer,), members)


def _name(style: Style[Any]) -> Style[Any]:
    """Arguments are part of the name, so that two settings of one class can be compared."""
    kind, arguments = type(style), plugins.arguments_of(style)
    named = vars(style).get("name") or vars(kind).get("name")
    style.name = named or kind.__name__ + (arguments or "")
    if style.name in (*STYLES, "best", "chance", "control", "none"):
        raise UsageError(f'whydish uses the name "{style.name}". Give your style another.')
    style._path = "" if arguments is None else plugins.register(kind) + arguments
    _own[style.name] = style._path
    return style


def find_styles(choices: Iterable[StyleChoice] | None) -> list[Style[Any]]:
    """Find each style once. Without any choice, these are the stored ones."""
    found: dict[str, Style[Any]] = {}
    for style in map(find_style, choices or STORED):
        first = found.setdefault(style.name, style)
        is_alike = type(first) is type(style) and first._path == style._path != ""
        if first is not style and not is_alike:
            raise UsageError(f'Two styles are called "{style.name}". Set `name` on each.')
    return list(found.values())


def are_stored(styles: Iterable[Style[Any]]) -> bool:
    return all(style in STORED for style in styles)


def study_wording(overrides: Mapping[str, str], styles: Iterable[Style[Any]]) -> Wording:
    """Check a study's own templates. Its participants are not told of simulated raters."""
    originals = {
        name: text for style in (*STORED, *styles) for name, text in style.templates.items()
    }
    return Wording(
        reworded(overrides, originals | TEMPLATES), mark_simulated=False, papers_scores=True
    )


_evidence = GenericAlias(tuple, tuple(style.evidence | None for style in STORED))
_decode = msgspec.json.Decoder(
    GenericAlias(tuple, (Placement, _evidence, str | None, Overlap | None))
).decode


def encode_reasons(reasons: Reasons) -> str:
    return to_json(
        (reasons.placement, [*map(reasons.evidence.get, STYLES)], reasons.best, reasons.fans)
    )


def decode_reasons(stored: str) -> Reasons:
    placement, evidence, best, fans = _decode(stored)
    return Reasons(placement, dict(zip(STYLES, evidence, strict=True)), best, fans)
