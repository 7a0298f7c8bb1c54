"""This module shows a serving's nutrients as on a food label,
and its energy against the 50/20/30 ideal."""

from textual.content import Content

from engine.application.views import Card, RecipeFacts
from engine.application.wording import (
    IDEAL_SHARES,
    LIGHT_WORDS,
    NutrientRow,
    energy_shares,
    nutrient_rows,
    nutrition_notes,
    whole_dish_table,
)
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
    paragraphs,
    stacked,
    wrapped,
)

LABEL_WIDTH = 38


def nutrition_lines(card: Card, width: int, summary: str = "") -> Lines:
    """In two columns where they fit."""
    facts = card.facts
    side_by_side = width >= 2 * LABEL_WIDTH + GAP
    room = width - LABEL_WIDTH - GAP if side_by_side else width
    notes = paragraphs(nutrition_notes(facts, card.sodium), room, MUTED)
    grade = wrapped(summary, width)
    rows = [_nutrient(row) for row in nutrient_rows(facts, card.sodium)]
    if whole := whole_dish_table(facts, card.sodium):
        return stacked([Content.styled(whole[0], HEADING), *map(Content, whole[1:])], notes)
    if not rows:
        return grade + notes
    title = "A serving, estimated" if facts.nutrition.estimated else "A serving"
    table = [Content.assemble((f"{title:<25}", HEADING), ("of a day", MUTED)), *rows]
    rest = stacked(_energy(facts, min(room, LABEL_WIDTH)), notes)
    parts = [beside([table, rest], [LABEL_WIDTH, room])] if side_by_side else [table, rest]
    return stacked(grade, *parts)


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
