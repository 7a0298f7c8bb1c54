"""Decides how much of the request in force a new request keeps."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.conversation.reading.requests import wanted_terms
from engine.conversation.turn import Turn
from engine.matching.limits import Allergy, NotRecipe, OnDiet, Only, Without
from engine.matching.request import Part, Request
from engine.matching.terms import Term
from engine.matching.vocabulary import relatives
from engine.matching.wishes import Lean, Want

# A large cookbook has a few of everything, even of desserts with chicken.
_LEAST_SHARE = 0.03
_LEAST_WITHIN_LIMITS = 2
_OF_A_MEAL = ("mood", "cuisine")
_OF_A_DISH = ("food", "dish", "cuisine", "course")


class _Overlap(NamedTuple):
    exists: bool  # Some recipe meets the new wishes.
    is_within_limits: bool  # Enough recipes meet the new wishes within the limits in force.
    wishes: list[Want]  # Some of those recipes meet these older wishes too.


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

    Another course keeps only the occasion, the cuisine and the foods to use up. A bare "what is
    for dinner?" starts afresh.
    """
    old, firm = _without_meat(turn, turn.session.request, new), firm_parts(turn)
    terms = [term for want in wanted_terms(new) for term in want.terms]
    if old.parts == firm.parts or all(term == Term("course", "main") for term in terms):
        return firm.adding(x for x in wanted_terms(list(old.wishes)) if x.at_hand and terms)
    overlap, replaced = _overlap(turn, new), {term.kind for term in terms}
    if replaced.isdisjoint(_OF_A_DISH) and not overlap.exists:
        return old  # "In a slow cooker" meets nothing, which is no reason to forget the stew.
    wants = [x for x in overlap.wishes if x in old.wishes]
    wants = [x for x in wants if x.at_hand or x.terms[0].kind not in replaced]
    is_another_course = any(map(_is_another_course, terms))
    if is_another_course:
        wants = [x for x in wants if x.at_hand or x.terms[0].kind in _OF_A_MEAL]
    elif not overlap.is_within_limits:  # "Chocolate?" after "a quick dessert" is still a dessert.
        courses = [x for x in wanted_terms(list(old.wishes)) if _is_another_course(x.terms[0])]
        is_kept = replaced == {"food"} and not any(map(turn.vocabulary.is_flesh, terms))
        return firm.adding(replace(x, is_earlier=True) for x in courses if is_kept)
    kept = [
        x for x in old.parts if x in firm.parts or (_is_a_restraint(x) and not is_another_course)
    ]
    return Request.of([*kept, *(replace(want, is_earlier=True) for want in wants)])


def only_describes(turn: Turn, new: list[Part]) -> bool:
    """ "Crispy" and "cheap" say how the dish should be. They never ask for another one."""
    terms = [term for want in wanted_terms(new) for term in want.terms]
    if not terms:  # Nor do a few loose words, unless a recipe is named so.
        loose = [want.said for want in new if isinstance(want, Want)]
        return bool(loose and turn.session.request.wishes) and not any(
            map(turn.names.is_in_a_name, loose)
        )
    return not any(
        term.kind in _OF_A_DISH or _is_another_course(term) or turn.vocabulary.suiting(term.name)
        for term in terms
    )


def _is_another_course(term: Term) -> bool:
    is_sweet = "course:dessert" in relatives(term) or term.name in ("home baking", "sweet")
    return is_sweet or (term.kind == "course" and term.name != "main")


def giving_way(turn: Turn, request: Request, new: list[Part]) -> Request:
    """A food or dish that is added comes before the older wishes that no recipe has with it."""
    request = _without_meat(turn, request, new)
    kinds = {want.terms[0].kind for want in wanted_terms(new)}
    older = wanted_terms(list(request.wishes))
    if kinds.isdisjoint(("food", "dish")):  # A flavour comes only before the older moods.
        older = [x for x in older if x.terms[0].kind == "mood" and "flavour" in kinds]
    if not older:
        return request
    fitting = _overlap(turn, new).wishes
    unmet = [want for want in older if want not in fitting]
    parts = (
        replace(x, is_earlier=True) if isinstance(x, Want) and x in unmet else x
        for x in request.parts
    )
    return Request.of(parts, "" if unmet else request.said)


def overruled(turn: Turn, request: Request, new: list[Part]) -> list[Want]:
    """Return the wishes for foods that are now ruled out, by whatever form of their names."""
    names = [x.name for x in new if isinstance(x, Allergy)]
    names += [x.term.name for x in new if isinstance(x, Without)]
    refused = set(map(turn.vocabulary.term, names))
    return [want for want in wanted_terms(list(request.wishes)) if refused.issuperset(want.terms)]


def _is_a_restraint(part: Part) -> bool:
    """ "Milder" and "under an hour" hold for the next dish too. "Spicier" was about one list."""
    return not (isinstance(part, Want | NotRecipe) or (isinstance(part, Lean) and part.more))


def _without_meat(turn: Turn, request: Request, new: list[Part]) -> Request:
    """Whoever says "vegetarian" no longer wants the beef."""
    if {OnDiet("vegetarian"), OnDiet("vegan")}.isdisjoint(new):
        return request
    wants = wanted_terms(list(request.wishes))
    return request.dropping(x for x in wants if turn.vocabulary.is_flesh(x.terms[0]))


def _overlap(turn: Turn, new: list[Part]) -> _Overlap:
    """The request in force was assessed for the last list, so this costs little."""
    finder, request = turn.app.finder, turn.session.request
    old = finder.assess(request, turn.app.directory.person(turn.session.eaters))
    meeting = finder.meeting(wanted_terms(new))
    fitting = np.flatnonzero(meeting & old.allowed)
    least = max(1, int(_LEAST_SHARE * len(fitting)))
    wants = wanted_terms(list(request.wishes))
    counts = {x: np.count_nonzero(old.degrees[x].extent[fitting] == 1) for x in wants}
    return _Overlap(
        bool(meeting.any()),
        len(fitting) >= max(_LEAST_WITHIN_LIMITS, _LEAST_SHARE * int(meeting.sum())),
        [x for x in wants if counts[x] >= (1 if x.at_hand else least)],
    )
