#!/usr/bin/env bash
# Fuzzes the importers with libFuzzer, under ASan and UBSan. Usage: ci/fuzz.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/.."
ci/setup.sh test fuzz

folder=build-fuzz
cmake -S . -B $folder -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DPERFWARD_TESTS=ON \
    "-DCMAKE_C_FLAGS=-O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" >/dev/null
cmake --build $folder --target fuzz_import -j "$(nproc)" >/dev/null
mkdir -p $folder/corpus
$folder/tests/fuzz_import -max_total_time="${1:-60}" -max_len=4096 -timeout=5 \
    -artifact_prefix=$folder/ $folder/corpus tests/results
