"""Substitutes for an ingredient, versions of a recipe for a diet, and side dishes."""

from engine.conversation.acts import act
from engine.conversation.answers.listing import show
from engine.conversation.answers.lists import rules_out
from engine.conversation.reply import Said
from engine.conversation.turn import Turn
from engine.matching.limits import NotRecipe
from engine.matching.request import Request
from engine.matching.terms import Term
from engine.matching.wishes import Want


@act("unknown", "substitute", "adapt")
def substitute(turn: Turn) -> Said:
    return Said("I can't advise on substitutions.")


@act("recommend")
def pairing(turn: Turn) -> Said:
    """List sides of the recipe's own cuisine."""
    card = turn.recipe()
    cuisines = [f.partition(":")[2] for f in card.facts.facets if f.startswith("cuisine:")]
    sides = Want(tuple(Term("course", name) for name in ("side", "salad", "bread")))
    wishes = [sides, *(Want((Term("cuisine", name),)) for name in cuisines[:1])]
    kept = filter(rules_out, turn.session.request.parts)
    request = Request.of([*kept, NotRecipe(card.id, card.name), *wishes])
    return show(turn, request, 5).within(f"To go with {card.name}:")
