"""Compares two recipes, or puts the list in order: "which is quickest?", "1 or 2?"."""

from collections.abc import Callable

from engine.application.views import Card
from engine.conversation.acts import act
from engine.conversation.answers.figures import NUTRIENTS, amount, at_a_glance
from engine.conversation.answers.tastes import has_term
from engine.conversation.reading.patterns import finds, spans, without
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reply import Said, lines, numbered
from engine.conversation.turn import Turn
from engine.matching.limits import Bound
from engine.matching.wishes import Lean
from engine.sentences.phrases import counted

_MOST_RANKED = 30
# A measure gives a recipe's figure, if it is known, and the words for it.
_Measure = Callable[[Card], tuple[float | None, str]]


def _graded(*grades: tuple[str, float, str], otherwise: str) -> _Measure:
    def measure(card: Card) -> tuple[float, str]:
        found = ((n, words) for facet, n, words in grades if facet in card.facts.facets)
        grade, words = next(found, (0, otherwise))
        count = len(card.facts.foods)
        return grade + count / 100, f"{words}, {counted(count, 'ingredient')}"

    return measure


_COST = _graded(("mood:cheap", -1, "cheap"), ("mood:pricey", 1, "costly"), otherwise="middling")
_EFFORT = _graded(("mood:easy", -1, "easy"), ("mood:project", 1, "a project"), otherwise="middling")
_HEAT = _graded(
    ("flavour:fiery", 2, "very spicy"), ("flavour:spicy", 1, "spicy"), ("flavour:mild", -1, "mild"),
    otherwise="gently spicy",
)  # fmt: skip
# The grammar has a rule by_NAME for each, and the first that matches wins.
_MEASURES: dict[str, _Measure] = {
    "cost": _COST,
    "heat": _HEAT,
    "effort": _EFFORT,
    "ingredients": lambda c: (len(c.facts.foods), counted(len(c.facts.foods), "ingredient")),
    "rating": lambda c: (c.crowd_mean and -c.crowd_mean, f"{c.crowd_mean or 0:.1f} stars"),
    "energy": lambda card: (amount(card, "calories"), ""),
    "time": lambda card: (card.minutes, ""),
    "health": lambda card: (card.facts.scores.grade_order, ""),
}


@act("compare")
def compare(turn: Turn) -> Said:
    words = turn.reading.words
    for span in spans(words, "@unchecked"):
        return Said(
            f'I can\'t compare recipes by "{words[span[-1]].word}": I have no figures for it.'
        )
    pair, measure = _pair(turn), _measure(turn)
    nutrients = _nutrients(turn)
    cards = list(pair or _candidates(turn))
    if len(cards) < 2:
        return Said('Name two recipes, as in "compare the lasagne with the pot roast".')

    def remark(card: Card) -> str:
        words = measure(card)[1] if measure else ""
        return ", ".join(filter(None, [words, at_a_glance(card, nutrients)]))

    sign = -1 if finds(turn.reading.words, "@highest_first") else 1
    figures = {c.id: sign * n for c in cards if measure and (n := measure(c)[0]) is not None}
    ranked = sorted((card for card in cards if card.id in figures), key=lambda c: figures[c.id])
    if ranked and not pair:
        turn.memory.focus = ranked[0].id
        is_level = len(set(figures.values())) == 1
        heading = "They are level:" if is_level else f"{ranked[0].name}. In order:"
        return numbered(heading, ranked, list(map(remark, ranked)))
    first, second = cards[:2]
    turn.memory.discuss(first.id, second.id)
    remarks = [f"{card.name}: {remark(card)}." for card in (first, second) if card.facts.foods]
    if len(ranked) == 2:
        turn.memory.focus = ranked[0].id
        is_level = figures[first.id] == figures[second.id]
        return Said(lines("They are level." if is_level else f"{ranked[0].name}.", *remarks))
    session = turn.session
    if any(turn.app.finder.missed_by(session.request, card).limits for card in (first, second)):
        answer = turn.app.questions.compare(first.id, second.id, session.eaters)
        return Said(lines(f"Leaving your limits aside: {answer.text}", *remarks))
    return Said(lines(session.compare(first.id, second.id).text, *remarks))


def _candidates(turn: Turn) -> list[Card]:
    """The most popular banana bread is no muffin, although a list of them may end with muffins."""
    cards, request = list(map(turn.card, turn.listed()[:_MOST_RANKED])), turn.session.request
    fitting = [card for card in cards if not turn.app.finder.missed_by(request, card).wishes]
    return fitting if len(fitting) > 1 else cards


def _pair(turn: Turn) -> tuple[Card, Card] | None:
    """Give those named, or else the last two discussed, unless the whole list is meant."""
    if len(several := turn.several_recipes()) == 2 and several[0].id != several[1].id:
        return several[0], several[1]
    if (pair := turn.two_recipes()) and pair[0].id != pair[1].id:
        return pair
    last_two = turn.memory.discussed[-2:]
    if len(set(last_two)) == 2 and not finds(turn.reading.words, "@superlative"):
        return turn.card(last_two[0]), turn.card(last_two[1])
    return None


def _nutrients(turn: Turn) -> list[str]:
    """ "Which has the least?" is about the figure that was last given, or asked for."""
    named = [token.value for token in of_kind(turn.tokens, "nutrient")]
    is_open = finds(turn.reading.words, "most|more|<low>|<high> one? <stop>")
    scales = (
        part.towards if isinstance(part, Lean) else part.measure
        for part in turn.session.request.parts[::-1]
        if isinstance(part, Lean | Bound)
    )
    asked_for = (
        name for scale in scales if (name := scale.replace("kcal", "calories")) in NUTRIENTS
    )
    last = turn.memory.thread.nutrient or next(asked_for, "")
    return named or [last] * bool(last and is_open)


def _measure(turn: Turn) -> _Measure | None:
    words = turn.reading.words
    if nutrients := _nutrients(turn):
        return lambda card: (amount(card, nutrients[0]), "")
    if name := next((name for name in _MEASURES if finds(words, f"@by_{name}")), None):
        return _MEASURES[name]
    text = " ".join(token.word for token in without(words, "<food>|<dish>|<term=dish>"))
    terms = [
        term for term in turn.vocabulary.find(text.replace("best", "well")) if term.kind != "dish"
    ]

    def fitting(card: Card) -> tuple[float, str]:
        is_so = has_term(turn.vocabulary, card, terms[0])
        return -is_so, f"{'' if is_so else 'not marked as '}{terms[0].label}"

    return fitting if terms else None
