#!/usr/bin/env bash
# Installs whydish outside the checkout and runs its main job there.
#
#   check_install.sh [wheel|git] [uv|pip] [PYTHON]
set -euo pipefail
from=${1:-wheel} installer=${2:-uv} python=${3:-python3}
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if [ "$from" = wheel ]; then
    uv build --quiet --wheel --out-dir dist "$checkout"
    package=$(echo dist/*.whl)
else
    package="git+file://$checkout"
fi
if [ "$installer" = uv ]; then
    UV_TOOL_DIR=tools UV_TOOL_BIN_DIR=env/bin uv tool install --quiet --python "$python" "$package"
else
    "$python" -m venv env
    env/bin/pip install --quiet "$package"
fi

whydish() { env/bin/whydish --db check.db "$@"; }
whydish --version
whydish rate minestrone 5
whydish explain "$(whydish recommend -n 1 | sed -n '1s/.*(\(.*\))$/\1/p')" | grep "Minestrone"
whydish ask "why the second one?"
whydish build --top 2
whydish study init study.toml
whydish study simulate study.toml --participants 2
echo "whydish runs from the $from, installed with $installer."
