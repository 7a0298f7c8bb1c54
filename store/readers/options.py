"""This module holds what a person can tell the readers when a file alone does not say."""

from dataclasses import dataclass

SAVE_THE_PAGE = (
    "Open it in your browser, save it with Ctrl+S (Cmd+S on a Mac), and import the saved file. "
    "Or copy the recipe's text into `whydish add`."
)


@dataclass(frozen=True)
class ReadOptions:
    scale: int | None = None  # --scale: the top of the rating scale
    day_first: bool | None = None  # --day-first or --month-first
    implicit: bool = False  # --implicit: a row of ratings says only that it happened
    source: str | None = None  # --source: replaces the format's own source name
