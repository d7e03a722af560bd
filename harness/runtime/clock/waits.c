/*
 * Sleeps and alarms, which would go on for free in the other side's turns.
 *
 * Those of the thread that keeps the program's time are put on its own clock, and counted. If the
 * footprint saw no more than that count, the program can take turns.
 */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "runtime/clock/preload.h"

/* An alarm that is this near its time rings, since another signal would take as long. */
#define NEAR_NS 20000

/* The C library's own declarations of these differ from one release to the next. */
PW_EXPORTED int own_clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                                    struct timespec *left) __asm__("clock_nanosleep");
PW_EXPORTED int own_nanosleep(const struct timespec *length,
                              struct timespec *left) __asm__("nanosleep");
PW_EXPORTED int own_usleep(useconds_t length_us) __asm__("usleep");
PW_EXPORTED unsigned own_sleep(unsigned seconds) __asm__("sleep");
PW_EXPORTED int own_setitimer(int which, const struct itimerval *value,
                              struct itimerval *old) __asm__("setitimer");
PW_EXPORTED unsigned own_alarm(unsigned seconds) __asm__("alarm");

static struct {
    pid_t owner; /* a child does not inherit the timer */
    timer_t timer;
    volatile int64_t due_ns; /* by turns_ns(); 0 if it is not set */
} pending;

/* The monotonic clock, without the other side's turns. */
static int64_t turns_ns(void)
{
    const uint64_t *away_ns = &pw_preload_shared()->away_ns;
    for (;;) {
        uint64_t before_ns = __atomic_load_n(away_ns, __ATOMIC_ACQUIRE);
        int64_t now_ns = pw_preload_real_ns(CLOCK_MONOTONIC);
        if (before_ns == __atomic_load_n(away_ns, __ATOMIC_ACQUIRE))
            return now_ns - (int64_t)before_ns;
    }
}

int own_clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                        struct timespec *left)
{
    static __typeof__(own_clock_nanosleep) *real;
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "clock_nanosleep");
    struct pw_shared_clock *shared = pw_preload_shared();
    struct timespec room;
    time = flags & TIMER_ABSTIME ? pw_preload_true_deadline(time, &room) : time;
    if (shared->is_command && !shared->timekeeper)
        shared->timekeeper = (int32_t)syscall(SYS_gettid);
    if (!time || shared->timekeeper != syscall(SYS_gettid))
        return real(clock, flags, time, left);

    const double asked_ns = 1e9 * (double)time->tv_sec + (double)time->tv_nsec -
                            (flags & TIMER_ABSTIME ? (double)pw_preload_real_ns(clock) : 0);
    const int64_t start_cpu_ns = pw_preload_real_ns(CLOCK_THREAD_CPUTIME_ID);
    const int64_t start_ns = turns_ns();
    shared->known_waits++;
    __atomic_store_n(&shared->sleeping, 1, __ATOMIC_RELEASE);
    int failure = real(clock, flags, time, left);
    __atomic_store_n(&shared->sleeping, 0, __ATOMIC_RELEASE);
    /* Its true length would lack a stop as it fell asleep, and include its wait for a CPU. */
    const int64_t took_ns = failure        ? turns_ns() - start_ns
                            : asked_ns > 0 ? (int64_t)asked_ns + prctl(PR_GET_TIMERSLACK)
                                           : 0;
    int64_t busy_ns = pw_preload_real_ns(CLOCK_THREAD_CPUTIME_ID) - start_cpu_ns;
    shared->slept_ns += took_ns > busy_ns ? (uint64_t)(took_ns - busy_ns) : 0;
    return failure;
}

int own_nanosleep(const struct timespec *length, struct timespec *left)
{
    int failure = own_clock_nanosleep(CLOCK_MONOTONIC, 0, length, left);
    errno = failure ? failure : errno;
    return failure ? -1 : 0;
}

int own_usleep(useconds_t length_us)
{
    const struct timespec length = pw_preload_timespec((int64_t)length_us * 1000);
    return own_nanosleep(&length, NULL);
}

unsigned own_sleep(unsigned seconds)
{
    struct timespec left = {.tv_sec = seconds};
    return own_nanosleep(&(struct timespec){.tv_sec = seconds}, &left) ? (unsigned)left.tv_sec : 0;
}

static void wake_in(int64_t length_ns)
{
    timer_settime(pending.timer, 0,
                  &(struct itimerspec){.it_value = pw_preload_timespec(length_ns)}, NULL);
}

static void ring_if_due(int number)
{
    (void)number;
    int saved = errno;
    int64_t left_ns = pending.due_ns - turns_ns();
    if (pending.due_ns && left_ns > NEAR_NS) {
        wake_in(left_ns);
    } else if (pending.due_ns) {
        pending.due_ns = 0;
        kill(getpid(), SIGALRM);
    }
    errno = saved;
}

static bool has_timer(void)
{
    const struct sigaction action = {.sa_handler = ring_if_due, .sa_flags = SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMAX - 1};
    if (pending.owner != getpid() && sigaction(event.sigev_signo, &action, NULL) == 0 &&
        timer_create(CLOCK_MONOTONIC, &event, &pending.timer) == 0)
        pending.owner = getpid();
    return pending.owner == getpid();
}

/* Sets the alarm that counts only the side's own turns, or clears it. Returns what it had left. */
static int64_t set_pending(int64_t length_ns)
{
    int64_t now_ns = turns_ns();
    int64_t left_ns = pending.due_ns > now_ns ? pending.due_ns - now_ns : 0;
    pending.due_ns = length_ns ? now_ns + length_ns : 0;
    wake_in(length_ns);
    return left_ns;
}

static struct timeval timeval_of(double length_ns)
{
    return pw_preload_timeval(length_ns > 0 && length_ns < 1000 ? 1000 : (int64_t)length_ns);
}

/*
 * A signal is how a program ends a fixed time, so its timer keeps up with a quick clock. One that
 * repeats is a profiler's or a scheduler's, and would then be much of the work.
 */
int own_setitimer(int which, const struct itimerval *value, struct itimerval *old)
{
    struct pw_shared_clock *shared = pw_preload_shared();
    double speed = shared->speed > 1 && !shared->connected ? shared->speed : 1;
    struct itimerval quick = value ? *value : (struct itimerval){0};
    const bool once = !timerisset(&quick.it_interval);
    if (once)
        quick.it_value = timeval_of((double)pw_preload_ns_in(quick.it_value) / speed);
    shared->known_waits += once || which != ITIMER_REAL;

    const bool in_turns = which == ITIMER_REAL && shared->mode == PW_CLOCK_CPU && has_timer();
    int64_t left_ns = in_turns ? set_pending(once ? pw_preload_ns_in(quick.it_value) : 0) : 0;
    int result =
        (int)syscall(SYS_setitimer, which, in_turns && once ? &(struct itimerval){0} : &quick, old);
    if (result == 0 && old && !timerisset(&old->it_interval))
        old->it_value = timeval_of((double)(left_ns + pw_preload_ns_in(old->it_value)) * speed);
    return result;
}

unsigned own_alarm(unsigned seconds)
{
    struct itimerval old = {0};
    own_setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_sec = seconds}, &old);
    return (unsigned)old.it_value.tv_sec + (old.it_value.tv_usec > 0);
}
