"""A whole recipe, in as many columns as fit."""

from collections.abc import Iterable

from textual.content import Content

from engine.application.views import RecipePage
from engine.food.scores import IDEAL_SHARES, energy_shares
from engine.sentences.badges import allergen_lines
from engine.sentences.labels import (
    LIGHT_WORDS,
    NutrientRow,
    allergen_summary,
    nutrient_rows,
    nutrition_notes,
)
from engine.sentences.phrases import counted
from store.records import RecipeFacts
from tui.drawing.cards import heading
from tui.drawing.layout import (
    BLANK,
    GAP,
    HEADING,
    KEY,
    LIGHT_STYLES,
    MUTED,
    Lines,
    bar,
    beside,
    flowed,
    stacked,
    wrapped,
)

_LABEL_WIDTH = 38
_TWO_COLUMNS_FROM = 68
_THREE_COLUMNS_FROM = 126
_LONGEST_LINE = 100
_LEAST_INGREDIENTS, _MOST_INGREDIENTS = 24, 44  # the width of their column


def recipe_lines(page: RecipePage, width: int, lead: str = "") -> Lines:
    """`lead` is a reason to put under the name."""
    recipe, facts, prose = page.recipe, page.card.facts, min(width, _LONGEST_LINE)
    serves = counted(recipe.servings, "serving") if recipe.servings else ""
    top = heading(page.card, width, serves) + _at_a_glance(facts, width)
    top = stacked(top, wrapped(lead, prose))

    def about(room: int) -> Lines:
        return _section(
            "About", _paragraphs([recipe.description, page.notice, recipe.url], room, MUTED)
        )

    if width < _TWO_COLUMNS_FROM:
        parts = _ingredients(page, width), _steps(page, width), _allergens(facts, width)
        return stacked(top, *parts, _nutrition(page, width), about(width))
    longest = max(map(len, recipe.ingredients), default=0) + 2
    left = max(_LEAST_INGREDIENTS, min(longest, _MOST_INGREDIENTS, width * 2 // 5))
    if width < _THREE_COLUMNS_FROM:
        right, rest = width - left - GAP, width - _LABEL_WIDTH - GAP
        cooking = [_ingredients(page, left), _steps(page, right)]
        eating = [_nutrition(page, _LABEL_WIDTH), stacked(_allergens(facts, rest), about(rest))]
        return stacked(top, beside(cooking, [left, right]), beside(eating, [_LABEL_WIDTH, rest]))
    middle = min(width - left - _LABEL_WIDTH - 2 * GAP, _LONGEST_LINE)
    columns = [
        stacked(_ingredients(page, left), _allergens(facts, left)),
        stacked(_steps(page, middle), about(middle)),
        _nutrition(page, _LABEL_WIDTH),
    ]
    return stacked(top, beside(columns, [left, middle, _LABEL_WIDTH]))


def _at_a_glance(facts: RecipeFacts, width: int) -> Lines:
    lights = [
        Content.styled(f"● {name} {LIGHT_WORDS[light]}", LIGHT_STYLES[light])
        for name, light in facts.lights.items()
    ]
    return flowed(lights, width) + wrapped(allergen_summary(facts), width, MUTED)


def _section(title: str, lines: Lines) -> Lines:
    return [Content.styled(title, HEADING), *lines] if lines else []


def _paragraphs(texts: Iterable[str], width: int, style: str = "", bullet: str = "") -> Lines:
    mark = Content.styled(bullet, MUTED)
    return [line for text in texts for line in wrapped(text, width, style, mark)]


def _ingredients(page: RecipePage, width: int) -> Lines:
    return _section("Ingredients", _paragraphs(page.recipe.ingredients, width, bullet="• "))


def _steps(page: RecipePage, width: int) -> Lines:
    digits = len(str(len(page.recipe.steps)))
    steps = (
        wrapped(step, width, bullet=Content.styled(f"{number:>{digits}}. ", KEY))
        for number, step in enumerate(page.recipe.steps, start=1)
    )
    return _section("Steps", [line for step in steps for line in step])


def _allergens(facts: RecipeFacts, width: int) -> Lines:
    *found, advice = allergen_lines(facts)
    lines = []
    for finding in found:
        label, colon, _ = finding.partition(":")
        text = Content(finding).stylize("bold", 0, len(label) if colon else 0)
        lines += wrapped(text, width, bullet=Content.styled("• ", MUTED))
    return _section("Allergens", lines + wrapped(advice, width, MUTED))


def _nutrition(page: RecipePage, width: int) -> Lines:
    facts = page.card.facts
    rows = [_nutrient(row) for row in nutrient_rows(facts)]
    notes = _paragraphs([page.nutrition_line, *nutrition_notes(facts)], width, MUTED)
    if not rows:
        return _section("Nutrition", notes)
    title = "A serving, estimated" if facts.nutrition.estimated else "A serving"
    top = Content.assemble((f"{title:<23}", HEADING), ("  of a day", MUTED))
    return stacked([top, *rows], _energy(facts, min(width, _LABEL_WIDTH)), notes)


def _nutrient(row: NutrientRow) -> Content:
    share = "" if row.daily_share is None else f"{row.daily_share:.0%}"
    light = BLANK
    if row.light:
        light = Content.styled(f"● {LIGHT_WORDS[row.light]}", LIGHT_STYLES[row.light])
    return Content.assemble(f"{row.name:<12}{row.amount:>11}", (f"{share:>5}  ", MUTED), light)


def _energy(facts: RecipeFacts, width: int) -> Lines:
    shares = energy_shares(facts.nutrition)
    if shares is None:
        return []
    room, lines = width - 18, []
    for name, ideal in IDEAL_SHARES.items():
        drawn, at = bar(shares[name], room, "$primary", "■"), round(ideal * room)
        marked = Content.assemble(drawn[:at], ("┃", KEY), drawn[at:])
        figures = f" {shares[name]:>4.0%}", (f" {ideal:.0%}", MUTED)
        lines.append(Content.assemble(f"{name.capitalize():<8}", marked, *figures))
    title = Content.assemble(
        (f"{'Energy from':<{width - 7}}", HEADING), ("┃", KEY), (" ideal", MUTED)
    )
    return [title, *lines]
