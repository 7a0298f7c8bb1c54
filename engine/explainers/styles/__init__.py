"""Registers the styles by name. A built-in style is a module of this package, and one entry
here."""

from collections.abc import Iterable, Mapping
from types import GenericAlias
from typing import Any

import msgspec

from engine import plugins
from engine.explainers.base import Style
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

StyleChoice = str | type[Style[Any]] | Style[Any]

_own: dict[str, str] = {}  # the class path behind the name of each class that was passed


def find_style(choice: StyleChoice) -> Style[Any]:
    """Find a style by its name or its `module:Class` path, or make one from its class."""
    if isinstance(choice, str):
        if choice in _BUILT_IN:
            return _BUILT_IN[choice]
        if not plugins.is_class_path(path := _own.get(choice, choice)):
            raise UsageError(
                f'There is no style "{choice}". Choose from {", ".join([*_BUILT_IN, *_own])}, '
                "or name a class of your own as package.module:Class."
            )
        style: Style[Any] = plugins.instance(plugins.find(path), Style)
        style.name = choice
    elif choice in _BUILT_IN.values() and isinstance(choice, Style):
        return choice
    else:
        style = choice if isinstance(choice, Style) else plugins.instance(choice, Style)
        named = vars(style).get("name") or vars(type(style)).get("name")
        style.name = named or type(style).__name__
        if style.name in (*STYLES, "best", "chance", "control", "none"):
            raise UsageError(f'whydish uses the name "{style.name}". Give your style another.')
        _own[style.name] = plugins.register(type(style))
    style.label = style.label or style.name
    return style


def find_styles(choices: Iterable[StyleChoice] | None) -> list[Style[Any]]:
    """Find each style once. Without any choice, these are the stored ones."""
    return list({style.name: style for style in map(find_style, choices or STORED)}.values())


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
