import subprocess
import sys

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
