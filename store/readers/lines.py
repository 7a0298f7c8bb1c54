"""This module reads ingredient lines, steps and tags, from a list or from one piece of text."""

import html
import re
import unicodedata
from collections.abc import Iterable

from store.text import clean_text

_TEXT_KEYS = ("@value", "text", "name", "value", "url")
_ENTITY = re.compile(r"&(?:amp;)*(#?\w+;)")
# Only real tags: "<a few walnuts>" and "<1 tsp" are text.
_ATTRIBUTES = r"(?:\s+[\w-]+=[^<>]*)?\s*/?>"
_BLOCK_TAG = re.compile(rf"</?(?:p|br|li|ul|ol|div|h[1-6]|tr|table|hr){_ATTRIBUTES}", re.I)
_INLINE_TAG = re.compile(
    rf"</?(?:a|b|i|u|em|strong|span|sup|sub|small|font|img|mark|td|tbody){_ATTRIBUTES}", re.I
)
_BULLET = re.compile(r"^(?:[-*]\s+|[•▢◦·▪]\ufe0f?\s*)")
_STEP_NUMBER = re.compile(r"^(?:step \d+\b[.:)]?|\d{1,2}[.)](?!\d))\s*", re.I)
_NEXT_STEP = re.compile(r"(?<=[.!]) (?=\d{1,2}[.)] )")
_COMMA = re.compile(r"(?:(?<!\d),|,(?!\d))(?![^()]{0,200}\))")
_PREPARED = r"(?:(?:\w{3,}ed|\w+ly|and|optional|beaten|thin|fine|ground|torn|softened)\b ?)+"
_PREPARATION = re.compile(rf"(?:to|for|at|cut|plus|or|about|if|as|such|divided)\b.*|{_PREPARED}")


def text_of(value: object) -> str:
    """Give the text of a JSON value, which may be wrapped in a list or an object."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return next(filter(None, map(text_of, value)), "")
    if isinstance(value, dict):
        return text_of([value[key] for key in _TEXT_KEYS if key in value])
    return "" if value is None or isinstance(value, bool) else str(value)


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


def without_html(text: str) -> str:
    if "&" not in text and "<" not in text:
        return text
    text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)
    return _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", text.replace("</td>", " ")))


def tidy(text: str) -> str:
    """Clean, and with each accent joined to its letter, where macOS may keep them apart."""
    return unicodedata.normalize("NFC", clean_text(text))


def cleaned(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, lines)))


def headed(title: str, steps: list[str]) -> list[str]:
    """A section's title goes before its first step, so that steps keep their numbers."""
    title = clean_text(title).rstrip(":")
    return [f"{title}: {steps[0]}", *steps[1:]] if title and steps else steps


def ingredient_lines(text: str) -> list[str]:
    lines = list(cleaned(text.splitlines()))
    if len(lines) == 1:
        lines = re.split(r"[|;^•](?![^()]{0,200}\))", lines[0])
    if len(lines) == 1:
        lines = _split_at_commas(lines[0])
    return [_BULLET.sub("", line) for line in cleaned(lines)]


def _split_at_commas(text: str) -> list[str]:
    """Keeps "1 onion, finely chopped" together."""
    lines: list[str] = []
    for part in cleaned(_COMMA.split(text)):
        if lines and len(part) < 80 and _PREPARATION.fullmatch(part):
            lines[-1] += f", {part}"
        else:
            lines.append(part)
    return lines


def is_preparation(text: str) -> bool:
    """Tell whether the words only say what is done to a food: "thinly sliced"."""
    return bool(re.fullmatch(_PREPARED, text))


def step_lines(text: str) -> list[str]:
    lines = list(cleaned(text.splitlines()))
    if len(lines) == 1:
        lines = _NEXT_STEP.split(lines[0]) if _STEP_NUMBER.match(lines[0]) else lines[0].split("|")
    return list(cleaned(map(unnumbered, lines)))


def unnumbered(step: str) -> str:
    return _STEP_NUMBER.sub("", _BULLET.sub("", clean_text(step)))


def tags_in(*values: object) -> list[str]:
    texts = (text_of(item) for value in values for item in as_list(value))
    return [tag for text in texts for tag in re.split(r"[,;|\n]", text)]
