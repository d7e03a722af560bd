#!/usr/bin/env bash
# Installs whatever is missing, on Debian or Ubuntu.
# Usage: ci/setup.sh [test] [lint] [pmu] [accuracy] [slurm] [fuzz] [package]
#        ci/setup.sh --only PACKAGES, which leaves out what builds perfward
set -euo pipefail

packages=(build-essential cmake pkg-config git libpapi-dev libsqlite3-dev libcjson-dev
    libexpat1-dev libpcre2-dev libdw-dev libcairo2-dev ccache)
only=false
for group in "$@"; do
    case $group in
    test)
        packages+=(libcmocka-dev python3-pytest python3-jsonschema python3-scipy valgrind clang lld
            mold libomp-dev libbenchmark-dev catch2 curl jq python3-yaml
            python3-cmarkgfm chromium chromium-driver python3-selenium poppler-utils
            gfortran openmpi-bin libopenmpi-dev likwid nginx-light wrk
            python3-pytest-xdist git-lfs ninja-build meson file locales man-db zsh)
        # Ubuntu has no such package, and the tests in Firefox are skipped there.
        ! grep -qsx ID=debian /etc/os-release || packages+=(firefox-esr)
        ;;
    lint)
        packages+=(clang-format clang-tidy shellcheck mypy libbenchmark-dev liblz4-dev zlib1g-dev)
        command -v npm >/dev/null || packages+=(npm)
        ;;
    pmu)
        packages+=(python3 qemu-system-arm cpio)
        [ "$(uname -m)" = aarch64 ] || packages+=(gcc-aarch64-linux-gnu g++-aarch64-linux-gnu libc6-dev-arm64-cross)
        ;;
    accuracy)
        packages+=(libbenchmark-dev libbenchmark-tools hyperfine time liblz4-dev zlib1g-dev python3-scipy
            python3-matplotlib linux-perf xz-utils zstd sqlite3 chromium chromium-driver python3-selenium)
        ;;
    slurm)
        packages+=(slurm-wlm munge iproute2 jq openmpi-bin libopenmpi-dev)
        ;;
    fuzz)
        packages+=(libclang-rt-dev)
        ;;
    package)
        packages+=(patchelf)
        ;;
    --only)
        shift
        packages=("$@")
        only=true
        break
        ;;
    *)
        echo "usage: $0 [test] [lint] [pmu] [accuracy] [slurm] [fuzz] [package]" >&2
        exit 2
        ;;
    esac
done

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Make sure that you have the like of: ${packages[*]}" >&2
    exit 0
fi

# Older systems lack it, and then compare x86-64 programs whole.
optional=()
$only || [ "$(uname -m)" != x86_64 ] || grep -qsxE 'VERSION_CODENAME=(focal|jammy|bullseye)' /etc/os-release ||
    optional=(libzydis-dev)

missing=()
for package in "${packages[@]}" "${optional[@]}"; do
    # pkg-config is a name that another package provides on newer systems.
    [ "$package" = pkg-config ] && command -v pkg-config >/dev/null && continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
        missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

as_root=()
if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "Some packages are missing. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo)
fi
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
