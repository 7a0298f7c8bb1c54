"""Shows the list that the session's request calls for, under the reading of that request."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.conversation.memory import PAGE
from engine.conversation.reply import Said, lines, numbered, quoted
from engine.conversation.turn import Turn
from engine.matching.limits import OnDiet, Without
from engine.matching.request import Request, protects
from engine.matching.terms import Term
from engine.matching.wishes import Want
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.phrases import listed


def reading_of(turn: Turn) -> str:
    """Return the limits and wishes in force, as one line."""
    session = turn.session
    limits, wishes = ", ".join(session.limit_labels), ", ".join(session.wish_labels)
    return " ".join(
        filter(None, [limits and f"Limits: {limits}.", wishes and f"Wishes: {wishes}."])
    )


def show(turn: Turn, request: Request, count: int = PAGE, unheeded: Sequence[str] = ()) -> Said:
    """Put the request in force, and list its first page."""
    turn.session.request, turn.memory.skipped, turn.memory.page = request, 0, count
    return current_list(turn, unheeded)


def current_list(turn: Turn, unheeded: Sequence[str] = ()) -> Said:
    session, memory = turn.session, turn.memory
    found = session.recommend(memory.page, memory.skipped)
    if kin := _kin(turn, found.unmet):
        session.request = session.request.adding(kin)
        found = session.recommend(memory.page, memory.skipped)
    cards = [item.card for item in found.items]
    is_repeated = cards and not session.request and found.notice == memory.notice
    memory.notice = found.notice
    unused = [*unheeded, *(label.strip('"') for label in found.unmet if label[0] == '"')]
    heading = lines(
        not_used(unheeded),
        reading_of(turn),
        "" if is_repeated else found.notice,
        _in_the_way(turn) if found.unmet or not cards else "",
        CHECK_LABELS if cards and any(map(protects, session.request.limits)) else "",
    )
    said = numbered(heading or "For you:", cards, [item.headline for item in found.items])
    return replace(said, unheeded=unused)


def _kin(turn: Turn, unmet: Sequence[str]) -> list[Want]:
    """Where no recipe has pork chops, those with pork are the nearest."""
    wishes, kin = turn.session.request.wishes, []
    for want in (wish for wish in wishes if isinstance(wish, Want) and wish.label in unmet):
        name = want.terms[0].name
        families = turn.app.foods.knowledge.parse(name).identity.families
        foods = [each for each in families if each in name.split()[:-1]]
        if want.terms[0].kind == "dish":  # Butter chicken is a dish of chicken.
            foods = turn.vocabulary.main_foods(want.terms[0])[::-1] or foods
        kin += [Want((Term("food", each),)) for each in foods[:1]]
    return [want for want in kin if want not in wishes]


def not_used(words: Sequence[str]) -> str:
    if not words:
        return ""
    return (
        f"I can't check recipes for {listed(quoted(words), 'or')}, so that is not used. "
        'Name each food to leave out, or a nutrient, as in "less salt".'
    )


def _in_the_way(turn: Turn) -> str:
    """Name the diet or exclusion that keeps out what is wished for. Only the person may lift it."""
    request = turn.session.request
    for limit in request.limits if request.wishes and not has_a_match(turn, request) else ():
        is_loose = isinstance(limit, OnDiet | Without) and not protects(limit)
        if is_loose and has_a_match(turn, request.dropping([limit])):
            return f'"{limit.label}" is in the way. To lift it, say "drop {limit.label}".'
    return ""


def has_a_match(turn: Turn, request: Request) -> bool:
    """Tell whether any recipe keeps all the limits and meets all the wishes."""
    found = turn.app.finder.assess(request, turn.app.directory.person(turn.session.eaters))
    return bool(found.allowed[found.full_matches()].any())
