"""Reads a sentence in the light of the last turn, and finds its answer."""

from collections.abc import Callable
from dataclasses import replace

from engine.conversation.answers import contents, edits, lists, reasons, recipe, talk
from engine.conversation.answers.figures import at_a_glance
from engine.conversation.memory import Awaited
from engine.conversation.reading.tokens import Token, Tokens, has, of_kind
from engine.conversation.reading.understanding import INTENTS, Reading
from engine.conversation.reply import Said, numbered
from engine.conversation.turn import Turn, UnclearError, chosen

ANSWERS: dict[str, Callable[[Turn], Said]] = {
    **dict.fromkeys(("recommend", "search", "pantry"), lists.recommend),
    "refine": lists.refine, "relax": lists.relax, "more": lists.more, "filters": lists.filters,
    "show": recipe.show, "standing": recipe.standing, "steps": recipe.steps, "time": recipe.time,
    "nutrition": recipe.nutrition, "ingredients": contents.ingredients,
    "contains": contents.contents, "has_allergen": contents.contents,
    "allergens": contents.contents,
    "why": reasons.why, "further": reasons.further, "why_not": reasons.why_not,
    "compare": reasons.compare, "what_if": reasons.what_if, "healthier": reasons.healthier,
    "similar": reasons.similar,
    "rate": edits.rate, "cooked": edits.cooked, "unrate": edits.unrate, "save": edits.save,
    "unsave": edits.unsave, "dismiss": edits.dismiss, "ignore": edits.ignore, "heed": edits.heed,
    "restrict": edits.restrict, "unrestrict": edits.unrestrict, "undo": edits.undo,
    "portrait": talk.portrait, "ratings": talk.ratings, "shelf": talk.shelf, "liking": talk.liking,
    "how": talk.how, "help": talk.help_, "repeat": talk.repeat, "hello": talk.hello,
    "thanks": talk.thanks, "bye": talk.bye, "identity": talk.identity, "yes": talk.agreed,
    "no": talk.saying(edits.UNCHANGED), "unknown": talk.decline,
}  # fmt: skip
_ASKED_AGAIN = frozenset({
    "why", "why_not", "steps", "time", "nutrition", "ingredients", "allergens", "contains",
    "has_allergen", "standing", "similar", "healthier",
})  # fmt: skip
_AROUND_AN_ANSWER = frozenset({
    "the", "one", "please", ".", ",", "i", "mean", "meant", "a", "oh", "sorry", "number", '"',
})  # fmt: skip


def in_context(turn: Turn, awaited: Awaited | None) -> Reading:
    reading, last = turn.reading, turn.memory.last_reading
    if awaited and (completed := _completed(turn, awaited)):
        return completed
    if reading.act == "again":
        reading = _again(turn, last)
    if reading.act == "contains" and contents.names_allergen(turn, reading.tokens):
        return replace(reading, act="has_allergen")
    if reading.act == "more" and len(reading.tokens) < 3 and last and INTENTS[last.act] == "why":
        return replace(reading, act="further")
    if reading.act == "steps" and len(reading.tokens) == 1 and has(reading.tokens, "next"):
        return reading if last and last.act in ("steps", "show") else replace(reading, act="more")
    return reading


def answer(turn: Turn) -> Said:
    try:
        return ANSWERS[turn.reading.act](turn)
    except UnclearError as unclear:
        cards = unclear.candidates
        reading = replace(unclear.turn.reading, tokens=_pinned(unclear.turn), then=None)
        turn.memory.awaited = Awaited("recipe", reading, unclear.name, [c.id for c in cards])
        return numbered(str(unclear), cards, list(map(at_a_glance, cards)))


def _pinned(turn: Turn) -> Tokens:
    """The question is about to replace the list, so "the second one" is settled now."""
    places = [token for token in turn.references() if token.kind in ("place", "number")]
    return [chosen(turn.resolve(t).id) if t in places else t for t in turn.tokens]


def _completed(turn: Turn, awaited: Awaited) -> Reading | None:
    said = [token for token in turn.tokens if token.word not in _AROUND_AN_ANSWER]
    earlier, words = awaited.reading, " ".join(token.word for token in said)
    agrees = bool(said) and all(token.kind == "yes" or token.typed == "y" for token in said)
    if awaited.wants == "yes":
        return earlier if agrees else None
    if awaited.wants == "stars":
        if words in ("no stars", "none", "without stars"):
            return replace(earlier, act="cooked")
        given = [t.value for t in of_kind(said, "number", "stars")] if len(said) == 1 else []
        if given or [token.word for token in turn.tokens] == ["one"]:
            stars = Token("stars", "stars", given[0] if given else 1)
            return replace(earlier, tokens=[*earlier.tokens, stars])
        return None
    picked = _picked(turn, said, awaited, agrees)
    if picked is None:
        return None
    tokens = [chosen(picked) if token == awaited.unclear else token for token in earlier.tokens]
    return replace(earlier, tokens=tokens if awaited.unclear else [chosen(picked), *tokens])


def _picked(turn: Turn, said: Tokens, awaited: Awaited, agrees: bool) -> str | None:
    candidates = awaited.candidates
    if agrees and len(candidates) == 1:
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
    references = [token for token in turn.references() if token.kind != "it"]
    listed, focus = turn.listed(), turn.memory.focus
    if has(turn.tokens, "next", "previous") and listed:
        place = listed.index(focus) if focus in listed else -1
        references = [
            chosen(listed[(place + (1 if has(turn.tokens, "next") else -1)) % len(listed)])
        ]
    parts = [part for token in references if token.foods for part in token.parts]
    is_food = bool(parts) and parts[-1].value != "dish" and not has(turn.tokens, "the")
    if (
        last
        and last.act in ("allergens", "contains", "has_allergen")
        and parts
        and not has(turn.tokens, "the")
    ):
        return Reading("contains", turn.tokens)
    if is_food or (has(turn.tokens, "<thing>") and not has(turn.tokens, "the") and not focus):
        adds = has(turn.tokens[:1], "and") and turn.session.wishes
        return Reading("refine" if adds else "search", turn.tokens)
    if last and last.act == "further":
        return Reading("why", references)
    if not last or last.act not in _ASKED_AGAIN:
        return Reading("show", references)
    asked = of_kind(last.tokens, "nutrient", "diet", "free", "style", "minutes", "servings")
    if last.act in ("allergens", "contains", "has_allergen"):
        asked += [t for t in of_kind(last.tokens, "thing") if contents.names_allergen(turn, [t])]
    return Reading(last.act, [Token("in"), *references, Token(","), *asked])
