#include "measure/slicing/process_group.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "counters/accounting.h"
#include "os/clock.h"
#include "util/arena.h"

#define MOST_STOPPING_NS 200e3

static void release(const struct pw_process_group *group, pid_t thread)
{
    sched_setaffinity(thread, sizeof *group->cpus, group->cpus);
    sched_setscheduler(thread, SCHED_OTHER, &(struct sched_param){0});
}

/* The number after `skipped` spaces in "0.10 0.20 0.30 RUNNABLE/200 LATEST_ID", or 0. */
static size_t read_loadavg(unsigned skipped)
{
    char text[96];
    pw_accounting_read_file("/proc/loadavg", text, sizeof text);
    const char *field = text;
    while (field && skipped--)
        field = strchr(field + 1, ' ');
    return field ? strtoul(field, NULL, 10) : 0;
}

static void find_new(struct pw_process_group *group)
{
    pid_t last = (pid_t)read_loadavg(4);
    if (!group->latest) {
        group->latest = group->id - 1;
        last = last > group->id ? last : group->id;
    }
    /* Ids have wrapped around. */
    if (last && last < group->latest)
        group->latest = 0;
    size_t known = group->count;
    for (; group->latest < last; group->latest++)
        if (group->count < PW_GROUP_MOST_THREADS && getpgid(group->latest + 1) == group->id)
            group->threads[group->count++] =
                (struct pw_group_thread){group->latest + 1, -1, .number = group->born++};
    /* One that was born while its parent was confined would stay so. */
    for (size_t i = known; group->spread && i < group->count; i++)
        release(group, group->threads[i].id);

    size_t processes = 0;
    PW_EACH(thread, group->threads, group->count > known ? group->count : 0) {
        bool leads = syscall(SYS_tgkill, thread->id, thread->id, 0) == 0;
        processes += leads;
        group->threaded |= !leads && getpgid(thread->id) == group->id;
    }
    if (processes > group->most_processes)
        group->most_processes = processes;
}

size_t pw_process_group_look(struct pw_process_group *group)
{
    size_t runnable = 0;
    /* Work can pass from one thread to another between the readings of the two. */
    for (int look = 0; look < 2 && runnable == 0; look++) {
        find_new(group);
        size_t kept = 0;
        PW_EACH(thread, group->threads, group->count) {
            char state = pw_accounting_thread_state(thread->id, &thread->cpu);
            /* A child that is forked across a stop and a continue gets only the stop, until the
             * next turn. */
            runnable += state == 'R' || state == 'T' || state == 't';
            if (state)
                group->threads[kept++] = *thread;
        }
        group->count = kept;
    }
    return runnable;
}

bool pw_process_group_has_exited(const struct pw_process_group *group)
{
    int cpu = 0;
    char state = pw_accounting_thread_state(group->id, &cpu);
    return !state || state == 'Z' || state == 'X';
}

/* A process's signal goes to its first thread, and the rest run on until that one has had a CPU. */
void pw_process_group_stop(const struct pw_process_group *group)
{
    PW_EACH(thread, group->threads, group->threaded ? group->count : 0)
        if (thread->cpu >= 0)
            syscall(SYS_tkill, thread->id, SIGSTOP);
    kill(-group->id, SIGSTOP);
}

void pw_process_group_await_stop(const struct pw_process_group *group)
{
    uint64_t start_ns = pw_clock_now_ns();
    int cpu = 0;
    PW_EACH(thread, group->threads, group->count)
        while (pw_clock_since_ns(start_ns) < MOST_STOPPING_NS &&
               pw_accounting_thread_state(thread->id, &cpu) == 'R')
            usleep(1);
}

uint64_t pw_process_group_read_cpu_ns(struct pw_process_group *group)
{
    uint64_t gained_ns = 0;
    PW_EACH(thread, group->threads, group->count) {
        struct pw_schedstat stat;
        if (!pw_accounting_schedstat(thread->id, &stat))
            continue;
        gained_ns += pw_clock_gap(stat.cpu_ns, thread->cpu_ns);
        thread->cpu_ns = stat.cpu_ns;
        group->busiest_ns = stat.cpu_ns > group->busiest_ns ? stat.cpu_ns : group->busiest_ns;
    }
    return gained_ns;
}

size_t pw_process_group_count_others(void)
{
    /* Linux counts a thread that has stopped until its CPU next chooses another. */
    if (read_loadavg(3) > 1)
        usleep(1);
    const size_t runnable = read_loadavg(3);
    return runnable - (runnable > 0);
}

static size_t count_wanting(const struct pw_process_group *group)
{
    size_t wanting = 0;
    PW_EACH(thread, group->threads, group->count)
        wanting += thread->cpu >= 0;
    return wanting;
}

/* Both lists are in the order of birth. */
static void follow_twins(struct pw_process_group *group, const struct pw_process_group *other)
{
    size_t next = 0;
    PW_EACH(thread, group->threads, group->count) {
        while (next < other->count && other->threads[next].number < thread->number)
            next++;
        const struct pw_group_thread *twin = &other->threads[next];
        if (next < other->count && twin->number == thread->number && twin->cpu >= 0 &&
            thread->cpu >= 0 && CPU_ISSET((size_t)twin->cpu, group->cpus))
            thread->cpu = twin->cpu;
    }
}

/* Each gets the CPU that it wants, unless an earlier one has it. */
static void confine(const struct pw_process_group *group)
{
    cpu_set_t unwanted = *group->cpus;
    cpu_set_t taken;
    CPU_ZERO(&taken);
    PW_EACH(thread, group->threads, group->count)
        if (thread->cpu >= 0)
            CPU_CLR((size_t)thread->cpu, &unwanted);
    size_t next = 0;
    PW_EACH(thread, group->threads, group->count) {
        size_t cpu = (size_t)thread->cpu;
        if (thread->cpu < 0)
            continue;
        if (CPU_ISSET(cpu, &taken)) {
            while (next < CPU_SETSIZE && !CPU_ISSET(next, &unwanted))
                next++;
            cpu = next++;
        }
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(cpu, &one);
        CPU_SET(cpu, &taken);
        sched_setaffinity(thread->id, sizeof one, &one);
    }
}

void pw_process_group_continue(struct pw_process_group *group, const struct pw_process_group *other)
{
    size_t wanting = count_wanting(group);
    if (!group->cpus) {
        kill(-group->id, SIGCONT);
        return;
    }
    group->spread = true;
    follow_twins(group, other);
    if (wanting <= (size_t)CPU_COUNT(group->cpus))
        confine(group);
    /* None may preempt the caller, who would then not be back in time to end the turn. */
    PW_EACH(thread, group->threads, group->count)
        sched_setscheduler(thread->id, SCHED_BATCH, &(struct sched_param){0});
    kill(-group->id, SIGCONT);
    PW_EACH(thread, group->threads, group->count)
        release(group, thread->id);
}
