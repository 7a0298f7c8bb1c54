"""How many a recipe feeds, what it needs besides what the cook has, and how to pass it on."""

from engine.conversation.acts import act
from engine.conversation.answers.recipe import subject
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.matching.wishes import Want
from engine.sentences.phrases import listed


@act("ingredients")
def servings(turn: Turn) -> Said:
    is_placed = finds(turn.tokens, "^ <number> !<servings>")
    counts = [] if is_placed else of_kind(turn.tokens, "servings", "number")
    asked = turn.saying([token for token in turn.tokens if token not in counts])
    card = subject(asked, foods_are_details=bool(turn.memory.focus))[0]
    recipe, factor = turn.page(card).recipe, turn.memory.thread.factor
    if not recipe.servings:
        return Said(f"{card.name} gives no servings. {recipe.description}".strip())
    said = [f"{'As scaled, ' * (factor != 1)}{card.name} serves {recipe.servings:g}."]
    if counts and counts[-1].value != recipe.servings:
        said.append(f'For other amounts, say "make it for {counts[-1].value:g}".')
    if finds(turn.tokens, "how big|large|much, size") and recipe.serving_grams:
        said.append(f"A serving is {recipe.serving_grams:.0f} g.")
    elif finds(turn.tokens, "how big|large, size, how much is"):
        said.append(f"A serving is 1/{recipe.servings / factor:g} of the recipe as written.")
    return Said(" ".join(said))


@act("ingredients")
def missing(turn: Turn) -> Said:
    card = subject(turn, foods_are_details=bool(turn.memory.listed))[0]
    vocabulary, facts = turn.vocabulary, card.facts
    terms = [t for x in turn.session.request.wishes if isinstance(x, Want) for t in x.terms]
    has_stock = any(isinstance(x, Want) and x.at_hand for x in turn.session.request.wishes)
    terms = vocabulary.find(", ".join(turn.session.shopping.pantry())) + terms * has_stock
    stock = {food for term in terms for food in vocabulary.foods_of(term)}
    had = [food for food in facts.foods if stock.intersection(vocabulary.wider_names(food))]
    needed = [food for food in facts.foods if food not in (*had, *facts.staples)]
    staples = [food for food in facts.staples if food not in had]
    besides = f"Besides your {listed(had)}, " if had else ""
    return Said(
        lines(
            f"{besides}{card.name} needs {listed(needed) or 'nothing more'}.",
            f"It also uses staples: {listed(staples)}." if staples else "",
            'To buy these, say "add it to my shopping list".' if needed else "",
        )
    )


@act("help")
def sharing(turn: Turn) -> Said:
    page = turn.page(card := turn.recipe([t for t in turn.references() if t.kind != "other"]))
    source = f"{card.name} comes from {page.recipe.url}" if page.recipe.url else page.notice
    if finds(turn.reading.words, "picture|pictures|photo|photos|image|pic|pics|video|videos"):
        return Said(lines("I can't show pictures or videos here.", page.recipe.url and source))
    if finds(turn.reading.words, "print|email|send|text|share|export|download|pdf|post"):
        command = f"whydish show {card.id} > recipe.txt"
        return Said(f"I can't send or print. To put {card.name} in a file, run: {command}")
    return Said(source or f"{card.name} was imported from {card.source}, with no link.")
