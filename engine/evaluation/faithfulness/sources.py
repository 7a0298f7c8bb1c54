"""What can cite ratings: every style, whichever one leads, and chance."""

from typing import Literal

from engine.explainers.styles import STYLES, Style

Source = Literal["best", Style, "chance"]

SOURCES: tuple[Source, ...] = ("best", *STYLES, "chance")
RETRAINED: tuple[Source, ...] = ("best", "counterfactual", "chance")

PEOPLE = 300
LEAST_LIKES = 8
