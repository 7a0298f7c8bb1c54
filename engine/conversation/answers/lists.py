"""Requests for a list, and additions to the request in force."""

from engine.conversation.acts import act
from engine.conversation.answers.following import (
    carried_over,
    firm_parts,
    giving_way,
    only_describes,
    overruled,
    rules_out,
)
from engine.conversation.answers.listing import current_list, has_a_match, show
from engine.conversation.answers.request_parts import parts_of
from engine.conversation.memory import PAGE, Awaited
from engine.conversation.reading.descriptions import describing_words
from engine.conversation.reading.patterns import finds, opening, spans
from engine.conversation.reading.requests import (
    lasting_wishes,
    people_in,
)
from engine.conversation.reading.stances import LEAVING_OUT, Stance
from engine.conversation.reading.tokens import Token, has, of_kind
from engine.conversation.reply import Said
from engine.conversation.turn import Turn
from engine.matching.limits import Allergy, Bound, NotRecipe, OnDiet, Without
from engine.matching.request import Part, Request
from engine.matching.terms import SCALES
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
    parts, unheeded = parts_of(turn)
    if turn.reading.act == "pantry" and not parts:
        return Said('Tell me what you have, as in "I have eggs, spinach and feta".')
    is_narrowed = any(
        phrase.stance in (*LEAVING_OUT, Stance.LESS) for phrase in turn.reading.phrases
    )
    is_narrowed = is_narrowed or finds(turn.reading.words, "@about_the_same")
    if not parts and turn.session.request.wishes and not finds(turn.reading.words, "@open_ask"):
        return refine(turn)  # What was not understood is no reason to forget what was.
    is_new = any(isinstance(part, Want) for part in parts) or not (
        parts or is_narrowed or _count(turn) != PAGE
    )
    if not is_new or finds(turn.reading.words, "@further_wish"):
        return _add(turn, turn.session.request, parts, unheeded)
    if only_describes(turn, parts) and not finds(turn.reading.words, "@change_of_subject"):
        return refine(turn)
    old = turn.session.request
    said = _add(turn, carried_over(turn, parts), parts, unheeded)
    limits = turn.session.request.limits
    lapsed = ", ".join(
        x.label
        for x in old.adding(parts).limits
        if x in old.limits and x not in limits and not isinstance(x, NotRecipe)
    )
    return said.within(lapsed and f"That is a new request, so this no longer holds: {lapsed}.")


@act("refine")
def refine(turn: Turn) -> Said:
    parts, unheeded = parts_of(turn)
    is_harm = any(phrase.stance is Stance.HARM for phrase in turn.reading.phrases)
    if not (parts or unheeded or is_harm or _count(turn) != PAGE or people_in(turn.reading.words)):
        if counts := [turn.reading.words[x[-1]] for x in spans(turn.reading.words, "@headcount")]:
            hint = f'Any of these can be scaled: open one, and say "for {counts[0].value:g}".'
            return current_list(turn).within(hint)
        return current_list(turn).within(
            "I found no limit or wish in that, so the list is the same."
        )
    request = turn.session.request
    if has(turn.tokens, "instead"):
        kinds = {part.terms[0].kind for part in parts if isinstance(part, Want)}
        wants = (wish for wish in request.wishes if isinstance(wish, Want))
        request = request.dropping(want for want in wants if want.terms[0].kind in kinds)
    return _add(turn, giving_way(turn, request, parts), parts, unheeded)


def _add(turn: Turn, request: Request, parts: list[Part], unheeded: list[str]) -> Said:
    is_premise = not any(isinstance(part, Want) for part in (*parts, *request.wishes))
    if is_premise and not finds(turn.reading.words, "@comparative"):
        turn.memory.standing.update(parts)
    turn.memory.standing.update(lasting_wishes(list(turn.reading.phrases), turn.vocabulary))
    turn.memory.standing.update(part for part in parts if isinstance(part, NotRecipe))
    turn.memory.standing -= {part for part in parts if isinstance(part, Want)}
    # A wish for a food never lifts its exclusion, so those are put back.
    foods = [x for x in request.limits if isinstance(x, Without) and x.term.kind == "food"]
    request = request.dropping(overruled(turn, request, parts)).adding(parts)
    words = (
        describing_words(turn.reading.phrases) if any(isinstance(x, Want) for x in parts) else ""
    )
    request = Request.of([*request.parts, *foods], words or request.said)
    request, note = _softened(turn, request, parts)
    said = show(turn, request, _count(turn), unheeded).within(note)
    said = said.within(after=_stand_in(turn))
    harmed = [
        p
        for p in turn.reading.phrases
        if p.stance is Stance.HARM and not finds(p.tokens, "<nutrient>, @less_heat")
        if not (Lean("heat", more=False) in parts and finds(p.tokens, "^ <it>"))
    ]
    if harmed and not unheeded and not any(isinstance(part, Allergy | OnDiet) for part in parts):
        turn.memory.awaited = Awaited("food", turn.reading)
        return said.within("Which food is the trouble? Until you name it, it is not left out.")
    return said


def _stand_in(turn: Turn) -> str:
    """Someone who only says what they lack may have a dish in mind already."""
    phrases = turn.reading.phrases
    if len(phrases) > 1 or turn.session.request.wishes or not finds(turn.reading.words, "@lacking"):
        return ""
    return "".join(
        f'For a stand-in, ask "what instead of {x.word}?".' for x in phrases[0].foods[:1]
    )


def _softened(turn: Turn, request: Request, parts: list[Part]) -> tuple[Request, str]:
    """The figure behind "low salt" is whydish's own, so it gives way where nothing meets it."""
    vague = [part for part in parts if isinstance(part, Bound)]
    if (
        not vague
        or finds(turn.reading.words, "@measured, <number>|<grams>, than")
        or has_a_match(turn, request)
    ):
        return request, ""
    softer = request.dropping(vague).adding(Lean(x.measure, x.most is None) for x in vague)
    if not has_a_match(turn, softer):
        return request, ""
    labels = listed([bound.label for bound in vague])
    return softer, f"Nothing like that has {labels}, so the nearest come first."


@act("refine")
def not_that(turn: Turn) -> Said:
    if parts_of(turn)[0]:  # "We had curry last night, so not that."
        return refine(turn)
    card = turn.recipe()
    return _add(turn, turn.session.request, [NotRecipe(card.id, card.name)], [])


@act("refine")
def more(turn: Turn) -> Said:
    if parts_of(turn)[0]:
        return refine(turn)
    turn.memory.skipped += min(len(turn.listed()), _MOST_AT_ONCE)
    return current_list(turn)


@act("refine")
def amend(turn: Turn) -> Said:
    """Give the last bound a new figure. Grams are for the last nutrient."""
    figure, request = of_kind(turn.reading.words, "number", "grams")[0], turn.session.request
    bounds = [limit for limit in request.limits if isinstance(limit, Bound)]
    weighed = [bound for bound in bounds if SCALES[bound.measure].unit.startswith("g ")]
    old = (weighed if figure.kind == "grams" and weighed else bounds)[-1]
    ends = {"least" if old.most is None else "most": figure.value}
    return _add(turn, request, [Bound(old.measure, **ends)], [])


@act("refine")
def back(turn: Turn) -> Said:
    """From a recipe, return to the list, and from a list to the one before. Refusals stay."""
    memory, is_at_a_list = turn.memory, turn.memory.has_just_listed
    if is_at_a_list and memory.skipped:
        is_first = has(turn.tokens, "<place>")
        memory.skipped = 0 if is_first else max(0, memory.skipped - memory.page)
    elif is_at_a_list and memory.earlier_requests:
        refusals = filter(rules_out, turn.session.request.parts)
        kept = [part for part in memory.earlier_requests.pop().parts if not rules_out(part)]
        return show(turn, Request.of([*refusals, *kept]))
    return current_list(turn)


@act("recommend")
def pick(turn: Turn) -> Said:
    card = turn.resolve(Token("place", "place", 1))
    turn.memory.focus = card.id
    return Said(f"I would make {card.name}. {turn.session.why(card.id).lead}")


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
    parts = parts_of(turn)[0]
    if not any(isinstance(part, Want) for part in parts):
        parts += turn.vocabulary.wants(", ".join(names))
    return _add(turn, firm_parts(turn), parts, [])


def _count(turn: Turn) -> int:
    words = turn.reading.words
    for span in spans(words, "@how_many_dishes"):
        number = next(words[n] for n in span if words[n].kind == "number")
        return max(1, min(int(number.value), _MOST_AT_ONCE))
    return PAGE
