"""Requests for a list, and additions to the request in force."""

from collections.abc import Iterator
from statistics import median

from engine.conversation.acts import act
from engine.conversation.answers.listing import PAGE, current_list, has_a_match, show
from engine.conversation.memory import Awaited
from engine.conversation.reading.patterns import finds, opening, spans
from engine.conversation.reading.requests import lasting_wishes, read_request, wanted_terms
from engine.conversation.reading.stances import LEAVING_OUT, Stance
from engine.conversation.reading.tokens import Token, has
from engine.conversation.reply import Said
from engine.conversation.turn import Turn
from engine.matching.limits import Allergy, Bound, NotRecipe, OnDiet, Only, Without
from engine.matching.request import Part, Request
from engine.matching.terms import Term
from engine.matching.wishes import Lean, Want
from engine.sentences.phrases import listed

_MOST_AT_ONCE = 30
_MAY_BE_A_SEARCH = (
    "steps",
    "show",
    "ingredients",
    "allergens",
    "contains",
    "has_allergen",
    "time",
    "similar",
)


@act("recommend")
@act("search", "search", "pantry")
def recommend(turn: Turn) -> Said:
    """A request for another dish starts afresh, but for what was ruled out or said on its own."""
    parts, unheeded = _parts(turn)
    if turn.reading.act == "pantry" and not parts:
        return Said('Tell me what you have, as in "I have eggs, spinach and feta".')
    is_new = not parts or any(isinstance(part, Want) for part in parts)
    if not is_new or finds(turn.reading.words, "^ and|also|plus, i|we also, too|as_well <stop>"):
        return _add(turn, turn.session.request, parts, unheeded)
    old, standing = turn.session.request, turn.memory.standing
    kept = Request.of(part for part in old.parts if rules_out(part) or part in standing)
    said = _add(turn, kept, parts, unheeded)
    lapsed = ", ".join(x.label for x in old.limits if x not in turn.session.request.limits)
    return said.within(lapsed and f"That is a new request, so this no longer holds: {lapsed}.")


@act("refine")
def refine(turn: Turn) -> Said:
    parts, unheeded = _parts(turn)
    if not (parts or unheeded) and not any(p.stance is Stance.HARM for p in turn.reading.phrases):
        return current_list(turn).within(
            "I found no limit or wish in that, so the list is the same."
        )
    request = turn.session.request
    if has(turn.tokens, "instead"):
        kinds = {part.terms[0].kind for part in parts if isinstance(part, Want)}
        wants = (wish for wish in request.wishes if isinstance(wish, Want))
        request = request.dropping(want for want in wants if want.terms[0].kind in kinds)
    return _add(turn, request, parts, unheeded)


def rules_out(part: Part) -> bool:
    """Tell the parts that say what must not be served, which only the person may lift."""
    is_kitchen = isinstance(part, Only) and part.terms[0].kind == "equipment"
    return is_kitchen or isinstance(part, Allergy | OnDiet | Without | NotRecipe)


def _add(turn: Turn, request: Request, parts: list[Part], unheeded: list[str]) -> Said:
    is_premise = not any(isinstance(part, Want) for part in (*parts, *request.wishes))
    if is_premise and not finds(turn.reading.words, "@comparative"):
        turn.memory.standing.update(parts)
    turn.memory.standing.update(lasting_wishes(list(turn.reading.phrases), turn.vocabulary))
    turn.memory.standing -= {part for part in parts if isinstance(part, Want)}
    # A wish for a food never lifts its exclusion, so those are put back.
    foods = [x for x in request.limits if isinstance(x, Without) and x.term.kind == "food"]
    request = Request.of([*request.adding(parts).parts, *foods])
    request, note = _softened(turn, request, parts)
    said = show(turn, request, _count(turn), unheeded).within(note)
    harmed = [phrase for phrase in turn.reading.phrases if phrase.stance is Stance.HARM]
    if harmed and not unheeded and not any(isinstance(part, Allergy | OnDiet) for part in parts):
        turn.memory.awaited = Awaited("food", turn.reading)
        return said.within("Which food is the trouble? Until you name it, it is not left out.")
    return said


def _softened(turn: Turn, request: Request, parts: list[Part]) -> tuple[Request, str]:
    """The figure behind "low salt" is whydish's own, so it gives way where nothing meets it."""
    bounds = [part for part in parts if isinstance(part, Bound)]
    vague = [x for x in bounds if x in (Bound.low(x.measure), Bound.high(x.measure))]
    if not vague or finds(turn.reading.words, "@measured") or has_a_match(turn, request):
        return request, ""
    softer = request.dropping(vague).adding(Lean(x.measure, x.most is None) for x in vague)
    if not has_a_match(turn, softer):
        return request, ""
    labels = listed([bound.label for bound in vague])
    return softer, f"Nothing like that has {labels}, so the nearest come first."


def _parts(turn: Turn) -> tuple[list[Part], list[str]]:
    parts, unheeded = read_request(list(turn.reading.phrases), turn.vocabulary)
    if Lean("minutes", more=False) in parts and not any(_bounds_time(part) for part in parts):
        parts[parts.index(Lean("minutes", more=False))] = _quicker(turn)
    if finds(turn.reading.words, "can all? eat <stop>") and not wanted_terms(parts):
        parts.append(Want((Term("course", "main"),)))
    return [*parts, *_recipes_left_out(turn)], unheeded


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


@act("refine")
def not_that(turn: Turn) -> Said:
    card = turn.recipe()
    return show(turn, turn.session.request.adding([NotRecipe(card.id, card.name)]))


@act("refine")
def more(turn: Turn) -> Said:
    if _parts(turn)[0]:
        return refine(turn)
    turn.memory.skipped += min(len(turn.listed()), _MOST_AT_ONCE)
    return current_list(turn)


@act("recommend")
def seat(turn: Turn) -> Said:
    """Naming a person has seated them already."""
    if not finds(turn.reading.words, "switch|change"):
        return recommend(turn)
    return current_list(turn).within(
        f"Ratings and changes are still saved for {turn.user}. To be someone else, press p, or "
        "start whydish with --user."
    )


def is_a_search(turn: Turn) -> bool:
    """Tell "how do I make a cheesy garlic bread?", which describes a dish, from naming a recipe."""
    reading = turn.reading
    clauses = list(dict.fromkeys(phrase.clause for phrase in reading.phrases))
    asks = any(opening(clause.tokens, "@filler* @names_no_one_recipe") for clause in clauses)
    if reading.act not in _MAY_BE_A_SEARCH or not asks or has(turn.tokens, "<chosen>"):
        return False
    things = [token for token in turn.references() if token.kind == "thing"]
    if not things or finds(reading.words, "@points_at_a_recipe"):
        return False
    return len(clauses) > 1 or len(things) > 1 or not _names_one(turn, things[0])


def _names_one(turn: Turn, name: Token) -> bool:
    found = turn.names.exactly(name) or turn.names.anywhere(name)
    return not found or (
        len(found) == 1 and len(found[0].name.split()) <= len(name.word.split()) + 2
    )


def nearest(turn: Turn) -> Said:
    """List what is most like a dish that the cookbook lacks."""
    names = [token.word for token in turn.references() if token.kind in ("thing", "other")]
    parts = _parts(turn)[0]
    if not any(isinstance(part, Want) for part in parts):
        parts += turn.vocabulary.wants(", ".join(names))
    kept = Request.of(filter(rules_out, turn.session.request.parts))
    return _add(turn, kept, parts, [])


def _count(turn: Turn) -> int:
    words = turn.reading.words
    for span in spans(words, "top <number>, <number> !for|<minutes>? <recipes>|<course>"):
        number = next(words[n] for n in span if words[n].kind == "number")
        return max(1, min(int(number.value), _MOST_AT_ONCE))
    return PAGE
