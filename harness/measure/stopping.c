#include "measure/stopping.h"

#include <math.h>

#include "counters/derive.h"
#include "stats/compare/judge.h"
#include "stats/compare/sequential.h"

/* Of a 95% interval. A size that is known this well is worth no more time, however small it is. */
#define FINE_WIDTH 0.01

/* As the report will count them. */
static size_t tests_of(struct pw_standing standing)
{
    const struct pw_job_row *row = standing.row;
    size_t regional = 0;
    PW_EACH(part, row->breakdown.parts, row->breakdown.count)
        if (part->rules.gates_as_region && pw_row_region_result(row, part, PW_BASE).name &&
            pw_row_region_result(row, part, PW_HEAD).name)
            regional += pw_judge_gate_count(&part->rules, false);
    return pw_judge_tests_with_regions(
        standing.tests, pw_judge_gate_count(&row->rules, standing.task->driver->serves_requests),
        regional);
}

/* Of the benchmark, or else of one of its regions, as it stands and with no match to refer to. */
static struct pw_judgement judge_now(struct pw_arena *arena, struct pw_standing standing,
                                     const struct pw_region_results *part, unsigned look)
{
    const struct pw_job_row *row = standing.row;
    struct pw_result results[PW_SIDES];
    struct pw_match match = {0};
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        results[side] = part ? pw_row_region_result(row, part, side) : row->result[side];
        results[side].name = part ? results[side].name : row->name;
        results[side].pairing = row->name;
        results[side].look = look;
        match.side[side] = pw_row_active(row, side) && results[side].name ? &results[side] : NULL;
        pw_derive(arena, &standing.task->job.session->counters, &results[side]);
    }
    if (!pw_match_either(&match))
        return (struct pw_judgement){.settled = true};
    const struct pw_rules *rules = part ? &part->rules : &row->rules;
    size_t ungated = part && !rules->gates_as_region ? row->breakdown.count : 0;
    struct pw_judgement judgement = pw_judge(arena, &match, rules, standing.tests + ungated);
    judgement.match = NULL;
    return judgement;
}

/* A change is certain well before its size is known to a fifth, which is worth a little longer. */
static bool wants_sizing(struct pw_standing standing, const struct pw_finding *finding)
{
    return finding && standing.early && finding->allowance == 0 &&
           (finding->verdict == PW_VERDICT_REGRESSED || finding->verdict == PW_VERDICT_IMPROVED) &&
           finding->interval[1] - finding->interval[0] >
               fmax(fabs(finding->change) / 4, FINE_WIDTH);
}

/* A region that gates must be settled. Another that seems to have changed is worth a while. */
static bool has_open_regions(struct pw_arena *arena, struct pw_standing standing, unsigned look)
{
    const struct pw_breakdown *breakdown = &standing.row->breakdown;
    PW_EACH(part, breakdown->parts, breakdown->count) {
        struct pw_judgement region = judge_now(arena, standing, part, look);
        bool suspect = region.verdict == PW_VERDICT_INCONCLUSIVE && region.primary &&
                       fabs(region.primary->change) > region.primary->threshold;
        if (region.gates ? !region.settled : suspect && standing.early)
            return true;
    }
    return false;
}

/* With one side there is no verdict, only a mean that should be good enough to compare later. */
bool pw_stopping_is_settled(struct pw_standing standing, unsigned look)
{
    struct pw_arena *scratch = pw_arena_new();
    standing.tests = tests_of(standing);
    struct pw_judgement judgement = judge_now(scratch, standing, NULL, look);
    bool settled = judgement.settled && !wants_sizing(standing, judgement.primary) &&
                   !has_open_regions(scratch, standing, look);
    if (pw_row_sides(standing.row).count < PW_SIDES)
        settled =
            judgement.primary && judgement.primary->margin < standing.row->rules.threshold / 2;
    pw_arena_free(scratch);
    return settled;
}

static enum pw_concern concern_in(struct pw_judgement judgement, enum pw_concern worst)
{
    PW_EACH(finding, judgement.findings,
            judgement.verdict == PW_VERDICT_INCONCLUSIVE ? judgement.count : 0) {
        /* Counts that were taken apart get no more samples. */
        if (!finding->gates || finding->settled)
            continue;
        if (finding->unbounded)
            worst = PW_UNBOUNDED;
        else if (worst == PW_NO_CONCERN && pw_finding_looks_worse(finding))
            worst = PW_LOOKS_WORSE;
    }
    return worst;
}

enum pw_concern pw_stopping_concern(struct pw_standing standing, unsigned look)
{
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_breakdown *breakdown = &standing.row->breakdown;
    standing.tests = tests_of(standing);
    enum pw_concern worst = concern_in(judge_now(scratch, standing, NULL, look), PW_NO_CONCERN);
    PW_EACH(part, breakdown->parts, breakdown->count)
        worst = concern_in(judge_now(scratch, standing, part, look), worst);
    pw_arena_free(scratch);
    return worst;
}

bool pw_stopping_is_hopeless(struct pw_standing standing, double times)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_judgement judgement = judge_now(scratch, standing, NULL, PW_FINAL_LOOK);
    const struct pw_finding *finding = judgement.primary;
    bool hopeless = judgement.verdict == PW_VERDICT_INCONCLUSIVE && finding;
    if (hopeless) {
        const double whole = (finding->interval[1] - finding->interval[0]) / 2;
        const double margin = sqrt(fmax(pow(whole, 2) - pow(finding->allowance, 2), 0) / times);
        /* The equivalence interval is a third wider than this 95% one. */
        /* Among few pairs, one bad moment may be most of the scatter. */
        const double doubt = 1 + 2.0 * PW_USUAL_PAIRS / fmax((double)finding->count[PW_HEAD], 1);
        hopeless = finding->is_biased ||
                   margin / doubt > fmax(0.75 * finding->threshold, fabs(finding->change) / 2);
    }
    pw_arena_free(scratch);
    return hopeless;
}
