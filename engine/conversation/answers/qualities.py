"""What a dish is like: "is it spicy?", "is it much work?", "would the kids eat it?"."""

from engine.application.views import Card
from engine.conversation.acts import act
from engine.conversation.answers.figures import amount
from engine.conversation.answers.recipe import warning
from engine.conversation.answers.tastes import has_term
from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.sentences.phrases import counted, duration, listed

_MOST_NAMED = 3
_EFFORTS = {"mood:easy": "is easy", "mood:project": "is a bit of a project"}


@act("show")
def quality(turn: Turn) -> Said:
    """Every answer goes by the recipe's ingredients and steps."""
    words, references = turn.reading.words, turn.references()
    pointed = [token for token in references if token.kind in ("it", "place", "chosen")]
    card = turn.recipe(pointed or [token for token in references if token.kind == "thing"][:1])
    topics = (answer for name, answer in _TOPICS.items() if finds(words, f"@about_{name}"))
    if answer := next(topics, None):
        return Said(lines(answer(turn, card), warning(turn, card)))
    said = " ".join(token.word for token in words if token.word not in card.name.lower().split())
    terms = [term for term in turn.vocabulary.find(said) if term.kind not in ("food", "dish")]
    if unchecked := [words[span[-1]].word for span in spans(words, "@unchecked")]:
        return Said(f'I can\'t check recipes for "{unchecked[0]}". Ask what is in {card.name}.')
    if not terms:
        is_open = finds(words, "^ @filler* what|how|describe|tell, or")
        return Said("The recipe does not say. " * (not is_open) + _character(turn, card))
    if has_term(turn.vocabulary, card, terms[-1]):
        return Said(f'Going by its text, {card.name} counts as "{terms[-1].label}".')
    return Said(f'Its text gives no sign of "{terms[-1].label}". {_character(turn, card)}')


def _facets(card: Card, kind: str) -> list[str]:
    parts = (facet.partition(":") for facet in card.facts.facets)
    return [name for each, _, name in parts if each == kind][:_MOST_NAMED]


def _character(turn: Turn, card: Card) -> str:
    kinds = [*(name.title() for name in _facets(card, "cuisine")[:1]), *_facets(card, "flavour")]
    description = turn.app.cookbook.page_of(card).recipe.description
    return (
        f"{card.name} counts as {listed(kinds) or 'nothing in particular'}. {description}".strip()
    )


def _heat(_: Turn, card: Card) -> str:
    heats = {"fiery": "very spicy", "spicy": "spicy", "mild": "mild, with no chilli"}
    found = (words for name, words in heats.items() if f"flavour:{name}" in card.facts.facets)
    return f"Going by its ingredients, {card.name} is {next(found, 'only gently spicy')}."


def _children(turn: Turn, card: Card) -> str:
    if "mood:kids" in card.facts.facets:
        return f"{card.name} is the kind of dish that children tend to like."
    alcohol = " It has alcohol in it." * ("alcohol" in card.facts.families)
    return f"It is no usual children's dish. {_heat(turn, card)}{alcohol}"


def _cost(_: Turn, card: Card) -> str:
    costs = {"mood:cheap": "is cheap to make", "mood:pricey": "has costly ingredients"}
    found = (words for facet, words in costs.items() if facet in card.facts.facets)
    return f"I know no prices, but by its foods {card.name} {next(found, 'is of middling cost')}."


def _size(_: Turn, card: Card) -> str:
    kind = "a main dish" if "course:main" in card.facts.facets else "no main dish"
    kcal = amount(card, "calories")
    return f"{card.name} is {kind}" + (f", with about {kcal:.0f} kcal a serving." if kcal else ".")


def _effort(turn: Turn, card: Card) -> str:
    recipe = turn.app.cookbook.page_of(card).recipe
    verdicts = (words for facet, words in _EFFORTS.items() if facet in card.facts.facets)
    work = [counted(len(recipe.ingredients), "ingredient")]
    work += [counted(len(recipe.steps), "step")] if recipe.steps else []
    work += [duration(card.minutes)] if card.minutes else []
    return f"For effort, {card.name} {next(verdicts, 'is middling')}: {listed(work)}."


_TOPICS = {"heat": _heat, "children": _children, "cost": _cost, "size": _size, "effort": _effort}
