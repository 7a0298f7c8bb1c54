"""This module shows a whole recipe, in as many columns as fit."""

from textual.content import Content

from engine.application.views import RecipeFacts, RecipePage
from engine.application.wording import allergen_lines, allergen_summary, counted
from tui.drawing.cards import heading
from tui.drawing.layout import (
    GAP,
    HEADING,
    KEY,
    MUTED,
    Lines,
    beside,
    hint,
    paragraphs,
    stacked,
    wrapped,
)
from tui.drawing.nutrition import LABEL_WIDTH, nutrition_lines

_TWO_COLUMNS_FROM = 68
_THREE_COLUMNS_FROM = 126
_LONGEST_LINE = 100
_LEAST_INGREDIENTS, _MOST_INGREDIENTS = 24, 44  # the width of their column


def top_lines(page: RecipePage, width: int, lead: str = "") -> Lines:
    """`lead` is a reason to put under the name."""
    servings, facts = page.recipe.servings, page.card.facts
    top = heading(page.card, width, counted(servings, "serving") if servings else "")
    allergens = Content(allergen_summary(facts))
    if facts.unidentified:
        allergens = Content.assemble(allergens, " ", hint("T", "Teach", "teach"))
    return stacked(top + wrapped(allergens, width), wrapped(lead, min(width, _LONGEST_LINE)))


def body_lines(page: RecipePage, width: int) -> Lines:
    """The ingredients and the steps come first, at any width."""
    recipe, facts = page.recipe, page.card.facts

    def nutrition(room: int) -> Lines:
        return nutrition_lines(page.card, room, page.nutrition_line)

    def about(room: int) -> Lines:
        return _section(
            "About", paragraphs([recipe.description, page.notice, recipe.url], room, MUTED)
        )

    if width < _TWO_COLUMNS_FROM:
        parts = _ingredients(page, width), _steps(page, width), _allergens(facts, width)
        return stacked(*parts, nutrition(width), about(width))
    longest = max(map(len, recipe.ingredients), default=0) + 2
    left = max(_LEAST_INGREDIENTS, min(longest, _MOST_INGREDIENTS, width * 2 // 5))
    if width < _THREE_COLUMNS_FROM:
        right, rest = width - left - GAP, width - LABEL_WIDTH - GAP
        cooking = [_ingredients(page, left), _steps(page, right)]
        eating = [nutrition(LABEL_WIDTH), stacked(_allergens(facts, rest), about(rest))]
        return stacked(beside(cooking, [left, right]), beside(eating, [LABEL_WIDTH, rest]))
    middle = min(width - left - LABEL_WIDTH - 2 * GAP, _LONGEST_LINE)
    columns = [
        stacked(_ingredients(page, left), _allergens(facts, left)),
        stacked(_steps(page, middle), about(middle)),
        nutrition(LABEL_WIDTH),
    ]
    return beside(columns, [left, middle, LABEL_WIDTH])


def _section(title: str, lines: Lines) -> Lines:
    return [Content.styled(title, HEADING), *lines] if lines else []


def _ingredients(page: RecipePage, width: int) -> Lines:
    linked = (
        wrapped(Content.styled(f"{each.name}, linked", HEADING), width)
        + paragraphs(each.ingredients, width, bullet="• ")
        for each in page.linked
    )
    own = _section("Ingredients", paragraphs(page.recipe.ingredients, width, bullet="• "))
    return stacked(own, *linked)


def _steps(page: RecipePage, width: int) -> Lines:
    digits = len(str(len(page.recipe.steps)))
    steps = (
        wrapped(step, width, bullet=Content.styled(f"{number:>{digits}}. ", KEY))
        for number, step in enumerate(page.recipe.steps, start=1)
    )
    notes = _section("Notes", paragraphs(page.recipe.notes, width, bullet="• "))
    return stacked(_section("Steps", [line for step in steps for line in step]), notes)


def _allergens(facts: RecipeFacts, width: int) -> Lines:
    *found, advice = allergen_lines(facts)
    lines = []
    for finding in found:
        label, colon, _ = finding.partition(":")
        text = Content(finding).stylize("bold", 0, len(label) if colon else 0)
        lines += wrapped(text, width, bullet=Content.styled("• ", MUTED))
    return _section("Allergens", lines + wrapped(advice, width, MUTED))
