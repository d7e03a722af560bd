#!/usr/bin/env bash
# Runs every linter and type checker. The compiler's own warnings are errors in ci/test.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
ci/setup.sh test lint
ci/build.sh build -DPERFWARD_TESTS=ON -DPERFWARD_WERROR=ON

# Debian does not package ruff.
PATH=$PATH:$PWD/build/ruff/bin
if ! command -v ruff >/dev/null; then
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$PWD/build/ruff" --channel conda-forge ruff >/dev/null
    else
        python3 -m venv build/ruff && build/ruff/bin/pip install --quiet ruff
    fi
fi

files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}
tidy() {
    xargs -0 -P "$(nproc)" -I '{}' clang-tidy --quiet '{}' "$@" 2> >(grep -v ' generated\.$' >&2)
}

echo "clang-format"
files '*.c' '*.h' '*.cc' | xargs -0 clang-format --dry-run --Werror
echo "shellcheck"
files '*.sh' .ci/run | xargs -0 shellcheck
echo "ruff and mypy"
ruff check --quiet --no-cache
ruff format --quiet --no-cache --diff
/usr/bin/mypy --strict --ignore-missing-imports --cache-dir build/mypy bench/accuracy
echo "clang-tidy"
# These are built by the tests, the demo and the benchmarks, and not by CMake.
loose=(bench/accuracy/subject ci/demo tests/programs tests/pmu harness/project/templates)
files '*.c' "${loose[@]/#/:!}" | tidy -p build --extra-arg=-Wno-unknown-warning-option
files "${loose[@]/%//*.c}" | tidy -- -D_GNU_SOURCE -fopenmp -Iharness/include
files '*.cc' | tidy -- -std=c++17 -Iharness/include
