/*
 * Waits that end at a moment of the program's own clocks. Each is made to last as long as it would
 * under the true ones, which a wait for a length of time does by itself.
 */
#include <dlfcn.h>
#include <linux/futex.h>
#include <mqueue.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "runtime/clock/preload.h"

/* The C library has an older condition variable too, which dlsym() may give. */
static void *next(void **found, const char *name)
{
    if (!*found && strcmp(name, "pthread_cond_timedwait") == 0)
        *found = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
    if (!*found)
        *found = dlsym(RTLD_NEXT, name);
    return *found;
}

const struct timespec *pw_preload_true_deadline(const struct timespec *deadline,
                                                struct timespec *room)
{
    int64_t shift_ns = pw_preload_shift_ns();
    if (!deadline || !shift_ns || (uint64_t)deadline->tv_nsec >= PW_SECOND_NS ||
        (uint64_t)deadline->tv_sec > INT64_MAX / PW_SECOND_NS / 2)
        return deadline;
    int64_t ns = (int64_t)deadline->tv_sec * PW_SECOND_NS + deadline->tv_nsec - shift_ns;
    *room = pw_preload_timespec(ns > 0 ? ns : 1);
    return room;
}

static const struct itimerspec *timer_truly(const struct itimerspec *timer, bool absolute,
                                            struct itimerspec *room)
{
    if (!absolute || !timer || (!timer->it_value.tv_sec && !timer->it_value.tv_nsec))
        return timer;
    *room = *timer;
    pw_preload_true_deadline(&timer->it_value, &room->it_value);
    return room;
}

/* Defines `name` to call the C library's with other arguments, whatever its headers declare. */
#define PASS_ON(type, name, parameters, ...)                                                       \
    PW_EXPORTED type own_##name parameters __asm__(#name);                                         \
    type own_##name parameters                                                                     \
    {                                                                                              \
        static void *found;                                                                        \
        __typeof__(own_##name) *real = NULL;                                                       \
        *(void **)&real = next(&found, #name);                                                     \
        return real(__VA_ARGS__);                                                                  \
    }
#define UNTIL const struct timespec *until
#define TRULY pw_preload_true_deadline(until, &(struct timespec){0})
#define ON_OBJECT(name) PASS_ON(int, name, (void *object, UNTIL), object, TRULY)
#define ON_OBJECT_BY_CLOCK(name)                                                                   \
    PASS_ON(int, name, (void *object, clockid_t clock, UNTIL), object, clock, TRULY)

ON_OBJECT(sem_timedwait)
ON_OBJECT(mtx_timedlock)
ON_OBJECT(pthread_mutex_timedlock)
ON_OBJECT(pthread_rwlock_timedrdlock)
ON_OBJECT(pthread_rwlock_timedwrlock)
ON_OBJECT_BY_CLOCK(sem_clockwait)
ON_OBJECT_BY_CLOCK(pthread_mutex_clocklock)
ON_OBJECT_BY_CLOCK(pthread_rwlock_clockrdlock)
ON_OBJECT_BY_CLOCK(pthread_rwlock_clockwrlock)
PASS_ON(int, cnd_timedwait, (void *condition, void *mutex, UNTIL), condition, mutex, TRULY)
PASS_ON(int, pthread_cond_timedwait, (void *condition, void *mutex, UNTIL), condition, mutex, TRULY)
PASS_ON(int, pthread_cond_clockwait, (void *condition, void *mutex, clockid_t clock, UNTIL),
        condition, mutex, clock, TRULY)
PASS_ON(int, pthread_timedjoin_np, (pthread_t thread, void **result, UNTIL), thread, result, TRULY)
PASS_ON(int, mq_timedsend, (mqd_t queue, const char *text, size_t length, unsigned rank, UNTIL),
        queue, text, length, rank, TRULY)
PASS_ON(ssize_t, mq_timedreceive, (mqd_t queue, char *text, size_t length, unsigned *rank, UNTIL),
        queue, text, length, rank, TRULY)
PASS_ON(int, timer_settime, (timer_t timer, int flags, const struct itimerspec *value, void *old),
        timer, flags, timer_truly(value, flags &TIMER_ABSTIME, &(struct itimerspec){0}), old)
PASS_ON(int, timerfd_settime, (int timer, int flags, const struct itimerspec *value, void *old),
        timer, flags, timer_truly(value, flags &TFD_TIMER_ABSTIME, &(struct itimerspec){0}), old)

/* C++'s futures and Rust's locks wait on a futex through this. */
PW_EXPORTED long own_syscall(long number, ...) __asm__("syscall");

long own_syscall(long number, ...)
{
    static void *found;
    long (*real)(long, ...) = NULL;
    *(void **)&real = next(&found, "syscall");
    const void *words[6];
    va_list list;
    va_start(list, number);
    for (size_t i = 0; i < 6; i++)
        words[i] = va_arg(list, const void *);
    va_end(list);
    struct timespec room;
    if (number == SYS_futex && ((int)(intptr_t)words[1] & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET)
        words[3] = pw_preload_true_deadline(words[3], &room);
    return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

/* A quick clock is safe only for a program that keeps to itself. */
static const struct sockaddr *reaching_out(const struct sockaddr *address)
{
    struct pw_shared_clock *shared = pw_preload_shared();
    if (shared->speed > 1 && address && address->sa_family != AF_NETLINK)
        shared->connected = 1;
    return address;
}

PASS_ON(int, connect, (int socket, const struct sockaddr *address, socklen_t length), socket,
        reaching_out(address), length)
