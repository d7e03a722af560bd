#include "measure/footprint/tracees.h"

#include <elf.h>
#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/process.h"

#ifdef __aarch64__
#define PROGRAM_COUNTER pc
#define BYTES_PAST_BREAKPOINT 0
#else
#define PROGRAM_COUNTER rip
#define BYTES_PAST_BREAKPOINT 1
#endif

#define OPTIONS                                                                                    \
    (PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC |         \
     PTRACE_O_TRACEEXIT | PTRACE_O_EXITKILL)

struct tracee {
    pid_t thread;
    uint64_t stepping_over; /* the breakpoint to put back, or 0 */
};

struct pw_tracees {
    struct pw_arena *arena;
    struct pw_tracee_events events;
    pid_t first;
    pthread_t tracer;
    sem_t seized;
    bool is_allowed;
    bool is_ending;
    struct tracee *items; /* some of which are unused */
    size_t count;
};

/* The C library's ptrace() wants its numbers as pointers. */
static long request(int what, pid_t thread, uint64_t address, uint64_t data)
{
    return syscall(SYS_ptrace, what, thread, address, data);
}

static struct tracee *tracee_of(struct pw_tracees *tracees, pid_t thread)
{
    struct tracee *unused = NULL;
    PW_EACH(tracee, tracees->items, tracees->count) {
        if (tracee->thread == thread)
            return tracee;
        unused = tracee->thread ? unused : tracee;
    }
    unused = unused ? unused : PW_APPEND(tracees->arena, tracees->items, tracees->count);
    *unused = (struct tracee){thread, 0};
    return unused;
}

/* Within one aligned word, which cannot cross into a page that is not there. */
static void write_instruction(pid_t thread, uint64_t address, uint32_t instruction)
{
    const uint64_t start = address / 8 * 8;
    uint64_t word = 0;
    if (request(PTRACE_PEEKTEXT, thread, start, (uintptr_t)&word) != 0)
        return;
    memcpy((char *)&word + (address - start), &instruction, PW_BREAKPOINT_BYTES);
    request(PTRACE_POKETEXT, thread, start, word);
}

/* Returns whether the trap was our doing. */
static bool take_trap(struct pw_tracees *tracees, struct tracee *tracee)
{
    const pid_t thread = tracee->thread;
    struct user_regs_struct registers = {0};
    const struct iovec place = {&registers, sizeof registers};
    siginfo_t info = {0};
    request(PTRACE_GETSIGINFO, thread, 0, (uintptr_t)&info);
    if (info.si_code == TRAP_TRACE)
        return true;
    if (info.si_code <= 0 || request(PTRACE_GETREGSET, thread, NT_PRSTATUS, (uintptr_t)&place) != 0)
        return false;
    const uint64_t address = registers.PROGRAM_COUNTER -= BYTES_PAST_BREAKPOINT;
    const struct pw_breakpoint breakpoint =
        tracees->events.trapped(tracees->events.context, thread, address);
    if (!breakpoint.is_ours)
        return false;
    write_instruction(thread, address, breakpoint.original);
    if (BYTES_PAST_BREAKPOINT)
        request(PTRACE_SETREGSET, thread, NT_PRSTATUS, (uintptr_t)&place);
    tracee->stepping_over = breakpoint.stays ? address : 0;
    return true;
}

/* One that is about to exit is let go, so that its own parent collects it. */
static void go_on(struct pw_tracees *tracees, pid_t thread, int status)
{
    struct tracee *tracee = tracee_of(tracees, thread);
    const struct pw_tracee_events *events = &tracees->events;
    const int event = status >> 16;
    int signal = event ? 0 : WSTOPSIG(status);
    if (!WIFSTOPPED(status) || event == PTRACE_EVENT_EXIT) {
        request(PTRACE_DETACH, thread, 0, 0);
        *tracee = (struct tracee){0};
        return;
    }
    if (tracee->stepping_over && event != PTRACE_EVENT_EXEC)
        write_instruction(thread, tracee->stepping_over, PW_BREAKPOINT);
    tracee->stepping_over = 0;
    if (tracees->is_ending)
        kill(thread, SIGKILL);
    else if (event == PTRACE_EVENT_EXEC)
        events->executed(events->context, thread);
    else if (event == PTRACE_EVENT_CLONE || event == PTRACE_EVENT_FORK ||
             event == PTRACE_EVENT_VFORK)
        events->started(events->context, event == PTRACE_EVENT_CLONE);
    else if (signal == SIGTRAP && take_trap(tracees, tracee))
        signal = 0;
    bool stays_stopped = event == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP;
    request(stays_stopped           ? PTRACE_LISTEN
            : tracee->stepping_over ? PTRACE_SINGLESTEP
                                    : PTRACE_CONT,
            thread, 0, (uint64_t)signal);
}

static void *trace(void *argument)
{
    struct pw_tracees *tracees = argument;
    tracees->is_allowed = request(PTRACE_SEIZE, tracees->first, 0, OPTIONS) == 0;
    sem_post(&tracees->seized);
    for (;;) {
        int status = 0;
        pid_t thread = waitpid(-1, &status, __WALL | __WNOTHREAD);
        if (thread < 0 && errno != EINTR)
            return NULL;
        pthread_mutex_lock(tracees->events.lock);
        if (thread > 0)
            go_on(tracees, thread, status);
        pthread_mutex_unlock(tracees->events.lock);
    }
}

struct pw_tracees *pw_tracees_seize(pid_t process, const struct pw_tracee_events *events)
{
    struct pw_arena *arena = pw_arena_new();
    struct pw_tracees *tracees = pw_arena_alloc(arena, 1, sizeof *tracees);
    *tracees = (struct pw_tracees){arena, *events, .first = process};
    tracee_of(tracees, process);
    sem_init(&tracees->seized, 0, 0);
    bool started = pthread_create(&tracees->tracer, NULL, trace, tracees) == 0;
    while (started && sem_wait(&tracees->seized) != 0)
        continue;
    if (tracees->is_allowed)
        return tracees;
    if (started)
        pthread_join(tracees->tracer, NULL);
    pw_arena_free(arena);
    return NULL;
}

void pw_tracees_release(struct pw_tracees *tracees)
{
    pthread_mutex_lock(tracees->events.lock);
    tracees->is_ending = true;
    PW_EACH(tracee, tracees->items, tracees->count)
        if (tracee->thread)
            kill(tracee->thread, SIGKILL);
    pthread_mutex_unlock(tracees->events.lock);
    pthread_join(tracees->tracer, NULL);
    pw_arena_free(tracees->arena);
}

bool pw_tracees_are_allowed(void)
{
    pid_t child = 0;
    struct pw_error ignored;
    if (pw_process_start(&child, &(struct pw_spawn_request){.argv = PW_WORDS("sleep", "9")},
                         &ignored) != PW_OK)
        return false;
    const bool allowed = request(PTRACE_SEIZE, child, 0, 0) == 0;
    kill(child, SIGKILL);
    pw_process_wait(child);
    return allowed;
}
