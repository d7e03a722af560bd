/*
 * preload.h - what the parts of libperfward-clock.so share.
 *
 * The command preloads it into programs that time themselves. clocks.c gives them their clocks,
 * deadlines.c and waits.c keep their waits true to those, and startup.c places them in memory.
 */
#ifndef PW_RUNTIME_CLOCK_PRELOAD_H
#define PW_RUNTIME_CLOCK_PRELOAD_H

#include <sys/time.h>
#include <time.h>

#include "protocol/shared_clock.h"

#define PW_EXPORTED __attribute__((visibility("default")))
#define PW_SECOND_NS 1000000000

/* Never NULL. Another library's constructor may call in before ours has run, so it loads itself. */
struct pw_shared_clock *pw_preload_shared(void);

int64_t pw_preload_real_ns(clockid_t clock);

/* How far ahead of the true clocks the calling thread's are, as to a deadline that it has set. */
int64_t pw_preload_shift_ns(void);

/* The same moment by the true clocks. One that is invalid, or as good as never, stays as it is. */
const struct timespec *pw_preload_true_deadline(const struct timespec *deadline,
                                                struct timespec *room);

static inline int64_t pw_preload_ns_in(struct timeval length)
{
    return (int64_t)length.tv_sec * PW_SECOND_NS + length.tv_usec * 1000;
}

static inline struct timeval pw_preload_timeval(int64_t ns)
{
    return (struct timeval){ns / PW_SECOND_NS, ns % PW_SECOND_NS / 1000};
}

static inline struct timespec pw_preload_timespec(int64_t ns)
{
    return (struct timespec){ns / PW_SECOND_NS, ns % PW_SECOND_NS};
}

#endif
