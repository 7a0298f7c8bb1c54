"""Questions about a food on its own: "is oyster sauce vegetarian?", "calories in a banana"."""

from engine.conversation.acts import act
from engine.conversation.answers.figures import NUTRIENTS
from engine.conversation.reading.patterns import spans
from engine.conversation.reading.tokens import Token, Tokens, of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.food.scores import SALT_G_PER_SODIUM_MG
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.phrases import listed
from store.records import Recipe, RecipeFacts


def food_asked_about(words: Tokens) -> Token | None:
    """Return the food that a question has for its subject, unless that is a dish."""
    foods = (words[span[-1]] for span in spans(words, "@food_as_a_subject"))
    return next((food for food in foods if not food.is_dish or "sauce" in food.word), None)


def _facts(turn: Turn) -> tuple[str, RecipeFacts]:
    food = food_asked_about(turn.reading.words)
    assert food
    sample = Recipe("", "", "", (f"100 g {food.word}",), servings=1)
    return food.word, turn.app.foods.knowledge.analyse(sample)


@act("allergens")
def food_allergens(turn: Turn) -> Said:
    name, facts = _facts(turn)
    broken = {conflict.diet for conflict in facts.diet_conflicts}
    said = [
        f"By our table of foods, {name} is {'not ' * (diet.value in broken)}{diet.value}."
        for diet in of_kind(turn.reading.words, "diet")
    ]
    for certainty in ("contains", "may contain"):
        if found := [each.allergen for each in facts.allergens if each.certainty == certainty]:
            said.append(f"{name.capitalize()} {certainty} {listed(found)}.")
    return Said(lines(*said or [f"I know of none of the 14 allergens in {name}."], CHECK_LABELS))


@act("nutrition")
def food_nutrition(turn: Turn) -> Said:
    name, facts = _facts(turn)
    figures = []
    for nutrient in [t.value for t in of_kind(turn.reading.words, "nutrient")] or NUTRIENTS:
        if (value := getattr(facts.nutrition, NUTRIENTS[nutrient])) is not None:
            value *= SALT_G_PER_SODIUM_MG if nutrient == "salt" else 1
            is_energy = nutrient == "calories"
            figures.append(f"{value:.0f} kcal" if is_energy else f"{value:.1f} g of {nutrient}")
    if not figures:
        return Said(f"I have no figures for {name}.")
    return Said(f"By our table of foods, 100 g of {name} has {listed(figures)}.")
