"""A whole recipe, in as many columns as fit."""

from collections.abc import Iterable

from textual.content import Content

from engine.application.views import RecipePage
from engine.food.scores import IDEAL_SHARES, energy_shares
from engine.sentences.badges import allergen_lines
from engine.sentences.labels import LIGHT_WORDS, NutrientRow, nutrient_rows, nutrition_notes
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
    stacked,
    wrapped,
)

_LABEL_WIDTH = 38
_TWO_COLUMNS_FROM = 68
_THREE_COLUMNS_FROM = 126
_LONGEST_LINE = 100


def recipe_lines(page: RecipePage, width: int, lead: str = "", *, health: bool = True) -> Lines:
    """`lead` is a reason to put under the name."""
    recipe, prose = page.recipe, min(width, _LONGEST_LINE)
    serves = counted(recipe.servings, "serving") if recipe.servings else ""
    top = stacked(heading(page.card, width, serves), wrapped(lead, prose))
    about = [recipe.description, page.notice, recipe.url]
    end = _section("About", _paragraphs(about, prose, MUTED))

    def side(room: int) -> Lines:
        return stacked(_nutrition(page, room) if health else [], _allergens(page.card.facts, room))

    if width >= _THREE_COLUMNS_FROM:
        first = min(44, width // 4)
        widths = [first, min(width - first - _LABEL_WIDTH - 2 * GAP, _LONGEST_LINE), _LABEL_WIDTH]
        about_here = _section("About", _paragraphs(about, widths[1], MUTED))
        columns = [
            _ingredients(page, first),
            stacked(_steps(page, widths[1]), about_here),
            side(_LABEL_WIDTH),
        ]
        return stacked(top, beside(columns, widths))
    if width >= _TWO_COLUMNS_FROM and health:
        widths = [width - _LABEL_WIDTH - GAP, _LABEL_WIDTH]
        columns = [_ingredients(page, widths[0]), _nutrition(page, _LABEL_WIDTH)]
        allergens = _allergens(page.card.facts, prose)
        return stacked(top, beside(columns, widths), allergens, _steps(page, prose), end)
    return stacked(top, _ingredients(page, prose), side(prose), _steps(page, prose), end)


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
