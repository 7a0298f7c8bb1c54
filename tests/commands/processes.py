"""Runs whydish as a real process."""

import sqlite3
import subprocess
import sys
from contextlib import closing

_RUN = "from whydish.main import run; run()"
# Reports that it has reached a function, and waits there to be stopped.
_PAUSE = """
import sys, time, {module} as module
def pause(*arguments, **options):
    original(*arguments, **options)
    print("paused", file=sys.stderr, flush=True)
    while True:
        time.sleep(0.05)
original, module.{function} = module.{function}, pause
"""


def start(database, *arguments, prelude="", **options):
    command = [sys.executable, "-c", f"{prelude}\n{_RUN}", "--db", database, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, **pipes, **options)


def pausing_after(function):
    module, _, name = function.rpartition(".")
    return _PAUSE.format(module=module, function=name)


def wait_for_pause(process):
    assert any(line.strip() == "paused" for line in process.stderr)


def is_intact(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
