/*
 * preload.h - what the parts of libperfward-clock.so share.
 *
 * The command preloads it into programs that time themselves. clocks.c gives them their clocks,
 * deadlines.c keeps their waits true to those, and startup.c places them in memory.
 */
#ifndef PW_RUNTIME_CLOCK_PRELOAD_H
#define PW_RUNTIME_CLOCK_PRELOAD_H

#include <time.h>

#include "protocol/shared_clock.h"

#define PW_EXPORTED __attribute__((visibility("default")))
#define PW_SECOND_NS 1000000000

/* Never NULL. Another library's constructor may call in before ours has run, so it loads itself. */
struct pw_shared_clock *pw_preload_shared(void);

/* How far ahead of the true clocks the calling thread's were, when it last read one. */
int64_t pw_preload_shift_ns(void);

static inline struct timespec pw_preload_timespec(int64_t ns)
{
    return (struct timespec){ns / PW_SECOND_NS, ns % PW_SECOND_NS};
}

#endif
