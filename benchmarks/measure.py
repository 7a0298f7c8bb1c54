"""Times whole commands, and measures the memory of a command with its workers."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

WHYDISH = Path(sys.executable).with_name("whydish")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


def cost_of(database: Path, *arguments: object) -> Cost:
    command = [WHYDISH, "--db", database, *map(str, arguments)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
            process.wait(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - started, peak / 1e6)


def median_seconds(
    *command: object, before: list[object] | None = None, **environment: str
) -> float:
    """Of seven runs. `before` is a command that runs untimed ahead of each."""

    def run(words: object) -> float:
        started = time.perf_counter()
        subprocess.run(
            list(map(str, words)), check=True, capture_output=True, env=os.environ | environment
        )
        return time.perf_counter() - started

    return statistics.median((before and run(before), run(command))[1] for _ in range(7))
