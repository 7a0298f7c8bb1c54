"""Decides whether a text is about the recipe in view, other dishes, or cooking in general."""

from dataclasses import replace

from engine.application.views import RecipePage
from engine.conversation.answers.contents import lines_with
from engine.conversation.answers.foods import food_asked_about
from engine.conversation.answers.notes import advice, notes_on
from engine.conversation.answers.request_parts import parts_of
from engine.conversation.follow_ups import as_a_list
from engine.conversation.reading.classifier import LISTING
from engine.conversation.reading.patterns import finds, fits, opening
from engine.conversation.reading.stances import FEARED, WANTING, Phrase, Stance
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reading.understanding import Reading, Setting
from engine.conversation.turn import Turn

_OF_THE_KITCHEN = ("look_up", "doneness", "tools", "keeping", "temperature")
_OF_ANY_DISH = (*_OF_THE_KITCHEN, "time", "ingredients", "amount", "servings", "unknown", "define")
_MAY_BE_A_MISHAP = (
    *LISTING, "unknown", "complaint", "next_step", "yes", "no", "show", "quality", "rate", "tools",
    "doneness", "keeping", "adapt", "nutrition", "how_much_is_that", "contains", "ingredients",
)  # fmt: skip


def about_the_open_recipe(turn: Turn, reading: Reading) -> Reading:
    """Only a text that asks for other dishes, or rules something out, leaves an open recipe."""
    focus, words = turn.memory.focus, reading.words
    if not focus or turn.memory.setting is Setting.LIST or reading.is_order:
        return reading
    page = turn.page(turn.card(focus))
    named = [p for p in reading.phrases if p.foods and p.stance not in WANTING]
    is_its_own = all(lines_with(turn, page, food.word) for each in named for food in each.foods)
    if reading.act == "adapt" and finds(words, "^ @filler* @recipe_adapt"):
        # Nobody is listed as unable to eat it, so what they leave out may be an allergy.
        return replace(reading, act="adapt" if is_its_own else "refine", own=())
    if _is_a_mishap(turn, reading, page):
        return replace(reading, act="look_up", own=[phrase.clause for phrase in reading.phrases])
    if reading.act in LISTING and finds(words, "anything|what ... can ... @work_ahead"):
        return replace(reading, act="keeping")
    is_idle = finds(words, "^ @stock") and _asks_for_nothing(turn, reading)
    if reading.act in LISTING and (is_idle or fits(words, "@more_of_a_part")):
        return replace(reading, act="look_up")
    is_leaving = finds(words, "@another_dish, @act_more") and not finds(words, "not <find>")
    if reading.act not in (*LISTING, "unknown") or is_leaving:
        return reading
    if any(phrase.stance is Stance.HARM for phrase in named):
        is_all = not any(phrase.foods and phrase.stance in WANTING for phrase in reading.phrases)
        return replace(reading, act="recheck") if is_all and reading.act == "refine" else reading
    offered = of_kind(words, "food") if fits(words, "@either_food") else []
    if any(lines_with(turn, page, food.word.split()[-1]) for food in offered):
        return replace(reading, act="look_up")
    own = [phrase.clause for phrase in named]
    if named and finds(words, "@lacking") and (is_its_own or len(reading.phrases) == 1):
        return replace(reading, act="substitute", own=own)
    if named and is_its_own and all(map(_is_a_remark, named)):
        return replace(reading, act="look_up", own=own)
    return replace(reading, act="look_up") if _asks_for_nothing(turn, reading) else reading


def _is_a_mishap(turn: Turn, reading: Reading, page: RecipePage) -> bool:
    """Tell "it's gone lumpy" and "my broth tastes flat". What may be a warning is never one."""
    words, phrases = reading.words, reading.phrases
    is_told = turn.memory.is_cooking or finds(words, "@report_on_a_dish")
    if reading.act not in _MAY_BE_A_MISHAP or not is_told or finds(words, "@no_mishap"):
        return False
    is_feared = any(FEARED.intersection(food.allergens) for p in phrases for food in p.foods)
    if is_feared or any(phrase.stance is Stance.HARM for phrase in phrases):
        return False
    is_asked = all(phrase.clause.is_question for phrase in phrases)
    return not is_asked and bool(advice(turn, "troubles", page.card.name))


def _is_a_remark(phrase: Phrase) -> bool:
    """Tell "my bananas aren't ripe" from a refusal of bananas."""
    is_harmless = not any(food.allergens for food in phrase.foods)
    is_theirs = finds(phrase.clause.tokens, "@remark_on_a_food")
    return is_harmless and is_theirs and phrase.stance is not Stance.DISLIKE


def _asks_for_nothing(turn: Turn, reading: Reading) -> bool:
    words = reading.words
    is_asking = any(opening(phrase.clause.tokens, "@request") for phrase in reading.phrases)
    if reading.act == "unknown" or is_asking or finds(words, "@harm, <others>"):
        return False
    return not any(parts_of(replace(turn, reading=reading)))


def about_a_food(turn: Turn, reading: Reading) -> Reading:
    """ "Is soy sauce gluten-free?" is about no recipe."""
    words = reading.words
    if finds(words, "<it>|<place>|the_<food>") or not (food := food_asked_about(words)):
        return reading
    if turn.names.exactly(food) or not any(p.clause.asks_about_something for p in reading.phrases):
        return reading
    if reading.act == "nutrition":
        return replace(reading, act="food_nutrition")
    is_asked = fits(words, "@allergens_of_a_food")
    return replace(reading, act="food_allergens") if is_asked else reading


def about_health(_: Turn, reading: Reading) -> Reading:
    """ "I'm pregnant, is it ok?" asks for what no list of allergens can tell."""
    is_medical = finds(reading.words, "@condition") and finds(reading.words, "@asking_if_safe")
    is_allergy = any(p.foods and p.stance is Stance.HARM for p in reading.phrases)
    if is_medical and not is_allergy and reading.act not in LISTING:
        return replace(reading, act="medical")
    return reading


def in_general(turn: Turn, reading: Reading) -> Reading:
    """A kitchen question is about a recipe only if it points at one, or fits the one in view."""
    memory, words = turn.memory, reading.words
    is_a_how_to = reading.act == "steps" and finds(words, "<technique>")
    if not (reading.act in _OF_ANY_DISH or is_a_how_to):
        return reading
    named = [t for t in turn.references() if t.kind == "thing" and not t.foods]
    if finds(words, "@pointing_at_a_recipe, them|they") or any(map(turn.names.anywhere, named)):
        return reading
    is_at_a_list, fits_in_view = memory.setting is Setting.LIST, _has_its_foods(turn, reading)
    is_of_any = not fits_in_view or (is_at_a_list and not finds(words, "the"))
    if is_of_any and not finds(words, "<storage>, <nutrient>") and advice(turn, "basics"):
        return replace(reading, act="basics")
    if reading.act not in _OF_THE_KITCHEN or not is_at_a_list:
        return reading
    if reading.act == "tools" and finds(words, "<without>|no") and not memory.focus:
        return as_a_list(reading, "refine")
    if fits_in_view or (reading.act == "temperature" and not finds(words, "<food>")):
        return reading
    has_a_note = advice(turn, "troubles") or any(
        notes_on(token.word, "terms") for token in of_kind(words, "technique")
    )
    return replace(reading, act="define" if has_a_note else "unknown")


def _has_its_foods(turn: Turn, reading: Reading) -> bool:
    in_view = turn.memory.focus or next(iter(turn.memory.listed), None)
    if not in_view:
        return False
    page = turn.app.cookbook.page_of(turn.card(in_view))
    return all(lines_with(turn, page, food.word) for food in of_kind(reading.words, "food"))
