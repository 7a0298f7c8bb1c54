"""Learns the classifier's weights. Run it after any change to the examples or the lexicon:

python -m engine.conversation.reading.training
"""

import re
from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from engine.conversation.reading import lexicon
from engine.conversation.reading.classifier import (
    WEIGHT_STEP,
    WEIGHTS,
    features,
    hashed,
    sources_checksum,
)
from engine.conversation.reading.reader import Reader
from engine.food.knowledge import FoodKnowledge
from engine.food.words import data_lines

_LEAST_VARIANTS = 12  # of each example
_USES_OF_A_CHOICE = 4
_LEAST_USES = 3
_LEAST_WEIGHT = 0.1
_STRANGE = ("zorvax", "quibnik", "xandrel plovik")
_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{(\w+)\}")


def _fillers() -> dict[str, list[str]]:
    pairs = (line.split(": ", 1) for line in data_lines(lexicon.DATA / "slots.txt"))
    return {slot: choices.split(" | ") for slot, choices in pairs}


def variants(random: Random) -> Iterator[tuple[str, str]]:
    """Acts and texts: the examples filled in, padded as people pad them, and damaged."""
    fillers = _fillers()
    for act, examples in lexicon.examples().items():
        for example in examples:
            for variant, text in enumerate(_spelled_out(example, random)):
                if variant % 4 == 1:
                    text = f"{{opening}} {text}" if random.random() < 0.6 else f"{text} {{closing}}"
                while _SLOT.search(text):
                    text = _SLOT.sub(lambda found: random.choice(fillers[found[1]]), text)
                words = text.split()
                if variant % 4 == 2 and len(words) > 3:
                    place, replaced = random.randrange(len(words)), random.randrange(2)
                    words[place : place + replaced] = [random.choice(["", *_STRANGE[:2]])]
                elif variant % 6 == 3:  # some slips make another word, which no speller sees
                    slip = random.randrange(len(text))
                    words = (text[:slip] + text[slip + 1 :]).split() if len(words) > 2 else words
                if act == lexicon.OFF_TOPIC and variant % 2:
                    # Off-topic questions are mostly about things that no example names.
                    words = [
                        random.choice(_STRANGE) if _is_rare(w) and random.random() < 0.6 else w
                        for w in words
                    ]
                yield act, " ".join(words)


def _spelled_out(example: str, random: Random) -> Iterator[str]:
    """Several times over, so that each choice is taken a few times."""
    pieces = [piece.split("|") for piece in _CHOICE.split(example)]
    count = max(_LEAST_VARIANTS, _USES_OF_A_CHOICE * max(map(len, pieces)))
    columns = [random.sample((choices * count)[:count], count) for choices in pieces]
    return map("".join, zip(*columns, strict=True))


def _is_rare(word: str) -> bool:
    known = word in lexicon.question_words() or word in lexicon.phrases()
    return not known and word in lexicon.other_words()


def train() -> None:
    reader = Reader(FoodKnowledge())
    acts, texts = zip(*variants(Random(0)), strict=True)
    rows = [hashed(features(reader.joined(reader.read(text)))) for text in texts]
    uses = Counter(feature for row in rows for feature in row)
    kept = np.array(sorted(f for f, count in uses.items() if count >= _LEAST_USES), np.uint32)
    columns = {feature: column for column, feature in enumerate(kept.tolist())}
    rows = [[columns[feature] for feature in row if feature in columns] for row in rows]
    starts = np.cumsum([0, *map(len, rows)])
    matrix = csr_matrix((np.ones(starts[-1], np.float32), np.concatenate(rows), starts))
    # Every sentence has the feature "^", which serves as the intercept.
    model = LogisticRegression(C=0.5, fit_intercept=False, solver="newton-cg", tol=1e-5).fit(
        matrix, acts
    )
    weights = model.coef_.T
    telling = np.abs(weights).max(axis=1) >= _LEAST_WEIGHT
    np.savez_compressed(
        WEIGHTS,
        acts=model.classes_,
        features=kept[telling],
        weights=(weights[telling] / WEIGHT_STEP).round().clip(-127, 127).astype(np.int8),
        checksum=sources_checksum(),
    )


if __name__ == "__main__":
    train()
