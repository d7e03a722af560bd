#include "measure/exec/slices.h"

#include <math.h>

/* A threaded slice is disturbed when its threads were kept off CPUs for this much of its length. */
#define DISTURBED_SHARE 0.1
#define LONG_WAIT_NS 500e3
/* A program's own clock cannot leave out time that others took, so a pair with more is marked. */
#define MOST_LOST_SHARE 0.02
/* Starting and ending a process costs some waiting, even on an idle machine. */
#define USUAL_WAIT_NS 200e3

struct totals {
    double iterations;
    double net_ns;
    double field[PW_TALLY_FIELDS];
    double events[PW_WIRE_EVENTS];
};

static double field(const struct pw_tally *tally, enum pw_tally_field which)
{
    return (double)tally->field[which];
}

/* Whether the main thread did all the work, so that its delays are exactly the slice's. */
static bool worked_alone(const struct pw_tally *tally)
{
    return field(tally, PW_TALLY_HELPER_CPU_NS) + field(tally, PW_TALLY_HELPER_WAITED_NS) <=
           0.005 * field(tally, PW_TALLY_CPU_NS);
}

double pw_slices_net_ns(const struct pw_tally *tally)
{
    double lost_ns = field(tally, PW_TALLY_WAITED_NS) + field(tally, PW_TALLY_STOLEN_NS);
    return field(tally, PW_TALLY_ELAPSED_NS) - (worked_alone(tally) ? lost_ns : 0);
}

/*
 * One thread's delay may or may not hold up the others, so it cannot be taken off. Threads that
 * wait while the process fills every CPU are waiting for each other, which is their own cost.
 */
bool pw_slices_disturbed(const struct pw_tally *tally, bool contended)
{
    if (worked_alone(tally))
        return false;
    double elapsed_ns = field(tally, PW_TALLY_ELAPSED_NS);
    double waited_ns = field(tally, PW_TALLY_WAITED_NS) + field(tally, PW_TALLY_HELPER_WAITED_NS);
    double unused_ns = field(tally, PW_TALLY_CPUS) * elapsed_ns - field(tally, PW_TALLY_CPU_NS);
    /* A long wait with a CPU for every thread was not for another of them, whoever it was for. */
    bool outside = contended || (waited_ns > LONG_WAIT_NS &&
                                 tally->field[PW_TALLY_THREADS] <= tally->field[PW_TALLY_CPUS]);
    double denied_ns = outside ? fmax(fmin(waited_ns, unused_ns), 0) : 0;
    double stolen_ns = field(tally, PW_TALLY_STOLEN_NS) + field(tally, PW_TALLY_HELPER_STOLEN_NS);
    return denied_ns + stolen_ns > DISTURBED_SHARE * elapsed_ns;
}

/* Both sides of a round go together, so that what is kept is still matched in time. */
bool pw_round_disturbed(const struct pw_round *round)
{
    return pw_slices_disturbed(&round->tally[PW_BASE], round->contended) ||
           pw_slices_disturbed(&round->tally[PW_HEAD], round->contended);
}

static bool is_much(double lost_ns, double net_ns)
{
    return lost_ns > USUAL_WAIT_NS + MOST_LOST_SHARE * net_ns;
}

bool pw_slices_lost_cpu(const struct pw_tally *tally)
{
    double net_ns = pw_slices_net_ns(tally);
    return pw_slices_disturbed(tally, false) ||
           is_much(field(tally, PW_TALLY_ELAPSED_NS) - net_ns, net_ns);
}

static void add_slice(struct totals *totals, const struct pw_round *round, enum pw_side side)
{
    const struct pw_tally *tally = &round->tally[side];
    totals->iterations += (double)round->iterations[side];
    totals->net_ns += pw_slices_net_ns(tally);
    for (size_t i = 0; i < PW_TALLY_FIELDS; i++)
        totals->field[i] += (double)tally->field[i];
    for (size_t i = 0; i < PW_WIRE_EVENTS; i++)
        totals->events[i] += (double)tally->events[i];
}

static void add_builtin(struct pw_sink *sink, enum pw_side side, enum pw_builtin which,
                        double value, bool disturbed)
{
    pw_sink_add(sink, side, pw_catalog_builtin(which), value, disturbed);
}

static void add_samples(struct pw_sink *sink, enum pw_side side, const struct totals *totals,
                        const struct pw_process_facts *facts, bool disturbed)
{
    double iterations = totals->iterations;
    double time_ns = totals->net_ns / iterations;
    add_builtin(sink, side, PW_TIME, time_ns, disturbed);
    add_builtin(sink, side, PW_CPU_TIME, totals->field[PW_TALLY_CPU_NS] / iterations, disturbed);
    add_builtin(sink, side, PW_PAGE_FAULTS, totals->field[PW_TALLY_PAGE_FAULTS] / iterations,
                disturbed);
    add_builtin(sink, side, PW_CONTEXT_SWITCHES,
                totals->field[PW_TALLY_CONTEXT_SWITCHES] / iterations, disturbed);
    if (facts->peak_bytes > 0)
        add_builtin(sink, side, PW_MAX_RSS, facts->peak_bytes, false);
    else
        pw_sink_refuse(sink, side, pw_catalog_builtin(PW_MAX_RSS),
                       "/proc/self/status cannot be read");
    for (unsigned i = 0; i < PW_COUNT(facts->work); i++)
        if (facts->work[i] > 0 && time_ns > 0)
            add_builtin(sink, side, PW_THROUGHPUT + i, facts->work[i] * 1e9 / time_ns, disturbed);
    double events[PW_WIRE_EVENTS];
    for (size_t i = 0; i < PW_WIRE_EVENTS; i++)
        events[i] = totals->events[i] / iterations;
    const char *missed = totals->field[PW_TALLY_PARALLEL] > 0 ? facts->partial : NULL;
    pw_sink_add_counters(sink, side, events, facts->uncounted ? facts->uncounted : missed,
                         disturbed);
}

bool pw_slices_record(struct pw_sink *sink, const struct pw_round *rounds, size_t count,
                      const struct pw_process_facts facts[PW_SIDES])
{
    bool all_disturbed = true;
    bool disturbed = false;
    for (size_t i = 0; i < count; i++) {
        all_disturbed &= pw_round_disturbed(&rounds[i]);
        disturbed |= pw_round_disturbed(&rounds[i]);
    }

    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        if (!pw_sink_active(sink, side))
            continue;
        struct pw_result *result = &pw_sink_row(sink)->result[side];
        struct totals totals = {0};
        for (size_t i = 0; i < count; i++) {
            result->discarded += pw_slices_disturbed(&rounds[i].tally[side], rounds[i].contended);
            if (all_disturbed || !pw_round_disturbed(&rounds[i]))
                add_slice(&totals, &rounds[i], side);
        }
        result->slices += count;
        result->iterations += (uint64_t)totals.iterations;
        double lost_ns = totals.field[PW_TALLY_ELAPSED_NS] - totals.net_ns;
        result->lost_ns += lost_ns;
        disturbed |= is_much(lost_ns, totals.net_ns);
        add_samples(sink, side, &totals, &facts[side], all_disturbed);
    }
    return disturbed;
}
