"""These errors are problems that a person can act on. Their messages are shown as they are."""

from collections.abc import Sequence

NO_RECIPES = "There are no recipes. Import some, or run `whydish starter on`."


class WhydishError(Exception):
    exit_status = 1


class DataError(WhydishError):
    """A file or the database cannot be used."""


class BusyError(DataError):
    """Another whydish is writing to the database."""


class UsageError(WhydishError):
    """The call itself is wrong."""

    exit_status = 2


class NotFoundError(WhydishError):
    """No recipe, person or food goes by that name."""


class AmbiguousError(WhydishError):
    """A name fits several things, given as (id, name) pairs."""

    def __init__(self, wanted: str, candidates: Sequence[tuple[str, str]]) -> None:
        listed = "".join(f"\n  {id_}  {name}" for id_, name in candidates)
        super().__init__(f'"{wanted}" could mean several. Give one of these ids:{listed}')
        self.candidates = candidates


class MissingExtraError(WhydishError):
    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f'{feature} needs the "{extra}" extra. In the whydish folder, run '
            f'`uv sync --extra {extra}` or `pip install ".[{extra}]"`.'
        )
