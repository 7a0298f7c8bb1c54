"""Guesses the wish that a story implies: "my feet are killing me" asks for something easy."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from engine.conversation.reading import lexicon
from engine.conversation.reading.classifier import Classifier
from engine.conversation.reading.clauses import Clause, run_of
from engine.conversation.reading.patterns import finds, fits
from engine.conversation.reading.stances import Phrase
from engine.conversation.reading.tokens import Token, Tokens
from engine.food.words import stem

WEIGHTS = lexicon.DATA / "situations.npz"
NO_WISH = "nothing"
_MASKED = frozenset({"food", "dish", "thing", "number", "minutes", "others", "cuisine", "course"})
_LEAST_WORDS = 3
_MOST_CLAUSES = 4
_LEAST_SCORE = 0  # Below this, about half of the guesses are wrong.


def features(tokens: Tokens) -> set[str]:
    """What a story is about lies in its words, and hardly in their order."""
    words = [word for token in tokens for word in _words(token)]
    return {"^", *words, *(word[:5] + "-" for word in words), *map(" ".join, pairwise(words))}


def _words(token: Token) -> list[str]:
    if token.kind in _MASKED:
        return [f"<{token.kind}>"]
    return [stem(word) for word in token.word.split() if word.isalpha()]


@cache
def classifier() -> Classifier:
    return Classifier(WEIGHTS, features)


def _is_a_story(clause: Clause) -> bool:
    return not (clause.is_question or finds(clause.tokens, "@plain_about_food"))


def implied_wish(phrases: Sequence[Phrase]) -> str | None:
    """Only the statements that name no food, diet or nutrient are a story."""
    clauses = dict.fromkeys(phrase.clause for phrase in phrases)
    story = [clause for clause in clauses if _is_a_story(clause)]
    runs = dict.fromkeys([tuple(story), *((clause,) for clause in story[:_MOST_CLAUSES])])
    guesses = []
    for run in runs:
        tokens = [token for clause in run for token in clause.tokens]
        if len(tokens) >= _LEAST_WORDS and not fits(tokens, "@idle_word|@innocent_word+"):
            scores = classifier().scores(run_of(run))
            guesses.append(max(zip(scores.values(), scores, strict=True)))
    sure = [guess for guess in guesses if guess[0] >= _LEAST_SCORE and guess[1] != NO_WISH]
    return max(sure)[1] if sure else None
