/*
 * syscall_watch.h - shows chosen system calls of the programs that a function starts, before they
 * happen.
 *
 * The function runs on a thread that has a seccomp filter, which its descendants inherit, and the
 * caller is notified of each call. That needs no privilege, and sees static programs too. Programs
 * cannot gain privileges under it, and a signal can interrupt a call that it otherwise would not.
 */
#ifndef PW_MEASURE_FOOTPRINT_SYSCALL_WATCH_H
#define PW_MEASURE_FOOTPRINT_SYSCALL_WATCH_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define PW_SYSCALL_FOREIGN (-1)

struct pw_syscall {
    int number; /* PW_SYSCALL_FOREIGN for any call of a program for another architecture */
    pid_t thread;
    uint64_t arguments[6];
};

struct pw_syscall_choice {
    int number;
    int unless_zero; /* if not 0, the call is shown only where that argument, from 1, is not 0 */
    uint32_t bits;   /* of that argument, which alone count; 0 for all */
    bool if_zero;    /* it is shown only where its first argument is 0 */
};

struct pw_syscall_watch {
    const struct pw_syscall_choice *choices;
    size_t choice_count;
    void (*show)(void *context, const struct pw_syscall *call);
    void *context;
    void (*run)(void *argument);
    void *argument;
};

enum pw_syscall_watched {
    PW_WATCH_REFUSED, /* the function has still run */
    PW_WATCH_WHOLE,
    PW_WATCH_OUTLIVED, /* by a process, which goes on unseen */
};

/* `*refusal` is set to the reason, if it is refused. */
enum pw_syscall_watched pw_syscall_watch(const struct pw_syscall_watch *watch,
                                         const char **refusal);

/* Copies from the memory of the thread that made the call. Returns how many bytes it could. */
size_t pw_syscall_read(const struct pw_syscall *call, uint64_t address, void *out, size_t bytes);

#endif
