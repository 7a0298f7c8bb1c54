"""Saves many participants' answers with one write to the disk."""

from collections.abc import Callable, Sequence

from engine.study.pages import Page
from engine.study.study import Study
from store.errors import BusyError, UsageError

_LOCK_WAIT_SECONDS = 30  # After that, a participant is better told than kept waiting.


def turn_together(study: Study, turns: Sequence[Callable[[], Page]]) -> list[Page | Exception]:
    """Give each turn's page or its error. A page is given only once its answer is on the disk."""
    try:
        with study.db.transaction(_LOCK_WAIT_SECONDS):
            return [_attempt(turn) for turn in turns]
    except Exception as error:
        if len(turns) == 1 or isinstance(error, BusyError):
            return [error] * len(turns)
    # Nothing was saved, and one person's failure must not be another's.
    return [result for turn in turns for result in turn_together(study, [turn])]


def _attempt(turn: Callable[[], Page]) -> Page | Exception:
    try:
        return turn()
    except UsageError as error:  # An answer is refused before anything is written.
        return error
