#!/usr/bin/env bash
# Runs clang-tidy, the slow part of ci/lint.sh, which makes the build folder that this needs.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}
# The analyzer's own limit on paths, which is several times this, takes minutes more.
depth=(--extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=15000})
tidy() {
    xargs -0 -P "$(nproc)" -I '{}' clang-tidy --quiet "${depth[@]}" '{}' "$@" 2> >(grep -v ' generated\.$' >&2)
}

# These are built by the tests, the demo and the benchmarks, and not by CMake.
loose=(bench/accuracy/subject ci/demo docs/examples tests/{programs,e2e/pmu,compat} harness/project/init/templates)
read -r -a mpi <<<"$(mpicc --showme:compile | sed 's/-I/-isystem/g')"
# A file that is built twice would be checked twice in one process, which the analyzer gets wrong.
mkdir -p build/lint
jq 'unique_by(.file)' build/compile_commands.json >build/lint/compile_commands.json
files '*.c' "${loose[@]/#/:!}" | tidy -p build/lint --extra-arg=-Wno-unknown-warning-option
files "${loose[@]/%//*.c}" | tidy -- -D_GNU_SOURCE -fopenmp -Iharness/include{,/likwid} -Idocs/examples/recipes/include "${mpi[@]}"
files '*.cc' | tidy -- -std=c++17 -Iharness/include -Idocs/examples/recipes/include
