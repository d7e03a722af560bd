/* likwid-marker.h - LIKWID's marker macros, which are empty unless LIKWID_PERFMON is defined. */
#ifndef PERFWARD_LIKWID_MARKER_H
#define PERFWARD_LIKWID_MARKER_H

#ifdef LIKWID_PERFMON
#include "likwid.h"
#define PW_LIKWID_(function, ...) likwid_marker##function(__VA_ARGS__)
#else
#define PW_LIKWID_(function, ...)
#endif

#define LIKWID_MARKER_INIT PW_LIKWID_(Init, )
#define LIKWID_MARKER_THREADINIT PW_LIKWID_(ThreadInit, )
#define LIKWID_MARKER_SWITCH PW_LIKWID_(NextGroup, )
#define LIKWID_MARKER_CLOSE PW_LIKWID_(Close, )
#define LIKWID_MARKER_REGISTER(tag) PW_LIKWID_(RegisterRegion, tag)
#define LIKWID_MARKER_START(tag) PW_LIKWID_(StartRegion, tag)
#define LIKWID_MARKER_STOP(tag) PW_LIKWID_(StopRegion, tag)
#define LIKWID_MARKER_RESET(tag) PW_LIKWID_(ResetRegion, tag)
#define LIKWID_MARKER_GET(tag, n, events, seconds, count)                                          \
    PW_LIKWID_(GetRegion, tag, n, events, seconds, count)
#define LIKWID_MARKER_WRITE_FILE(path) PW_LIKWID_(WriteFile, path)

/* Nothing is measured on GPUs. */
#define LIKWID_NVMARKER_INIT
#define LIKWID_NVMARKER_THREADINIT
#define LIKWID_NVMARKER_SWITCH
#define LIKWID_NVMARKER_CLOSE
#define LIKWID_NVMARKER_REGISTER(tag)
#define LIKWID_NVMARKER_START(tag)
#define LIKWID_NVMARKER_STOP(tag)
#define LIKWID_NVMARKER_RESET(tag)
#define LIKWID_NVMARKER_GET(...)

#endif
