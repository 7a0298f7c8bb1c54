"""Why this above that?"""

import numpy as np

from engine.cards import Card
from engine.catalog import top_k
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.sentences.badges import health_badge
from engine.sentences.conflicts import left_out
from engine.sentences.phrases import ordinal

_MOST_RATINGS = 2
_CLEARLY_MORE = 1.25


def compare(view: QuestionContext, recipe: str, other: str) -> Answer:
    located = [view.locate(recipe), view.locate(other)]
    ranks = [view.ranking.rank(row) for _, row in located]
    details: dict[str, object] = {
        "ranks": {card.id: rank for (card, _), rank in zip(located, ranks, strict=True)}
    }
    if located[0][1] == located[1][1]:
        return Answer(f"Those are both {located[0][0].name}.", details | {"cause": "same"})
    first, second = ranks
    if first is None or second is None:
        said = [
            f"{card.name} is {ordinal(rank)} for you." if rank else left_out(card, card.name)
            for (card, _), rank in zip(located, ranks, strict=True)
        ]
        return Answer(" ".join(said), details | {"cause": "left out"})

    (upper, upper_row), (lower, lower_row) = located if first < second else located[::-1]
    cause, reason, because = _cause(view, upper, lower, upper_row, lower_row)
    high, low = map(ordinal, sorted([first, second]))
    places = f"{upper.name} is {high} and {lower.name} is {low}."
    details |= {"above": upper.id, "cause": cause, "because": because}
    return Answer(view.marked(f"{places} {reason}"), details)


def _cause(
    view: QuestionContext, upper: Card, lower: Card, up: int, low: int
) -> tuple[str, str, list[str]]:
    ranking = view.ranking
    rerank = ranking.settings.rerank
    if rerank and ranking.rank_by_taste(low) <= rerank[0]:
        scores = [card.facts.scores.balance for card in (upper, lower)]
        if scores[0] is not None and scores[0] != scores[1]:
            against = "none known" if scores[1] is None else f"{scores[1]:,.0f}"
            return (
                "health",
                f"The first has the better balance score: {scores[0]:,.0f} against {against}.",
                [],
            )
    gap = float(ranking.scores[up] - ranking.scores[low])
    if gap < 0:
        return (
            "variety",
            f"{lower.name} scores higher, but your list has that dish twice already.",
            [],
        )
    if gap == 0:
        return "tie", "They score the same, so they stand in the order that they were added.", []

    boost = view.query.candidate_mask.boost
    for cause, fit in (("request", boost.by_request), ("likes", boost.by_likes)):
        if fit is not None and fit[up] - fit[low] > gap / 2:
            return cause, f"Mostly it is that {upper.name} fits your {cause} better.", []

    health_gap = ranking.health_weight * float(ranking.health[up] - ranking.health[low])
    if health_gap > gap / 2:
        cards = upper, lower
        grades = [card.facts.scores.grade or "" for card in cards]
        badges = [health_badge(card.facts) for card in cards]
        reason = f"Mostly it is the health weight, which favours the nutrition of {upper.name}"
        if all(badges) and grades[0] < grades[1]:
            reason = f"Mostly it is health: {upper.name} has {badges[0]}, against {badges[1]}"
        taste = " By taste alone the order would be reversed." * (
            health_gap > gap and ranking.taste_counts
        )
        return "health", f"{reason}.{taste}", []

    despite = f" That outweighs the health weight, which favours {lower.name}." * (health_gap < 0)
    influence = ranking.probe.influence(np.array([up, low]))
    favours = influence[:, 0] - influence[:, 1]
    if favours.sum() <= max(0, ranking.taste_scores[up] - ranking.taste_scores[low]) / 2:
        if upper.crowd_count <= _CLEARLY_MORE * lower.crowd_count:
            said = f"Mostly it is not your ratings: {upper.name} starts higher for everyone."
            return "recommender", said + despite, []
        raters = "simulated raters" if upper.crowd_simulated else "people"
        counts = f"{upper.crowd_count:,} {raters} rated {upper.name}, against {lower.crowd_count:,}"
        return "popularity", f"Mostly it is popularity, not your ratings: {counts}.{despite}", []
    positions = top_k(favours, _MOST_RATINGS)
    phrase, ids = view.cite(positions[favours[positions] > favours.max() / 4])
    return "taste", f"Your ratings favour {upper.name}, above all {phrase}.{despite}", ids
