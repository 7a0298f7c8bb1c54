"""Lasting likes, which a profile holds as words: "spicy", "Korean", "less salt", "not sweet"."""

from typing import get_args

from engine.matching.terms import Measure, Quality, Term
from engine.matching.vocabulary import Vocabulary
from engine.matching.wishes import Avoid, Lean, Want, Wish
from store.errors import UsageError
from store.text import fold

_LEANS = [
    Lean(towards, more)
    for towards in (*get_args(Measure), *get_args(Quality))
    for more in (False, True)
]
_SYNONYMS = {
    "low": "less", "lower": "less", "fewer": "less", "high": "more", "higher": "more",
    "sugar": "sugars", "calories": "kcal", "calorie": "kcal", "carb": "carbs", "fiber": "fibre",
    "veg": "vegetables",
}  # fmt: skip
_BY_LABEL = {lean.label: lean for lean in _LEANS} | {
    f"{'more' if lean.more else 'less'} {lean.towards}": lean for lean in _LEANS
}


def read_like(text: str, vocabulary: Vocabulary) -> list[Wish]:
    """Give the wishes in a like. Reading a wish's label gives that wish again."""
    words = fold(text).split()
    usual = " ".join(_SYNONYMS.get(word, word) for word in words)
    if lean := _BY_LABEL.get(" ".join(words)) or _BY_LABEL.get(usual):
        return [lean]
    if words[:1] in (["not"], ["no"], ["less"], ["fewer"]):
        return [Avoid(part.term) for part in vocabulary.refused(" ".join(words[1:]))]
    return [Want(want.terms) for want in vocabulary.wants(text)]


def like_label(wish: Wish) -> str:
    return wish.label.removeprefix("with ").replace('"', "")


def tidy_likes(texts: list[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    """Give each like its usual wording. A later like replaces an earlier one of the same thing."""
    likes: dict[object, str] = {}
    for text in texts:
        wishes = read_like(text, vocabulary)
        if not wishes:
            raise UsageError(f'"{text}" names nothing to like. Try "spicy", "Thai" or "less salt".')
        likes |= {_subject(wish): like_label(wish) for wish in wishes}
    return tuple(likes.values())


def _subject(wish: Wish) -> str | tuple[Term, ...]:
    if isinstance(wish, Lean):
        return "salt" if wish.towards == "sodium" else wish.towards
    return wish.terms if isinstance(wish, Want) else (wish.term,)
