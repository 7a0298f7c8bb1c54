import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "printed"), [("python", 'Nobody has the id "mee"'), ("own-work", "this owes most to")]
)
def test_the_manuals_examples_run_in_order(name, printed):
    page = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    program = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, "")
    assert printed in done.stdout


def test_the_example_notebook_runs_and_ends_with_a_plot():
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": ROOT}}).execute()
    assert any("image/png" in output.get("data", {}) for output in notebook.cells[-1].outputs)
