"""Holds the ways in which a researcher may depart from Trattner and Elsweiler's protocol."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from store.errors import UsageError

SplitKind = Literal["folds", "temporal", "leave-last-out"]


@dataclass(frozen=True)
class AccuracyProtocol:
    k: int = 10  # the length of the lists
    split: SplitKind = "folds"
    stars: bool = False  # Models see the real stars, and only held-out likes are to be found.
    denoise: bool = False
    train: Path | None = None
    test: Path | None = None
    lists: Path | None = None

    def check(self, experiment: str) -> None:
        is_own_split = self.split != "folds" or self.test
        for is_wrong, problem in (
            (self.k < 1, "--k is at least 1."),
            (self.split not in get_args(SplitKind), f'There is no split "{self.split}".'),
            (self.test and self.split != "folds", "--test is a split already. Leave out --split."),
            ((self.train or self.lists) and not self.test, "--train and --lists need --test."),
            (self.denoise and not self.stars, "--denoise corrects stars, so it needs --stars."),
            (
                is_own_split and experiment not in ("models", "similarities"),
                f"The {experiment} experiment makes its own splits.",
            ),
            (
                self != AccuracyProtocol() and experiment in ("bootstrap", "health"),
                f"The {experiment} experiment takes neither --k nor --stars.",
            ),
        ):
            if is_wrong:
                raise UsageError(problem)
