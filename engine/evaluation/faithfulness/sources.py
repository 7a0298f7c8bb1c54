"""A source is whatever cites ratings: a style, whichever style leads ("best"), or chance."""

from engine.explainers.styles import STYLES

SOURCES = ("best", *STYLES, "chance")
RETRAINED = ("best", "counterfactual", "chance")

PEOPLE = 300
LEAST_LIKES = 8
