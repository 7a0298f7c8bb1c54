#!/usr/bin/env bash
# Tests the LensKit adapter. LensKit needs PyTorch and an older pandas, so it gets an environment
# of its own, which borrows everything else from the project's. Run it as `uv run scripts/...`.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
packages='import sysconfig; print(sysconfig.get_path("purelib"))'

python -m venv "$scratch"
"$scratch/bin/pip" install --quiet --disable-pip-version-check --no-compile --no-deps torch==2.13.0
UV_COMPILE_BYTECODE=0 uv pip install --quiet --no-config --python "$scratch/bin/python" \
    "lenskit>=2025.6,<2026" "python-dateutil<3"
python -c "$packages" >"$("$scratch/bin/python" -c "$packages")/project.pth"
"$scratch/bin/python" -m pytest -q -n0 tests/recommenders/check_lenskit.py
