"""What if I rated it otherwise? Nothing is saved."""

from collections.abc import Callable

from engine.cards import Card
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.sentences.phrases import listed, ordinal, stars


def what_if(now: QuestionContext, then: QuestionContext, card: Card, given: float | None) -> Answer:
    before, after = (view.cards(view.ranking.top(view.top)) for view in (now, then))
    return list_change(card, given, before, after, now.top, now.marked)


def list_change(
    card: Card,
    given: float | None,
    old: list[Card],
    new: list[Card],
    top: int,
    marked: Callable[[str], str],
) -> Answer:
    """Say how an imagined rating turns one list into another."""
    before, after = [each.key for each in old], [each.key for each in new]
    entering = [each for each in new if each.key not in before]
    leaving = [each for each in old if each.key not in after]
    premise = (
        f"With {stars(given)} for {card.name}" if given else f"Without a rating of {card.name}"
    )
    if before == after:
        change = f"your top {top} would stay as it is"
    elif not entering and not leaving:
        change = f"your top {top} would keep its recipes in another order"
    else:
        moves = [("gain", entering), ("lose", leaving)]
        parts = [f"{verb} {listed([c.name for c in some])}" for verb, some in moves if some]
        change = f"your list would {'. It would '.join(parts)}"
    details: dict[str, object] = {
        "recipe": card.id,
        "stars": given,
        "entering": [each.id for each in entering],
        "leaving": [each.id for each in leaving],
    }
    heading = marked(f"{premise}, {change}.") + " Nothing was saved."
    if before == after:
        return Answer(heading, details)
    return Answer(
        heading, details, new, [_move(row, place, before) for place, row in enumerate(after)]
    )


def _move(row: int, place: int, before: list[int]) -> str:
    if row not in before:
        return "new"
    was = before.index(row)
    return (
        "same place"
        if was == place
        else f"{'up' if was > place else 'down'} from {ordinal(was + 1)}"
    )
