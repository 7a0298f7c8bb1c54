"""Reads a text again where it leans on the recipe in view, the last turn, or the cookbook."""

from dataclasses import replace

from engine.conversation.answers.contents import lines_with
from engine.conversation.answers.foods import food_asked_about
from engine.conversation.answers.notes import notes_on
from engine.conversation.memory import PAGE
from engine.conversation.reading.classifier import LISTING
from engine.conversation.reading.patterns import finds, fits
from engine.conversation.reading.requests import people_in
from engine.conversation.reading.stances import LEAVING_OUT, WANTING, Phrase, Stance, as_a_statement
from engine.conversation.reading.tokens import Token, has, of_kind
from engine.conversation.reading.understanding import Reading, Setting
from engine.conversation.turn import Turn
from engine.matching.limits import Bound

_OF_THE_KITCHEN = ("look_up", "doneness", "tools", "keeping")
_ABOUT_A_RECIPE = (
    "ingredients", "allergens", "contains", "compare", "quality", "servings", "missing", "define",
    "nutrition", "pick", "why_not", "unknown",
)  # fmt: skip


def about_the_open_recipe(turn: Turn, reading: Reading) -> Reading:
    """With a recipe in view, "I have no lemongrass" asks for a substitute, and not for a list."""
    focus, words = turn.memory.focus, reading.words
    if not focus or turn.memory.setting is Setting.LIST:
        return reading
    page = turn.page(turn.card(focus))
    named = [p for p in reading.phrases if p.foods and p.stance not in WANTING]
    is_its_own = all(lines_with(turn, page, food.word) for each in named for food in each.foods)
    stances = {phrase.stance for phrase in named}
    if reading.act == "adapt" and finds(words, "^ @filler* @recipe_adapt"):
        # Nobody is listed as unable to eat it, so what they leave out may be an allergy.
        return replace(reading, act="adapt" if is_its_own else "refine", own=())
    if reading.act not in (*LISTING, "unknown") or finds(words, "@another_dish, @act_more"):
        return reading
    if Stance.HARM in stances:
        is_all = not any(phrase.foods and phrase.stance in WANTING for phrase in reading.phrases)
        return replace(reading, act="recheck") if is_all and reading.act == "refine" else reading
    if not (named and is_its_own):
        return reading
    if finds(words, "@lacking"):
        return replace(reading, act="substitute", own=[phrase.clause for phrase in named])
    if all(_is_a_remark(phrase) for phrase in named):
        return replace(reading, act="look_up", own=[phrase.clause for phrase in named])
    return reading


def _is_a_remark(phrase: Phrase) -> bool:
    """Tell "my bananas aren't ripe" from a refusal of bananas."""
    is_harmless = not any(food.allergens for food in phrase.foods)
    is_theirs = phrase.stance in LEAVING_OUT and finds(phrase.tokens, "@remark_on_a_food")
    return is_harmless and is_theirs and phrase.stance is not Stance.DISLIKE


def after_a_rating(turn: Turn, reading: Reading) -> Reading:
    """ "Make that 3" and "the same for the soup" follow a rating that was just given."""
    last, reply, words = turn.memory.last_reading, turn.memory.last_reply, reading.words
    if not (last and reply and reply.changed and last.act == "rate"):
        return reading
    if fits(words, "@verdict_on_a_dish"):
        return Reading("noted", reading.tokens)
    numbers = of_kind(words, "number", "stars")
    if len(numbers) == 1 and fits(words, "@other_stars"):
        return Reading("rate", [Token("stars", "stars", numbers[0].value)], is_order=True)
    if fits(words, "@same_stars") and has(last.tokens, "<stars>") and not has(turn.tokens, "?"):
        named = [token for token in turn.references() if token.kind in ("thing", "place")]
        return Reading("rate", [*named, *of_kind(last.tokens, "stars")], is_order=bool(named))
    return reading


def going_on(turn: Turn, reading: Reading) -> Reading:
    """ "Or parmesan" adds to the last refusal or lack, and "20 then" changes the last figure."""
    last, words = turn.memory.last_reading, reading.words
    if last and fits(
        words, "@filler* or|nor|and_no @items|<term> @filler|either|for_that_matter|<stop>*"
    ):
        stance = next((p.stance for p in reversed(last.phrases) if p.stance in LEAVING_OUT), None)
        if stance:
            phrases = [replace(phrase, stance=stance) for phrase in reading.phrases]
            act = "substitute" if last.act == "substitute" else "refine"
            return Reading(act, reading.tokens, phrases)
    if last and (refusal := _of_the_last_foods(turn, reading, last)):
        return refusal
    is_narrowing = reading.act == "refine" and not finds(words, "@new_request, ^ with")
    if last and last.act in ("similar", "healthier") and is_narrowing and turn.memory.focus:
        return Reading(last.act, [Token("it", "it")], reading.phrases)
    if last and last.act in ("shelf", "save") and fits(words, "@filler* <remove> the? @ref <stop>"):
        return replace(reading, act="unsave", own=[phrase.clause for phrase in reading.phrases])
    if last and finds(turn.tokens, "^ and|what_about|how_about the <thing> <any>? $"):
        return replace(reading, act="again") if reading.act in ("show", "look_up") else reading
    if last and last.act == "compare" and fits(words, "by <stop>? how much <stop>"):
        return replace(reading, act="compare")
    figures = of_kind(words, "number", "grams")
    is_no_place = bool(figures) and (figures[0].kind == "grams" or figures[0].value > PAGE)
    is_bounded = any(isinstance(limit, Bound) for limit in turn.session.request.limits)
    if is_no_place and is_bounded and fits(words, "@another_figure"):
        return replace(reading, act="amend")
    return reading


def _of_the_last_foods(turn: Turn, reading: Reading, last: Reading) -> Reading | None:
    """After "I love prawns", "my son is allergic to them" is about the prawns."""
    foods = [food for phrase in last.phrases if phrase.stance in WANTING for food in phrase.foods]
    refusals = [p for p in reading.phrases if p.stance in (Stance.DISLIKE, Stance.HARM)]
    is_nameless = not finds(reading.words, "<food>|<dish>|<term>|<place>")
    if not (foods and refusals and is_nameless) or turn.memory.setting is not Setting.LIST:
        return None
    if not finds(reading.words, "<it>|<them>") or reading.act not in (*LISTING, "rate", "unknown"):
        return None
    return Reading("refine", reading.tokens, [replace(refusals[0], tokens=foods)])


def naming_a_recipe(turn: Turn, reading: Reading) -> Reading:
    """ "Show me Three-Bean Chili" and "what is kedgeree?" open the one recipe of that name."""
    things = of_kind(turn.tokens, "thing", "other")
    if reading.act == "define" and not notes_on(turn.text, "terms"):
        is_a_dish = any(
            turn.names.among(x, turn.memory.listed) or (not x.foods and turn.names.anywhere(x))
            for x in things
        )
        return replace(reading, act="show") if is_a_dish else reading
    if reading.act == "show" and finds(reading.words, "^ @filler* what is|are a|an? <food>"):
        return replace(reading, act="define") if notes_on(turn.text, "terms") else reading
    if reading.act in LISTING and len(things) == 1 and fits(reading.words, "@calling_for_a_dish"):
        is_whole = (
            any(part.is_dish for part in things[0].parts)
            and len(turn.names.exactly(things[0])) == 1
        )
        is_listed = finds(reading.words, "the|sounds|looks") and turn.memory.listed
        if is_whole or (is_listed and len(turn.names.among(things[0], turn.listed())) == 1):
            return replace(reading, act="show")
    return reading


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


def in_general(turn: Turn, reading: Reading) -> Reading:
    """A kitchen question is about a recipe only if it points at one, or fits the one in view."""
    memory, words = turn.memory, reading.words
    if reading.act not in _OF_THE_KITCHEN or memory.setting is not Setting.LIST:
        return reading
    named = [t for t in turn.references() if t.kind == "thing" and not t.foods]
    if finds(words, "@pointing_at_a_recipe, them|they") or any(map(turn.names.anywhere, named)):
        return reading
    if reading.act == "tools" and finds(words, "<without>|no") and not memory.focus:
        return _as_a_list(reading, "refine")
    if in_view := memory.focus or next(iter(memory.listed), None):
        page = turn.page(turn.card(in_view))
        if all(lines_with(turn, page, food.word) for food in of_kind(words, "food")):
            return reading
    has_a_note = notes_on(turn.text, "troubles") or any(
        notes_on(token.word, "terms") for token in of_kind(words, "technique")
    )
    return replace(reading, act="define" if has_a_note else "unknown")


def as_a_request(turn: Turn, reading: Reading) -> Reading:
    """A statement that made no sense may still name a person, an occasion or a cut of meat."""
    words = reading.words
    is_asked = any(phrase.clause.is_question for phrase in reading.phrases)
    if not (turn.memory.listed or turn.memory.focus) and _seeks_a_dish(turn, reading):
        return _as_a_list(reading, "recommend")
    if reading.act != "unknown" or is_asked:
        return reading
    is_at_a_list = turn.memory.has_just_listed and finds(words, "@negation|but|more|less|too|only")
    if people_in(words) or (is_at_a_list and not finds(words, "@off_topic")):
        return replace(reading, act="refine")
    is_terse = fits(words, "@filler* <other> <other>? @filler|<stop>*")
    mentioning = turn.app.directory.mentioning
    is_mentioned = is_terse and all(mentioning(t.word) for t in of_kind(words, "other"))
    terms = turn.vocabulary.find(" ".join(token.word for token in words))
    is_a_mood = any(term.kind == "mood" for term in terms) and not finds(words, "@off_topic")
    return (
        replace(reading, act="refine" if is_mentioned else "recommend")
        if is_mentioned or is_a_mood
        else reading
    )


def _as_a_list(reading: Reading, act: str) -> Reading:
    phrases = [each for phrase in reading.phrases for each in as_a_statement(phrase)]
    return replace(reading, act=act, phrases=phrases, own=())


def _seeks_a_dish(turn: Turn, reading: Reading) -> bool:
    """Before any list, "what is a pie that I can serve cold?" has no recipe to be about."""
    words = reading.words
    if reading.act not in _ABOUT_A_RECIPE or finds(words, "<place>, @off_topic"):
        return False
    is_named = any(turn.names.exactly(thing) for thing in of_kind(turn.tokens, "thing"))
    return finds(words, "@seeking") and finds(words, "<food>|<dish>|<term=dish>") and not is_named
