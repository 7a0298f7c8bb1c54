"""Why, and the questions that follow it."""

from collections.abc import Callable

from engine.application.views import Card, Explanation
from engine.conversation.acts import act
from engine.conversation.answers.following import rules_out
from engine.conversation.answers.listing import current_list, show
from engine.conversation.answers.lists import refine
from engine.conversation.reading.requests import read_request
from engine.conversation.reading.stances import Phrase, Stance
from engine.conversation.reading.tokens import has, of_kind
from engine.conversation.reply import Said, lines, numbered
from engine.conversation.turn import Turn
from engine.directory import Eaters
from engine.matching.limits import Bound, Without
from engine.matching.request import Request
from engine.matching.terms import Term
from engine.matching.wishes import Lean
from engine.questions.answer import Answer
from store.records import Filters

_IMAGINED_STARS = (
    (1, ("<hate>", "<blame>", "lower", "low", "badly")),
    (5, ("<praise>", "higher", "love")),
)


@act("why")
def why(turn: Turn) -> Said:
    words = " ".join(token.word for token in turn.tokens)
    if "this list" in words or (has(turn.tokens, "<them>") and not turn.references()):
        return current_list(turn).within(after='Ask "why 2?" for the whole of a reason.')
    card = _asked_about(turn)
    found = turn.session.why(card.id)
    styles = {token.value for token in of_kind(turn.tokens, "style")}
    if has(turn.tokens, "all", "every", "styles"):
        styles = {each.style for each in found.explanations}
    shown = [each for each in found.explanations if each.style in styles]
    best: set[str] = {each.style for each in found.explanations if each.best}
    turn.memory.about(card.id).styles = styles or best
    if shown:
        return Said(lines(f"{card.name}:", *map(_styled, shown)))
    return Said(f"{card.name}: {found.lead} {found.nutrition_line}")


def _asked_about(turn: Turn) -> Card:
    """ "Why is it first?" is about it, and "is it because I liked the soup?" too."""
    references = turn.references()
    if references and references[0].kind == "it" and turn.memory.focus:
        return turn.recipe(references[:1])
    return turn.recipe([token for token in references if token.kind != "it"][:1])


@act("why")
def further(turn: Turn) -> Said:
    card = turn.recipe()
    told = turn.memory.about(card.id).styles
    if told is None:
        return why(turn)
    found = turn.session.why(card.id)
    untold = [each for each in found.explanations if each.explained and each.style not in told]
    if untold:
        told.add(untold[0].style)
        return Said(f"{card.name}. {_styled(untold[0])}")
    if not any(each.explained for each in found.explanations):
        return Said(
            f"None of your ratings speaks for {card.name}, so there is no more to tell. "
            "Rate a few recipes that you know, and I can give reasons of your own."
        )
    return Said(f'That is every reason I have for {card.name}. Try "anything similar?".')


def _styled(explanation: Explanation) -> str:
    return f"{explanation.label}: {explanation.reason}"


@act("why_not")
def why_not(turn: Turn) -> Said:
    if not turn.references():
        return Said('Which recipe did you expect? Ask, for instance, "why not the pot roast?".')
    card = turn.recipe()
    session, questions = turn.session, turn.app.questions
    missed = turn.app.finder.missed_by(session.request, card)
    failed = ", ".join(limit.label for limit in missed.limits)
    if not failed or card.conflicts or card.hidden:
        lacks = ", ".join(wish.label for wish in missed.wishes)
        answer = session.why_not(card.id)
        return Said(lines(lacks and f"{card.name} misses your wishes ({lacks}).", answer.text))
    unlimited = questions.why_not(card.id, session.eaters).text.replace(card.name, "it", 1)
    return Said(f"{card.name} does not keep your limits ({failed}). Without them, {unlimited}")


@act("what_if")
def what_if(turn: Turn) -> Said:
    tokens = turn.tokens
    if has(tokens, "<diet>", "<free>", "<allergic>", "<allergy>"):
        request = turn.session.request
        said = show(turn, request.adding(_supposed(turn).parts))
        turn.session.request = request
        return said.within("Nothing was saved. Your list would be:")
    card = turn.recipe()
    given = [token.value for token in of_kind(tokens, "stars")][-1:]
    given = given or [n for n, words in _IMAGINED_STARS if has(tokens, *words)]
    never = has(tokens, "not", "never", "without", "removed", "deleted", "dropped", "<remove>")
    if never and not has(tokens, "<hate>", "<blame>"):
        if card.rating is None:
            return Said(f"You haven't rated {card.name}, so nothing would change.")
        given = [None]
    if not given:
        return Said(f'With how many stars? Ask "what if I gave {card.name} 2 stars?".')
    return _said(turn.session.what_if(card.id, given[0]))


def _supposed(turn: Turn) -> Request:
    """Return the diets and allergies that a question names."""
    phrases = [
        Phrase(Stance.REFUSE, phrase.tokens, phrase.clause)
        if phrase.stance is Stance.ASK
        else phrase
        for phrase in turn.reading.phrases
    ]
    return Request.of(filter(rules_out, read_request(phrases, turn.vocabulary).parts))


@act("healthier")
def healthier(turn: Turn) -> Said:
    """With no recipe named, and no healthier one of its kind, the whole list is made healthier."""
    said = _relatives(turn, turn.app.questions.healthier)
    is_of_one = turn.references() or has(turn.tokens, "<similar>", "<alternative>")
    return said if said.recipes or is_of_one else refine(turn)


@act("similar")
def similar(turn: Turn) -> Said:
    return _relatives(turn, turn.app.questions.similar)


def _relatives(turn: Turn, ask: Callable[[str, Eaters, Filters], Answer]) -> Said:
    """The recipe itself says what kind of dish is meant, so only the limits carry over."""
    tokens, session = list(turn.tokens), turn.session
    cut = next((n for n, t in enumerate(tokens) if has([t], "but", "<without>")), len(tokens))
    card = turn.recipe([token for token in turn.references() if token in tokens[:cut]])
    asked = read_request(list(turn.reading.phrases), turn.vocabulary).parts
    limits = Request.of(asked).limits
    if has(tokens, "<quicker>") and card.minutes:
        limits += (Bound("minutes", most=card.minutes - 1),)
    for lean in asked:
        if isinstance(lean, Lean) and lean.towards == "heat":
            limits += (Without(Term("flavour", "mild" if lean.more else "spicy")),)
    request = Request(session.request.limits).adding(limits)
    answer = ask(card.id, session.eaters, turn.app.finder.filters(request))
    labels = ", ".join(limit.label for limit in request.limits)
    return _said(answer).within(labels and f"Limits: {labels}.")


def _said(answer: Answer) -> Said:
    return numbered(answer.heading, answer.recipes, answer.remarks)
