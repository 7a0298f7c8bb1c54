"""What goes with a recipe: a side, another course, or a drink."""

from engine.application.views import Card
from engine.conversation.acts import act
from engine.conversation.answers.following import rules_out
from engine.conversation.answers.listing import show
from engine.conversation.reading.patterns import finds
from engine.conversation.reply import Said
from engine.conversation.turn import NoSuchRecipeError, Turn, UnclearError
from engine.matching.limits import NotRecipe
from engine.matching.request import Request
from engine.matching.terms import Term
from engine.matching.wishes import Want

_SHOWN = 5
_ASKED_FOR = {
    "dessert": "<course=dessert>|pudding|pud",
    "starter": "starter|starters|appetizer|appetiser",
    "drink": "<course=drink>",
    "salad": "salad",
    "bread": "^ !with|for|alongside* bread !<stop>* with|for|alongside",
    "sauce": "sauce|dip !in",
}
# The first row that has one of a recipe's facets or families gives its wine.
_WINES = (
    (("course:dessert",), "a sweet dish", "a wine that is sweeter still"),
    (("flavour:spicy", "flavour:fiery"), "a spicy dish", "a lager, or an off-dry white wine"),
    (("beef", "lamb", "venison"), "red meat", "a full red wine"),
    (("fish", "seafood"), "fish", "a crisp, dry white wine"),
    (("chicken", "turkey", "pork"), "white meat", "a full white wine, or a light red"),
)


@act("recommend")
def pairing(turn: Turn) -> Said:
    """List sides of the recipe's own cuisine, unless another course is asked for."""
    words = turn.reading.words
    asked = [name for name, asking in _ASKED_FOR.items() if finds(words, asking)][:1]
    kept = list(filter(rules_out, turn.session.request.parts))
    try:
        card = _main_dish(turn)
    except NoSuchRecipeError:  # The cook has their own recipe for that.
        course = Want(tuple(Term("course", name) for name in asked or ["side"]))
        return show(turn, Request.of([*kept, course]), _SHOWN)
    if finds(words, "wine|beer, red or white"):
        marks = {*card.facts.facets, *card.facts.families}
        rows = (row[1:] for row in _WINES if marks.intersection(row[0]))
        kind, wine = next(rows, ("a dish like that", "a dry white wine, or a light red"))
        return Said(f"The recipe for {card.name} names none. With {kind}, {wine} is usual.")
    usual = ["drink"] if "course:dessert" in card.facts.facets else ["side", "salad", "bread"]
    wishes = [Want(tuple(Term("course", name) for name in asked or usual))]
    if finds(words, "veg|vegetable|vegetables|veggies|greens"):
        wishes = [Want((Term("course", "side"),)), Want((Term("food", "vegetables"),))]
    cuisines = [f.partition(":")[2] for f in card.facts.facets if f.startswith("cuisine:")]
    wishes += [Want((Term("cuisine", name),)) for name in cuisines[:1]]
    request = Request.of([*kept, NotRecipe(card.id, card.name), *wishes])
    return show(turn, request, _SHOWN).within(f"To go with {card.name}:")


def _main_dish(turn: Turn) -> Card:
    """In "what salad goes with it?" the salad is what is wanted, and names no recipe."""
    references = [token for token in turn.references() if token.kind != "other"]
    is_named = finds(turn.reading.words, "with|for|alongside|after|before|follow|in !<comma>* @ref")
    try:
        return turn.recipe(references[-1:] if is_named else [])
    except UnclearError as unclear:  # Any roast chicken wants the same sides.
        return unclear.candidates[0]
