#include "measure/exec/launcher.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "counters/accounting.h"
#include "counters/events.h"
#include "counters/sources/source.h"
#include "os/clock.h"
#include "os/placement.h"
#include "os/process.h"

/* Written by the child just before it executes, so that forking is not measured. */
struct start {
    struct pw_exec_hook hook;
    bool counting;
    struct rusage usage;
    uint64_t cpu_ns;
    uint64_t waited_ns;
    uint64_t launcher_waited_ns;
    uint64_t clock_ns;
};

static uint64_t waited_ns(pid_t pid)
{
    struct pw_schedstat stat;
    pw_accounting_schedstat(pid, &stat);
    return stat.waited_ns;
}

static void note_start(void *data)
{
    struct start *start = data;
    /* PAPI's descriptors would survive the exec. */
    for (int file = 3; start->counting && file < PW_WIRE_DESCRIPTOR; file++)
        close(file);
    getrusage(RUSAGE_SELF, &start->usage);
    start->launcher_waited_ns = waited_ns(getppid());
    start->waited_ns = waited_ns(getpid());
    start->cpu_ns = pw_clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    start->clock_ns = pw_clock_now_ns();
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t faults(const struct rusage *usage)
{
    return (uint64_t)(usage->ru_minflt + usage->ru_majflt);
}

/* The kernel tells how long the main thread waited for a CPU, but not its threads or children. */
static void fill_tally(uint64_t *field, const struct start *start, const struct rusage *usage,
                       const struct pw_schedstat *main_thread, uint64_t launcher_waited_ns)
{
    uint64_t elapsed_ns = field[PW_TALLY_ELAPSED_NS];
    uint64_t total_ns = pw_accounting_cpu_ns(usage);
    uint64_t helper_ns = pw_clock_gap(total_ns, main_thread->cpu_ns);
    uint64_t blocks = (uint64_t)(usage->ru_nvcsw - start->usage.ru_nvcsw);
    field[PW_TALLY_SPANS] = 1;
    field[PW_TALLY_WALL_NS] = elapsed_ns;
    field[PW_TALLY_CPU_NS] = pw_clock_gap(total_ns, start->cpu_ns);
    /* The last moments of its exit may be counted after the main thread's figure was read. */
    field[PW_TALLY_PARALLEL] = helper_ns > 50000 + total_ns / 200;
    field[PW_TALLY_HELPER_CPU_NS] = field[PW_TALLY_PARALLEL] ? helper_ns : 0;
    field[PW_TALLY_PAGE_FAULTS] = faults(usage) - faults(&start->usage);
    field[PW_TALLY_CONTEXT_SWITCHES] =
        blocks + (uint64_t)(usage->ru_nivcsw - start->usage.ru_nivcsw);
    if (field[PW_TALLY_PARALLEL])
        return;
    uint64_t idle_ns = pw_clock_gap(elapsed_ns, field[PW_TALLY_CPU_NS]);
    field[PW_TALLY_WAITED_NS] =
        smaller(pw_clock_gap(main_thread->waited_ns, start->waited_ns) +
                    pw_clock_gap(launcher_waited_ns, start->launcher_waited_ns),
                idle_ns);
    /* Its exit is the one time that it must give up the CPU. */
    if (blocks <= 1)
        field[PW_TALLY_STOLEN_NS] = idle_ns - field[PW_TALLY_WAITED_NS];
}

static void add_usage(struct rusage *total, const struct rusage *more)
{
    timeradd(&total->ru_utime, &more->ru_utime, &total->ru_utime);
    timeradd(&total->ru_stime, &more->ru_stime, &total->ru_stime);
    total->ru_minflt += more->ru_minflt;
    total->ru_majflt += more->ru_majflt;
    total->ru_nvcsw += more->ru_nvcsw;
    total->ru_nivcsw += more->ru_nivcsw;
    total->ru_maxrss = more->ru_maxrss > total->ru_maxrss ? more->ru_maxrss : total->ru_maxrss;
}

static enum pw_leftovers find_leftovers(void)
{
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_pids left = pw_process_descendants(scratch, getpid());
    enum pw_leftovers leftovers = PW_DAEMON_LEFT;
    PW_EACH(pid, left.items, left.count)
        leftovers = getsid(*pid) == getsid(0) ? PW_WORK_LEFT : leftovers;
    pw_arena_free(scratch);
    return leftovers;
}

/* Collects the orphans that end in time. `*end_ns` becomes the last one's end, if that was later.
 */
static enum pw_leftovers await_orphans(struct rusage *usage, uint64_t *end_ns, uint64_t linger_ns)
{
    const uint64_t deadline_ns = *end_ns + linger_ns;
    for (bool waited = false;;) {
        struct rusage orphan;
        pid_t pid = wait4(-1, NULL, WNOHANG, &orphan);
        if (pid < 0)
            return PW_NO_LEFTOVERS;
        if (pid > 0) {
            add_usage(usage, &orphan);
            *end_ns = waited ? pw_clock_now_ns() : *end_ns;
        } else if (pw_clock_now_ns() >= deadline_ns) {
            return linger_ns ? find_leftovers() : PW_DAEMON_LEFT;
        } else {
            waited = true;
            usleep(100);
        }
    }
}

static void run(struct pw_spawn_request spawn, const struct pw_strings *names, uint64_t linger_ns,
                struct start *start, struct pw_message *reply)
{
    struct pw_events events;
    struct pw_error uncounted = {""};
    if (pw_events_open(&events, names->items, names->count, &uncounted) == PW_OK && events.count &&
        !events.inherits)
        pw_error_set(&uncounted, PW_EVENTS_MISS_CHILDREN);
    uint64_t before[PW_WIRE_EVENTS] = {0};
    struct pw_tally tally = {0};
    struct rusage usage = {0};
    int wait_status = 0;
    uint64_t lingered_ns = 0;
    enum pw_leftovers leftovers = PW_NO_LEFTOVERS;
    *start = (struct start){{note_start, .data = start}, .counting = names->count > 0};
    spawn.output = STDOUT_FILENO;
    spawn.errors = STDERR_FILENO;
    spawn.hook = &start->hook;

    bool read = pw_events_read(&events, before);
    pid_t child = 0;
    struct pw_error ignored; /* the hook has the cause */
    pw_process_start(&child, &spawn, &ignored);
    if (!spawn.attached) {
        /* It may not have got that far yet. */
        if (child)
            setpgid(child, child);
        pw_message_start(reply, "started");
        pw_message_put_count(reply, (uint64_t)child);
        pw_message_send(reply, PW_WIRE_DESCRIPTOR);
    }
    if (child) {
        siginfo_t info = {0};
        /* What we have waited for a CPU while it was running, or asleep, has not held it up. */
        const uint64_t early_ns = waited_ns(getpid());
        waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT | WNOHANG);
        const bool was_running = info.si_pid == 0;
        waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT);
        const uint64_t exit_ns = pw_clock_now_ns();
        read &= pw_events_read(&events, tally.events);
        uint64_t launcher_waited_ns = waited_ns(getpid());
        if (was_running && early_ns > start->launcher_waited_ns)
            start->launcher_waited_ns = early_ns;
        struct pw_schedstat main_thread;
        pw_accounting_schedstat(child, &main_thread);
        wait4(child, &wait_status, 0, &usage);
        uint64_t end_ns = exit_ns;
        leftovers = await_orphans(&usage, &end_ns, WIFEXITED(wait_status) ? linger_ns : 0);
        lingered_ns = end_ns - exit_ns;
        if (lingered_ns)
            read &= pw_events_read(&events, tally.events);
        tally.field[PW_TALLY_ELAPSED_NS] = end_ns - start->clock_ns;
        fill_tally(tally.field, start, &usage, &main_thread, launcher_waited_ns);
    }
    for (size_t i = 0; i < events.count; i++)
        tally.events[i] -= before[i];
    pw_events_close(&events);

    pw_message_start(reply, "ran");
    pw_message_put_count(reply, (uint64_t)wait_status);
    pw_message_put_count(reply, (uint64_t)start->hook.failure);
    pw_message_put_count(reply, (uint64_t)usage.ru_maxrss * 1024);
    pw_message_put(reply, read ? uncounted.message : PW_EVENTS_UNREAD);
    pw_message_put_tally(reply, &tally);
    pw_message_put_count(reply, start->clock_ns);
    pw_message_put_count(reply, lingered_ns);
    pw_message_put_count(reply, leftovers);
}

int pw_launcher_main(void)
{
    struct start *start = pw_process_share(sizeof *start);
    if (!start || fcntl(PW_WIRE_DESCRIPTOR, F_SETFD, FD_CLOEXEC) != 0)
        return 2;
    unsetenv(PW_WIRE_VARIABLE);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct pw_placement placement = {0};
    pw_placement_open(&placement);

    static struct pw_message request;
    static struct pw_message reply;
    while (pw_message_receive(&request, PW_WIRE_DESCRIPTOR)) {
        struct pw_arena *scratch = pw_arena_new();
        int cpu = (int)pw_message_take_count(&request) - 1;
        bool own_group = pw_message_take_count(&request) != 0;
        uint64_t linger_ns = pw_message_take_count(&request);
        struct pw_spawn_request spawn = pw_spawn_request_take(scratch, &request);
        struct pw_strings events = pw_spawn_words_take(scratch, &request);
        spawn.attached = !own_group;
        /* One that takes turns must not preempt the thread that times them. */
        pw_placement_stay(&placement, cpu, own_group && cpu >= 0);
        run(spawn, &events, linger_ns, start, &reply);

        pw_message_send(&reply, PW_WIRE_DESCRIPTOR);
        pw_arena_free(scratch);
    }
    return 0;
}

enum pw_status pw_launcher_open(struct pw_channel *launcher, double timeout_ns,
                                struct pw_error *err)
{
    const struct pw_spawn_request spawn = {.argv = PW_WORDS("perfward", PW_LAUNCHER_ARGUMENT),
                                           .file = "/proc/self/exe"};
    return launcher->pid ? PW_OK : pw_channel_open(launcher, spawn, timeout_ns, err);
}

enum pw_status pw_launcher_start(struct pw_channel *launcher, const struct pw_launch *launch,
                                 struct pw_error *err)
{
    pw_message_start(&launcher->message, "run");
    pw_message_put_count(&launcher->message, (uint64_t)launch->cpu + 1);
    pw_message_put_count(&launcher->message, launch->own_group);
    pw_message_put_count(&launcher->message, (uint64_t)launch->linger_ns);
    pw_spawn_request_put(&launcher->message, &launch->spawn);
    pw_spawn_words_put(&launcher->message, launch->events.items);
    pw_channel_forget_output(launcher);
    enum pw_status status = pw_spawn_request_check(&launcher->message, err);
    if (status == PW_OK)
        pw_channel_send(launcher);
    return status;
}

enum pw_status pw_launcher_await(struct pw_arena *arena, struct pw_channel *launcher,
                                 struct pw_launched *out, struct pw_error *err)
{
    struct pw_message *message = &launcher->message;
    *out = (struct pw_launched){0};
    enum pw_status status = pw_channel_receive(launcher, "while running", err);
    if (status != PW_OK)
        return status;
    out->wait_status = (int)pw_message_take_count(message);
    out->failure = (int)pw_message_take_count(message);
    out->peak_bytes = (double)pw_message_take_count(message);
    const char *uncounted = pw_message_take(message);
    out->uncounted = *uncounted ? pw_arena_copy(arena, uncounted) : NULL;
    pw_message_take_tally(message, &out->tally);
    out->start_ns = pw_message_take_count(message);
    out->lingered_ns = (double)pw_message_take_count(message);
    out->leftovers = (enum pw_leftovers)pw_message_take_count(message);
    return PW_OK;
}
