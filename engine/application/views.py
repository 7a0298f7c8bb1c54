"""This module holds what the application hands to screens and commands.

Recipes and people go by their ids.
"""

from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.adapting.changes import DishChanges
from engine.adapting.results import Adaptation, Substitutes
from engine.application.teaching import UnknownWord
from engine.cards import Card
from engine.explainers.styles import StyleChoice
from engine.importing.report import ImportReport
from engine.matching.request import Request
from engine.planning.views import PLAN_COLUMNS, Plan, PlanChange, PlannedMeal
from engine.planning.wishes import WishReading
from engine.questions.answer import Answer
from engine.questions.portrait import Leaning
from engine.recommenders.registry import ModelChoice
from engine.shopping.files import ITEM_COLUMNS, ListFormat, format_for, item_row, list_as
from engine.shopping.views import ShoppingItem, ShoppingList
from store.readers.options import ReadOptions
from store.records import (
    ALLERGENS,
    COURSES,
    DIETS,
    ME,
    STARTER_SOURCE,
    BuildSettings,
    Course,
    Filters,
    Light,
    Mark,
    Profile,
    Recipe,
    RecipeFacts,
    Sort,
    UnitSystem,
)

__all__ = [
    "ALLERGENS", "COURSES", "DIETS", "ITEM_COLUMNS", "ME", "PLAN_COLUMNS", "STARTER_SOURCE",
    "Adaptation", "Answer", "BuildReport", "BuildSettings", "Card", "Change", "Citation",
    "CookingGuide", "Course", "DishChanges", "Explanation", "Favourite", "Filters", "ImportReport",
    "Leaning", "Light", "ListFormat", "Mark", "Match", "Matches", "ModelChoice", "PastMeal", "Plan",
    "PlanChange", "PlannedMeal", "Profile", "ReadOptions", "RecipeFacts", "RecipePage",
    "Recommendation", "ShoppingItem", "ShoppingList", "Sort", "StyleChoice", "Substitutes",
    "Suggestions", "UnitSystem", "UnknownWord", "Why", "WishReading", "format_for", "item_row",
    "list_as",
]  # fmt: skip


if TYPE_CHECKING:
    from engine.adapting.cooking_steps import CookingStep


class RecipePage(Struct, frozen=True):
    card: Card
    recipe: Recipe
    nutrition_line: str
    notice: str  # what a reader should know about where it came from
    linked: tuple[Recipe, ...] = ()  # the recipes that it links to, as they are now


class CookingGuide(Struct, frozen=True):
    page: RecipePage
    steps: "list[CookingStep]"


class Recommendation(Struct, frozen=True):
    card: Card
    rank: int
    score: float
    headline: str


class Suggestions(Struct, frozen=True):
    user: str
    items: list[Recommendation]
    notice: str  # why the list is impersonal, short or empty; blank otherwise
    unmet: tuple[str, ...] = ()  # No recipe that they may have meets these wishes.


class Match(Recommendation, frozen=True):
    """Its headline is the personal reason, and the rest says how it answers the request."""

    fits: tuple[str, ...]
    lacks: tuple[str, ...]
    unknown: tuple[str, ...]
    remark: str  # It has what is worth reading of those three, and may be blank.


class Matches(Struct, frozen=True):
    user: str
    request: Request
    items: list[Match]
    notice: str  # It says why these are only the nearest, or why there are none.
    unmet: tuple[str, ...]  # These label the wishes that no allowed recipe meets.


class Citation(Struct, frozen=True):
    id: str
    name: str
    stars: float | None
    share: float | None = None  # LIRE only: of the whole pull; negative when it holds back


class Explanation(Struct, frozen=True):
    user: str
    recipe: str
    style: str
    explained: bool
    because: list[str]
    text: str  # complete: the reason, any other cause if it is the best, and nutrition
    evidence: dict[str, object]
    best: bool
    reason: str  # this style's own sentences alone
    label: str  # the style's plain name
    weak: bool  # it has no evidence, or only such as could be chance
    link: str | None = None  # what the recipe has in common with the first cited rating


class Why(Struct, frozen=True):
    card: Card
    rank: int | None
    lead: str  # the answer to a bare "why?"
    nutrition_line: str
    explanations: list[Explanation]  # one for each style
    citations: dict[str, list[Citation]]


class BuildReport(Struct, frozen=True):
    model: str
    health: float
    rerank: tuple[int, int] | None
    top: int
    seed: int
    denoise: bool
    simulated: bool
    recipes: int
    people: int
    recommendations: int


class Change(Struct, frozen=True):
    """A session confirms each change with one of these."""

    text: str
    changed: bool = True  # It is false if nothing that is stored changed.
    recipe: str | None = None  # This is the id of the recipe that the change was about.


class PastMeal(Struct, frozen=True):
    day: date
    card: Card
    eaters: list[str]
    text: str  # It says who had it and when, as in "You and Sam had it yesterday".


class Favourite(Struct, frozen=True):
    """A favourite is a well-liked recipe that is due to be cooked again."""

    card: Card
    stars: float  # It is the mean of those at the table who rated it.
    text: str  # It says why, as in "5 stars, and not since March".
