"""General kitchen notes, for what no recipe says: what a word means, or how to mend a sauce."""

from functools import cache
from typing import Literal

from engine.conversation.acts import act
from engine.conversation.reading.lexicon import DATA
from engine.conversation.reading.patterns import spans
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.food.words import Key, Phrases, data_lines, key_of


@cache
def _notes() -> dict[str, dict[Key, str]]:
    topics: dict[str, dict[Key, str]] = {}
    for line in data_lines(DATA / "notes.txt"):
        if line.startswith("["):
            notes = topics.setdefault(line.strip("[]"), {})
        else:
            names, _, note = line.partition(": ")
            notes |= dict.fromkeys(map(key_of, names.split("/")), note)
    return topics


@cache
def _phrases(topic: str) -> Phrases[str]:
    return Phrases(_notes()[topic])


def notes_on(text: str, topic: Literal["terms", "methods"]) -> list[str]:
    return list(dict.fromkeys(note for _, _, note in _phrases(topic).find(key_of(text))))


def advice(turn: Turn, topic: Literal["troubles", "basics", "forms"], title: str = "") -> str:
    """Return the note that the most words call for. A title tells flat cookies from a flat loaf."""
    words, said, notes = turn.reading.words, set(key_of(turn.text)), _notes()[topic]
    known = said.union(key_of(title))
    degrees = spans(words, "@to_a_degree+ !more|less|<stop>? <any>")
    stressed = {word for span in degrees for n in span for word in key_of(words[n].word)}

    def is_called_for(name: Key) -> bool:
        if name[:1] == key_of("very"):
            return stressed.issuperset(name[1:])
        return name[0] in said and known.issuperset(name)

    fitting = list(filter(is_called_for, notes))
    return f"In general: {notes[max(fitting, key=len)]}" if fitting else ""


@act("help")
def basics(turn: Turn) -> Said:
    return Said(advice(turn, "basics"))


@act("help")
def define(turn: Turn) -> Said:
    foods = of_kind(turn.reading.words, "food")
    in_view = turn.memory.focus or next(iter(turn.memory.listed), None)
    if foods and in_view:  # "What could I use instead?" may follow.
        turn.memory.about(in_view).food = foods[0].word
    if notes := notes_on(turn.text, "terms"):
        return Said(f"In general: {lines(*notes[:2])}")
    if note := advice(turn, "troubles"):
        return Said(note)
    for food in foods[:1]:
        families = turn.app.foods.knowledge.parse(food.word).identity.families
        kinds = [family for family in families if key_of(family) != key_of(food.word)]
        known = f"All I know is that {food.word} counts as {kinds[0]}. " if kinds else ""
        return Said(f'{known or "I have no note on that. "}Ask "what instead of {food.word}?".')
    return Said("I have no note on that word.")
