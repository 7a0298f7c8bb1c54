"""Reads a text in the light of the last turn."""

from dataclasses import replace

from engine.conversation.answering import ABOUT_ONE_RECIPE
from engine.conversation.answers import contents, lifting
from engine.conversation.follow_ups import (
    after_a_rating,
    as_a_request,
    going_on,
    naming_a_recipe,
    while_choosing,
)
from engine.conversation.memory import Awaited
from engine.conversation.reading.classifier import LISTING
from engine.conversation.reading.patterns import finds, fits, opening
from engine.conversation.reading.stances import Stance
from engine.conversation.reading.tokens import Token, Tokens, has, of_kind
from engine.conversation.reading.understanding import Reading
from engine.conversation.subjects import (
    about_a_food,
    about_health,
    about_the_open_recipe,
    in_general,
)
from engine.conversation.turn import Turn, chosen

_REREADINGS = (
    after_a_rating, while_choosing, going_on, about_the_open_recipe, naming_a_recipe,
    about_a_food, in_general, as_a_request, about_health,
)  # fmt: skip
_ABOUT_CONTENTS = ("allergens", "contains", "has_allergen")
_AROUND_AN_ANSWER = frozenset({
    "the", "one", "please", ".", ",", "i", "mean", "meant", "a", "oh", "sorry", "number", '"',
})  # fmt: skip


def agrees(turn: Turn) -> bool:
    """Tell whether the text is a yes, and no more than that. A mere "ok" is none."""
    said = [Token("yes", "yes") if token.typed == "y" else token for token in turn.tokens]
    return fits(said, "@agreement") and not fits(said, "@acknowledgement")


def in_context(turn: Turn, awaited: Awaited | None) -> Reading:
    reading, last = turn.reading, turn.memory.last_reading
    if awaited and (completed := _completed(turn, awaited)):
        return completed
    for reread in _REREADINGS:
        reading = reread(turn, reading)
    if reading.act == "show" and finds(turn.tokens, "^ and the? number? <place>|<number>"):
        reading = replace(reading, act="again")
    if reading.act == "again":
        reading = _again(turn, last)
    is_unmoved = reading.act == "no" and not awaited and turn.memory.has_just_listed
    if is_unmoved and not finds(turn.tokens, "cancel|stop|mind|forget|know|maybe|sure"):
        return replace(reading, act="more")
    if reading.act == "no" and not awaited and finds(turn.tokens, "not know"):
        return replace(reading, act="recommend")
    if reading.act == "drop" and not lifting.names_a_part(turn):
        return replace(reading, act="refine", own=())
    if reading.act == "adapt" and not turn.memory.focus and finds(reading.words, "make <it>"):
        return replace(reading, act="refine", own=())  # With no recipe in view, "it" is the list.
    if reading.act in LISTING and _asks_for_a_forbidden_dish(turn):
        return replace(reading, act="allergens")
    if reading.act == "contains" and contents.names_allergen(turn, reading.tokens):
        return replace(reading, act="has_allergen")
    if (
        reading.act == "more"
        and len(reading.tokens) < 3
        and last
        and last.act in ("why", "further")
    ):
        return replace(reading, act="further")
    if reading.act == "steps" and fits(reading.words, "@filler* next @filler|<stop>*"):
        return reading if last and last.act in ("steps", "show") else replace(reading, act="more")
    return reading


def _asks_for_a_forbidden_dish(turn: Turn) -> bool:
    """ "Can I have pad thai?" is a request, unless the answer is no."""
    if not fits(turn.reading.words, "@filler* can|may i|we have|eat @name <stop>"):
        return False
    found = [card for name in of_kind(turn.tokens, "thing") for card in turn.names.anywhere(name)]
    return len(found) == 1 and bool(turn.session.conflicts(found[0]))


def _completed(turn: Turn, awaited: Awaited) -> Reading | None:
    said = [token for token in turn.tokens if token.word not in _AROUND_AN_ANSWER]
    earlier, words = awaited.reading, " ".join(token.word for token in said)
    if awaited.wants == "food":
        phrases = [
            replace(phrase, stance=Stance.HARM)
            if not opening(phrase.tokens, "@request")
            else phrase
            for phrase in turn.reading.phrases
        ]
        is_answer = turn.reading.act in ("search", "refine", "show", "pantry", "unknown")
        has_food = any(phrase.foods for phrase in phrases)
        return Reading("refine", turn.tokens, phrases) if is_answer and has_food else None
    if awaited.wants == "stars":
        if words in ("no stars", "none", "without stars"):
            return replace(earlier, act="cooked")
        is_answer = len(said) == 1 or fits(turn.reading.words, "@stars_in_answer")
        given = [t.value for t in of_kind(said, "number", "stars")] if is_answer else []
        if given or [token.word for token in turn.tokens] == ["one"]:
            stars = Token("stars", "stars", given[0] if given else 1)
            return replace(earlier, tokens=[*earlier.tokens, stars])
        return None
    picked = _picked(turn, said, awaited) if awaited.wants == "recipe" else None
    if picked is None:
        return None
    tokens = [chosen(picked) if token == awaited.unclear else token for token in earlier.tokens]
    return replace(earlier, tokens=tokens if awaited.unclear else [chosen(picked), *tokens])


def _picked(turn: Turn, said: Tokens, awaited: Awaited) -> str | None:
    candidates = awaited.candidates
    if len(candidates) == 1 and agrees(turn):
        return candidates[0]
    if len(said) != 1:
        return None
    if said[0].kind in ("place", "number"):
        place = int(said[0].value)
        return candidates[place - (place > 0)] if 0 < abs(place) <= len(candidates) else None
    fitting = turn.names.among(said[0], candidates)
    return fitting[0] if len(fitting) == 1 else None


def _again(turn: Turn, last: Reading | None) -> Reading:
    """ "And the third?" asks the last question again, of another recipe."""
    reading, listed, focus = turn.reading, turn.listed(), turn.memory.focus
    references = [token for token in turn.references() if token.kind != "it"]
    if has(turn.tokens, "next", "previous") and listed:
        place = listed.index(focus) if focus in listed else -1
        step = 1 if has(turn.tokens, "next") else -1
        references = [chosen(listed[(place + step) % len(listed)])]
    parts = [part for token in references if token.foods for part in token.parts]
    is_definite = has(turn.tokens, "the")
    if last and last.act in _ABOUT_CONTENTS and parts and not is_definite:
        return Reading("contains", turn.tokens)
    if last and last.act in ("ingredients", "amount") and parts and turn.memory.thread.quoted:
        return Reading("ingredients", [Token("much"), *turn.tokens, Token("it", "it")])
    if last and last.act == "substitute" and parts and is_definite:
        return replace(reading, act="substitute")
    is_food = bool(parts) and not parts[-1].is_dish
    if not is_definite and (
        is_food or not references or (has(references, "<thing>") and not focus)
    ):
        adds = finds(turn.tokens, "^ and") and turn.session.request
        return replace(reading, act="refine" if adds else "search")
    if last and last.act == "medical":
        return replace(reading, act="medical")
    if last and last.act == "further":
        return Reading("why", references)
    if not last or last.act not in ABOUT_ONE_RECIPE:
        references = [chosen(card.id) for card in turn.several_recipes()[:1]] or references
        return Reading("show", references)
    asked = of_kind(last.tokens, "nutrient", "diet", "free", "style", "minutes", "servings", "mood")
    if last.act in _ABOUT_CONTENTS:
        asked += [t for t in of_kind(last.tokens, "thing") if contents.names_allergen(turn, [t])]
    tokens = [Token("in"), *references, Token(","), *asked]
    is_plain = last.act not in ("quality", "keeping", "tools")  # These three read whole clauses.
    return Reading(last.act, tokens, [*reading.phrases, *(() if is_plain else last.phrases)])
