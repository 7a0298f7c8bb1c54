"""Ratings, marks and meals. Unless the text is a clear order, whydish asks first."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import reduce

from engine.application.session import Session
from engine.application.views import Card, Change
from engine.conversation.acts import act
from engine.conversation.answers.listing import show
from engine.conversation.memory import Awaited
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.tokens import Tokens, has, of_kind
from engine.conversation.reading.understanding import Reading
from engine.conversation.reply import UNCHANGED, Said, confirming
from engine.conversation.turn import Turn, chosen
from engine.sentences.phrases import listed, stars

_Change = Callable[[Session, str], Change]
_ON_A_RECIPE: dict[str, tuple[str, str, _Change]] = {
    "unrate": ("rate", "remove your rating of {}", Session.unrate),
    "save": ("rate", "save {} for later", lambda session, id_: session.mark(id_, "saved")),
    "unsave": ("rate", "take the mark off {}", lambda session, id_: session.mark(id_, None)),
    "dismiss": ("rate", "stop suggesting {}", lambda session, id_: session.mark(id_, "dismissed")),
    "ignore": ("profile", "stop using your rating of {}", lambda s, id_: s.use_rating(id_, False)),
    "heed": ("profile", "use your rating of {} again", lambda s, id_: s.use_rating(id_, True)),
}


@act("rate")
def rate(turn: Turn) -> Said:
    tokens, is_order = turn.tokens, turn.reading.is_order
    given = {token.value for token in of_kind(tokens, "stars")}
    if finds(turn.reading.words, "@negated_order") and not is_order:
        return Said(UNCHANGED)
    if len(given) > 1:
        return Said(f'{UNCHANGED} Give one rating at a time, as in "give the second one 4 stars".')
    card = turn.recipe(sure=is_order)
    if not given or not 1 <= min(given) <= 5:
        scale = "Stars run from 1 to 5. " * (bool(given) or has(tokens, "<tenths>"))
        return Said(scale + _ask_for_stars(turn, card))

    def record() -> Said:
        return confirming(turn.session.rate(card.id, min(given)))

    question = f"{UNCHANGED} Shall I record {stars(min(given))} for {card.name}?"
    return record() if is_order else turn.ask_first(question, record)


def _ask_for_stars(turn: Turn, card: Card) -> str:
    turn.memory.awaited = Awaited("stars", Reading("rate", [chosen(card.id)], is_order=True))
    return f"How many stars do you give {card.name}? (1 to 5)"


def day_meant(words: Tokens) -> date:
    return date.today() - timedelta(finds(words, "yesterday|yesterdays, last night"))


@act("cooked")
def cooked(turn: Turn) -> Said:
    card = turn.recipe(sure=True)
    said = confirming(turn.session.cooked(card.id, day_meant(turn.reading.words)))
    is_asked = card.rating or has(turn.tokens, "<chosen>")
    return said if is_asked else said.within(after=_ask_for_stars(turn, card))


def _change_recipes(turn: Turn) -> Said:
    _, wording, change = _ON_A_RECIPE[turn.reading.act]
    is_order = turn.reading.is_order
    if not is_order and has(turn.tokens, "all", "every"):
        return Said(f"{UNCHANGED} Name the recipes, or give their numbers.")
    is_refusal = turn.reading.act in ("dismiss", "ignore")
    is_refusal = is_refusal and not has(turn.tokens, "hide", "dismiss", "ignore")
    if not (is_order or is_refusal) and finds(turn.reading.words, "@negation"):
        return Said(UNCHANGED)
    cards = turn.several_recipes() or [turn.recipe(sure=is_order)]

    def make() -> Said:
        return reduce(Said.then, (confirming(change(turn.session, card.id)) for card in cards))

    question = f"{UNCHANGED} Shall I {wording.format(listed([card.name for card in cards]))}?"
    return make() if is_order else turn.ask_first(question, make)


for _name, _entry in _ON_A_RECIPE.items():
    act(_entry[0], _name)(_change_recipes)


@act("undo")
def undo(turn: Turn) -> Said:
    session = turn.session
    if has(turn.tokens, "<rating>", "<stars>", "save"):
        session.earlier_request = None

    def take_back() -> Said:
        was_a_filter = session.earlier_request is not None
        change = session.undo()
        if was_a_filter:
            return show(turn, session.request).within(change.text)
        turn.memory.focus = change.recipe or turn.memory.focus
        return confirming(change)

    if turn.reading.is_order:
        return take_back()
    if has(turn.tokens[:1], "do", "never"):
        return Said(UNCHANGED)
    return turn.ask_first(f"{UNCHANGED} Shall I undo the last change?", take_back)
