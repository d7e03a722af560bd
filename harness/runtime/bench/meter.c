#include "runtime/bench/meter.h"

#include <perfward.h>
#include <sys/wait.h>

#include "os/clock.h"

/* The least that starting and ending a thread costs, and more than the clocks disagree by. */
#define HELPER_NOTICE_NS 5000

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static int64_t helper_total_ns(const struct pw_usage *usage)
{
    return (int64_t)usage->process_cpu_ns - (int64_t)usage->thread_cpu_ns;
}

void pw_meter_open(struct pw_meter *meter)
{
    pw_accounting_open(&meter->accounting);
    uint64_t least[PW_WIRE_EVENTS] = {0};
    bool simulated = meter->simulated;
    meter->simulated = false;
    meter->ended_helpers_ns = INT64_MIN;
    for (int round = 0; round < (meter->events.count ? 8 : 3); round++) {
        meter->tally = (struct pw_tally){0};
        pw_meter_begin_span(meter);
        pw_meter_end_span(meter);
        for (size_t i = 0; i < meter->events.count; i++)
            least[i] = round ? smaller(least[i], meter->tally.events[i]) : meter->tally.events[i];
        if (helper_total_ns(&meter->span_usage) > meter->ended_helpers_ns)
            meter->ended_helpers_ns = helper_total_ns(&meter->span_usage);
    }
    if (meter->ended_helpers_ns < 0)
        meter->ended_helpers_ns = 0;
    for (size_t i = 0; i < meter->events.count; i++)
        meter->event_overhead[i] = least[i];
    meter->simulated = simulated;
}

void pw_meter_close(struct pw_meter *meter)
{
    pw_accounting_close(&meter->accounting);
}

void pw_meter_begin_slice(struct pw_meter *meter)
{
    meter->tally = (struct pw_tally){0};
    pw_accounting_list_helpers(&meter->accounting);
    pw_accounting_read_helpers(&meter->accounting, meter->helpers);
    meter->slice_start_ns = pw_clock_now_ns();
}

void pw_meter_begin_span(struct pw_meter *meter)
{
    if (meter->simulated) {
        pw_simulation_begin_();
        return;
    }
    pw_accounting_read(&meter->accounting, &meter->span_usage, false);
    meter->events_failed |= !pw_events_read(&meter->events, meter->span_events);
    meter->span_start_ns = pw_clock_now_ns();
}

static void add_usage(struct pw_meter *meter, const struct pw_usage *after, uint64_t elapsed_ns)
{
    const struct pw_usage *before = &meter->span_usage;
    uint64_t *field = meter->tally.field;
    if (meter->accounting.helper_count ||
        helper_total_ns(after) > meter->ended_helpers_ns + HELPER_NOTICE_NS)
        field[PW_TALLY_PARALLEL] = 1;

    /* The CPU clock is read outside the span, so it includes the cost of the other readings. */
    uint64_t waited_ns = smaller(after->waited_ns - before->waited_ns, elapsed_ns);
    uint64_t own_ns = smaller(after->thread_cpu_ns - before->thread_cpu_ns, elapsed_ns);
    int64_t helped_ns = helper_total_ns(after) - helper_total_ns(before);
    uint64_t helper_ns = field[PW_TALLY_PARALLEL] && helped_ns > 0 ? (uint64_t)helped_ns : 0;
    waited_ns = smaller(waited_ns, elapsed_ns - own_ns);

    field[PW_TALLY_ELAPSED_NS] += elapsed_ns;
    field[PW_TALLY_CPU_NS] += own_ns + helper_ns;
    field[PW_TALLY_HELPER_CPU_NS] += helper_ns;
    field[PW_TALLY_WAITED_NS] += waited_ns;
    /* A thread that never blocked was running, waiting for a CPU, or robbed of it. */
    if (after->blocks == before->blocks)
        field[PW_TALLY_STOLEN_NS] += elapsed_ns - own_ns - waited_ns;
    field[PW_TALLY_PAGE_FAULTS] += after->page_faults - before->page_faults;
    field[PW_TALLY_CONTEXT_SWITCHES] += after->context_switches - before->context_switches;
}

void pw_meter_end_span(struct pw_meter *meter)
{
    if (meter->simulated) {
        pw_simulation_end_();
        meter->tally.field[PW_TALLY_SPANS]++;
        return;
    }
    uint64_t end_ns = pw_clock_now_ns();
    uint64_t events[PW_WIRE_EVENTS];
    meter->events_failed |= !pw_events_read(&meter->events, events);
    struct pw_usage usage;
    pw_accounting_read(&meter->accounting, &usage, true);

    meter->tally.field[PW_TALLY_SPANS]++;
    add_usage(meter, &usage, end_ns - meter->span_start_ns);
    for (size_t i = 0; !meter->events_failed && i < meter->events.count; i++)
        meter->tally.events[i] +=
            pw_clock_gap(events[i], meter->span_events[i] + meter->event_overhead[i]);
}

static void add_helpers(struct pw_meter *meter)
{
    uint64_t *field = meter->tally.field;
    struct pw_schedstat now[PW_ACCOUNTING_THREADS];
    pw_accounting_read_helpers(&meter->accounting, now);
    for (size_t i = 0; i < meter->accounting.helper_count; i++) {
        const struct pw_schedstat *before = &meter->helpers[i];
        uint64_t cpu_ns = pw_clock_gap(now[i].cpu_ns, before->cpu_ns);
        field[PW_TALLY_HELPER_WAITED_NS] += pw_clock_gap(now[i].waited_ns, before->waited_ns);
        /* It ran, and neither came nor went, so it had a CPU throughout. */
        if (cpu_ns > 0 && now[i].arrivals == before->arrivals &&
            field[PW_TALLY_CONTEXT_SWITCHES] == 0 && field[PW_TALLY_SPANS] == 1)
            field[PW_TALLY_HELPER_STOLEN_NS] += pw_clock_gap(field[PW_TALLY_ELAPSED_NS], cpu_ns);
    }
}

void pw_meter_end_slice(struct pw_meter *meter)
{
    uint64_t *field = meter->tally.field;
    field[PW_TALLY_WALL_NS] = pw_clock_now_ns() - meter->slice_start_ns;
    add_helpers(meter);
    /* A thread that began in this slice may not have been charged any CPU time yet. */
    pw_accounting_list_helpers(&meter->accounting);
    if (meter->accounting.helper_count)
        field[PW_TALLY_PARALLEL] = 1;
    /* A child's time is not known until it ends, so any wait for a CPU may have been for that. */
    siginfo_t child;
    if (waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0) {
        field[PW_TALLY_PARALLEL] = 1;
        field[PW_TALLY_WAITED_NS] = 0;
    }
    field[PW_TALLY_THREADS] = meter->accounting.helper_count + 1;
    if (field[PW_TALLY_PARALLEL])
        field[PW_TALLY_CPUS] = pw_accounting_cpus(&meter->accounting);
}

__attribute__((aligned(64))) double pw_meter_empty_loop_ns(void)
{
    enum {
        ITERATIONS = 50000
    };
    uint64_t least_ns = UINT64_MAX;
    for (int round = 0; round < 5; round++) {
        uint64_t start_ns = pw_clock_now_ns();
        for (uint64_t left = ITERATIONS; left; left--)
            PW_OPAQUE(left);
        least_ns = smaller(least_ns, pw_clock_now_ns() - start_ns);
    }
    return (double)least_ns / ITERATIONS;
}
