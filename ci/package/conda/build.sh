#!/usr/bin/env bash
set -euo pipefail
borrowed=$PWD/borrowed
bundled=$PREFIX/lib/perfward/bundled
ci/package/borrow.sh "$borrowed"
cmake -S . -B build-conda -DPERFWARD_KERNELS=OFF -DCMAKE_INSTALL_PREFIX="$PREFIX" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_PREFIX_PATH="$PREFIX;$borrowed" -DCMAKE_INSTALL_RPATH="$bundled"
cmake --build build-conda -j "$CPU_COUNT"
cmake --install build-conda --strip
mkdir -p "$bundled"
cp -P "$borrowed"/lib/lib*.so.* "$bundled"
