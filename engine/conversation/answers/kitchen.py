"""A recipe's heat, equipment and keeping, as far as its own words tell."""

import re

from engine.conversation.acts import act
from engine.conversation.answers.cooking import page_in_view
from engine.conversation.answers.notes import notes_on
from engine.conversation.answers.recipe import (
    mentioning,
    step_lines,
)
from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.food.words import key_of
from engine.sentences.phrases import listed

_DEGREES = re.compile(r"(\d{2,3}) ?(?:[°º˚] ?|degrees? ?|(?=[CF]\b))(C|F)?", re.IGNORECASE)
_HEAT = re.compile(
    r"(?i)\b(?:low|medium|high|moderate|gentle|hot)\b[\w -]{0,12}\b(?:heat|oven|flame)"
    r"|\bon (?:low|medium|high)|gas mark|simmer|boil|gently"
)
_KEEPING = re.compile(
    r"(?i)[^.!]*\b(?:ahead|in advance|overnight|keeps|keep (?:for|in|well)|stor(?:e|age)\b"
    r"|freez(?:e|es|ing)\b|in the freezer"
    r"|reheat|airtight|leftover|day before)[^.!]*[.!]?"
)
_VESSEL = re.compile(
    r"(?i)\b(?:(?:large|small|medium|big|deep|shallow|wide|heavy|ovenproof|non-stick|lidded|frying"
    r"|square|round|springform|baking|roasting|loaf|cake"
    r"|\d+ ?(?:x ?\d+ ?)?-?(?:cm|inch|litre|quart)),? )*"
    r"(?:saucepan|pan|pot|skillet|wok|tin|dish|tray|sheet|casserole|bowl|blender|processor|mixer)\b"
)
_HOTTEST_CELSIUS = 260  # No home oven is hotter, so a higher figure with no unit is Fahrenheit.


def _nearest(turn: Turn, steps: tuple[str, ...], pattern: re.Pattern[str]) -> list[str]:
    """Return the steps that match. While cooking, that is the current one or the last before it."""
    matching = [step for step in steps if pattern.search(step)]
    if not turn.memory.is_cooking:
        return matching
    return [step for step in steps[: turn.memory.thread.step] if step in matching][-1:] or matching[
        :1
    ]


@act("steps")
def temperature(turn: Turn) -> Said:
    words = turn.reading.words
    numbers = [token.value for token in of_kind(words, "number") if token.value > 30]
    if finds(words, "only goes|reaches|does|gets, not go|get|reach"):
        return Said("In general: Use its highest heat, allow longer, and go by how the dish looks.")
    if numbers and not turn.memory.is_cooking:
        is_celsius = finds(words, "<number> degrees? c|celsius|centigrade")
        is_fahrenheit = finds(words, "<number> degrees? f|fahrenheit")
        return Said(
            _in_scales(numbers[0], "C" * is_celsius or "F" * is_fahrenheit, finds(words, "gas"))
            + "."
        )
    page = page_in_view(turn)
    steps = page.recipe.steps
    asks_hob = finds(words, "heat|pan|hob|flame") and not finds(words, "oven")
    patterns = (_HEAT, _DEGREES) if asks_hob else (_DEGREES, _HEAT)
    found = next(filter(None, (_nearest(turn, steps, pattern) for pattern in patterns)), [])
    if not found:
        return Said(f"The steps of {page.card.name} give no temperature or heat.")
    firsts = filter(None, map(_DEGREES.search, found))
    with_gas = finds(words, "gas")
    scales = dict.fromkeys(_in_scales(float(each[1]), each[2], with_gas) for each in firsts)
    lead = "; ".join(scales) + "." if scales else f"{page.card.name} gives no degrees, but says:"
    if scales and finds(words, "fan|convection") and "fan" not in " ".join(found).lower():
        lead += " The recipe names no fan. For a fan oven, the usual rule is 20 °C (35 °F) less."
    return Said(lines(lead, step_lines(steps, found)))


def _in_scales(degrees: float, scale: str | None, with_gas: bool) -> str:
    is_fahrenheit = (scale or ("F" if degrees > _HOTTEST_CELSIUS else "C")).upper() == "F"
    fahrenheit = degrees if is_fahrenheit else degrees * 1.8 + 32
    mark = round((fahrenheit - 250) / 25)  # Gas mark 1 is 275 °F, and each further one adds 25.
    gas = f", or gas mark {mark}" if with_gas and 1 <= mark <= 9 else ""
    if is_fahrenheit:
        return f"{degrees:g} °F, which is about {5 * round((degrees - 32) / 9)} °C{gas}"
    return f"{degrees:g} °C, which is about {5 * round(fahrenheit / 5)} °F{gas}"


@act("steps")
def tools(turn: Turn) -> Said:
    page = page_in_view(turn)
    steps = _nearest(turn, page.recipe.steps, _VESSEL)
    vessels = {
        key_of(found)[-1]: found for step in steps[::-1] for found in _VESSEL.findall(step)[::-1]
    }
    needed = [f.partition(":")[2] for f in page.card.facts.facets if f.startswith("equipment:")]
    named = [vessel.lower() for vessel in reversed(vessels.values())]
    named = list(dict.fromkeys([*named, *needed]))
    uses = f"Going by its steps, {page.card.name} uses: {listed(named) or 'no equipment'}."
    words = turn.reading.words
    asked = [words[span[-1]].word for span in spans(words, "@tool_asked_about")]
    is_instead = finds(words, "@another_way")
    notes = notes_on(turn.text, "methods") if is_instead else []
    if notes and not (asked and asked[0] in uses and not finds(words, "@negation, without")):
        return Said(lines(f"{uses} It gives no other way.", f"In general: {notes[0]}"))
    if not asked or (tool := asked[0]) in uses:
        return Said(uses)
    if found := mentioning(turn, page.recipe.steps, [tool, re.sub("er$", "", tool)]):
        return Said(lines(f"A {tool} would serve for this:", step_lines(page.recipe.steps, found)))
    return Said(f"It calls for no {tool}. {uses}")


@act("steps")
def keeping(turn: Turn) -> Said:
    """whydish quotes the recipe, and says which kinds of dish keep. It gives no storage times."""
    page = page_in_view(turn)
    recipe, name = page.recipe, page.card.name
    texts = (recipe.description, *recipe.steps, *recipe.notes)
    said = [sentence.strip() for text in texts for sentence in _KEEPING.findall(text)]
    if finds(turn.reading.words, "how long") and not said:
        return Said(f"{name} does not say how long it keeps, and I give no storage times.")
    asks_freezing = finds(turn.reading.words, "freeze|freezer|freezing|frozen|freezable")
    mood, kind = ("freezes well",) * 2 if asks_freezing else ("make ahead", "can be made ahead")
    if not asks_freezing and finds(turn.reading.words, "reheat|reheats|reheated|warm|microwave"):
        kind = "reheats well"
    if f"mood:{mood}" in page.card.facts.facets:
        verdict = f"{name} is the kind of dish that {kind}."
    else:
        verdict = f"I can't tell that {name} {kind}."
    quotes = f"The recipe says: {' '.join(said)}" if said else "The recipe itself doesn't say."
    return Said(f"{verdict} {quotes}")
