#include "measure/runner/unequal_load.h"

#include <math.h>

#include "stats/compare/student.h"
#include "util/text.h"

/* Of ready threads. Runs of one program differ by less, and two threads against three by more. */
#define UNEQUAL_RATIO 1.4
/* Of a side's time. The error of taking off less than this is within the default threshold. */
#define LEAST_DENIED_SHARE 0.05
/* So that one bad moment does not widen a verdict for good. */
#define FEWEST_PAIRS 3
#define LEAST_SHARE_OF_PAIRS 0.25
/* Two-sided. */
#define GAP_MISS 0.01

static bool was_denied(const struct pw_program_run *run)
{
    return run->denied_ns >
           LEAST_DENIED_SHARE * (double)run->launched.tally.field[PW_TALLY_ELAPSED_NS];
}

static double own_ns(const struct pw_program_run *run)
{
    return (double)run->launched.tally.field[PW_TALLY_ELAPSED_NS] - run->denied_ns;
}

static void note_pair(struct pw_load_facts *load, const struct pw_program_run *base,
                      const struct pw_program_run *head)
{
    const double ratio = (1 + base->crowding) / (1 + head->crowding);
    load->pairs++;
    if (!was_denied(base) && !was_denied(head))
        return;
    if (fmax(ratio, 1 / ratio) > UNEQUAL_RATIO) {
        load->unequal_pairs++;
        load->base_has_more_threads = ratio > 1;
    }
    const double time_change = log(own_ns(head) / own_ns(base));
    pw_running_stats_add(&load->time_changes, time_change);
    pw_running_stats_add(&load->gaps, log((double)head->launched.tally.field[PW_TALLY_CPU_NS] /
                                          (double)base->launched.tally.field[PW_TALLY_CPU_NS]) -
                                          time_change);
}

static bool are_many(double pairs, const struct pw_load_facts *load)
{
    return pairs >= FEWEST_PAIRS && pairs >= LEAST_SHARE_OF_PAIRS * (double)load->pairs;
}

static int direction_of(double change, double threshold)
{
    return (change > threshold) - (change < -threshold);
}

/* Load moves CPU time far less. Where that tells another story, what was taken off may be why. */
static bool differs_from_cpu_time(const struct pw_load_facts *load, double threshold)
{
    const struct pw_running_stats *gaps = &load->gaps;
    const double time_change = load->time_changes.mean;
    return are_many(gaps->count, load) &&
           fabs(gaps->mean) >
               fmax(threshold, pw_student_critical(GAP_MISS, gaps->count - 1) *
                                   sqrt(pw_running_stats_variance(gaps) / gaps->count)) &&
           direction_of(time_change, threshold) !=
               direction_of(time_change + gaps->mean, threshold);
}

static void set_warning(struct pw_arena *arena, struct pw_result *result, const char *text,
                        bool holds)
{
    struct pw_strings kept = {0};
    if (holds == pw_strings_contain(&result->warnings, text))
        return;
    PW_EACH(warning, result->warnings.items, result->warnings.count)
        if (!pw_text_equal(*warning, text))
            pw_strings_add(arena, &kept, *warning);
    result->warnings = kept;
    if (holds)
        pw_result_warn(arena, result, text);
}

void pw_unequal_load_note(struct pw_arena *arena, struct pw_job_row *row,
                          const struct pw_program_runs *runs)
{
    struct pw_row_facts *facts = pw_row_facts_of(row);
    struct pw_load_facts *load = &facts->load;
    if (runs->turn_ns > 0 && runs->sides.count == PW_SIDES && facts->plan.parallel)
        note_pair(load, &runs->of[PW_BASE], &runs->of[PW_HEAD]);
    /* It holds for later pairs that alternate whole too, which show nothing of it. */
    const bool is_unequal = are_many((double)load->unequal_pairs, load);
    const bool is_doubtful =
        is_unequal || differs_from_cpu_time(load, log1p(pw_rules_threshold(&row->rules, "time")));
    PW_EACH(result, row->result, PW_SIDES) {
        set_warning(arena, result, PW_UNEQUAL_THREADS, is_doubtful);
        set_warning(arena, result, PW_BASE_SPUN,
                    is_unequal && row->spins && load->base_has_more_threads);
    }
}
