#!/bin/sh
# Stands in for a compiler, ccache, cmake or meson during a build. stand_ins.h says why.
self=${0%/*}
tool=${0##*/}

# A configure step's own trials are no part of the program.
is_trial() {
    case "${PWD#"$PERFWARD_ROOT"}/ $*" in
    */CMakeFiles/*/\ * | */meson-private/* | *conftest*) return 0 ;;
    esac
    return 1
}

leave_path() {
    while case ":$PATH:" in *":$self:"*) true ;; *) false ;; esac do
        PATH=:$PATH:
        PATH=${PATH%%":$self:"*}:${PATH#*":$self:"}
        PATH=${PATH#:}
        PATH=${PATH%:}
    done
}

case $tool in
cmake | meson)
    real=$(leave_path && command -v "$tool")
    case "$tool $1" in
    "cmake --build" | "cmake --install" | "cmake --version" | "cmake -"[EP] | \
        "meson compile" | "meson install" | "meson test" | "meson subprojects" | "meson --version") ;;
    *)
        : >"$PERFWARD_APPLIED/options"
        eval "set -- \"\$@\" $PERFWARD_OPTIONS"
        ;;
    esac
    exec "$real" "$@"
    ;;
ccache)
    case $1 in "$self"/*) exec "$@" ;; esac
    [ -L "$self/$1" ] && tool=$1 && shift && exec "$self/$tool" "$@"
    leave_path
    exec ccache "$@"
    ;;
esac
leave_path

language=C compiles='' source='' shares=$PERFWARD_SHARES
case $tool in *++* | "$PERFWARD_CXX_NAME") language=CXX ;; esac
driver=$language
for word; do
    case $word in
    -c) compiles=yes ;;
    -f*-prefix-map=* | @*) shares='' ;;
    -*) ;;
    *.c) source=$word ;;
    *.cc | *.cpp | *.cxx | *.C) source=$word language=CXX ;;
    esac
done

trial=''
if [ -n "$source" ] && is_trial "$@"; then
    trial=yes
    # One of the project's own sources can take seconds. The others are small, or probe the compiler.
    case $source in "$PERFWARD_ROOT"/*) ;; *) shares='' ;; esac
fi
if [ -n "$PERFWARD_APPLIED" ]; then
    eval "tool=\${PERFWARD_VARIANT_$driver:-\$tool} flags=\$PERFWARD_VARIANT_${language}FLAGS"
    [ -n "$compiles" ] || flags="$flags $PERFWARD_VARIANT_LDFLAGS"
    # Last, so that they beat the build's own.
    eval "set -- \"\$@\" $PERFWARD_VARIANT_CPPFLAGS $flags"
    [ -z "$source" ] || [ -n "$trial" ] || : >"$PERFWARD_APPLIED/$language"
fi

# ccache makes paths relative. For a source below this folder, __FILE__ could not be put back.
case $source in "" | "$PWD"/*) shares='' ;; esac
case $PWD/ in "$PERFWARD_ROOT"/*) ;; *) shares='' ;; esac
[ -n "${compiles:+$shares}" ] || exec "$tool" "$@"

# ccache hashes the preprocessed text, and not these maps. So __FILE__ stays each side's own, and a
# source that uses it is not shared.
folder=$PWD up=''
while [ "$folder" != "$PERFWARD_ROOT" ] && [ "$source" != "${source#/}" ]; do
    folder=${folder%/*} up=../$up
    set -- "$@" "-fmacro-prefix-map=$up=$folder/"
done

# Where both sides come to one source at once, the second waits for the first's object.
lock=$(printf %s "${PWD#"$PERFWARD_ROOT"} ${source#"$PERFWARD_ROOT"}" | cksum)
unset CCACHE_SLOPPINESS CCACHE_NOHASHDIR CCACHE_DIRECT CCACHE_DEPEND CCACHE_HARDLINK
export CCACHE_DIR="$shares" CCACHE_CONFIGPATH=/dev/null CCACHE_BASEDIR="$PERFWARD_ROOT" \
    CCACHE_NODIRECT=1 CCACHE_MAXSIZE=1G
exec flock -o "$self/${lock%% *}.lock" \
    ccache "$tool" "$@" "-fdebug-prefix-map=$PERFWARD_ROOT=/proc/self/cwd"
