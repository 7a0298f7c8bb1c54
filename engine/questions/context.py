"""This module holds what answering a question starts from."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.cards import Card
from engine.catalog import NO_STARS, Indices, Mask
from engine.directory import Directory
from engine.keyset import KeySet
from engine.precompute.model import Model
from engine.precompute.query import RankingQuery
from engine.ranking.ranking import Ranking
from engine.sentences.phrases import ratings_phrase
from engine.sentences.templates import TEMPLATES
from store.errors import NotFoundError
from store.records import Person


class QuestionContext:
    """This is one person's ranking of the whole catalog, and the way between its rows and cards."""

    def __init__(self, directory: Directory, person: Person, query: RankingQuery) -> None:
        self.directory, self.person, self.query = directory, person, query
        self.model, self.top = query.model, query.settings.top

    @cached_property
    def ranking(self) -> Ranking:
        return self.query.ranking()

    def marked(self, text: str) -> str:
        return marked(self.model, text)

    def locate(self, recipe: str) -> tuple[Card, int]:
        card = self.directory.card(recipe, self.person)
        rows = self.model.rows([card.key])
        if not len(rows):
            raise NotFoundError(f"{card.name} was removed.")
        return card, rows.item()

    def cards(self, rows: Indices | Sequence[int]) -> list[Card]:
        keys = self.model.recipe_keys[np.asarray(rows, np.intp)].tolist()
        return self.directory.cards(keys, self.person)

    def mask(self, recipes: KeySet) -> Mask:
        return recipes.holds(self.model.recipe_keys)

    def cite(self, positions: Indices) -> tuple[str, list[str]]:
        """Some of the person's ratings as a phrase, and those recipes' ids."""
        taste = self.query.taste
        cards = self.cards(taste.rated[positions])
        given = [
            None if each == NO_STARS else round(each, 2)
            for each in taste.stated[positions].tolist()
        ]
        names = [card.name for card in cards]
        return ratings_phrase(list(zip(names, given, strict=True))), [card.id for card in cards]


def marked(model: Model, text: str) -> str:
    """Say, inside its last sentence, that an answer leans on simulated raters."""
    if not model.crowd.simulated_count or "simulated" in text:
        return text
    return f"{text.removesuffix('.')} {TEMPLATES['learned_from_simulated']}."
