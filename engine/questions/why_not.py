"""Why not this one? Its rank, and what really holds it back."""

import numpy as np

from engine.cards import Card
from engine.catalog import top_k
from engine.explainers.evidence import MOST_CITED
from engine.explainers.surrogate import NEUTRAL_STARS
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.sentences.conflicts import left_out
from engine.sentences.phrases import listed, ordinal

# A pull this small beside the list's own is the faint echo that every recipe has of every other.
_FAINT_SHARE = 0.35
_CLEAR_RISE = 0.8

Cause = tuple[str, str, dict[str, object]]


def why_not(view: QuestionContext, recipe: str) -> Answer:
    card, row = view.locate(recipe)
    rank = view.ranking.rank(row)
    details: dict[str, object] = {"recipe": card.id, "rank": rank}
    if rank is None:
        return Answer(left_out(card, card.name), details | {"cause": _closed_cause(card)})
    if rank <= view.top:
        return Answer(
            f"{card.name} is in your list: it is {ordinal(rank)}.", details | {"cause": "listed"}
        )
    cause, said, numbers = (
        _variety(view, row)
        or _low_rating(view, row, rank)
        or _health(view, row)
        or _taste(view, row)
    )
    text = view.marked(f"{card.name} is {ordinal(rank)} for you. {said}")
    return Answer(text, details | {"cause": cause} | numbers)


def _closed_cause(card: Card) -> str:
    if card.rating and not card.conflicts:
        return "rated"
    if (card.last_eaten or card.twin_eaten) and not card.conflicts:
        return "eaten"
    return "dismissed" if card.mark == "dismissed" and not card.conflicts else "filter"


def _variety(view: QuestionContext, row: int) -> Cause | None:
    ranking, dish = view.ranking, view.model.features.dish
    shown = ranking.top(view.top)
    versions = view.cards(shown[dish[shown] == dish[row]])
    if (
        ranking.settings.rerank
        or not versions
        or ranking.scores[row] <= ranking.scores[shown].min()
    ):
        return None
    names = listed([card.name for card in versions])
    said = f"It scores well enough, but your list already has that dish twice: {names}."
    return "variety", said, {"versions": [card.id for card in versions]}


def _low_rating(view: QuestionContext, row: int, rank: int) -> Cause | None:
    ranking, stars = view.ranking, view.query.taste.stars
    low = (stars > 0) & (stars < NEUTRAL_STARS)
    if not low.any():
        return None
    influence = ranking.probe.influence(np.array([row]))[:, 0]
    pushes = -influence * low
    positions = top_k(pushes, MOST_CITED)
    positions = positions[pushes[positions] > _FAINT_SHARE * pushes.max()]
    if not len(positions):
        return None
    removed = np.isin(np.arange(len(stars)), positions)
    [without] = ranking.ranks_without(removed[None], row)
    outweighs_likes = influence.sum() < 0 and without < _CLEAR_RISE * rank
    if without > max(view.top, rank // 2) and not outweighs_likes:
        return None
    phrase, ids = view.cite(positions)
    said = f"A low rating pushes it down: without {phrase}, it would be {ordinal(without)}."
    return "low rating", said, {"because": ids, "rank_without": without}


def _health(view: QuestionContext, row: int) -> Cause | None:
    by_taste = view.ranking.rank_by_taste(row)
    if by_taste > view.top and view.ranking.taste_counts:
        return None
    said = f"Health holds it back: by taste alone it would be {ordinal(by_taste)}."
    if not view.ranking.taste_counts:
        said = "Your list is ranked by health alone, and others do better."
    return "health", said, {"rank_by_taste": by_taste}


def _taste(view: QuestionContext, row: int) -> Cause:
    ranking, taste = view.ranking, view.query.taste
    if not len(taste.rated):
        said = "You haven't rated anything yet, so nothing ties it to your taste."
        return "no link", said, {}
    influence = ranking.probe.influence(np.array([row, *ranking.top(view.top)]))
    pulls = influence.clip(min=0) * taste.favourable[:, None]
    if pulls[:, 0].sum() <= _FAINT_SHARE * np.median(pulls[:, 1:].sum(axis=0)):
        return "no link", "Little or nothing ties it to the recipes that you liked.", {}
    phrase, ids = view.cite(top_k(pulls[:, 0], 1))
    said = f"It gets a lift from {phrase}, but other recipes fit your ratings better."
    return "outscored", said, {"because": ids}
