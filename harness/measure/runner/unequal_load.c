#include "measure/runner/unequal_load.h"

#include <math.h>

/* Of ready threads. Runs of one program differ by less, and two threads against three by more. */
#define UNEQUAL_RATIO 1.4
/* Of a side's time. The error of taking off less than this is within the default threshold. */
#define LEAST_DENIED_SHARE 0.05
/* So that one bad moment does not widen a verdict for good. */
#define FEWEST_PAIRS 3
#define LEAST_SHARE_OF_PAIRS 0.25

static bool was_denied(const struct pw_program_run *run)
{
    return run->denied_ns >
           LEAST_DENIED_SHARE * (double)run->launched.tally.field[PW_TALLY_ELAPSED_NS];
}

void pw_unequal_load_note(struct pw_arena *arena, struct pw_job_row *row,
                          const struct pw_program_runs *runs)
{
    struct pw_row_facts *facts = pw_row_facts_of(row);
    const struct pw_program_run *base = &runs->of[PW_BASE];
    const struct pw_program_run *head = &runs->of[PW_HEAD];
    if (runs->turn_ns > 0 && runs->sides.count == PW_SIDES && facts->plan.parallel) {
        const double ratio = (1 + base->crowding) / (1 + head->crowding);
        facts->pairs_in_turns++;
        if (fmax(ratio, 1 / ratio) > UNEQUAL_RATIO && (was_denied(base) || was_denied(head))) {
            facts->unequal_pairs++;
            facts->base_has_more_threads = ratio > 1;
        }
    }
    /* It holds for later pairs that alternate whole too, which show nothing of it. */
    if (facts->unequal_pairs < FEWEST_PAIRS ||
        (double)facts->unequal_pairs < LEAST_SHARE_OF_PAIRS * (double)facts->pairs_in_turns)
        return;
    PW_EACH(result, row->result, PW_SIDES) {
        pw_result_warn(arena, result, PW_UNEQUAL_THREADS);
        if (row->spins && facts->base_has_more_threads)
            pw_result_warn(arena, result, PW_BASE_SPUN);
    }
}
