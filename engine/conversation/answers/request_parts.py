"""Reads the limits and wishes of a turn, where they depend on the list or the cookbook."""

from collections.abc import Iterator
from datetime import date
from statistics import median
from typing import cast

from engine.conversation.answers.figures import NUTRIENTS, amount
from engine.conversation.memory import PAGE
from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.requests import (
    read_request,
    wanted_terms,
)
from engine.conversation.reading.situations import implied_wish
from engine.conversation.reading.stances import LEAVING_OUT
from engine.conversation.reading.tokens import has, of_kind
from engine.conversation.turn import Turn
from engine.matching.limits import Bound, NotRecipe, Without
from engine.matching.request import Part
from engine.matching.terms import Measure, Term
from engine.matching.wishes import Avoid, Lean, Want

_WHOLE_FROM = 10  # Smaller figures are shown to a tenth.
_TERSE = 5  # tokens
_SEASONS = ("winter", "spring", "summer", "autumn")  # They are those of the northern hemisphere.


def parts_of(turn: Turn) -> tuple[list[Part], list[str]]:
    parts, unheeded = read_request(list(turn.reading.phrases), turn.vocabulary)
    parts = _with_what_is_implied(turn, _without_chatter(turn, parts))
    parts = _as_choices(parts, "cuisine")
    if finds(turn.reading.words, "@several_courses"):
        parts = _as_choices(parts, "course")
    if finds(turn.reading.words, "in season, seasonal") and not wanted_terms(parts):
        parts = [x for x in parts if _kind(x) != "words"]
        parts += turn.vocabulary.wants(_SEASONS[date.today().month % 12 // 3])
    # "Anything with less?" follows "how many carbs?".
    last = turn.memory.thread.nutrient
    if (
        last
        and not parts
        and finds(turn.reading.words, "with|something|anything|has <low>|more <stop>|than")
    ):
        parts = [Lean(cast(Measure, last.replace("calories", "kcal")), has(turn.tokens, "more"))]
    if finds(turn.reading.words, "than <it>|<place>|the_<place>"):
        parts = [_beyond_a_recipe(turn, part) for part in parts]
    is_open = not (any(map(_bounds_time, parts)) or has(turn.tokens, "<most>"))
    if Lean("minutes", more=False) in parts and is_open:
        parts[parts.index(Lean("minutes", more=False))] = _quicker(turn)
    is_first_wish = not wanted_terms(parts)
    # With no ratings to go by, the best-liked recipes are as often cakes as dinners.
    is_bare = not (parts or turn.session.request.wishes) and finds(
        turn.reading.words, "@what_to_cook"
    )
    is_new_here = is_bare and not turn.app.people.rated(turn.user)
    if is_first_wish and (is_new_here or finds(turn.reading.words, "@asks_for_a_meal")):
        parts.append(Want((Term("course", "main"),)))
    dishes = {part.term.name for part in parts if isinstance(part, Without)}
    return [*parts, *(x for x in _recipes_left_out(turn) if x.name.lower() not in dishes)], unheeded


def _with_what_is_implied(turn: Turn, parts: list[Part]) -> list[Part]:
    """A story counts only if the text names no mood itself. Its loose words then count no more."""
    kinds = {x: _kind(x) for x in parts}
    is_told = "mood" in kinds.values() or any(isinstance(x, Lean | Bound) for x in parts)
    if is_told or not (wish := implied_wish(turn.reading.phrases)):
        return parts
    return [*(x for x in parts if kinds[x] != "words"), *turn.vocabulary.wants(wish)]


def _as_choices(parts: list[Part], kind: str) -> list[Part]:
    """No one dish is both Thai and Indian, or both a side and a dessert."""
    wants = [want for want in wanted_terms(parts) if _kind(want) == kind]
    if len(wants) < 2:
        return parts
    either = Want(tuple(term for want in wants for term in want.terms))
    return [*(part for part in parts if part not in wants), either]


def _kind(part: Part) -> str:
    if isinstance(part, Want):
        return part.terms[0].kind
    return part.term.kind if isinstance(part, Avoid | Without) else ""


def _without_chatter(turn: Turn, parts: list[Part]) -> list[Part]:
    """The "girl" of "something fancy to impress a girl" is no wish."""
    words = turn.reading.words
    placed = {words[n].word for span in spans(words, "@describing_place") for n in span}
    loose = {
        part: term.name
        for part in parts
        if isinstance(part, Want | Avoid)
        and (term := part.terms[0] if isinstance(part, Want) else part.term).kind == "words"
    }
    if len(loose) == len(parts) and not (turn.session.request and len(words) > _TERSE):
        return parts
    idle = [x for x, word in loose.items() if not (word in placed or turn.names.is_in_a_name(word))]
    return [part for part in parts if part not in idle]


def _beyond_a_recipe(turn: Turn, part: Part) -> Part:
    """ "More protein than that" is a limit, whose figure is that recipe's."""
    if (
        not isinstance(part, Lean)
        or (name := part.towards.replace("kcal", "calories")) not in NUTRIENTS
    ):
        return part
    card = turn.resolve(next(iter(of_kind(turn.tokens, "place")), None))
    if (figure := amount(card, name)) is None:
        return part
    measure, step = cast(Measure, part.towards), 1 if figure >= _WHOLE_FROM else 0.1
    if part.more:
        return Bound(measure, least=round((figure // step + 1) * step, 1))
    return Bound(measure, most=round(max(0, -(-figure // step) - 1) * step, 1))


def _bounds_time(part: Part) -> bool:
    return isinstance(part, Bound) and part.measure == "minutes"


def _quicker(turn: Turn) -> Bound:
    """Return a time below that of the recipe under discussion, or of most of the list."""
    if not turn.memory.listed:
        return Bound.low("minutes")
    ids = [turn.memory.focus] if turn.memory.focus else turn.listed()[:PAGE]
    times = [minutes for id_ in ids if (minutes := turn.card(id_).minutes)]
    return Bound("minutes", most=max(5, int(0.8 * median(times)) // 5 * 5) if times else 30)


def _recipes_left_out(turn: Turn) -> Iterator[NotRecipe]:
    """Yield the recipes that are refused by name, and the last meal after "not like last night"."""
    for phrase in turn.reading.phrases:
        for token in phrase.tokens if phrase.stance in LEAVING_OUT else ():
            if token.kind == "dish":
                yield from (NotRecipe(card.id, card.name) for card in turn.names.exactly(token))
    if finds(turn.reading.words, "@unlike_the_last_meal"):
        for meal in turn.app.history.meals(turn.session.eaters)[:1]:
            yield NotRecipe(meal.card.id, meal.card.name)
