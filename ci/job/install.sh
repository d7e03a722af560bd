#!/usr/bin/env bash
# Installs perfward for a CI job, unless one is on PATH. Usage: install.sh PREFIX
# A PREFIX that comes from a cache is kept if it has the key that `install.sh --key` prints.
#
#   PERFWARD_ARCHIVE         the address of an archive to use, in place of building this copy
#   PERFWARD_ARCHIVE_SHA256  what that must hash to
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
prefix=$1

# Of the archive; or of the sources, and of the system whose C library they link to.
key() {
    if [ -n "${PERFWARD_ARCHIVE:-}" ]; then
        echo "${PERFWARD_ARCHIVE_SHA256:-}"
    else
        cd "$root" && uname -m && cat /etc/os-release &&
            find CMakeLists.txt ci db harness reports -type f -print0 2>/dev/null | sort -z | xargs -0 sha256sum
    fi | sha256sum | cut -c 1-32
}
[ "$prefix" != --key ] || { key || true; exit 0; }

if command -v perfward >/dev/null; then
    command -v ccache >/dev/null || "$root/ci/setup.sh" --only ccache || true
    exit 0
fi
[ "$(cat "$prefix/key" 2>/dev/null)" = "$(key)" ] && "$prefix/bin/perfward" --version && exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [ -n "${PERFWARD_ARCHIVE:-}" ]; then
    command -v curl >/dev/null || "$root/ci/setup.sh" --only curl ca-certificates
    curl --silent --show-error --fail --location --retry 3 --output "$work/archive" -- "$PERFWARD_ARCHIVE"
    found=$(sha256sum <"$work/archive" | cut -d ' ' -f 1)
    if [ "$found" != "${PERFWARD_ARCHIVE_SHA256:-}" ]; then
        echo "The archive's SHA-256 is $found. If it is the one that you built, set PERFWARD_ARCHIVE_SHA256 to that." >&2
        exit 2
    fi
else
    PERFWARD_PACKAGE_FOLDER=$work "$root/ci/package/archive.sh" --native "$work/archive"
fi
rm -rf "${prefix:?}"/{bin,lib,key}
mkdir -p "$prefix"
tar --extract --gzip --file "$work/archive" --directory "$prefix" --strip-components 1
"$prefix/bin/perfward" --version
key >"$prefix/key"
