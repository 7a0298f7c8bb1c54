"""A source is whatever cites ratings: a style, whichever style leads ("best"), or chance."""

from typing import Literal

from engine.explainers.styles import STYLES

SOURCES = ("best", *STYLES, "chance")
CONTROL = "control"  # It trains again, and deletes nothing of the person's.
RETRAINED = ("best", "counterfactual", "chance", CONTROL)

Breakdown = Literal["ratings", "rank", "model"]

PEOPLE = 300
LEAST_LIKES = 8
