#!/usr/bin/env bash
# Configures and builds, showing the output only on failure. Usage: ci/build.sh FOLDER [CMAKE FLAGS]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$1
shift

echo "Building in $folder"
if ! log=$(cmake -S "$root" -B "$folder" "$@" 2>&1 && cmake --build "$folder" -j "$(nproc)" 2>&1); then
    echo "$log" >&2
    exit 1
fi
