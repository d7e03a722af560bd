#!/usr/bin/env bash
# Builds perfward for glibc 2.28 with conda-forge's newest gcc and clang, and runs the tutorial from
# the archive, with the SQLite of RHEL 8.
#
# With --all, which needs root, it also runs the tutorial from the conda package, the .deb and a git
# address, and from the archive in a bare Debian.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$root/build-package
if ! command -v micromamba >/dev/null; then
    echo "Without micromamba, the packages are not tested." >&2
    exit 0
fi
folder=$(mktemp -d)
trap 'rm -rf --one-file-system "$folder"' EXIT

# Usage: tutorial NAME BIN [WORDS THAT START A SHELL]
tutorial() {
    local name=$1 bin=$2
    shift 2
    /usr/bin/python3 tests/support/tutorial.py | "$@" env PATH="$bin:/usr/bin:/bin" bash -e >"$folder/log" 2>&1 ||
        { cat "$folder/log" >&2 && exit 1; }
    echo "The tutorial ran from $name."
}

ci/package/archive.sh "$work/perfward.tar.gz"
mapfile -t flags < <(ci/package/toolchain.sh "$work" clang)
[ ${#flags[@]} != 0 ]
ci/build.sh "$work/clang" "${flags[@]}" -DCMAKE_BUILD_TYPE=None -DPERFWARD_KERNELS=OFF

tar -xf "$work/perfward.tar.gz" -C "$folder"
[ -d "$work/sqlite" ] || micromamba create --quiet --yes --prefix "$work/sqlite" --channel conda-forge sqlite=3.26 >/dev/null
cp -L "$work/sqlite/lib/libsqlite3.so.0" "$folder/perfward/lib/perfward/bundled/$(cd "$folder/perfward/lib/perfward/bundled" && echo libsqlite3*)"
tutorial "the archive" "$folder/perfward/bin"
[ "${1:-}" = --all ] || exit 0

[ -d "$work/rattler" ] || micromamba create --quiet --yes --prefix "$work/rattler" --channel conda-forge rattler-build >/dev/null
"$work/rattler/bin/rattler-build" build --quiet --recipe ci/package/conda --channel conda-forge --output-dir "$folder/channel"
micromamba create --quiet --yes --prefix "$folder/conda" --channel "$folder/channel" --channel conda-forge perfward >/dev/null
tutorial "the conda package" "$folder/conda/bin"

git clone --quiet "file://$root" "$folder/clone"
ci=$folder/clone/ci
PATH=/usr/bin:/bin "$ci/job/install.sh" "$folder/job"
tutorial "a git address" "$folder/job/bin"

ci/setup.sh --only debootstrap
# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --format '$(REPO_URI)' | head -n 1)
debootstrap --variant=minbase --include=git bookworm "$folder/bare" "$mirror" >/dev/null
inside=(unshare --pid --fork --mount-proc="$folder/bare/proc" chroot "$folder/bare")
tar -xf "$work/perfward.tar.gz" -C "$folder/bare/opt"
status=0
"${inside[@]}" /opt/perfward/bin/perfward compare --cmd true 'sleep 0.05' --db /tmp/bare.db &>/dev/null || status=$?
[ $status = 1 ]
echo "The archive ran with nothing but git."
"${inside[@]}" apt-get install -y -qq --no-install-recommends gcc libc6-dev pkg-config >/dev/null 2>&1
tutorial "the archive, in a bare Debian with a compiler" /opt/perfward/bin "${inside[@]}"

ci/build.sh build
(cd "$folder/bare/tmp" && cpack -G DEB --config "$root/build/CPackConfig.cmake" >/dev/null)
"${inside[@]}" sh -c 'apt-get install -y -qq --no-install-recommends /tmp/perfward*.deb' >/dev/null 2>&1
tutorial "the .deb, in that Debian" /usr/bin "${inside[@]}"
