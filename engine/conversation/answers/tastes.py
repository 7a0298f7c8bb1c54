"""Questions about the list itself, and about what whydish takes the person to like."""

from engine.application.views import Card
from engine.conversation.acts import act
from engine.conversation.answers.figures import own_rating
from engine.conversation.answers.listing import current_list, reading_of
from engine.conversation.reading.patterns import finds, without
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.matching.terms import Term
from engine.matching.vocabulary import Vocabulary
from engine.matching.wishes import Want
from engine.sentences.phrases import counted, listed
from store.records import LIKED_STARS

_MOST_NAMED = 3


def has_term(vocabulary: Vocabulary, card: Card, term: Term) -> bool:
    foods = {*card.facts.foods, *card.facts.families}
    is_facet = f"{term.kind}:{term.name}" in card.facts.facets
    return is_facet or not foods.isdisjoint(vocabulary.foods_of(term))


def _asked_about(turn: Turn) -> Term | None:
    words = without(turn.reading.words, "<suggested>, <recipes>, <recipe>, keep")
    return next(iter(turn.vocabulary.find(" ".join(token.word for token in words))), None)


@act("why")
def why_so_many(turn: Turn) -> Said:
    term = _asked_about(turn)
    if finds(turn.reading.words, "few|short|only_<number>|only_one") and turn.session.request:
        return Said(_why_so_few(turn))
    if term is None:
        return current_list(turn).within(after='Ask "why 2?" for the whole of a reason.')
    cards = [turn.card(id_) for id_ in turn.listed()[:30]]
    having = [card for card in cards if has_term(turn.vocabulary, card, term)]
    count = f"On your list, {term.label} accounts for {len(having) or 'none'} of {len(cards)}."
    reasons = [f"{card.name}: {turn.session.why(card.id).lead}" for card in having[:2]]
    way_out = (
        f'To leave it out, say "no {term.label}".'
        if having
        else f'To see some, say "{term.label}".'
    )
    return Said(lines(f"{count} {_evidence(turn, term)}", *reasons, way_out))


def _why_so_few(turn: Turn) -> str:
    session = turn.session
    found = turn.app.finder.assess(session.request, turn.app.directory.person(session.eaters))
    said = f"Of {counted(len(found.allowed), 'recipe')}, {found.allowed.sum():,} keep your limits"
    if session.request.wishes:
        said += f", and {found.allowed[found.full_matches()].sum():,} of those meet every wish"
    return lines(f"{said}.", reading_of(turn), 'For more, say "drop" and one of these.')


@act("why")
def why_that_taste(turn: Turn) -> Said:
    term = _asked_about(turn)
    if term is None:
        return Said(turn.app.questions.portrait(turn.user).text)
    return Said(_evidence(turn, term))


def _evidence(turn: Turn, term: Term) -> str:
    """Say all that the person has told whydish about a food, a cuisine or a kind of dish."""
    said = []
    if any(isinstance(w, Want) and term in w.terms for w in turn.session.request.wishes):
        said.append(f"You asked for {term.label}.")
    if any(term in turn.vocabulary.find(like) for like in turn.session.profile().likes):
        said.append(f"Your profile names {term.label} among your tastes.")
    rated = [
        card
        for card in turn.app.people.rated(turn.user)
        if card.rating
        and card.rating.stars
        and not card.rating.ignored
        and has_term(turn.vocabulary, card, term)
    ]
    if rated:
        liked = [c for c in rated if c.rating and (c.rating.stars or 0) >= LIKED_STARS]
        named = listed([f"{c.name} ({own_rating(c)})" for c in liked or rated], most=_MOST_NAMED)
        share = f"{len(liked) or 'none'} of the {counted(len(rated), 'such recipe')}"
        said.append(f"You liked {share} that you rated: {named}.")
    return " ".join(said) or (
        f"I don't take you to like {term.label}: you haven't said so, or rated any such recipe."
    )
