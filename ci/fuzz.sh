#!/usr/bin/env bash
# Fuzzes the readers of results, eventlogs, printed timings and ELF files, under ASan and UBSan.
# Usage: ci/fuzz.sh [SECONDS for each] [import] [eventlog] [printed] [image]
set -euo pipefail
cd "$(dirname "$0")/.."
ci/setup.sh test fuzz
seconds=${1:-60}
readers=("${@:2}")
[ ${#readers[@]} -gt 0 ] || readers=(import eventlog printed image)

folder=build-fuzz
# Neither NULL plus 0, which C2y defines, nor a misaligned header does harm on x86-64 or arm64.
checks="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=pointer-overflow,alignment"
cmake -S . -B $folder -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DPERFWARD_TESTS=ON \
    "-DCMAKE_C_FLAGS=-O1 $checks -fno-sanitize-recover=all" >/dev/null
for reader in "${readers[@]}"; do
    cmake --build $folder --target "fuzz_$reader" -j "$(nproc)" >/dev/null
    corpus=$folder/corpus-$reader
    mkdir -p "$corpus"
    seeds=()
    most=12000
    case $reader in
    import) seeds=(tests/data/results) ;;
    eventlog) python3 -B tests/support/eventlogs.py "$corpus" ;;
    printed)
        # Each tool's output, and then the same with other digits.
        for file in tests/data/results/*.txt; do
            { cat "$file" && printf '\0' && tr 1-8 2-9 <"$file"; } >"$corpus/${file##*/}"
        done
        ;;
    image)
        most=40000
        tool=(-O2 -Idocs/examples/recipes/include docs/examples/recipes/tool.c)
        cc "${tool[@]}" -o "$corpus/program"
        cc "${tool[@]}" -fno-pie -no-pie -o "$corpus/fixed"
        cc "${tool[@]}" -fPIC -shared -o "$corpus/library"
        c++ -O2 -Idocs/examples/recipes/include -std=c++17 docs/examples/recipes/bench/suite.cc \
            -lbenchmark -o "$corpus/exceptions"
        ;;
    esac
    "$folder/tests/fuzz_$reader" -max_total_time="$seconds" -max_len=$most -timeout=5 \
        -artifact_prefix=$folder/ "$corpus" "${seeds[@]}"
done
