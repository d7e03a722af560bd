#!/usr/bin/env bash
# Installs this copy of perfward for a CI job, unless one is on PATH. Usage: install.sh PREFIX
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
prefix=$1

if ! command -v curl >/dev/null || ! command -v jq >/dev/null; then
    "$root/ci/setup.sh" job
fi
command -v perfward >/dev/null && exit 0
"$root/ci/setup.sh"
"$root/ci/build.sh" "$prefix/build" -DPERFWARD_KERNELS=OFF -DCMAKE_INSTALL_PREFIX="$prefix"
cmake --install "$prefix/build" >/dev/null
