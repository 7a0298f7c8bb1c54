"""Sentences that ask for a change. Unless one is a clear order, whydish asks first."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce

from engine.application.restrictions import (
    allergens_named,
    with_restrictions,
    without_restrictions,
)
from engine.application.views import Card
from engine.application.wishes import Wish, added
from engine.conversation.answers.lists import narrow, show
from engine.conversation.memory import Awaited
from engine.conversation.reading.orders import is_negated
from engine.conversation.reading.requests import avoiding
from engine.conversation.reading.tokens import Token, Tokens, has, of_kind
from engine.conversation.reading.understanding import Reading
from engine.conversation.reply import Said, confirming
from engine.conversation.turn import Turn, chosen
from engine.sentences.changes import difference
from engine.sentences.phrases import stars
from store.errors import NotFoundError
from store.records import Profile

UNCHANGED = "Nothing was changed."
_AGAINST = ("not", "never", "<allergy>", "<free>", "when")
_NOT_EATEN_AS_A_DIET = {
    "meat": "vegetarian", "pork": "no pork", "gluten": "gluten-free", "dairy": "dairy-free",
    "lactose": "dairy-free",
}  # fmt: skip


def _ask_first(turn: Turn, question: str, tokens: Tokens) -> Said:
    turn.memory.awaited = Awaited("yes", Reading(turn.reading.act, tokens, is_order=True))
    return Said(f'{UNCHANGED} {question} Say "yes" if so.')


def rate(turn: Turn) -> Said:
    tokens, is_order = turn.tokens, turn.reading.is_order
    given = {token.value for token in of_kind(tokens, "stars")}
    if is_negated(tokens) and not is_order:
        return Said(UNCHANGED)
    if len(given) > 1:
        return Said(f'{UNCHANGED} Give one rating at a time, as in "give the second one 4 stars".')
    card = turn.recipe(sure=is_order)
    if not given or not 1 <= min(given) <= 5:
        turn.memory.awaited = Awaited("stars", Reading("rate", [chosen(card.id)], is_order=True))
        scale = "Stars run from 1 to 5. " * (bool(given) or has(tokens, "<tenths>"))
        return Said(f"{scale}How many stars do you give {card.name}?{' (1 to 5)' * (not scale)}")
    if is_order:
        return confirming(turn.session.rate(card.id, min(given)))
    settled = [chosen(card.id), *of_kind(tokens, "stars")]
    return _ask_first(turn, f"Shall I record {stars(min(given))} for {card.name}?", settled)


def _on_recipe(question: str, change: Callable[[Turn, Card], Said]) -> Callable[[Turn], Said]:
    def answer(turn: Turn) -> Said:
        if turn.reading.is_order:
            return change(turn, turn.recipe(sure=True))
        if has(turn.tokens, "all", "every"):
            return Said(f"{UNCHANGED} I change one recipe at a time.")
        is_its_own_negation = turn.reading.act in ("dismiss", "ignore") and not has(
            turn.tokens, "hide", "dismiss", "ignore"
        )
        if is_negated(turn.tokens) and not is_its_own_negation:
            return Said(UNCHANGED)
        card = turn.recipe()
        return _ask_first(turn, question.format(card.name), [chosen(card.id)])

    return answer


def _cooked(turn: Turn, card: Card) -> Said:
    if card.rating:
        return Said(f"You have rated {card.name} already: {stars(card.rating.stars)}.")
    return confirming(turn.session.rate(card.id, None))


cooked = _on_recipe("Shall I note that you cooked {}?", _cooked)
unrate = _on_recipe(
    "Shall I remove your rating of {}?", lambda t, c: confirming(t.session.unrate(c.id))
)
save = _on_recipe(
    "Shall I save {} for later?", lambda t, c: confirming(t.session.mark(c.id, "saved"))
)
unsave = _on_recipe(
    "Shall I take the mark off {}?", lambda t, c: confirming(t.session.mark(c.id, None))
)
dismiss = _on_recipe(
    "Shall I stop suggesting {}?", lambda t, c: confirming(t.session.mark(c.id, "dismissed"))
)
ignore = _on_recipe(
    "Shall I stop using your rating of {}?",
    lambda t, c: confirming(t.session.use_rating(c.id, False)),
)
heed = _on_recipe(
    "Shall I use your rating of {} again?",
    lambda t, c: confirming(t.session.use_rating(c.id, True)),
)


def _restrictions(tokens: Tokens) -> tuple[list[str], list[str], list[str]]:
    """The allergies, diets and dislikes that a statement names."""
    allergies: list[str] = []
    diets = [token.value for token in of_kind(tokens, "diet")]
    dislikes: list[str] = []
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        if token.word in (".", ",", "but", "and", "?"):
            clauses.append([])
        else:
            clauses[-1].append(token)
    for clause in clauses:
        if has(clause[:1], "not") or (has(clause, "eat", "have") and not has(clause, *_AGAINST)):
            continue
        foods = [food for token in clause for food in token.foods]
        foods += [food for token in of_kind(clause, "free") for food in token.value]
        taste = has(clause, "<hate>", "dislikes", "<blame>", "<show>", "<suggest>", "vile", "thing")
        choice = has(clause, "do", "never", "ever") and not has(clause, "agree", "<allergic>")
        for food in foods:
            named = has(clause, "<allergic>", "<allergy>", "<allergens>")
            if not named and food in _NOT_EATEN_AS_A_DIET and (food != "pork" or not taste):
                diets.append(_NOT_EATEN_AS_A_DIET[food])
            elif named or (allergens_named(food) and not taste and not choice):
                allergies.append(food)
            else:
                dislikes.append(food)
    return allergies, diets, dislikes


def restrict(turn: Turn) -> Said:
    allergies, diets, dislikes = _restrictions(turn.tokens)
    if not (allergies or diets or dislikes):
        names = [token.typed for token in of_kind(turn.tokens, "thing", "other")]
        unknown = f'I know no ingredient called "{names[-1]}". ' if names else ""
        return Said(
            f'{UNCHANGED} {unknown}Tell me as in "I\'m allergic to peanuts", "I\'m vegan" or '
            '"I hate olives".'
        )
    plain = [turn.app.foods.knowledge.food_named(food) or food for food in allergies]
    allergies = [
        p if allergens_named(p) and not allergens_named(a) else a
        for a, p in zip(allergies, plain, strict=True)
    ]
    before = turn.app.people.profile(turn.user)
    restricted = partial(
        with_restrictions, foods=turn.app.foods, allergies=allergies, diets=diets, dislikes=dislikes
    )
    after = restricted(before)
    if turn.reading.is_order or after == before:
        said = confirming(turn.session.change_profile(restricted))
        return _with_warning(turn, said)
    # Until they answer, err on the side of leaving it out.
    foods = (*allergies, *dislikes)
    wishes = [wish for food in foods for wish in avoiding(food, is_allergy=food in allergies)]
    wishes += [Wish("diet", diet) for diet in diets]
    said = narrow(turn, added(turn.session.wishes, wishes))
    turn.memory.awaited = Awaited("yes", replace(turn.reading, is_order=True))
    question = (
        f"Your profile is unchanged, and this is a filter for now. "
        f'To save "{difference(before, after)}" for good, say "yes".'
    )
    return said.within(after=question)


def _with_warning(turn: Turn, said: Said) -> Said:
    """Warn of the recipe under discussion, if the profile now rules it out."""
    card = turn.card(turn.memory.focus) if turn.memory.focus else None
    if not said.changed or not card or not card.conflicts:
        return said
    return Said(f"{said.text} {card.name} {card.conflicts[0]}.", changed=True)


def unrestrict(turn: Turn) -> Said:
    tokens = turn.tokens
    words = [food for token in tokens for food in token.foods]
    words += [token.value for token in of_kind(tokens, "diet")]
    words += [food for token in of_kind(tokens, "free") for food in token.value]

    def freed(profile: Profile) -> Profile:
        return reduce(partial(_without, turn), words, profile)

    before = turn.session.profile()
    after = freed(before)
    if after == before or has(tokens[:1], "do"):
        return Said(UNCHANGED + " That is not in your profile." * (after == before and bool(words)))
    if turn.reading.is_order:
        return confirming(turn.session.change_profile(freed))
    return _ask_first(turn, f'Shall I save "{difference(before, after)}"?', tokens)


def _without(turn: Turn, profile: Profile, word: str) -> Profile:
    for form in filter(None, (word, _NOT_EATEN_AS_A_DIET.get(word))):
        try:
            return without_restrictions(profile, [form], turn.app.foods)
        except NotFoundError:
            continue
    return profile


def undo(turn: Turn) -> Said:
    memory = turn.memory
    if not turn.reading.is_order:
        if has(turn.tokens[:1], "do", "never"):
            return Said(UNCHANGED)
        return _ask_first(turn, "Shall I undo the last change?", turn.tokens)
    session = turn.session
    if has(turn.tokens, "<rating>", "<stars>", "save"):
        session.earlier_wishes = None
    was_a_filter = session.earlier_wishes is not None
    change = session.undo()
    if was_a_filter:
        return show(turn, session.wishes).within(change.text)
    memory.focus = change.recipe or memory.focus
    return confirming(change)
