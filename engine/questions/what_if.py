"""What if I rated it otherwise? Nothing is saved."""

from engine.cards import Card
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.sentences.phrases import listed, ordinal, stars


def what_if(now: QuestionContext, then: QuestionContext, card: Card, given: float | None) -> Answer:
    before, after = (view.ranking.top(view.top).tolist() for view in (now, then))
    cards = then.cards(after)
    entering = [each for each, row in zip(cards, after, strict=True) if row not in before]
    leaving = now.cards([row for row in before if row not in after])

    premise = (
        f"With {stars(given)} for {card.name}" if given else f"Without a rating of {card.name}"
    )
    if before == after:
        change = f"your top {now.top} would stay as it is"
    elif not entering and not leaving:
        change = f"your top {now.top} would keep its recipes in another order"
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
    heading = now.marked(f"{premise}, {change}.") + " Nothing was saved."
    if before == after:
        return Answer(heading, details)
    return Answer(
        heading, details, cards, [_move(row, place, before) for place, row in enumerate(after)]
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
