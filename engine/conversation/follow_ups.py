"""Reads a text again where it leans on the last turn, or on the cookbook."""

from dataclasses import replace

from engine.conversation.answers.notes import notes_on
from engine.conversation.memory import PAGE
from engine.conversation.reading.classifier import LISTING
from engine.conversation.reading.patterns import finds, fits
from engine.conversation.reading.requests import people_in
from engine.conversation.reading.situations import implied_wish
from engine.conversation.reading.stances import LEAVING_OUT, WANTING, Stance, as_a_statement
from engine.conversation.reading.tokens import Token, has, of_kind
from engine.conversation.reading.understanding import Reading, Setting
from engine.conversation.turn import Turn, chosen
from engine.matching.limits import Bound

_WORDS_OF_A_TITLE = 3  # Fewer words, such as "banana bread", name a kind of dish.
_MAY_BE_A_STORY = ("unknown", "medical", "complaint", "no", "hello", "bye", "help", "history")
_ABOUT_A_RECIPE = (
    "ingredients", "allergens", "contains", "compare", "quality", "servings", "missing", "define",
    "nutrition", "pick", "why_not", "unknown",
)  # fmt: skip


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


def while_choosing(turn: Turn, reading: Reading) -> Reading:
    """Amid a request, "I don't like beans" may be about today, so saving it is only offered."""
    is_a_taste = all(phrase.stance is Stance.DISLIKE for phrase in reading.phrases)
    if reading.act == "restrict" and is_a_taste and turn.session.request.wishes:
        return replace(reading, act="refine", is_order=False, own=())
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
    if last and last.act == "substitute" and fits(turn.tokens, "and for? the? <thing> <query>"):
        return replace(reading, act="substitute")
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
    typed = " ".join(token.typed for token in turn.tokens if token.typed[:1].isalnum())
    if reading.act in (*LISTING, "unknown") and len(typed.split()) >= _WORDS_OF_A_TITLE:
        cards = turn.names.exactly(Token(typed, typed=typed))
        if len(cards) == 1 and not finds(reading.words, "@refusal, <diet>"):
            return Reading("show", [chosen(cards[0].id)])
    if reading.act == "define" and not notes_on(turn.text, "terms"):
        is_a_dish = any(
            turn.names.among(x, turn.memory.listed) or (not x.foods and turn.names.anywhere(x))
            for x in things
        )
        return replace(reading, act="show") if is_a_dish else reading
    is_a_word = finds(reading.words, "^ @filler* what is|are a|an? <food>|<other>|<technique>")
    is_a_word = is_a_word and reading.act in ("show", "unknown")
    if is_a_word or (reading.act == "quality" and finds(reading.words, "^ @filler* is|are <food>")):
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


def as_a_request(turn: Turn, reading: Reading) -> Reading:
    """A statement that made no sense may still name a person, an occasion or a cut of meat."""
    words = reading.words
    is_asked = any(phrase.clause.is_question for phrase in reading.phrases)
    if not (turn.memory.listed or turn.memory.focus) and _seeks_a_dish(turn, reading):
        return as_a_list(reading, "recommend")
    has_wishes = turn.memory.has_just_listed and turn.session.request.wishes
    if reading.act in LISTING and has_wishes and fits(words, "@asking_for_a_pick"):
        return replace(reading, act="pick")
    is_of_the_list = turn.memory.has_just_listed and not finds(words, "@pointing_at_one")
    if reading.act == "healthier" and is_of_the_list and turn.session.request.wishes:
        return as_a_list(reading, "refine")
    is_unplaced = not (turn.memory.listed or turn.memory.focus or turn.references())
    if reading.act in ("ingredients", "servings") and is_unplaced and finds(words, "feed|feeding"):
        return as_a_list(reading, "recommend")
    if reading.act == "compare" and not turn.memory.listed and fits(words, "@best_of_all"):
        return as_a_list(reading, "recommend")
    if reading.act == "contains" and not turn.memory.focus and fits(words, "@asking_after_a_food"):
        return as_a_list(reading, "refine") if not finds(words, "<allergen>") else reading
    is_harm = any(phrase.stance is Stance.HARM for phrase in reading.phrases)
    is_specific = is_asked and not finds(words, "@asking_for_a_lead")
    is_a_story = reading.act in _MAY_BE_A_STORY and not (is_specific or is_harm or reading.own)
    if is_a_story and not turn.memory.is_cooking and implied_wish(reading.phrases):
        return as_a_list(reading, "recommend")
    if reading.act != "unknown" or is_asked or reading.own:
        return reading
    is_at_a_list = turn.memory.has_just_listed and finds(words, "@narrowing")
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


def as_a_list(reading: Reading, act: str) -> Reading:
    phrases = [each for phrase in reading.phrases for each in as_a_statement(phrase)]
    return replace(reading, act=act, phrases=phrases, own=())


def _seeks_a_dish(turn: Turn, reading: Reading) -> bool:
    """Before any list, "what is a pie that I can serve cold?" has no recipe to be about."""
    words = reading.words
    if reading.act not in _ABOUT_A_RECIPE or finds(words, "<place>, @off_topic"):
        return False
    is_named = any(turn.names.exactly(thing) for thing in of_kind(turn.tokens, "thing"))
    return finds(words, "@seeking") and finds(words, "<food>|<dish>|<term=dish>") and not is_named
