"""How long work tells an interface where it is."""

from collections.abc import Callable

# Called with the task's name, the steps done, and the steps in all where that is known.
Progress = Callable[[str, int, int | None], None]


def silent(task: str, done: int, total: int | None) -> None:
    pass
