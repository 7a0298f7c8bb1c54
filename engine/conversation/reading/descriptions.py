"""Picks out the words of a phrase that may describe a dish."""

from collections.abc import Sequence

from engine.conversation.reading.patterns import spans
from engine.conversation.reading.stances import Phrase, Stance
from engine.conversation.reading.tokens import Token, Tokens
from engine.matching.vocabulary import Vocabulary

_COURSES = {"side": "side dish", "dessert": "dessert", "main": "dinner"}
_KEPT = frozenset({"or", "/", "for", "with", "and", "of"})  # These tie wishes together.
_LONGEST_TERM = 5


def describing_words(phrases: Sequence[Phrase]) -> str:
    """Return the text for the encoder. It is deaf to a "not", so what may do harm is left out."""
    telling = (phrase for phrase in phrases if phrase.stance not in (Stance.HARM, Stance.DOUBT))
    return " ".join(token.word for phrase in telling for token in phrase.tokens)


def description_in(tokens: Tokens, vocabulary: Vocabulary) -> str:
    """Return the words that may describe a dish. A phrase such as "on a budget" stays whole."""
    steering = {index for span in spans(tokens, "@steering") for index in span}
    # The words of questions and of the grammar describe nothing, unless they are terms as well.
    steering |= {n for n, t in enumerate(tokens) if not (t.kind or t.term or t.word in _KEPT)}
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + _LONGEST_TERM, len(tokens)) + 1):
            if not steering.isdisjoint(range(start, end)) and _is_term(
                tokens[start:end], vocabulary
            ):
                steering -= set(range(start, end))
    steering |= {span[-1] for span in spans(tokens, "@no_term_here")}
    kept = ("," if index in steering else _meant(token) for index, token in enumerate(tokens))
    return " ".join(kept)


def _meant(token: Token) -> str:
    """The lexicon knows that "boiling outside" asks for something cold, and not for boiled food."""
    if token.kind == "course" and (
        token.value != "main" or not token.term or token.word in ("main", "mains")
    ):
        return _COURSES.get(token.value, token.word)
    if token.word in ("easier", "simpler", "plainer"):
        return "easy"
    return str(token.value) if token.kind == "mood" and not token.term else token.word


def _is_term(tokens: Tokens, vocabulary: Vocabulary) -> bool:
    if len(tokens) == 1:
        return tokens[0].term is not None or tokens[0].kind in ("course", "mood")
    term = vocabulary.term(" ".join(token.word for token in tokens))
    return term is not None and term.kind != "food"  # The reader has joined the names of foods.
