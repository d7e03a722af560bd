#!/usr/bin/env bash
# Installs conda-forge's newest compilers, its libraries and its glibc 2.28 under FOLDER, and prints
# the CMake flags that build with them, one on each line. Usage: toolchain.sh FOLDER gcc|clang
set -euo pipefail
work=$(realpath -m "$1")
conda=$work/conda
case $(uname -m) in
aarch64) platform=linux-aarch64 ;;
*) platform=linux-64 ;;
esac
target=$(uname -m)-conda-linux-gnu

if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba on PATH, to get an older C library from conda-forge." >&2
    exit 1
fi
# Later builds of SQLite bring 40 MB of ICU.
[ -e "$conda/bin/ccache" ] || micromamba create --quiet --yes --prefix "$conda" --channel conda-forge \
    "gcc_$platform" "sysroot_$platform=2.28" 'libsqlite<3.51' expat pcre2 elfutils papi cairo ccache >&2
[ "$2" = gcc ] || [ -e "$conda/bin/clang" ] ||
    micromamba install --quiet --yes --prefix "$conda" --channel conda-forge clang >&2
"$(dirname "$0")/borrow.sh" "$work/borrowed"

if [ "$2" = gcc ]; then
    echo "-DCMAKE_C_COMPILER=$conda/bin/$target-gcc"
else
    printf '%s\n' "-DCMAKE_C_COMPILER=$conda/bin/clang" "-DCMAKE_C_COMPILER_TARGET=$target"
fi
printf '%s\n' "-DCMAKE_PREFIX_PATH=$conda;$work/borrowed" "-DCMAKE_SYSROOT=$conda/$target/sysroot" \
    -DPERFWARD_WERROR=ON
