"""What is in a recipe: its ingredients, its allergens, and the diets that it breaks."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.application.restrictions import allergens_named
from engine.application.views import Card, RecipePage
from engine.conversation.answers.recipe import ingredient_lines, mentioning, subject, warning
from engine.conversation.reading.tokens import Token, at, has, of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.sentences.badges import CHECK_LABELS, allergen_lines
from engine.sentences.phrases import listed
from store.records import Recipe

_MOST_SERVINGS = 1000
_FEARED = ("tree nuts", "peanuts", "crustaceans", "molluscs", "sesame")


def names_allergen(turn: Turn, tokens: Sequence[Token]) -> bool:
    """An allergen, or a food that people mostly ask about as one: almonds, but not cheese."""
    foods = tuple(food for token in tokens for food in token.foods)
    found = turn.app.foods.knowledge.analyse(Recipe("", "", "", foods[-1:])).allergens
    return any(map(allergens_named, foods)) or any(
        each.certainty == "contains" and each.allergen in _FEARED for each in found
    )


def ingredients(turn: Turn) -> Said:
    tokens = turn.tokens
    asks_amount = has(tokens, "much", "many", "amount", "quantity", "kind", "type", "measurement")
    servings = next((token.value for token in of_kind(tokens, "servings")), None)
    references = turn.references()
    for index, token in enumerate(tokens):  # "make it for 6", but "ingredients for 2"
        is_count = len(references) > 1 or has(tokens, "scale", "enough")
        if token.kind == "number" and at(tokens, index - 1).word in ("for", "to") and is_count:
            servings = token.value
            turn = turn.without(token)
    card, details = subject(turn, foods_are_details=asks_amount)
    page = turn.app.cookbook.page_of(card)
    own = page.recipe.servings
    if has(tokens, "serve", "serves", "feed", "yield", "<unit>") and not details and not servings:
        return Said(f"{card.name} " + (f"serves {own:g}." if own else "gives no servings."))
    if factors := of_kind(tokens, "factor"):
        servings = (own or 1) * factors[0].value
    note = ""
    if servings and own and 0 < servings <= _MOST_SERVINGS:
        page = turn.app.cookbook.scaled(page, servings)
    elif servings:
        note = "I can't scale it to that, so these are its own amounts."
    if foods := [*_foods(details), *(f for t in of_kind(tokens, "nutrient") for f in t.foods)]:
        return Said(lines(note, *(_about_food(turn, page, food) for food in foods)))
    if not page.recipe.ingredients:
        return Said(f"The cookbook lists no ingredients for {card.name}.")
    serves = f", for {page.recipe.servings:g}" if page.recipe.servings else ""
    return Said(lines(note, f"{card.name}{serves}:", ingredient_lines(page), warning(card)))


def contents(turn: Turn) -> Said:
    """Whether it has a food or an allergen, or fits a diet. Finding none is never called safe."""
    tokens = turn.tokens
    asks_food = turn.reading.act != "allergens" or has(
        tokens, "<allergy>", "<allergic>", "<without>", "<contain>"
    )
    card, details = subject(turn, foods_are_details=asks_food)
    page = turn.app.cookbook.page_of(card)
    foods = [*_foods(details), *(food for token in of_kind(tokens, "free") for food in token.value)]
    foods += [food for token in of_kind(tokens, "nutrient") for food in token.foods]
    said = [_about_diet(card, token.value) for token in of_kind(tokens, "diet")]
    for food in dict.fromkeys(foods):
        said.append(_about_allergen(card, food) or _about_food(turn, page, food))
    if not said:
        return Said(lines(f"{card.name}:", warning(card), *allergen_lines(card.facts)))
    unknown = "; ".join(card.facts.unidentified)
    return Said(lines(*said, unknown and f"I could not identify: {unknown}.", CHECK_LABELS))


def _foods(details: Sequence[Token]) -> list[str]:
    return [food for thing in details for food in thing.foods or [thing.word]]


def _about_food(turn: Turn, page: RecipePage, food: str) -> str:
    knowledge, own = turn.app.foods.knowledge, page.recipe.ingredients
    named = mentioning(turn, own, [food])
    family = knowledge.food_named(food)
    found = [
        line
        for line in own
        if line in named or family in knowledge.analyse(Recipe("", "", "", (line,))).families
    ]
    if found:
        return f"{page.card.name} has {food}: {'; '.join(found)}."
    if page.card.key in turn.app.directory.mentioning(food):
        return f"{page.card.name} lists no {food}, but its title, steps or notes name it."
    return f"{page.card.name} lists no {food}."


def _about_allergen(card: Card, food: str) -> str:
    if not (allergens := allergens_named(food)):
        return ""
    findings = tuple(found for found in card.facts.allergens if found.allergen in allergens)
    if not findings:
        return f"I found no {listed(allergens, 'or')} in the text of {card.name}."
    said = allergen_lines(replace(card.facts, allergens=findings, unidentified=()))[:-1]
    return lines(*(f"{card.name} {line[0].lower()}{line[1:]}." for line in said))


def _about_diet(card: Card, diet: str) -> str:
    fitting = "free of pork" if diet == "no pork" else diet
    if causes := [each.cause for each in card.facts.diet_conflicts if each.diet == diet]:
        return f"{card.name} is not {fitting} as written, because of: {'; '.join(causes)}."
    if card.facts.unidentified:
        return f"I can't tell whether {card.name} is {fitting}."
    return f"Going by its text, {card.name} is {fitting}."
