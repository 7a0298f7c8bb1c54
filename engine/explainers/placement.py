"""Finds where each recipe stands, and what put it there apart from single ratings."""

from typing import Literal

from engine.explainers.batch import Batch, PersonCases
from engine.explainers.crowd import Crowd
from engine.explainers.evidence import Placement
from engine.taste import Taste


def placements(batch: Batch) -> list[Placement]:
    crowd, everyone = batch.crowd, batch.everyone
    moved = ((batch.influence * batch.favourable[:, None]).max(axis=2) > 0).tolist()
    fans = everyone.fans.reshape(-1, batch.size).tolist()
    likes, others = batch.liked.sum(axis=1).tolist(), everyone.population[:: batch.size].tolist()
    return [
        placement
        for figures in zip(batch.people, moved, fans, likes, others, strict=True)
        for placement in _of_person(crowd, *figures)
    ]


def _of_person(
    crowd: Crowd,
    person_cases: PersonCases,
    moved: list[bool],
    fans: list[int],
    likes: int,
    others: int,
) -> list[Placement]:
    ranking, taste = person_cases.ranking, person_cases.ranking.taste
    size = ranking.settings.top
    health_counts = bool(ranking.settings.rerank or ranking.settings.health)
    columns: list[int] = person_cases.columns.tolist()
    unrated = ranking.top_unrated(size).tolist()
    by_taste = ranking.top_by_taste(size).tolist() if health_counts else columns
    unfiltered = (
        ranking.top_unfiltered(size).tolist() if ranking.candidate_mask.filtered else columns
    )
    states_likes = bool(ranking.candidate_mask.boost.meeting)
    without_likes = ranking.top_without_likes(size).tolist() if states_likes else columns
    wholesome = ranking.wholesome(person_cases.columns).tolist()
    newcomer, ratings = not len(taste.passed_over), len(taste.rated)
    simulated = _simulated(crowd, taste, others)
    return [
        Placement(
            person_cases.ranks[at],
            size,
            newcomer,
            ratings,
            likes,
            fans[at],
            others,
            simulated,
            taste_counts=ranking.taste_counts,
            moved_by_ratings=moved[at] and ranking.taste_counts,
            listed_without_ratings=listed and column in unrated,
            healthy=wholesome[at] and health_counts,
            lifted_by_health=listed and column not in by_taste,
            lifted_by_filters=listed and column not in unfiltered,
            filtered=ranking.candidate_mask.filtered,
            likes_met=ranking.likes_met(column) if states_likes else (),
            lifted_by_likes=listed and column not in without_likes,
        )
        for at, (column, listed) in enumerate(zip(columns, person_cases.listed, strict=True))
    ]


def _simulated(crowd: Crowd, taste: Taste, others: int) -> Literal["none", "some", "all"]:
    row = taste.crowd_row
    simulated = crowd.simulated_count - (row is not None and bool(crowd.simulated[row]))
    return "none" if not simulated else "all" if simulated == others else "some"
