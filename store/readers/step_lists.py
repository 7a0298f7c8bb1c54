"""Steps from JSON: text, lists, sections, objects with headings, and objects of numbered steps."""

from store.readers.documents import fields_of
from store.readers.lines import as_list, headed, step_lines, text_of, unnumbered, without_html
from store.text import fold

_TEXT = ("text", "instruction", "direction", "description", "@value", "step", "content", "body")
_HEADING = ("name", "title", "summary", "heading", "section")
_INNER = ("itemlistelement", "steps", "instructions", "directions", "item")


def listed_steps(value: object) -> list[str]:
    items = as_list(value)
    return [step for item in items for step in _steps_of(item, is_alone=len(items) == 1)]


def _text(value: object) -> str:
    return without_html(text_of(value))


def _steps_of(item: object, is_alone: bool) -> list[str]:
    if isinstance(item, list):
        return listed_steps(item)
    if not isinstance(item, dict):
        return step_lines(_text(item)) if is_alone else [unnumbered(_text(item))]
    if item.keys() <= {"@type", "text"}:  # as most are
        return _steps_of(_text(item.get("text")), is_alone) if item.get("text") else []
    fields = fields_of(item)
    if fields.keys().isdisjoint((*_TEXT, *_HEADING, *_INNER, "@type", "@id")):
        # The keys are numbers or sections: {"1": "Boil.", "To serve": ["Scatter."]}.
        return [
            step
            for key, value in item.items()
            for step in headed(unnumbered(f"{key}.").rstrip("."), listed_steps(value))
        ]
    text = _text([value for key in _TEXT if not str(value := fields.get(key)).isdigit()])
    inner = listed_steps(next(filter(None, map(fields.get, _INNER)), None))
    is_section = "section" in text_of(fields.get("@type")).lower()
    steps = (_steps_of(text, is_alone) if text else []) + (inner if is_section or not text else [])
    headings = [unnumbered(_text(fields.get(key))) for key in _HEADING]
    for heading in reversed(list(dict.fromkeys(filter(None, headings)))):
        # Recipe plug-ins name a step by its own first words.
        if not (steps and fold(steps[0]).startswith(fold(heading))):
            steps = headed(heading, steps) or [heading]
    return steps
