#!/usr/bin/env bash
# Measures the table in docs/accuracy.md. Run nothing else meanwhile. See --help.
set -euo pipefail
cd "$(dirname "$0")/../.."
ci/setup.sh accuracy >&2
ci/build.sh build >&2
exec /usr/bin/python3 bench/accuracy/main.py "$@"
