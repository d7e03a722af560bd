#!/usr/bin/env bash
# Copies this system's cJSON and Zydis into a prefix of their own, since conda-forge has neither.
# Debian 12 builds them for a C library as old as 2.14. Usage: borrow.sh PREFIX
set -euo pipefail
prefix=$1
libraries=/usr/lib/$(uname -m)-linux-gnu
mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
cp -r /usr/include/cjson "$prefix/include"
cp -P "$libraries"/libcjson.so* "$prefix/lib"
printf '%s\n' 'Name: libcjson' 'Description: JSON' 'Version: 1' "Cflags: -I$prefix/include" \
    "Libs: -L$prefix/lib -lcjson" >"$prefix/lib/pkgconfig/libcjson.pc"
if [ -d /usr/include/Zydis ]; then
    cp -r /usr/include/Zydis /usr/include/Zycore "$prefix/include"
    cp -P "$libraries"/libZydis.so* "$prefix/lib"
fi
