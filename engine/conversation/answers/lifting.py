"""Lifts limits. Only an explicit order does so, and one that protects someone needs a yes too."""

from collections.abc import Sequence

from engine.conversation.acts import act
from engine.conversation.answers import profile
from engine.conversation.answers.listing import reading_of, show
from engine.conversation.answers.lists import recommend
from engine.conversation.reading.exclusions import MEANS_A_DIET
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.requests import people_in
from engine.conversation.reading.stances import FEARED
from engine.conversation.reading.tokens import Token
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.matching.limits import Allergy, Bound, OnDiet, Without
from engine.matching.request import Part, Request, protects
from engine.matching.wishes import Avoid, Lean, Want
from store.text import fold

_MEASURES_NAMED = {"time": "minutes", "long": "minutes", "length": "minutes", "quick": "minutes"}


@act("refine")
def clear(turn: Turn) -> Said:
    return _lift(turn, turn.session.request.parts)


@act("refine")
def start_again(turn: Turn) -> Said:
    """Wishes and bounds go. What must not be eaten stays, and the reply shows it."""
    session = turn.session
    turn.memory.standing.clear()
    session.request = Request.of(
        limit
        for limit in session.request.limits
        if isinstance(limit, Allergy | OnDiet)
        or (isinstance(limit, Without) and limit.term.kind == "food")
    )
    return recommend(turn)


@act("refine")
def drop(turn: Turn) -> Said:
    if leaving := _leaving(turn):
        return _unseat(turn, leaving)
    if (likes := _likes_named(turn)) and (finds(turn.tokens, "i") or not _named(turn)):
        return profile.forget_likes(turn, likes)
    if parts := _named(turn):
        return _lift(turn, parts)
    return Said(f"That is not among your limits and wishes. {filters(turn).text}")


@act("refine")
def relax(turn: Turn) -> Said:
    """The classifier's guess is no explicit order, so whydish asks."""
    parts = _named(turn)
    return _ask_to_lift(turn, parts, "") if parts else filters(turn)


@act("refine")
def allow(turn: Turn) -> Said:
    """ "Mushrooms are fine" lets them back. "I'm not vegan" says nothing of the guest who is."""
    words, named = turn.reading.words, _named(turn, is_allowed=True)
    parts = [part for part in named if not isinstance(part, Want) or finds(words, "care")]
    if not parts:
        is_about_profile = finds(words, "<food>|<diet>|<dish>")
        return profile.unrestrict(turn) if is_about_profile else recommend(turn)
    is_sure = all(phrase.clause.is_plain for phrase in turn.reading.phrases)
    if is_sure and not any(isinstance(x, OnDiet) and x.diet != "no pork" for x in parts):
        return _lift(turn, parts)
    return _ask_to_lift(turn, parts, "")


@act("refine")
def filters(turn: Turn) -> Said:
    saved = ", ".join(turn.session.saved_limits(turn.user))
    now = reading_of(turn)
    now = f'{now} Say "drop" and any of them, or "clear filters".' if now else "No filters are on."
    return Said(lines(now, saved and f"From your profile: {saved}."))


def names_a_part(turn: Turn) -> bool:
    """Tell "drop vegan", which lifts a limit, from "drop the mushrooms", which sets one."""
    is_about_limits = finds(
        turn.reading.words, "<filter>, <diet>, @mended, no <food>, matter, not have|need to"
    )
    return bool(is_about_limits or _leaving(turn) or _named(turn) or _likes_named(turn))


def _likes_named(turn: Turn) -> list[str]:
    """Return the saved likes that "forget that I like Thai" speaks of."""
    terms = set(turn.vocabulary.find(turn.text))
    return [x for x in turn.session.profile().likes if terms.intersection(turn.vocabulary.find(x))]


def _lift(turn: Turn, parts: Sequence[Part]) -> Said:
    guarded = [part for part in parts if protects(part)]
    free = [part for part in parts if not protects(part)]
    if not guarded:
        return _dropped(turn, free)
    if not free:
        return _ask_to_lift(turn, guarded, "That may be an allergy. ")
    said = _dropped(turn, free)
    return said.within(after=_ask_to_lift(turn, guarded, "I kept what may be an allergy. ").text)


def _ask_to_lift(turn: Turn, parts: Sequence[Part], why: str) -> Said:
    question = f'{why}Shall I drop "{_labels(parts)}"?'
    return turn.ask_first(question, lambda: _dropped(turn, parts))


def _dropped(turn: Turn, parts: Sequence[Part]) -> Said:
    turn.memory.standing -= set(parts)
    said = show(turn, turn.session.request.dropping(parts))
    return said.within(f"Dropped: {_labels(parts)}." if parts else "There were no filters to drop.")


def _labels(parts: Sequence[Part]) -> str:
    return ", ".join(part.label for part in parts)


def _leaving(turn: Turn) -> list[str]:
    guests = [person for person in turn.session.eaters if person != turn.user]
    if finds(turn.reading.words, "just|only for? me"):
        return guests
    return [person for person in people_in(turn.reading.words) if person in guests]


def _unseat(turn: Turn, leaving: list[str]) -> Said:
    session = turn.session
    labels = "; ".join(map(session.label_for, leaving))

    def unseat() -> Said:
        session.seat(person for person in session.eaters if person not in leaving)
        return show(turn, session.request).within(f"No longer cooking for {labels}.")

    if any(session.is_protection(f"for {session.label_for(person)}") for person in leaving):
        return turn.ask_first(f"Shall I stop cooking for {labels}?", unseat)
    return unseat()


def _named(turn: Turn, *, is_allowed: bool = False) -> list[Part]:
    """Return the parts in force that the text names, by label or by what they are about."""
    words, parts = turn.reading.words, turn.session.request.parts
    typed = f" {fold(' '.join(token.typed for token in words))} "
    if labelled := [part for part in parts if f" {fold(part.label)} " in typed]:
        return labelled
    if finds(words, "last|<it>|<place> filter"):
        return list(parts[-1:])
    if finds(words, "@mended"):
        return [x for x in parts if isinstance(x, Without) and x.term.kind == "equipment"]
    subjects = {subject for token in words for subject in _subjects(token)}
    # "Drop the nuts" asks for no nuts. Only "drop no nuts" or "drop the nut filter" lifts that.
    lifts_foods = is_allowed or finds(words, "<filter>|<allergy>|free, no <food>|<term>")
    return [
        part
        for part in parts
        if subjects & _about(turn, part)
        and (lifts_foods or not isinstance(part, Allergy | Without))
    ]


def _subjects(token: Token) -> set[str]:
    found = {token.word, token.kind, _MEASURES_NAMED.get(token.word, "")}
    found |= {token.term.name} if token.term else set()
    found |= {token.value.replace("calories", "kcal")} if isinstance(token.value, str) else set()
    found |= {"kcal"} if token.kind == "calories" else set()
    found |= {MEANS_A_DIET.get(token.word, "")}
    return found | set(
        token.allergens if token.is_allergen else FEARED.intersection(token.allergens)
    )


def _about(turn: Turn, part: Part) -> set[str]:
    match part:
        case Allergy(name) | OnDiet(name) | Bound(name) | Lean(name):
            known = turn.vocabulary.term(name)
            return {name, known.name if known else name}
        case Without(term) | Avoid(term):
            return {term.name, (turn.vocabulary.term(term.name) or term).name}
        case Want(terms):
            return {term.name for term in terms} | ({terms[0].kind} & {"cuisine", "course"})
    return set()
