"""Substitutes for an ingredient, versions of a recipe for a diet, and side dishes."""

from contextlib import suppress

from engine.application.views import Card
from engine.conversation.acts import act
from engine.conversation.answers.contents import lines_with
from engine.conversation.answers.following import rules_out
from engine.conversation.answers.listing import show
from engine.conversation.memory import Awaited
from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.stances import LEAVING_OUT
from engine.conversation.reading.tokens import Token, Tokens
from engine.conversation.reply import Said, confirming, lines
from engine.conversation.turn import Turn, UnclearError
from engine.matching.limits import NotRecipe
from engine.matching.request import Request
from engine.matching.terms import Term
from engine.matching.wishes import Want
from store.errors import NotFoundError


@act("substitute")
def substitute(turn: Turn) -> Said:
    """With a food that the recipe in view lists, the answer is about that recipe."""
    words = [t for clause in turn.reading.own for t in clause.tokens] or turn.reading.words
    card = _recipe_in_view(turn)
    page = turn.page(card) if card else None
    foods = [
        t.word
        for t in words
        if _is_food(t) and not (card and t.word in card.name.lower() and t.is_dish)
    ]
    lacking = [
        food.word for p in turn.reading.phrases if p.stance in LEAVING_OUT for food in p.foods
    ]
    foods = [*(food for food in lacking[:1] if food not in foods), *foods]
    foods = foods or [t.word for t in turn.reading.words if _is_food(t)][-1:]
    if not foods and card and turn.session.conflicts(card):
        return _adapted(turn, card, "")
    if not foods:
        return Said('For which ingredient? Ask as in "what can I use instead of butter?".')
    own = [food for food in foods if page and lines_with(turn, page, food)]
    old = _replaced(words, own or foods)
    new = next((food for food in foods if food != old), "")
    if page and len(own) > 1 and set(own) <= set(lacking):
        return Said(lines(*(turn.session.substitute(food, page.card.id).text for food in own)))
    if card and old in own and finds(words, "@leaving_out") and not new:
        return _adapted(turn, card, f"without {old}")
    if card and old in own and new:
        return _adapted(turn, card, f"{new} instead of {old}")
    if (
        page
        and new == ""
        and not own
        and finds(words, "can|could i also? use, will|would|is|are @items be? do|ok|okay|fine")
    ):
        family = turn.app.foods.knowledge.parse(old).identity.families
        akin = (line for name in family[:2] for line in lines_with(turn, page, name))
        new, old = old, turn.app.foods.knowledge.parse(next(akin, old)).name or old
        own = [old] if lines_with(turn, page, old) else []
    if page and old in own and finds(words, "frozen|tinned|canned <food>"):
        quoted = "; ".join(lines_with(turn, page, old))
        return Said(f"The recipe asks for {quoted}, and does not say whether another form will do.")
    if card and old in own:
        return Said(turn.session.substitute(old, card.id).text)
    return Said(turn.session.substitute(_as_asked(words, old)).text)


def _as_asked(words: Tokens, food: str) -> str:
    """Return the food with its amount and form: "1 cup heavy cream", "fresh basil"."""
    for span in spans(words, "instead|rather|place of|than fresh|dried $"):
        return f"{words[span[-1]].word} {food.split()[-1]}"
    for span in spans(
        words, "<grams>|<number> <measure>? of? fresh|dried? <food>, fresh|dried <food>"
    ):
        *lead, last = words[span.start : span.stop]
        if last.word == food:
            amount = (f"{t.value:g} g" if t.kind == "grams" else t.word for t in lead)
            return " ".join([*amount, food])
    return food


def _is_food(token: Token) -> bool:
    return token.kind == "food" or token.word in ("salt", "sugar")


def _replaced(words: Tokens, foods: list[str]) -> str:
    """Return the food that is to go: the butter of "oil instead of butter"."""
    after = [words[span[-1]].word for span in spans(words, "@replaced_food")]
    return next((food for food in after if food in foods), foods[0])


def _recipe_in_view(turn: Turn) -> Card | None:
    named = [t for t in turn.references() if t.kind == "place" or (t.parts and t.parts[-1].is_dish)]
    if named and finds(
        turn.reading.words, "in|make|do|cook the? @name <stop>|without, in|make the? <place>|<dish>"
    ):
        with suppress(NotFoundError, UnclearError):
            return turn.recipe(named[-1:])
    return turn.card(turn.memory.focus) if turn.memory.focus else None


@act("adapt")
def adapt(turn: Turn) -> Said:
    words = [t for clause in turn.reading.own for t in clause.tokens] or turn.reading.words
    asked = [words[span.start : span.stop] for span in spans(words, "@adaptation")]
    changed = [token for change in asked for token in change]
    named = [t for t in turn.references() if not any(part in changed for part in t.parts)]
    changes = ", ".join(" ".join(token.word for token in change) for change in asked)
    return _adapted(
        turn, turn.recipe(named[:1]), "vegan" if finds(words, "veganise|veganize") else changes
    )


def _adapted(turn: Turn, card: Card, changes: str) -> Said:
    adaptation = turn.session.adapt(card.id, changes)
    if adaptation.recipe is None:
        return Said(adaptation.text)

    def save() -> Said:
        change = turn.session.save_adapted(adaptation)
        turn.memory.focus = change.recipe
        return confirming(change)

    turn.memory.awaited = Awaited("yes", turn.reading, save, is_offer=True)
    return Said(lines(adaptation.text, 'To keep this version as your own recipe, say "yes".'))


@act("recommend")
def pairing(turn: Turn) -> Said:
    """List sides of the recipe's own cuisine."""
    try:
        card = turn.recipe([t for t in turn.references() if t.kind != "other"][-1:])
    except UnclearError as unclear:  # Any roast chicken wants the same sides.
        card = unclear.candidates[0]
    cuisines = [f.partition(":")[2] for f in card.facts.facets if f.startswith("cuisine:")]
    is_sweet = "course:dessert" in card.facts.facets
    courses = ("drink",) if is_sweet else ("side", "salad", "bread")
    sides = Want(tuple(Term("course", name) for name in courses))
    wishes = [sides, *(Want((Term("cuisine", name),)) for name in cuisines[:1])]
    kept = filter(rules_out, turn.session.request.parts)
    request = Request.of([*kept, NotRecipe(card.id, card.name), *wishes])
    return show(turn, request, 5).within(f"To go with {card.name}:")
