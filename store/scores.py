"""Keeps the health scores that a data set publishes, as notes of the recipe."""

import re
from collections.abc import Iterable, Iterator, Mapping

_RANGES = {"fsa": (4, 12), "who": (0, 7)}
SCORE_TITLES = {
    f"{before}{name}{after}": name
    for name in _RANGES
    for before, after in (("", ""), ("", "score"), ("score", ""), ("", "healthscore"))
}
_NOTE = re.compile(r"Published (FSA|WHO) score: (\d\d?)")


def score_notes(fields: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Yield each column of scores with its note. A number off the scale raises `ValueError`."""
    for key in filter(fields.__contains__, SCORE_TITLES):
        name, text = SCORE_TITLES[key], str(fields[key]).strip().replace(",", ".")
        if re.fullmatch(r"-?\d+(\.\d+)?", text):
            (least, most), value = _RANGES[name], float(text)
            if not (value.is_integer() and least <= value <= most):
                scale = f"a whole number from {least} to {most}"
                raise ValueError(f"its {name.upper()} score, {text[:20]}, is not {scale}")
            yield key, f"Published {name.upper()} score: {value:.0f}"


def published_scores(notes: Iterable[str]) -> dict[str, int]:
    """Give the fields of `Scores` that a recipe's notes state."""
    found = {m[1].lower(): int(m[2]) for note in notes if (m := _NOTE.fullmatch(note))}
    found = {name: n for name, n in found.items() if _RANGES[name][0] <= n <= _RANGES[name][1]}
    return found | {"who_out_of": _RANGES["who"][1]} if "who" in found else found
