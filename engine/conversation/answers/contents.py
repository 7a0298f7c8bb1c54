"""This module answers questions about what is in a recipe: its ingredients, its allergens,
and the diets that it breaks."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.application.restrictions import allergens_named
from engine.application.views import Card, RecipePage
from engine.conversation.acts import act
from engine.conversation.answers.recipe import mentioning, subject
from engine.conversation.reading.requests import people_in
from engine.conversation.reading.stances import FEARED
from engine.conversation.reading.tokens import Token, has, of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.sentences.badges import CHECK_LABELS, allergen_lines
from engine.sentences.phrases import listed, you_or_name
from store.records import Recipe


def names_allergen(turn: Turn, tokens: Sequence[Token]) -> bool:
    """An allergen, or a food that people mostly ask about as one: almonds, but not cheese."""
    foods = tuple(food for token in tokens for food in token.foods)
    found = turn.app.foods.knowledge.analyse(Recipe("", "", "", foods[-1:])).allergens
    return any(map(allergens_named, foods)) or any(
        each.certainty == "contains" and each.allergen in FEARED for each in found
    )


@act("ingredients", "contains")
@act("allergens", "allergens", "has_allergen")
def contents(turn: Turn) -> Said:
    """Tell whether it has a food or an allergen, or fits a diet.

    Finding none is never called safe.
    """
    tokens = turn.tokens
    asks_food = turn.reading.act != "allergens" or has(
        tokens, "<allergy>", "<allergic>", "<without>", "<contain>"
    )
    card, details = subject(turn, foods_are_details=asks_food)
    page = turn.app.cookbook.page_of(card)
    foods = [
        *foods_named(details),
        *(food for token in of_kind(tokens, "free") for food in token.value),
    ]
    foods += [food for token in of_kind(tokens, "nutrient") for food in token.foods]
    said = [_about_diet(card, token.value) for token in of_kind(tokens, "diet")]
    for food in dict.fromkeys(foods):
        said.append(_about_allergen(turn, page, food) or about_food(turn, page, food))
    turn.memory.about(card.id).food = foods[0] if foods else ""  # "Can I leave it out?" may follow.
    if not said:
        return Said(lines(_verdict(turn, card), *allergen_lines(card.facts)))
    unknown = "; ".join(card.facts.unidentified)
    others = [x for x in turn.session.conflicts(card) if x.partition(" (")[0] not in " ".join(said)]
    said.append(f"Take care: it {listed(others)}." if others else "")
    return Said(lines(*said, unknown and f"I could not identify: {unknown}.", CHECK_LABELS))


@act("allergens")
def recheck(turn: Turn) -> Said:
    """An allergy that comes up over a recipe is first of all about that recipe."""
    card = turn.recipe([])
    if conflicts := turn.session.conflicts(card):
        advice = 'Say "adapt it" to see whether it can be changed, or "back" for the list.'
        return Said(f"Take care: {card.name} {listed(conflicts)}. {advice}")
    return Said(f"I found none of that in the text of {card.name}.")


def foods_named(details: Sequence[Token]) -> list[str]:
    return [food for thing in details for food in thing.foods or [thing.word]]


def _verdict(turn: Turn, card: Card) -> str:
    """Judge the recipe by everyone's profile and by the conversation's limits."""
    session = turn.session
    is_asked = not has(turn.tokens, "<allergens>")
    named = people_in(turn.reading.words)
    if (
        len(named) == 1
        and not turn.app.cookbook.card(card.id, named[0]).conflicts
        and not session.request.limits
    ):
        limits = ", ".join(session.saved_limits(named[0])) or "none are saved"
        return (
            f"In the text of {card.name}, I found nothing against {named[0]}'s limits ({limits})."
        )
    if conflicts := session.conflicts(card):
        return f"{'No: ' * is_asked}{card.name} {listed(conflicts)}."
    is_limited = session.request.limits or any(map(session.saved_limits, session.eaters))
    if is_asked and is_limited:
        whom = listed([you_or_name(each) for each in session.eaters], "or")
        return f"In the text of {card.name}, I found nothing that is ruled out for {whom}."
    stranger = is_asked and has(turn.tokens, "<others>", "<other>")
    return "I know of no allergy or diet to check. " * stranger + f"{card.name}:"


def lines_with(turn: Turn, page: RecipePage, food: str) -> list[str]:
    knowledge, own = turn.app.foods.knowledge, page.recipe.ingredients
    named, family = mentioning(turn, own, [food]), knowledge.food_named(food)
    return [x for x in own if x in named or family in knowledge.parse(x).identity.families]


def about_food(turn: Turn, page: RecipePage, food: str) -> str:
    found = lines_with(turn, page, food)
    if found:
        return f"{page.card.name} has {food}: {'; '.join(found)}."
    if page.card.key in turn.app.directory.mentioning(food):
        return f"{page.card.name} lists no {food}, but its title, steps or notes name it."
    products, parse = turn.app.directory.products(food), turn.app.foods.knowledge.parse
    identities = {line: parse(line).identity for line in page.recipe.ingredients}
    made = [x for x, its in identities.items() if products & {*its.names, *its.families}]
    if made:
        return f"{page.card.name} lists no {food}, but this may be made of it: {'; '.join(made)}."
    if page.card.key in turn.app.directory.mentioning(food, products=True):
        return f"{page.card.name} lists no {food}, but names a food that is often made with it."
    return f"{page.card.name} lists no {food}."


def _about_allergen(turn: Turn, page: RecipePage, food: str) -> str:
    if not (allergens := allergens_named(food)):
        return ""
    card = page.card
    findings = tuple(found for found in card.facts.allergens if found.allergen in allergens)
    if not findings:
        none = f"I found no {listed(allergens, 'or')} in the text of {card.name}."
        alike = mentioning(turn, page.recipe.ingredients, [food])  # Pine nuts are not among the 14.
        return f"{none} It does have: {'; '.join(alike)}." if alike else none
    said = allergen_lines(replace(card.facts, allergens=findings, unidentified=()))[:-1]
    return lines(*(f"{card.name} {line[0].lower()}{line[1:]}." for line in said))


def _about_diet(card: Card, diet: str) -> str:
    fitting = "free of pork" if diet == "no pork" else diet
    if causes := [each.cause for each in card.facts.diet_conflicts if each.diet == diet]:
        return f"{card.name} is not {fitting} as written, because of: {'; '.join(causes)}."
    if card.facts.unidentified:
        return f"I can't tell whether {card.name} is {fitting}."
    return f"Going by its text, {card.name} is {fitting}."
