"""This module answers questions about what the people at the table have cooked,
and what is due again."""

from datetime import date, timedelta

from engine.conversation.acts import act
from engine.conversation.reading.patterns import finds
from engine.conversation.reply import Said, numbered
from engine.conversation.turn import Turn
from engine.sentences.days import on_day

_MOST_LISTED = 20
# Each period runs from so many days ago to so many.
_PERIODS = (
    ("yesterday, last night", 1, 1), ("today", 0, 0), ("last week", 14, 0), ("week", 7, 0),
    ("month", 31, 0),
)  # fmt: skip


@act("history")
def history(turn: Turn) -> Said:
    today, words = date.today(), turn.reading.words
    if finds(words, "when did"):
        card = turn.recipe()
        last = f"last had {card.name} {on_day(card.last_eaten, today)}" if card.last_eaten else ""
        return Said(f"You {last or f'have no meal of {card.name} on record'}.")
    ago = next(([first, last] for words_, first, last in _PERIODS if finds(words, words_)), [])
    meals = turn.app.history.meals(turn.session.eaters, *(today - timedelta(n) for n in ago))
    if not meals:
        return Said('No meal is on record for then. Say "I made it today" when you cook one.')
    meals = meals[:_MOST_LISTED]
    days = [on_day(meal.day, today) for meal in meals]
    return numbered("You had:", [meal.card for meal in meals], days)


@act("history")
def favourites(turn: Turn) -> Said:
    session = turn.session
    due = turn.app.history.favourites(session.eaters)
    due = [each for each in due[: 2 * _MOST_LISTED] if not session.conflicts(each.card)][:10]
    if not due:
        return Said("No dish that you liked is due again. Rate some, and they will come round.")
    return numbered("Due again:", [each.card for each in due], [each.text for each in due])
