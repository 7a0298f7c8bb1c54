import subprocess
import sys

from engine import jobs

# Only a process that has never had workers starts the helpers that inherit standard error.
LIKE_THE_TUI = """
import sys, types
from engine import jobs
jobs.SECONDS_WORTH_PROCESSES = 0
sys.stderr = types.SimpleNamespace(fileno=lambda: -1, flush=lambda: None, write=print)
print(list(jobs.Jobs(abs, abs).map([-1, -2])))
"""


def test_work_is_shared_while_standard_error_is_captured():
    ran = subprocess.run([sys.executable, "-c", LIKE_THE_TUI], capture_output=True, text=True)
    assert ran.stdout == "[1, 2]\n"


def test_results_keep_their_order_when_a_backlog_is_shared_out(monkeypatch):
    monkeypatch.setattr(jobs, "SECONDS_WORTH_PROCESSES", 0)
    assert list(jobs.Jobs(abs, abs, backlog=20).map(range(0, -50, -1))) == list(range(50))
