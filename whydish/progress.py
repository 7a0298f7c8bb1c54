"""Progress on standard error: a bar in a terminal, and a line for each task elsewhere."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


class ProgressBar:
    def __init__(self, *, lines: bool = False) -> None:
        """With `lines` there is no bar, for a caller that cannot say when to clear one."""
        self._lines = lines
        self._task = ""
        self._bar: tuple[Progress, TaskID] | None = None

    def __call__(self, task: str, done: int, total: int | None) -> None:
        if task != self._task:
            self.clear()
            self._task = task
            if sys.stderr.isatty() and not self._lines:
                self._bar = _start(task)
            elif total != 0:
                print(f"{task}...", file=sys.stderr)
        if self._bar:
            bar, bar_task = self._bar
            count = f"{done:,}/{total:,}" if total else f"{done:,}" if done else ""
            bar.update(bar_task, completed=done, total=total, count=count)

    def clear(self) -> None:
        if self._bar:
            self._bar[0].stop()
        self._task, self._bar = "", None


def _start(task: str) -> "tuple[Progress, TaskID]":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.start()
    return bar, bar.add_task(task, total=None, count="")
