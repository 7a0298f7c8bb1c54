"""This module answers questions about a recipe's ingredients and their amounts, scaled
and converted as the person last asked."""

from engine.application.views import RecipePage
from engine.conversation.acts import act
from engine.conversation.answers.contents import about_food, foods_named, lines_with
from engine.conversation.answers.recipe import (
    MOST_SERVINGS,
    ingredient_lines,
    mentioning,
    step_lines,
    subject,
    warning,
)
from engine.conversation.reading.patterns import finds, without
from engine.conversation.reading.tokens import at, has, of_kind
from engine.conversation.reading.understanding import Setting
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.food.measuring import write_amount
from engine.food.units import in_unit, unit_named
from engine.sentences.phrases import counted
from store.records import UnitSystem


@act("ingredients")
def ingredients(turn: Turn) -> Said:
    tokens = turn.tokens
    asks_amount = has(tokens, "much", "many", "amount", "quantity", "kind", "type", "measurement")
    servings = next((token.value for token in of_kind(tokens, "servings")), None)
    references = turn.references()
    for index, token in enumerate(
        tokens
    ):  # "Make it for 6" counts, and "ingredients for 2" points.
        is_count = (
            len(references) > 1
            or turn.memory.setting is not Setting.LIST
            or has(tokens, "scale", "enough", "amounts", "quantities", "do", "cooking")
        )
        before = at(tokens, index - 1).word
        is_needed = before in ("are", "need", "want", "feed", "feeding")
        if token.kind == "number" and (is_needed or (before in ("for", "to") and is_count)):
            servings = token.value
            turn = turn.without(token)
    servings = servings or int(finds(tokens, "just|only me|myself, for one <stop>? $"))
    card, details = subject(turn, foods_are_details=asks_amount)
    own, thread = turn.app.cookbook.page_of(card).recipe.servings, turn.memory.about(card.id)
    note = ""
    if finds(tokens, "original|normal|usual <ingredients>|<recipe>|size"):
        thread.factor = 1
    elif factors := of_kind(tokens, "factor"):
        thread.factor = factors[0].value
    elif servings and own and 0 < servings <= MOST_SERVINGS:
        thread.factor = servings / own
    elif servings:
        note = "I can't scale it to that, so these are its own amounts."
    page = turn.page(card)
    if (
        thread.factor != 1
        and page.recipe.ingredients == turn.app.cookbook.page_of(card).recipe.ingredients
    ):
        thread.factor, note = 1, "It gives no amounts, so there is nothing to scale."
    foods = [*foods_named(details), *(f for t in of_kind(tokens, "nutrient") for f in t.foods)]
    if finds(turn.reading.words, "@part_of_a_dish") and not (asks_amount or servings):
        steps = page.recipe.steps
        if found := mentioning(turn, steps, foods):  # Only the steps tell what goes where.
            return _amounts_of(turn, page, []).within(after=step_lines(steps, found))
        foods = []
    return _amounts_of(turn, page, foods).within(note)


def _amounts_of(turn: Turn, page: RecipePage, foods: list[str]) -> Said:
    recipe, thread = page.recipe, turn.memory.about(page.card.id)
    serves = f"for {recipe.servings:g}" if recipe.servings else ""
    if foods:
        quoted = [line for food in foods for line in lines_with(turn, page, food)]
        thread.quoted = [n for n, line in enumerate(recipe.ingredients) if line in quoted]
        thread.food = foods[0]
        scaled = f"Scaled {serves or f'by {thread.factor:g}'}:" if thread.factor != 1 else ""
        is_bare = quoted and not any(map(str.isnumeric, "".join(recipe.ingredients)))
        said = (about_food(turn, page, food) for food in foods)
        return Said(lines(scaled, *said, "The recipe gives no amounts." if is_bare else ""))
    if not recipe.ingredients:
        return Said(f"The cookbook lists no ingredients for {page.card.name}.")
    thread.quoted = ()
    count = f" has {counted(len(recipe.ingredients), 'ingredient')}" * finds(
        turn.tokens, "how many"
    )
    heading = f"{page.card.name}{count}{serves and ', '}{serves}:"
    return Said(lines(heading, ingredient_lines(page), warning(turn, page.card)))


@act("ingredients")
def amount(turn: Turn) -> Said:
    """ "How much?" is about the foods that it names, or those of the current step."""
    page, thread = turn.page(turn.recipe([])), turn.memory.thread
    asked = [token for clause in turn.reading.own for token in clause.tokens]
    foods = [t.word for t in asked if t.kind == "food" or t.word in ("salt", "sugar")]
    if not foods and thread.step and not finds(asked, "the|all <ingredients>"):
        in_step = turn.app.foods.knowledge.foods_in(page.recipe.steps[thread.step - 1])
        foods = [food for food in in_step if lines_with(turn, page, food)]
    return _amounts_of(turn, page, foods)


@act("convert")
def convert(turn: Turn) -> Said:
    words = turn.reading.words
    units = [unit for t in of_kind(words, "measure", "unit") if (unit := unit_named(t.word))]
    if converted := _one_amount(turn, units):
        return Said(converted)
    card, details = subject(turn, foods_are_details=True)
    thread = turn.memory.about(card.id)
    wanted = without(words, "@negation !<stop>|<comma>* @unit_name")
    is_metric = finds(wanted, "@metric_unit") or (
        not finds(wanted, "@unit_name") and finds(words, "cups")
    )
    system: UnitSystem = "metric" if is_metric else "us"
    before, thread.units = turn.page(card), system
    page = turn.page(card)
    if foods := foods_named(details):
        return _amounts_of(turn, page, foods)
    if not thread.quoted or not has(words, "<it>", "<them>"):
        return _amounts_of(turn, page, [])
    pairs = [(before.recipe.ingredients[n], page.recipe.ingredients[n]) for n in thread.quoted]
    if all(old == new for old, new in pairs):
        same = "; ".join(old for old, _ in pairs)
        return _amounts_of(turn, page, []).within(f"That needs no converting: {same}. The rest:")
    return Said(lines(*(new for _, new in pairs)))


def _one_amount(turn: Turn, units: list[str]) -> str:
    """Convert an amount that the question itself gives: "200 g of flour in cups"."""
    words = turn.reading.words
    given = next(iter(of_kind(words, "grams", "number")), None)
    if finds(words, "how many ... in|is|to a|an|one|<factor>") and len(units) == 2:
        quantity, (target, unit) = next((t.value for t in of_kind(words, "factor")), 1.0), units
    elif given and (named := ["g"] * (given.kind == "grams") + units) and len(named) == 2:
        quantity, (unit, target) = (
            given.value,
            named[:: -1 if finds(words, "how many") and given.kind != "grams" else 1],
        )
    else:
        return ""
    foods = [token.word for token in words if token.kind == "food" or token.foods]
    result = in_unit(quantity, unit, target)
    if result is None and foods:
        weigh = turn.app.foods.knowledge.parse
        grams, each = (
            weigh(f"{line} {foods[0]}").grams_bought
            for line in (f"{quantity:g} {unit}", f"1 {target}")
        )
        result = grams / each if grams and each else None
    if result is None:
        return 'That depends on the food. Ask as in "200 g of flour in cups".'
    of_food = f" of {foods[0]}" if foods else ""
    return f"{write_amount(quantity, unit)}{of_food} is about {float(f'{result:.3g}'):g} {target}."
