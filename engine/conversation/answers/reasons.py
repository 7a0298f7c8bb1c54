"""Why, and the questions that follow it."""

from collections.abc import Callable

from engine.application.views import Card, Explanation
from engine.application.wishes import Wish, added, as_filters, labels
from engine.conversation.answers.figures import amount, at_a_glance
from engine.conversation.answers.listing import list_for
from engine.conversation.reading.requests import wishes_in
from engine.conversation.reading.tokens import has, of_kind
from engine.conversation.reply import Said, lines, numbered
from engine.conversation.turn import Turn
from engine.questions.answer import Answer
from engine.sentences.phrases import listed
from store.records import Filters

_IMAGINED_STARS = (
    (1, ("<hate>", "<blame>", "lower", "low", "badly")),
    (5, ("<praise>", "higher", "love")),
)


def why(turn: Turn) -> Said:
    words = " ".join(token.word for token in turn.tokens)
    if "this list" in words or (has(turn.tokens, "<them>") and not turn.references()):
        said = list_for(turn, turn.session.wishes, 10, turn.memory.skipped)
        return said.within(after='Ask "why 2?" for the whole of a reason.')
    card = _asked_about(turn)
    found = turn.app.advisor.why(card.id, turn.user, turn.filters)
    styles = {token.value for token in of_kind(turn.tokens, "style")}
    if has(turn.tokens, "all", "every", "styles"):
        styles = {each.style for each in found.explanations}
    shown = [each for each in found.explanations if each.style in styles]
    best: set[str] = {each.style for each in found.explanations if each.best}
    turn.memory.told = {card.id: styles or best}
    if shown:
        return Said(lines(f"{card.name}:", *map(_styled, shown)))
    return Said(f"{card.name}: {found.lead} {found.nutrition_line}")


def _asked_about(turn: Turn) -> Card:
    """ "Why is it first?" is about it, and "is it because I liked the soup?" too."""
    references = turn.references()
    if references and references[0].kind == "it" and turn.memory.focus:
        return turn.recipe(references[:1])
    return turn.recipe([token for token in references if token.kind != "it"][:1])


def further(turn: Turn) -> Said:
    card = turn.recipe()
    told = turn.memory.told.get(card.id)
    if told is None:
        return why(turn)
    found = turn.app.advisor.why(card.id, turn.user, turn.filters)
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


def why_not(turn: Turn) -> Said:
    if not turn.references():
        return Said('Which recipe did you expect? Ask, for instance, "why not the pot roast?".')
    card = turn.recipe()
    answer = turn.app.questions.why_not(card.id, turn.user, turn.filters)
    if answer.details["cause"] != "filter" or card.conflicts or card.hidden:
        return Said(answer.text)
    failed = [wish for wish in turn.session.wishes if not _passes(turn, card, wish)]
    unfiltered = turn.app.questions.why_not(card.id, turn.user)
    return Said(
        f"{card.name} does not pass your filters ({labels(failed)}). Without filters, "
        + unfiltered.text.replace(card.name, "it", 1)
    )


def _passes(turn: Turn, card: Card, wish: Wish) -> bool:
    return card.key in turn.passing((wish,))


def compare(turn: Turn) -> Said:
    tokens = turn.tokens
    nutrients = [token.value for token in of_kind(tokens, "nutrient")]
    pair = _pair(turn)
    if pair is None and (ranked := _by_measure(turn, [turn.card(i) for i in turn.listed()[:30]])):
        remarks = [at_a_glance(card, nutrients) for card in ranked]
        turn.memory.focus = ranked[0].id
        return numbered(f"{ranked[0].name}. In order:", ranked, remarks)
    if pair is None:
        if len(turn.listed()) < 2:
            return Said('Name two recipes, as in "compare the lasagne with the pot roast".')
        first, second = map(turn.card, turn.listed()[:2])
        pair = (first, second)
    turn.memory.compared = pair[0].id, pair[1].id
    figures = [f"{card.name}: {at_a_glance(card, nutrients)}." for card in pair if card.facts.foods]
    if (ranked := _by_measure(turn, list(pair))) and len(ranked) == 2:
        tied = _by_measure(turn, list(pair[::-1])) != ranked
        return Said(lines("They are level." if tied else f"{ranked[0].name}.", *figures))
    if not all(_passes(turn, card, wish) for card in pair for wish in turn.session.wishes):
        answer = turn.app.questions.compare(pair[0].id, pair[1].id, turn.user)
        return Said(lines(f"Leaving your filters aside: {answer.text}", *figures))
    answer = turn.app.questions.compare(pair[0].id, pair[1].id, turn.user, turn.filters)
    return Said(lines(answer.text, *figures))


def _pair(turn: Turn) -> tuple[Card, Card] | None:
    """Those named, or else the two that the last answer compared."""
    memory, pair = turn.memory, turn.two_recipes()
    compared, memory.compared = memory.compared, None
    if pair and pair[0].id != pair[1].id:
        return pair
    if compared and memory.last_reading and memory.last_reading.act == "compare":
        return turn.card(compared[0]), turn.card(compared[1])
    return None


def _by_measure(turn: Turn, cards: list[Card]) -> list[Card]:
    """In the order that "which is quickest?" asks for. Empty if it asks for none."""
    tokens = turn.tokens
    most = [token.value for token in of_kind(tokens, "most")]
    nutrients = [token.value for token in of_kind(tokens, "nutrient")]

    def measure(card: Card) -> float | None:
        if nutrients or "calories" in most or has(tokens, "lighter"):
            known = amount(card, nutrients[0] if nutrients else "calories")
            return known and known * (-1 if has(tokens, "more", "most", "<high>") else 1)
        if "time" in most or has(tokens, "<quicker>"):
            return card.minutes or None
        asked = "health" in most or has(tokens, "<healthier>")
        return card.facts.scores.grade_order if asked else None

    return sorted((c for c in cards if measure(c) is not None), key=lambda c: measure(c) or 0)


def what_if(turn: Turn) -> Said:
    tokens = turn.tokens
    if has(tokens, "<diet>", "<free>", "<allergic>", "<allergy>"):
        said = list_for(turn, added(turn.session.wishes, wishes_in(tokens)), 10)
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
    wishes = tuple(wish for wish in turn.session.wishes if wish.kind != "name")
    answer = turn.app.questions.what_if(card.id, given[0], turn.user, as_filters(wishes))
    return _said(answer)


def healthier(turn: Turn) -> Said:
    return _relatives(turn, turn.app.questions.healthier)


def similar(turn: Turn) -> Said:
    return _relatives(turn, turn.app.questions.similar)


def _relatives(turn: Turn, ask: Callable[[str, str, Filters], Answer]) -> Said:
    """What was wanted of the list gives way if need be. What must not be eaten never does."""
    tokens = list(turn.tokens)
    cut = next((n for n, t in enumerate(tokens) if has([t], "but", "<without>")), len(tokens))
    card = turn.recipe([token for token in turn.references() if token in tokens[:cut]])
    asked = wishes_in([*of_kind(tokens[:cut], "diet", "free", "minutes"), *tokens[cut:]])
    if has(tokens, "<quicker>") and card.minutes:
        asked.append(Wish("minutes", card.minutes - 1))
    # The recipe itself says what kind of dish is meant.
    wanted = tuple(w for w in turn.session.wishes if w.kind not in ("name", "have", "course"))
    firm = tuple(wish for wish in wanted if wish.rules_out)
    answer = ask(card.id, turn.user, as_filters(added(wanted, asked)))
    if not answer.recipes and firm != wanted:
        answer = ask(card.id, turn.user, as_filters(added(firm, asked)))
        if answer.recipes:
            loose = listed([wish.label for wish in wanted if wish not in firm])
            heading = f"Nothing passes all your filters, so this leaves aside: {loose}."
            return _said(answer).within(heading)
    if in_force := labels(added(wanted, asked)):
        return _said(answer).within(f"Filters: {in_force}.")
    return _said(answer)


def _said(answer: Answer) -> Said:
    return numbered(answer.heading, answer.recipes, answer.remarks)
