"""This module answers questions about a recipe's nutrition, and whether a figure is a lot.

None of it is medical advice.
"""

from msgspec.structs import replace

from engine.conversation.acts import act
from engine.conversation.answers.figures import NUTRIENTS, amount, figure
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.tokens import has, of_kind
from engine.conversation.reply import Said, confirming, lines
from engine.conversation.turn import Turn
from engine.food.scores import daily_shares
from engine.sentences.nutrients import whole_dish_table
from engine.sentences.phrases import listed

# A main meal is about a third of a day's food.
_VERDICTS = ((0.2, "No, that is little"), (0.4, "No, that is usual for a meal"))


@act("nutrition")
def nutrition(turn: Turn) -> Said:
    page = turn.app.cookbook.page_of(card := turn.recipe())
    card = replace(card, sodium=True) if has(turn.tokens, "sodium") else card
    asked = list(dict.fromkeys(token.value for token in of_kind(turn.tokens, "nutrient")))
    asked = asked or ["calories"] * has(turn.tokens, "<calories>")
    if not asked and finds(turn.reading.words, "@per_serving"):
        asked = list(filter(None, [turn.memory.about(card.id).nutrient]))
    known = [nutrient for nutrient in asked or NUTRIENTS if amount(card, nutrient) is not None]
    if not known and (table := whole_dish_table(card.facts, card.sodium)):
        return Said("\n".join([f"{card.name} does not say how many it serves.", *table]))
    if not known:
        return Said(f"The {listed(asked) or 'nutrition'} of {card.name} is not known.")
    turn.memory.about(card.id).nutrient = asked[0] if asked else ""
    shares = daily_shares(card.facts.nutrition)

    def described(nutrient: str) -> str:
        share, sodium = shares.get(nutrient.replace("calories", "energy")), amount(card, "salt")
        notes = [f"{share:.0%} of a day's"] if share is not None else []
        if nutrient == "salt" and sodium is not None:
            notes.insert(0, figure(replace(card, sodium=not card.sodium), nutrient))
        if light := card.facts.lights.get(nutrient):
            notes.append(f"{light} light")
        return figure(card, nutrient) + (f" ({', '.join(notes)})" if asked and notes else "")

    by = "By our estimate, one" if card.facts.nutrition.estimated else "One"
    said = f"{by} serving of {card.name} has {listed([described(each) for each in known])}."
    if finds(turn.reading.words, "whole|total|entire") and (count := page.recipe.servings):
        whole = [figure(card, nutrient, count) for nutrient in known]
        said += f" All {count:g} servings have {listed(whole)}."
    if has(turn.tokens, "cholesterol", "vitamins", "vitamin", "iron", "calcium"):
        said = f"whydish has no figures for cholesterol, vitamins or minerals. {said}"
    return Said(said if asked else lines(f"{card.name}: {page.nutrition_line}", said))


@act("nutrition")
def how_much_is_that(turn: Turn) -> Said:
    """ "Is that a lot?" is about the figure that was last given."""
    card = turn.recipe([])
    named = [token.value for token in of_kind(turn.tokens, "nutrient")]
    nutrient = named[0] if named else turn.memory.about(card.id).nutrient
    share = daily_shares(card.facts.nutrition).get(nutrient.replace("calories", "energy"))
    if share is None:
        return nutrition(turn)
    verdict = next((words for most, words in _VERDICTS if share <= most), "Yes, that is a lot")
    if card.facts.lights.get(nutrient) == "red" and verdict.startswith("No"):
        verdict = "Yes, that is on the high side"
    if not has(turn.tokens, "lot", "a lot of", "much", "high", "loads"):
        verdict = verdict.partition(", ")[2].capitalize()
    return Said(
        f"{verdict}: {figure(card, nutrient)} is {share:.0%} of an adult's day, and a main meal "
        "is about a third of the day's food."
    )


@act("profile")
def salt_or_sodium(turn: Turn) -> Said:
    sodium = of_kind(turn.tokens, "nutrient")[0].word == "sodium"
    return confirming(turn.session.change_profile(lambda old: replace(old, sodium=sodium)))
