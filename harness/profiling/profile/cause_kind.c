#include "profiling/profile/cause_kind.h"

#include <math.h>
#include <string.h>

#include "profiling/profile/charges.h"
#include "util/text.h"

/* Of a function's gain, what one kind of work must have to be named; and one thread. */
#define LEAST_SHARE 0.4
#define LEAST_THREAD_SHARE 0.8

enum work {
    OWN_CODE,
    ALLOCATING,
    FAULTING,
    WORKS
};

struct gains {
    double whole;
    double of_work[WORKS];
    double inlined[PW_SIDES];
    double all[PW_SIDES];
    double in_runtime; /* of any function, while it waits in MPI or OpenMP */
    struct pw_index threads;
    double *of_thread;
    size_t thread_count;
};

/* A system call enters the kernel from a function that has a name, and is no copy. */
static enum work work_of(const struct pw_profile *profile, uint32_t call, uint32_t charged)
{
    enum work work = OWN_CODE;
    for (; call != charged; call = profile->calls[call].caller) {
        const char *name = pw_profile_frame_of(profile, call)->function;
        const uint32_t caller = profile->calls[call].caller;
        const char *from = caller ? pw_profile_frame_of(profile, caller)->function : "";
        if (strstr(name, "alloc") || pw_text_ends(name, "free") ||
            pw_text_starts(name, "operator new") || pw_text_starts(name, "operator delete"))
            return ALLOCATING;
        if (pw_text_equal(name, "[kernel]") &&
            (caller == charged || strstr(from, "mem") || pw_text_starts(from, "[libc")))
            work = FAULTING;
    }
    return work;
}

static void add_side(struct pw_arena *scratch, struct gains *gains,
                     const struct pw_profile *profile, enum pw_side side,
                     const struct pw_culprit *hot)
{
    PW_EACH(cost, profile->costs, profile->cost_count) {
        const uint32_t call = pw_charge_call_of(profile, cost, hot);
        const double gain = pw_charge_gain(profile, cost, side);
        if (pw_charge_of(profile, cost) == PW_CHARGE_WAITING &&
            pw_text_starts(pw_profile_frame_of(profile, cost->call)->function, PW_RUNTIME_WAIT))
            gains->in_runtime += gain;
        if (!call)
            continue;
        const char *thread = profile->contexts[cost->context].thread;
        size_t number = pw_index_add(scratch, &gains->threads, thread ? thread : "");
        if (number == gains->thread_count)
            (void)PW_APPEND(scratch, gains->of_thread, gains->thread_count);
        gains->of_thread[number] += gain;
        gains->whole += gain;
        gains->of_work[work_of(profile, cost->call, call)] += gain;
        gains->all[side] += cost->amount;
        gains->inlined[side] += pw_profile_frame_of(profile, call)->is_inlined ? cost->amount : 0;
    }
}

static const char *late_thread(struct pw_arena *arena, const struct gains *gains)
{
    const bool is_awaited = gains->in_runtime > LEAST_SHARE * gains->whole;
    for (size_t i = 0; (gains->thread_count > 1 || is_awaited) && i < gains->thread_count; i++) {
        const char *name = gains->threads.keys.items[i];
        const bool is_rank = pw_text_starts(name, PW_RANK_PREFIX);
        /* Programs that the sides name differently would each seem to be one. */
        bool is_alone = gains->of_thread[i] > LEAST_THREAD_SHARE * gains->whole &&
                        gains->of_thread[i] < gains->whole / LEAST_THREAD_SHARE;
        if (is_alone && (is_awaited || is_rank || strchr(name, '#')))
            return pw_arena_printf(arena, "only on %s%.*s%s", is_rank ? "" : "thread ",
                                   (int)(is_rank ? strcspn(name, "/") : strlen(name)), name,
                                   is_awaited ? ", which the others wait for" : "");
    }
    return NULL;
}

/* How much of the hot function's growth the growth of its calls accounts for; NaN if uncounted. */
static double share_of_calls(const struct gains *gains, struct pw_profile *const sums[PW_SIDES],
                             const double calls[PW_SIDES])
{
    const double growth = (gains->all[PW_HEAD] / sums[PW_HEAD]->iterations) /
                          (gains->all[PW_BASE] / sums[PW_BASE]->iterations);
    /* Inlined copies are entered without a call. */
    const bool is_called = gains->inlined[PW_BASE] + gains->inlined[PW_HEAD] <
                           0.1 * (gains->all[PW_BASE] + gains->all[PW_HEAD]);
    return is_called && calls[PW_BASE] > 0 && calls[PW_HEAD] > 0 && growth > 1 && isfinite(growth)
               ? log(calls[PW_HEAD] / calls[PW_BASE]) / log(growth)
               : NAN;
}

static const char *times_of(struct pw_arena *arena, double calls)
{
    return pw_arena_printf(arena, calls < 100 ? "%.3g" : "%.0f", calls);
}

static const char *by_calls(struct pw_arena *arena, const struct gains *gains,
                            struct pw_profile *const sums[PW_SIDES], const struct pw_culprit *hot,
                            const struct pw_lead *lead, const struct pw_call_counts *counts)
{
    /* For the hot function itself, for one that leads to it, and for one that does not. */
    static const char *const phrases[][3][2] = {
        {{"", "slower for each call, or called more often"},
         {"calls ", " more often, or with more to do"},
         {"runs beside ", ", which has more to do"}},
        {{"", "slower for each call"},
         {"gives ", " more to do in each call"},
         {"runs beside ", ", which has more to do in each call"}},
        {{"", "called more often"},
         {"calls ", " more often"},
         {"runs beside ", ", which is called more often"}},
    };
    const double calls[] = {pw_call_counts_find(&counts[PW_BASE], hot->function),
                            pw_call_counts_find(&counts[PW_HEAD], hot->function)};
    const double share = hot->waiting ? NAN : share_of_calls(gains, sums, calls);
    const bool is_hot = strcmp(lead->culprit.function, hot->function) == 0;
    const bool is_more_often = share > LEAST_SHARE;
    if (is_hot && !(gains->all[PW_BASE] > 0))
        return lead->culprit.touched ? "new in the profile" : NULL;
    if (is_hot && isnan(share) && !lead->culprit.touched)
        return NULL;
    const char *const *phrase =
        phrases[isnan(share) ? 0 : 1 + is_more_often][is_hot             ? 0
                                                      : lead->is_on_path ? 1
                                                                         : 2];
    return pw_arena_printf(arena, "%s%s%s%s", phrase[0], is_hot ? "" : hot->function, phrase[1],
                           is_more_often ? pw_arena_printf(arena, " (%s times, from %s)",
                                                           times_of(arena, calls[PW_HEAD]),
                                                           times_of(arena, calls[PW_BASE]))
                                         : "");
}

struct pw_strings pw_cause_kinds(struct pw_arena *arena, struct pw_profile *const sums[PW_SIDES],
                                 const struct pw_culprit *hot, const struct pw_lead *lead,
                                 const struct pw_call_counts calls[PW_SIDES])
{
    struct pw_arena *scratch = pw_arena_new();
    struct gains gains = {0};
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        add_side(scratch, &gains, sums[side], side, hot);
    const bool is_outlined = gains.inlined[PW_BASE] > 0.9 * gains.all[PW_BASE] &&
                             gains.inlined[PW_HEAD] < 0.1 * gains.all[PW_HEAD];
    const bool allocates = gains.of_work[ALLOCATING] > LEAST_SHARE * gains.whole;
    const bool faults = !hot->waiting && gains.of_work[FAULTING] > LEAST_SHARE * gains.whole;
    const char *const kinds[] = {
        is_outlined ? pw_arena_printf(arena, "%s is no longer inlined", hot->function)
                    : by_calls(arena, &gains, sums, hot, lead, calls),
        allocates ? "more allocation" : NULL, faults ? "more page faults" : NULL,
        hot->waiting ? NULL : late_thread(arena, &gains)};
    struct pw_strings found = {0};
    PW_EACH(kind, kinds, gains.whole > 0 ? PW_COUNT(kinds) : 0)
        if (*kind)
            pw_strings_add(arena, &found, *kind);
    pw_arena_free(scratch);
    return found;
}
