"""Holds the paper's thresholds, and the choices that its text leaves open."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

PaperStyle = Literal["content", "collaborative", "global-rules", "local-rules", "lire"]
Similarity = Literal["jaccard", "dice", "share"]
Nearness = Literal["msd", "cosine", "shared-likes"]
Baskets = Literal["likes", "predictions"]
Features = Literal["all", "rated"]
SetSize = Literal["up-to", "exact"]

PAPER_STYLES: tuple[PaperStyle, ...] = get_args(PaperStyle)
GLOBAL_SUPPORT, LOCAL_SUPPORT = 0.015, 0.04
CONFIDENCES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
LARGEST_SET = 10
LONGEST_LIST = 10
# The top n, and the p of them that the re-ranking keeps.
LISTS = ((3, None), (5, None), (10, None), (5, 3), (10, 5))


@dataclass(frozen=True)
class FidelityProtocol:
    model: str = "funk-svd"
    styles: tuple[PaperStyle, ...] = PAPER_STYLES
    people: int = 1000  # at most so many get a list, though everyone's ratings count
    similarity: Similarity = "jaccard"
    neighbours: Nearness = "msd"
    transactions: Baskets = "likes"
    features: Features = "all"
    set_size: SetSize = "up-to"
    lists: Path | None = None  # Another system's lists stand in for the black box's.


class Measure(NamedTuple):
    """This is a style with one of its parameters. Its re-ranked lists are in the table six further
    on."""

    table: int
    style: PaperStyle
    parameter: str
    values: tuple[float, ...]

    def passes(self, strengths: Any, value: float) -> Any:
        return strengths > value if self.parameter == "delta" else strengths >= value

    def table_of(self, keep: int | None) -> int:
        return self.table + 6 * bool(keep)


MEASURES = SIMILAR_FOODS, SHARED_FOODS, SHARED_FANS, GLOBAL_RULES, LOCAL_RULES, LIRE = (
    Measure(5, "content", "delta", (0.0, 0.1, 0.2, 0.3, 0.4)),
    Measure(6, "content", "m", (1, 2, 3, 4, 5)),
    Measure(7, "collaborative", "delta", (0.06, 0.09, 0.12, 0.15, 0.18)),
    Measure(8, "global-rules", "confidence", CONFIDENCES),
    Measure(9, "local-rules", "confidence", CONFIDENCES),
    Measure(10, "lire", "set_size", tuple(range(1, LARGEST_SET + 1))),
)
