"""Decides how much of the request in force a new request keeps."""

import numpy as np
from msgspec.structs import replace

from engine.conversation.turn import Turn
from engine.matching.limits import Allergy, NotRecipe, OnDiet, Only, Without
from engine.matching.request import Part, Request
from engine.matching.vocabulary import relatives
from engine.matching.wishes import Want

# An earlier wish is kept if this many recipes, and this share of the new matches, meet it too.
_LEAST_MATCHES, _LEAST_SHARE = 2, 0.03


def rules_out(part: Part) -> bool:
    """Tell the parts that say what must not be served, which only the person may lift."""
    is_kitchen = isinstance(part, Only) and part.terms[0].kind == "equipment"
    return is_kitchen or isinstance(part, Allergy | OnDiet | Without)


def firm_parts(turn: Turn) -> Request:
    """Return what outlasts any new request: what is ruled out, and what was said on its own."""
    parts = turn.session.request.parts
    return Request.of(part for part in parts if rules_out(part) or part in turn.memory.standing)


def carried_over(turn: Turn, new: list[Part]) -> Request:
    """ "With chicken" after "a quick curry" keeps both, as long as such curries exist.

    What is ruled out always stays. Another course, or a bare "what is for dinner?", starts afresh.
    """
    old, firm = turn.session.request.parts, firm_parts(turn)
    terms = [term for part in new if isinstance(part, Want) for term in part.terms]
    courses = [term.name for term in terms if term.kind == "course"]
    is_sweet = any(
        "course:dessert" in relatives(term) or term.name == "home baking" for term in terms
    )
    if len(courses) == len(terms) or set(courses) - {"main"} or is_sweet:
        return firm
    replaced = {"words", *(term.kind for term in terms)}
    others = [part for part in old if not isinstance(part, Want | NotRecipe) or part in firm.parts]
    wants = [part for part in old if isinstance(part, Want) and not part.is_earlier]
    earlier = [replace(x, is_earlier=True) for x in wants if x.terms[0].kind not in replaced]
    tries = dict.fromkeys([Request.of([*others, *earlier]), Request.of(others)])
    return next((each for each in tries if each == firm or _goes_with(turn, each, new)), firm)


def giving_way(turn: Turn, request: Request, new: list[Part]) -> Request:
    """A food or dish that is added comes first, where no recipe has it with the older wishes."""
    if {OnDiet("vegetarian"), OnDiet("vegan")} & set(new):  # They no longer want the beef.
        wants = (wish for wish in request.wishes if isinstance(wish, Want))
        request = request.dropping(x for x in wants if turn.vocabulary.is_flesh(x.terms[0]))
    kinds = {part.terms[0].kind for part in new if isinstance(part, Want)}
    if kinds.isdisjoint(("food", "dish")) or not request.wishes or _goes_with(turn, request, new):
        return request
    return Request.of(
        replace(x, is_earlier=True) if isinstance(x, Want) else x for x in request.parts
    )


def _goes_with(turn: Turn, kept: Request, new: list[Part]) -> bool:
    person = turn.app.directory.person(turn.session.eaters)
    found = turn.app.finder.assess(kept.adding(new), person)
    fitting = np.count_nonzero(found.allowed[found.full_matches()])
    meeting_new = len(found.full_matches(new))
    return bool(fitting >= max(_LEAST_MATCHES, _LEAST_SHARE * meeting_new))
