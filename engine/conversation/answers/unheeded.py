"""Says which words of a request had no effect, so that nobody relies on them."""

from engine.conversation.reading.requests import wishes_in
from engine.conversation.reading.senses import unknown_allergies
from engine.conversation.reading.tokens import Tokens, of_kind
from engine.conversation.reading.understanding import Reading
from engine.conversation.reply import Said, lines
from engine.sentences.phrases import listed

_CHOOSING = ("recommend", "search", "pantry", "refine", "more", "restrict")


def unheeded(tokens: Tokens, reading: Reading, said: Said) -> str:
    if not (said.changed or said.recipes) or reading.act not in _CHOOSING:
        return ""
    foods = [f'"{token.typed}"' for token in unknown_allergies(tokens)]
    leading = [token.parts[0] for token in of_kind(tokens, "thing") if len(token.parts) == 2]
    moods = [
        f'"{token.word}"'
        for token in of_kind([*tokens, *leading], "mood")
        if not wishes_in([token]) and token.word != "tasty"
    ]
    return lines(
        f"I know no food called {listed(foods, 'or')}, so that is not left out. Name each food."
        if foods
        else "",
        f"I can't filter by {listed(moods, 'or')}." if moods else "",
    )
