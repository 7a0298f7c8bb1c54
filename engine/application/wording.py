"""Screens and commands take their phrases, labels and text cleaning from here.

The engine words everything that it has an opinion on, so an interface only lays the words out.
"""

from engine.explainers.styles import STYLES
from engine.food.scores import IDEAL_SHARES, energy_shares
from engine.recommenders.registry import MAIN_MODELS
from engine.sentences.badges import (
    CHECK_LABELS,
    allergen_lines,
    crowd_badge,
    grade_mark,
    health_badge,
)
from engine.sentences.labels import MODEL_SUMMARIES, SORT_NAMES, allergen_summary, grade_light
from engine.sentences.nutrients import (
    LIGHT_WORDS,
    NutrientRow,
    nutrient_rows,
    nutrition_notes,
    whole_dish_table,
)
from engine.sentences.phrases import counted, duration, listed, ordinal, stars, you_or_name
from store.text import clean_lines, clean_text

__all__ = [
    "CHECK_LABELS", "IDEAL_SHARES", "LIGHT_WORDS", "MAIN_MODELS", "MODEL_SUMMARIES", "SORT_NAMES",
    "STYLES", "NutrientRow", "allergen_lines", "allergen_summary", "clean_lines", "clean_text",
    "counted", "crowd_badge", "duration", "energy_shares", "grade_light", "grade_mark",
    "health_badge", "listed", "nutrient_rows", "nutrition_notes", "ordinal", "stars",
    "whole_dish_table", "you_or_name",
]  # fmt: skip
