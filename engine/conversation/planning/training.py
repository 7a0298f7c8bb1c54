"""Learns the weights for plan and shopping sentences. Run it after any change to data/:

python -m engine.conversation.planning.training
"""

import re
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.conversation.planning import examples
from engine.conversation.planning.classifier import NO_VIEW, WEIGHTS, features
from engine.conversation.planning.days import tidy
from engine.conversation.planning.examples import OTHER, TOPICS, WISHES
from engine.conversation.planning.marking import marked
from engine.conversation.reading import lexicon
from engine.conversation.reading.fitting import fit_words
from engine.conversation.reading.linear import hashed
from engine.conversation.reading.templates import filled, spelled_out
from engine.conversation.reading.training import variants
from engine.food.knowledge import FoodKnowledge
from engine.matching.vocabulary import Vocabulary

_TIMES, _LEAST_CHOICES = 8, 5
_STRANGE = ("zorvax", "quibnik")
_REFUSALS, _SHARE_LOST = ("no", "not", "don't"), 0.3
_LEAST_USES, _LEAST_WEIGHT = 6, 0.35
_BROAD, _BREADTH = ("dish", "wish", "tick", "add"), 3  # These acts vary far more than the others.
_EVERY_NTH = 3  # So few of the conversation's own examples stand for all that is not planning.
_OURS = re.compile(r"\b(?:shop|store|grocer|supermarket|cart\b|plan|on (?:the|my) list)")
_OF_AN_ITEM = re.compile(r"(?:\w+ )?(?:add|got|bought)\b(?! any)")
# With a topic in view, it takes over these acts of the conversation.
_TAKEN_OVER = {
    "plan": ("refine", "why", "why_not", "further", "contains", "has_allergen"),
    "shopping": ("pantry", "amount", "ingredients", "search", "why", "again", "contains"),
}

Rows = list[tuple[str, list[int]]]


def _texts(example: examples.Example, random: Random) -> Iterator[str]:
    """Fill it in many times, padded as people pad a sentence, and with words lost or strange."""
    times = _TIMES * (_BREADTH if example.act in _BROAD else 1)
    strange = sorted(examples.example_words().difference(examples.classes(), examples.padding()))
    for n, chosen in enumerate(spelled_out(example.template, random, times, _LEAST_CHOICES)):
        form = "{form}" if example.source != WISHES and n % 3 == 1 else "%s"
        text = filled(filled(form, examples.fillers(), random) % chosen, examples.fillers(), random)
        words = [_or_any(word, strange, random) for word in text.split()]
        for _ in range(n % 3 if len(words) > 3 else 0):
            at = random.randrange(len(words))
            if len(words) > 5 and words[at] not in _REFUSALS and random.random() < _SHARE_LOST:
                del words[at]
            else:
                words.insert(at, _or_any(_STRANGE[0], strange, random))
        yield " ".join(words)


def _or_any(word: str, known: list[str], random: Random) -> str:
    """A word of another act must be no surprise, since "kitchen roll" has one."""
    return random.choice([word, random.choice(known)]) if word in _STRANGE else word


def _fit(name: str, rows: Rows) -> dict[str, NDArray[np.generic]]:
    acts, hashes = zip(*rows, strict=True)
    names, labels = np.unique(acts, return_inverse=True)
    model = fit_words(hashes, (labels == n for n in range(len(names))), _LEAST_USES, _LEAST_WEIGHT)
    return {
        f"{name}_acts": names,
        f"{name}_features": model.features,
        f"{name}_weights": model.weights,
    }


def train() -> None:
    random, vocabulary = Random(0), Vocabulary(FoodKnowledge())

    @cache
    def row(text: str) -> list[int]:
        return hashed(features(marked(tidy(text), vocabulary, examples.fillers()["person"])))

    own = [(each, row(text)) for each in examples.examples() for text in _texts(each, random)]
    others = [(act, text) for act, text in variants(lexicon.examples()) if not _OURS.search(text)]
    arrays = _fit(WISHES, [(each.act, found) for each, found in own if each.source == WISHES])
    for view in (NO_VIEW, *TOPICS):
        rows = [
            (each.act, found)
            for each, found in own
            if each.source in TOPICS and (each.source == view or not each.is_in_view)
        ]
        kept = (text for act, text in others[::_EVERY_NTH] if act not in _TAKEN_OVER.get(view, ()))
        kept = (text for text in kept if view != "shopping" or not _OF_AN_ITEM.match(text))
        arrays |= _fit(view, rows + [(OTHER, row(text)) for text in kept])
    np.savez_compressed(WEIGHTS, checksum=examples.checksum(), allow_pickle=False, **arrays)


if __name__ == "__main__":
    train()
