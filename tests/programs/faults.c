/* With FACTOR above 1, every benchmark but the first misbehaves in its own way. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "work.h"

#define FAULT(name, before, inside, after)                                                         \
    PW_BENCH(name, b)                                                                              \
    {                                                                                              \
        if (FACTOR > 1) {                                                                          \
            before;                                                                                \
        }                                                                                          \
        PW_LOOP(b) {                                                                               \
            PW_KEEP(work(500));                                                                    \
            if (FACTOR > 1) {                                                                      \
                inside;                                                                            \
            }                                                                                      \
        }                                                                                          \
        if (FACTOR > 1) {                                                                          \
            after;                                                                                 \
        }                                                                                          \
    }

#define NOTHING (void)0

static void leave_daemon(void)
{
    if (fork() != 0)
        return;
    setsid();
    for (;;)
        pause();
}

static void flood(void)
{
    for (;;)
        puts("on and on");
}

FAULT(healthy, NOTHING, NOTHING, NOTHING)
FAULT(crashes, puts("last words \033[31m\xff"), raise(SIGSEGV), NOTHING)
FAULT(aborts, abort(), NOTHING, NOTHING)
FAULT(exits, NOTHING, exit(0), NOTHING)
FAULT(hangs, fputs("stuck here\n", stderr), pause(), NOTHING)
FAULT(floods, flood(), NOTHING, NOTHING)
FAULT(chatters, NOTHING, puts("{\"not\": \"json\""), NOTHING)
FAULT(forks, leave_daemon(), NOTHING, NOTHING)
FAULT(forks_and_crashes, leave_daemon(), abort(), NOTHING)
FAULT(wrong, NOTHING, NOTHING, PW_CHECK(b, work(1) == 0))
FAULT(breaks, NOTHING, break, NOTHING)
FAULT(no_loop, return, NOTHING, NOTHING)
FAULT(two_loops, NOTHING, NOTHING, PW_LOOP(b){})
FAULT(unbalanced, NOTHING, pw_pause(b), NOTHING)
FAULT(no_argument, pw_arg(b, 0), NOTHING, NOTHING)
FAULT(unstable, NOTHING, NOTHING, pid_t self = getpid(); pw_add_result(b, &self, sizeof self))

PW_BENCH(other_answer, b)
{
    uint64_t answer = 0;
    PW_LOOP(b) {
        answer = work(2000 / FACTOR);
    }
    pw_add_result(b, &answer, sizeof answer);
}

PW_MAIN()
