#!/usr/bin/env bash
# Builds an archive of perfward that holds its libraries and ccache, and runs wherever it is unpacked.
# Usage: ci/package/archive.sh [--native] FILE.tar.gz
#
# It runs on any glibc from 2.28, and is built with micromamba. With --native it is built with this
# system's own packages, and runs on systems that are at least as new.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
native=false
[ "${1:-}" != --native ] || { native=true && shift; }
[ $# = 1 ] || { echo "usage: $0 [--native] FILE.tar.gz" >&2 && exit 2; }
archive=$(realpath -m "$1")
work=${PERFWARD_PACKAGE_FOLDER:-$root/build-package}
build=$work/build-$native
tree=$work/perfward

"$root/ci/setup.sh" package
flags=(-DPERFWARD_KERNELS=OFF -DCMAKE_INSTALL_PREFIX="$tree" -DCMAKE_INSTALL_LIBDIR=lib)
ccache=$(command -v ccache)
if ! $native; then
    mapfile -t portable < <("$root/ci/package/toolchain.sh" "$work" gcc)
    [ ${#portable[@]} != 0 ] || exit 1
    flags+=("${portable[@]}")
    ccache=$work/conda/bin/ccache
fi
rm -rf "$tree"
"$root/ci/build.sh" "$build" "${flags[@]}"
cmake --install "$build" --strip >/dev/null

# What a file loads, but for the C library, which must be the machine's own.
libraries_of() {
    ldd "$1" | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|util|resolv)\.so|ld-linux/ { print $1, $3 }'
}
bundled=$tree/lib/perfward/bundled
mkdir -p "$bundled/bin"
papi=$(sed -n 's/^PAPI_LIBRARY:FILEPATH=//p' "$build/CMakeCache.txt")
cp -L "$ccache" "$bundled/bin"
{
    echo "$(patchelf --print-soname "$papi") $papi"
    for file in "$build/bin/perfward" "$papi" "$ccache"; do libraries_of "$file"; done
} | while read -r name path; do
    cp -L "$path" "$bundled/$name"
done
chmod -R u+w "$bundled"
strip --strip-debug "$bundled"/lib*
while IFS= read -r -d '' file; do
    # shellcheck disable=SC2016
    patchelf --set-rpath '$ORIGIN/'"$(realpath --relative-to="$(dirname "$file")" "$bundled")" "$file"
    newest=$(objdump -T "$file" | grep -o 'GLIBC_2[.0-9]*' | sort -V | tail -n 1) || true
    if ! $native && ! printf '%s\n' "$newest" GLIBC_2.28 | sort -VC; then
        echo "$file needs $newest. Build the archive on Debian 12, or with --native." >&2
        exit 1
    fi
done < <(find "$tree/bin" "$tree/lib" -type f \( -name 'lib*.so*' -o -path '*/bin/*' \) -print0)
tar --create --gzip --file "$archive" --owner 0 --group 0 --directory "$work" perfward
echo "Wrote $archive"
