"""Runs every style for a batch of people, and picks the one to lead with."""

from engine.explainers import counterfactual, rules
from engine.explainers.batch import Batch
from engine.explainers.collaborative import FanOverlap
from engine.explainers.content import FoodIndex, FoodOverlap
from engine.explainers.counterfactual import Removal
from engine.explainers.crowd import Crowd
from engine.explainers.evidence import DEEPEST_EXACT_RANK, Counterfactual, Reasons
from engine.explainers.fans import Groups
from engine.explainers.lire import explain_by_surrogate
from engine.explainers.placement import placements
from engine.explainers.raters import Raters
from engine.explainers.styles import Style

# A cook understands these best, so one of them leads whenever it cites the real movers.
_PLAINEST_STYLES: tuple[Style, ...] = ("content", "collaborative", "global-rules")


def explain(batch: Batch, crowd: Crowd, foods: FoodIndex) -> list[Reasons]:
    """For each case."""
    raters = [
        Raters(crowd, person_cases.ranking.taste, targets)
        for person_cases, targets in zip(batch.people, batch.targets, strict=True)
    ]
    everyone = Groups([each.fans() for each in raters])
    nearest = Groups([each.nearest_fans(rules.NEIGHBOURS) for each in raters])
    food_overlap, fan_overlap = FoodOverlap(batch, foods), FanOverlap(batch, everyone)
    found = [
        Reasons(*evidence)
        for evidence in zip(
            placements(batch, crowd, everyone),
            food_overlap.explain(),
            fan_overlap.explain(),
            rules.explain_by_rules(batch, everyone, rules.LEAST_PEOPLE_GLOBAL),
            rules.explain_by_rules(batch, nearest, rules.LEAST_PEOPLE_LOCAL),
            explain_by_surrogate(batch, raters),
            strict=True,
        )
    ]

    removals, proven = _try_removing(batch, found)
    leads = [(case, positions[0]) for case, (positions, _) in removals.items()]
    for (case, lead), shared in zip(leads, food_overlap.shared(leads), strict=True):
        positions, rank = removals[case]
        found[case].counterfactual = Counterfactual(
            [batch.cited[case][position] for position in positions],
            rank if rank <= DEEPEST_EXACT_RANK else None,
            shared,
            fan_overlap.link(case, lead) if fan_overlap.similarity.item(case, lead) else None,
        )
    for case, reasons in enumerate(found):
        best = proven.get(case, "counterfactual") if case in removals else _last_resort(reasons)
        reasons.best = best
    return found


def _try_removing(
    batch: Batch, found: list[Reasons]
) -> tuple[dict[int, Removal], dict[int, Style]]:
    """By case: its smallest removal, and the plain style without whose ratings it clearly falls."""
    movers = counterfactual.movers(batch)
    removals: dict[int, Removal] = {}
    proven: dict[int, Style] = {}
    for person, person_cases in enumerate(batch.people):
        columns = dict(enumerate(person_cases.columns.tolist(), start=person * batch.size))
        claims = {
            case: claim
            for case in columns
            if (claim := _plain_claim(batch, case, found[case], movers[case]))
        }
        smallest, ranks = counterfactual.smallest_removals(
            person_cases.ranking,
            [(column, movers[case]) for case, column in columns.items()],
            [(columns[case], positions) for case, (_, positions) in claims.items()],
        )
        removals |= {case: each for case, each in zip(columns, smallest, strict=True) if each}
        for (case, (style, _)), rank in zip(claims.items(), ranks, strict=True):
            if rank > counterfactual.clear_fall(person_cases.ranking):
                proven[case] = style
    return removals, proven


def _plain_claim(
    batch: Batch, case: int, reasons: Reasons, movers: list[int]
) -> tuple[Style, list[int]] | None:
    """The first sound plain style that cites the strongest mover and only movers, with those."""
    position_of = {batch.cited[case][position].recipe: position for position in movers}
    for style in _PLAINEST_STYLES if movers else ():
        positions = [position_of.get(cited.recipe, -1) for cited in reasons.cited(style)]
        if movers[0] in positions and -1 not in positions and not reasons.is_weak(style):
            return style, positions
    return None


def _last_resort(reasons: Reasons) -> Style | None:
    """Where no rating moved the recipe, no style is the reason."""
    placement = reasons.placement
    # Far down the list, pulls are too faint to lead with.
    near = placement.rank is not None and placement.rank <= max(
        DEEPEST_EXACT_RANK, placement.list_size
    )
    return "lire" if reasons.lire and placement.moved_by_ratings and near else None
