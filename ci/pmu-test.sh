#!/usr/bin/env bash
# Counts loops of known length with and without the real PAPI on a real PMU, and profiles by its cycles.
# Uses this machine's PMU if PAPI can, or else the one that QEMU emulates for 64-bit Arm.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$root/build-pmu
mkdir -p "$work"

build_programs() { # COMPILER BUILD FOLDER
    local flags=(-O2 -g -fomit-frame-pointer -Wall -Wextra -Werror -pthread -D_GNU_SOURCE -Iharness/include)
    "$1" "${flags[@]}" tests/e2e/pmu/loops.c "$2/lib/libperfward.a" -ldl -o "$3/loops"
    "$1" "${flags[@]}" tests/programs/profiled.c "$2/lib/libperfward.a" -ldl -o "$3/profiled"
    "$1" "${flags[@]}" tests/e2e/pmu/self_timed.c -o "$3/self_timed"
    "$1" "${flags[@]}" tests/programs/known_events.c -ldl -o "$3/known_events"
    PYTHONPATH=tests/support /usr/bin/python3 -Bc 'import event_tables; print(*event_tables.native_events())' >"$3/native_events"
}

on_this_machine() {
    build_programs cc build "$work"
    (cd "$work" && PATH=$root/build/bin:$PATH sh "$root/tests/e2e/pmu/measure.sh") >"$work/console"
}

# Unpacks Arm packages into a folder, with package lists of its own, so the host stays as it is.
fetch_guest() {
    local apt=(-qq -oAPT::Architecture=arm64 -oAPT::Architectures=arm64 -oAPT::Sandbox::User="$(id -un)"
        -oDir::State::Lists="$work/lists" -oDir::State::status=/dev/null -oDir::Cache="$work/cache")
    rm -rf "$work"/{debs,sysroot}
    mkdir -p "$work"/{lists/partial,cache/archives/partial,debs,sysroot}
    apt-get "${apt[@]}" update
    local kernel papi
    kernel=$(apt-cache "${apt[@]}" depends linux-image-cloud-arm64 | awk '/Depends: linux-image/ { print $2 }')
    if [ -z "$kernel" ]; then
        echo "QEMU needs Debian's linux-image-cloud-arm64, which these package sources lack." >&2
        exit 1
    fi
    mapfile -t papi < <(apt-cache "${apt[@]}" depends libpapi-dev | awk '/Depends: libpapi/ { print $2 }')
    (cd "$work/debs" && apt-get "${apt[@]}" download "$kernel" "${papi[@]}" busybox-static libc6 libgcc-s1 \
        libpapi-dev libpfm4 libsqlite3-0 libsqlite3-dev libcjson1 libcjson-dev libexpat1 libexpat1-dev \
        libpcre2-8-0 libpcre2-dev \
        libdw1 libdw-dev libelf1 libelf-dev zlib1g liblzma5 libbz2-1.0 libzstd1)
    for package in "$work"/debs/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x -C "$work/sysroot" --exclude=modules --exclude=doc --exclude=gconv
    done
    touch "$work/fetched"
}

under_qemu() {
    ci/setup.sh pmu
    # The list of packages is in this file.
    [ "$work/fetched" -nt ci/pmu-test.sh ] || fetch_guest
    local sysroot=$work/sysroot guest=$work/guest
    local libraries=$sysroot/usr/lib/aarch64-linux-gnu
    PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$libraries/pkgconfig ci/build.sh "$work/arm64" \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
        -DPAPI_INCLUDE_DIR="$sysroot/usr/include" -DPAPI_LIBRARY="$libraries/libpapi.so" \
        -DDW_LIBRARY="$libraries/libdw.so" -DELF_LIBRARY="$libraries/libelf.so" -DDW_INCLUDE_DIR="$sysroot/usr/include" \
        -DCAIRO_INCLUDE_DIR=/usr/include/cairo -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$libraries:$sysroot/lib/aarch64-linux-gnu" \
        -DCMAKE_C_FLAGS_RELEASE=-Og -DPERFWARD_KERNELS=OFF -DPERFWARD_WERROR=ON

    rm -rf "$guest"
    mkdir -p "$guest"/{bin,lib,proc,sys,dev,tmp,etc}
    find "$sysroot" -name '*.so*' -path '*/aarch64-linux-gnu/*' -exec cp -P -t "$guest/lib" {} +
    cp "$(find "$sysroot" -name busybox -type f -path '*bin/*' | head -n 1)" "$work/arm64/bin/perfward" "$guest/bin"
    cp -r "$work/arm64/lib/perfward" "$guest/lib"
    cp tests/e2e/pmu/measure.sh "$guest"
    cp tests/e2e/pmu/init.sh "$guest/init"
    build_programs aarch64-linux-gnu-gcc "$work/arm64" "$guest/tmp"
    (cd "$guest" && find . | cpio --quiet -o -H newc) >"$work/initramfs"

    # The guest's clock is its count of instructions, and skips idle time, so the host's load changes nothing.
    for pmu in on off; do
        echo "Booting QEMU with its PMU $pmu" >&2
        timeout 600 qemu-system-aarch64 -M virt -cpu cortex-a57,pmu=$pmu -m 512 -nographic \
            -icount shift=0,sleep=off -rtc base=2025-01-01,clock=vm -seed 1 \
            -nic none -no-reboot -kernel "$sysroot"/boot/vmlinuz-* -initrd "$work/initramfs" \
            -append "console=ttyAMA0 quiet panic=-1 pmu=$pmu" </dev/null
    done >"$work/console"
}

ci/setup.sh test
ci/build.sh build
if build/bin/perfward doctor | grep -E '^instructions +yes.*PAPI_' >/dev/null; then
    on_this_machine
else
    under_qemu
fi
PERFWARD_PMU_CONSOLE=$work/console /usr/bin/python3 -m pytest -q -s -p no:cacheprovider tests/e2e/pmu/check_counts.py
