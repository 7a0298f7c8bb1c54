"""General kitchen notes, for what no recipe says: what a word means, or how to mend a sauce."""

from functools import cache
from typing import Literal

from engine.conversation.acts import act
from engine.conversation.reading.lexicon import DATA
from engine.conversation.reading.tokens import of_kind
from engine.conversation.reply import Said, lines
from engine.conversation.turn import Turn
from engine.food.words import Phrases, data_lines, key_of

Topic = Literal["terms", "troubles", "methods"]


@cache
def _notes() -> dict[str, Phrases[str]]:
    topics: dict[str, dict[tuple[str, ...], str]] = {}
    for line in data_lines(DATA / "notes.txt"):
        if line.startswith("["):
            notes = topics.setdefault(line.strip("[]"), {})
        else:
            names, _, note = line.partition(": ")
            notes |= dict.fromkeys(map(key_of, names.split("/")), note)
    return {topic: Phrases(notes) for topic, notes in topics.items()}


def notes_on(text: str, topic: Topic) -> list[str]:
    return list(dict.fromkeys(note for _, _, note in _notes()[topic].find(key_of(text))))


@act("help")
def define(turn: Turn) -> Said:
    if notes := notes_on(turn.text, "terms") or notes_on(turn.text, "troubles"):
        return Said(f"In general: {lines(*notes[:2])}")
    for food in of_kind(turn.reading.words, "food")[:1]:
        families = turn.app.foods.knowledge.parse(food.word).identity.families
        kinds = [family for family in families if key_of(family) != key_of(food.word)]
        known = f"All I know is that {food.word} counts as {kinds[0]}. " if kinds else ""
        return Said(f'{known or "I have no note on that. "}Ask "what instead of {food.word}?".')
    return Said("I have no note on that word.")
