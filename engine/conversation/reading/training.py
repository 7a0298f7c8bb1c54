"""Learns the classifier's weights. Run it after any change to the examples or the lexicon:

python -m engine.conversation.reading.training

It needs the encoder, which `whydish get encoder` downloads.
"""

import re
from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from engine.conversation.reading import classifier, lexicon
from engine.conversation.reading.reader import Reader
from engine.food.knowledge import FoodKnowledge
from engine.food.words import data_lines
from engine.matching.encoder import Encoder, encoder_folder

_FORMS = 4  # Each example is learned as it stands, padded, with a strange word, and with a slip.
_LEAST_FILLINGS = 3  # An example with choices or slots is filled in so many times.
_LEAST_USES = 2
_LEAST_WEIGHT = 0.18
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
                if variant % _FORMS == 1:
                    text = f"{{opening}} {text}" if random.random() < 0.6 else f"{text} {{closing}}"
                while _SLOT.search(text):
                    text = _SLOT.sub(lambda found: random.choice(fillers[found[1]]), text)
                words = text.split()
                if variant % _FORMS == 2 and len(words) > 3:
                    place, replaced = random.randrange(len(words)), random.randrange(2)
                    words[place : place + replaced] = [random.choice(["", *_STRANGE[:2]])]
                elif variant % _FORMS == 3:  # some slips make another word, which no speller sees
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
    is_template = len(pieces) > 1 or bool(_SLOT.search(example))
    count = _FORMS * max(_LEAST_FILLINGS if is_template else 1, *map(len, pieces))
    columns = [random.sample((choices * count)[:count], count) for choices in pieces]
    return map("".join, zip(*columns, strict=True))


def _is_rare(word: str) -> bool:
    known = word in lexicon.question_words() or word in lexicon.phrases()
    return not known and word in lexicon.other_words()


def _fitted(
    inputs: csr_matrix | NDArray[np.float32], acts: list[str], names: list[str]
) -> NDArray[np.int8]:
    """Return a column of weights for each name, which tells its sentences from all the others."""
    members = {classifier.LIST: classifier.LISTING}
    model = LinearSVC(fit_intercept=False, dual=True, tol=0.01, random_state=0)
    columns = [model.fit(inputs, np.isin(acts, members.get(n, n))).coef_[0] for n in names]
    return np.array((np.array(columns).T / classifier.WEIGHT_STEP).round().clip(-127, 127), np.int8)


def train() -> None:
    reader, encoder = Reader(FoodKnowledge()), Encoder(encoder_folder())
    acts, texts = map(list, zip(*variants(Random(0)), strict=True))
    read = [reader.joined(reader.read(text)) for text in texts]
    rows = [classifier.hashed(classifier.features(tokens)) for tokens in read]
    features, columns, uses = np.unique(
        np.concatenate(rows), return_inverse=True, return_counts=True
    )
    sizes = np.array([len(row) for row in rows])
    # Every sentence has the feature "^", which serves as the intercept.
    words = csr_matrix((np.repeat(sizes**-0.5, sizes), columns, np.cumsum([0, *sizes])))
    names = [*lexicon.examples(), classifier.LIST]
    weights = _fitted(words[:, uses >= _LEAST_USES], acts, names)
    weights[np.abs(weights) < _LEAST_WEIGHT / classifier.WEIGHT_STEP / 2] = 0
    telling = np.abs(weights).max(axis=1) >= _LEAST_WEIGHT / classifier.WEIGHT_STEP
    vectors = [np.append(encoder.encode(classifier.sentence(x)), 1) for x in read[::_FORMS]]
    np.savez_compressed(
        classifier.WEIGHTS,
        acts=names,
        features=features[uses >= _LEAST_USES][telling].astype(np.uint32),
        weights=weights[telling],
        meanings=_fitted(np.array(vectors), acts[::_FORMS], names),
        checksum=classifier.sources_checksum(),
    )


if __name__ == "__main__":
    train()
