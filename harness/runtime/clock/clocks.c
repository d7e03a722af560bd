/* The C library's clocks, without the other side's turns, and at the speed that was asked for. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include "runtime/clock/preload.h"

/* No turn fits in a shorter gap between two readings, so those need no system call. */
#define SHORTEST_TURN_NS 50000

/* This many readings, each this soon after the last, are polling. */
#define POLLING_READS 500
#define POLLING_GAP_NS 100000

static int (*real_clock_gettime)(clockid_t, struct timespec *);
static struct pw_shared_clock unshared;
static struct pw_shared_clock *shared = &unshared;

static _Thread_local __attribute__((tls_model("initial-exec"))) struct {
    int64_t latest_real_ns;
    int64_t latest_ns; /* as it was given out */
    int64_t origin_ns; /* when its CPU clock would have read 0 */
    int64_t hidden_ns;
    unsigned polls;
} thread;

__attribute__((constructor)) static void start(void)
{
    if (real_clock_gettime)
        return;
    int saved = errno;
    *(void **)&real_clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
    const char *path = getenv(PW_SHARED_CLOCK_VARIABLE);
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file >= 0) {
        void *mapped = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        shared = mapped == MAP_FAILED ? shared : mapped;
        close(file);
    }
    errno = saved;
}

struct pw_shared_clock *pw_preload_shared(void)
{
    start();
    return shared;
}

int64_t pw_preload_real_ns(clockid_t clock)
{
    struct timespec now = {0};
    real_clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * PW_SECOND_NS + now.tv_nsec;
}

static bool is_quick(void)
{
    return shared->speed > 1 && !shared->connected;
}

static void note_reader(void)
{
    if (!shared->timekeeper)
        shared->timekeeper = (int32_t)syscall(SYS_gettid);
}

static int64_t quickened(int64_t length_ns)
{
    note_reader();
    return is_quick() ? (int64_t)((double)length_ns * shared->speed) : length_ns;
}

static void note_reading(int64_t gap_ns)
{
    note_reader();
    if (gap_ns < POLLING_GAP_NS && thread.polls < POLLING_READS && ++thread.polls == POLLING_READS)
        shared->was_polled = 1;
}

/* Returns the true monotonic clock, and updates how much of that is hidden from this thread. */
static int64_t read_hidden(int64_t *hidden_ns)
{
    int64_t now_ns = 0;
    uint64_t away_ns = 0;
    do {
        away_ns = __atomic_load_n(&shared->away_ns, __ATOMIC_ACQUIRE);
        now_ns = pw_preload_real_ns(CLOCK_MONOTONIC);
    } while (away_ns != __atomic_load_n(&shared->away_ns, __ATOMIC_ACQUIRE));

    if (shared->mode == PW_CLOCK_TURNS) {
        *hidden_ns = (int64_t)away_ns;
    } else if (shared->mode == PW_CLOCK_CPU && now_ns - thread.latest_real_ns > SHORTEST_TURN_NS) {
        int64_t busy_ns = pw_preload_real_ns(CLOCK_THREAD_CPUTIME_ID) +
                          (int64_t)(shared->idle_ns + shared->slept_ns);
        now_ns = pw_preload_real_ns(CLOCK_MONOTONIC);
        thread.origin_ns = thread.origin_ns ? thread.origin_ns : now_ns - busy_ns;
        *hidden_ns = now_ns - (thread.origin_ns + busy_ns);
    }
    return now_ns;
}

/* The monotonic clock as the program is to see it. */
static int64_t own_ns(void)
{
    int64_t now_ns = read_hidden(&thread.hidden_ns);
    const int64_t gap_ns = now_ns - thread.latest_real_ns;
    thread.latest_real_ns = now_ns;
    note_reading(gap_ns);
    now_ns -= thread.hidden_ns;
    if (is_quick()) {
        const int64_t origin_ns = (int64_t)shared->origin_ns;
        if (shared->reading_ns)
            now_ns += (int64_t)__atomic_add_fetch(&shared->readings_ns, shared->reading_ns,
                                                  __ATOMIC_RELAXED);
        now_ns = origin_ns + quickened(now_ns - origin_ns);
    }
    thread.latest_ns = now_ns > thread.latest_ns || shared->connected ? now_ns : thread.latest_ns;
    return thread.latest_ns;
}

int64_t pw_preload_shift_ns(void)
{
    start();
    if (!thread.latest_real_ns && (is_quick() || shared->mode != PW_CLOCK_REAL))
        own_ns();
    /*
     * What was hidden since the last reading brings no deadline nearer. A clock of CPU time would
     * hide another thread's own waits too.
     */
    int64_t hidden_ns = thread.hidden_ns;
    if (shared->mode == PW_CLOCK_TURNS || shared->timekeeper == syscall(SYS_gettid))
        read_hidden(&hidden_ns);
    return thread.latest_ns - thread.latest_real_ns - (hidden_ns - thread.hidden_ns);
}

static bool is_wall_clock(clockid_t clock)
{
    return clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW ||
           clock == CLOCK_MONOTONIC_COARSE || clock == CLOCK_BOOTTIME || clock == CLOCK_REALTIME ||
           clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
}

/* All have the monotonic clock's shift. If a turn ends between the readings, they are taken again.
 */
static int64_t other_ns(clockid_t clock)
{
    start();
    for (;;) {
        int64_t shift_ns = own_ns();
        shift_ns -= thread.latest_real_ns;
        int64_t now_ns = pw_preload_real_ns(clock);
        if (shared->mode == PW_CLOCK_REAL ||
            pw_preload_real_ns(CLOCK_MONOTONIC) - thread.latest_real_ns < SHORTEST_TURN_NS)
            return now_ns + shift_ns;
    }
}

PW_EXPORTED int clock_gettime(clockid_t clock, struct timespec *out)
{
    start();
    if (is_wall_clock(clock)) {
        *out = pw_preload_timespec(clock == CLOCK_MONOTONIC ? own_ns() : other_ns(clock));
        return 0;
    }
    int result = real_clock_gettime(clock, out);
    if (result == 0)
        *out = pw_preload_timespec(quickened((int64_t)out->tv_sec * PW_SECOND_NS + out->tv_nsec));
    return result;
}

/* The C library's own declarations of these three differ from one release to the next. */
PW_EXPORTED int time_of_day(struct timeval *out, void *zone) __asm__("gettimeofday");
PW_EXPORTED int time_in_base(struct timespec *out, int base) __asm__("timespec_get");
PW_EXPORTED int usage_of(int who, struct rusage *out) __asm__("getrusage");

int time_of_day(struct timeval *out, void *zone)
{
    if (zone)
        syscall(SYS_gettimeofday, NULL, zone);
    if (out)
        *out = pw_preload_timeval(other_ns(CLOCK_REALTIME));
    return 0;
}

int time_in_base(struct timespec *out, int base)
{
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, out) == 0 ? base : 0;
}

/*
 * Linux parts the exact CPU time into the user's and its own by where its ticks fell. A shortened
 * measurement has too few of those, so under a quick clock it is all the user's.
 */
int usage_of(int who, struct rusage *out)
{
    start();
    note_reader();
    int result = (int)syscall(SYS_getrusage, who, out);
    if (result == 0 && is_quick()) {
        out->ru_utime = pw_preload_timeval(
            quickened(pw_preload_ns_in(out->ru_utime) + pw_preload_ns_in(out->ru_stime)));
        out->ru_stime = (struct timeval){0};
    }
    return result;
}

PW_EXPORTED time_t time(time_t *out)
{
    time_t now = other_ns(CLOCK_REALTIME) / PW_SECOND_NS;
    if (out)
        *out = now;
    return now;
}

PW_EXPORTED clock_t clock(void)
{
    start();
    return quickened(pw_preload_real_ns(CLOCK_PROCESS_CPUTIME_ID)) /
           (PW_SECOND_NS / CLOCKS_PER_SEC);
}

static clock_t ticks_in(struct timeval length)
{
    return (length.tv_sec * 1000000 + length.tv_usec) * sysconf(_SC_CLK_TCK) / 1000000;
}

PW_EXPORTED clock_t times(struct tms *out)
{
    struct rusage own = {0};
    struct rusage children = {0};
    usage_of(RUSAGE_SELF, &own);
    usage_of(RUSAGE_CHILDREN, &children);
    /* It is declared never to be NULL, but the kernel allows that. */
    struct tms *volatile given = out;
    if (given)
        *given = (struct tms){ticks_in(own.ru_utime), ticks_in(own.ru_stime),
                              ticks_in(children.ru_utime), ticks_in(children.ru_stime)};
    return ticks_in(pw_preload_timeval(own_ns()));
}
