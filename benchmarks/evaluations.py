"""Each `evaluate` command, from start to exit.

    python -m benchmarks.evaluations [--data starter|core|foodcom|large] [NAME...]

The names are those of the accuracy experiments, and fidelity, faithfulness, retrain and report.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.inputs import DATA_SETS, database_of
from benchmarks.measure import cost_of
from engine.evaluation.accuracy.experiments import USUAL_MODELS

COMMANDS = {name: f"accuracy --experiment {name}" for name in USUAL_MODELS} | {
    "fidelity": "fidelity",
    "faithfulness": "faithfulness",
    "retrain": "faithfulness --retrain",
    "report": "report",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--data", choices=DATA_SETS, default="foodcom")
    options = parser.parse_args()
    if unknown := set(options.names) - set(COMMANDS):
        parser.error(f"choose from {', '.join(COMMANDS)}, not {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        database = database_of(options.data, Path(folder))
        print("| `evaluate` | Time and memory |\n| --- | --- |")
        for name in options.names or COMMANDS:
            output = ["-o", Path(folder) / "report.html"] * (name == "report")
            cost = cost_of(database, "evaluate", *COMMANDS[name].split(), *output)
            print(f"| `{COMMANDS[name]}` | {cost} |", flush=True)


if __name__ == "__main__":
    main()
