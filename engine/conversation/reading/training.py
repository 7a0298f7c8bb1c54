"""Learns the classifiers' weights. Run it after any change to the examples or the lexicon:

python -m engine.conversation.reading.training

It needs the encoder, which `whydish get encoder` downloads.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np

from engine.conversation.reading import classifier, lexicon, situations
from engine.conversation.reading.fitting import fit_words, fitted
from engine.conversation.reading.linear import hashed
from engine.conversation.reading.reader import Reader
from engine.conversation.reading.templates import filled, fillers_in, spelled_out
from engine.conversation.reading.tokens import Tokens
from engine.food.knowledge import FoodKnowledge
from engine.matching.encoder import Encoder, encoder_folder

_FORMS = 4  # Each example is learned as it stands, padded, with a strange word, and with a slip.
_LEAST_FILLINGS = 3  # An example with choices or slots is filled in so many times.
_LEAST_USES = 2
_LEAST_WEIGHT = 0.18
_STRANGE = ("zorvax", "quibnik", "xandrel plovik")


def variants(labelled: Mapping[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Acts and texts: the examples filled in, padded as people pad them, and damaged."""
    fillers, random = fillers_in(lexicon.DATA), Random(0)
    for act, examples in labelled.items():
        for example in examples:
            for variant, text in enumerate(spelled_out(example, random, _FORMS, _LEAST_FILLINGS)):
                if variant % _FORMS == 1:
                    text = f"{{opening}} {text}" if random.random() < 0.6 else f"{text} {{closing}}"
                text = filled(text, fillers, random)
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


def _is_rare(word: str) -> bool:
    known = word in lexicon.question_words() or word in lexicon.phrases()
    return not known and word in lexicon.other_words()


def _learn(
    path: Path,
    texts: Iterable[tuple[str, Tokens]],
    features: Callable[[Tokens], set[str]],
    groups: Mapping[str, Sequence[str]],
) -> None:
    """Each label gets a column of weights, and so does each group of labels."""
    labels, read = map(list, zip(*texts, strict=True))
    names, encoder = [*dict.fromkeys(labels), *groups], Encoder(encoder_folder())
    classes = [np.isin(labels, groups.get(name, name)) for name in names]
    words = fit_words([hashed(features(x)) for x in read], classes, _LEAST_USES, _LEAST_WEIGHT)
    vectors = [np.append(encoder.encode(classifier.sentence(x)), 1) for x in read[::_FORMS]]
    np.savez_compressed(
        path,
        acts=names,
        features=words.features,
        weights=words.weights,
        meanings=fitted(np.array(vectors), (each[::_FORMS] for each in classes)),
        checksum=classifier.sources_checksum(),
    )


def train() -> None:
    reader = Reader(FoodKnowledge())
    acts = ((act, reader.joined(reader.read(x))) for act, x in variants(lexicon.examples()))
    _learn(classifier.WEIGHTS, acts, classifier.features, {classifier.LIST: classifier.LISTING})
    stories = ((wish, reader.read(text)) for wish, text in variants(lexicon.situations()))
    _learn(situations.WEIGHTS, stories, situations.features, {})


if __name__ == "__main__":
    train()
