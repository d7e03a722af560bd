#include "stats/compare/gate.h"

/* PW_VERDICTS for an empty suite. An accepted slowdown counts as no change. */
static enum pw_verdict worst_of(const size_t tally[PW_VERDICTS])
{
    enum pw_verdict worst = 0;
    while (worst < PW_VERDICTS && tally[worst] == 0)
        worst++;
    if (worst == PW_VERDICT_ACCEPTED)
        return tally[PW_VERDICT_IMPROVED] ? PW_VERDICT_IMPROVED : PW_VERDICT_UNCHANGED;
    return worst;
}

/* Whether there is nothing to judge, and the head is not to blame. */
static bool is_excusable(const struct pw_gate_facts *facts, enum pw_verdict worst)
{
    return facts->excuses_base && !facts->escaped && worst >= PW_VERDICT_MEASURED &&
           (facts->head_measured || worst == PW_VERDICTS) && (facts->no_base || !facts->is_shard);
}

static enum pw_gate_reason reason_for(const struct pw_gate_facts *facts, enum pw_verdict worst)
{
    if (facts->interrupted)
        return PW_GATE_INTERRUPTED;
    if (facts->incomplete)
        return PW_GATE_INCOMPLETE;
    /* One shard is no place to say what the suite lacks. */
    bool is_whole = !facts->is_shard;
    if (is_whole && facts->metric_missing)
        return PW_GATE_METRIC_MISSING;
    /* A benchmark that failed has no regions, and its failure is the better explanation. */
    if (is_whole && facts->region_missing && worst > PW_VERDICT_FAILED &&
        worst < PW_VERDICT_MEASURED)
        return PW_GATE_REGION_MISSING;
    if (is_whole && facts->untested && worst == PW_VERDICT_INCONCLUSIVE)
        return PW_GATE_NOTHING_TESTED;
    if (facts->escaped && facts->strict)
        return PW_GATE_ESCAPE_REFUSED;
    if (facts->removed && facts->strict)
        return PW_GATE_REMOVAL_REFUSED;
    if (is_excusable(facts, worst))
        return facts->strict ? PW_GATE_EXCUSE_REFUSED : PW_GATE_NO_REASON;
    return is_whole && worst > PW_VERDICT_MEASURED ? PW_GATE_NOTHING_COMPARED : PW_GATE_NO_REASON;
}

struct pw_gate_decision pw_gate_decide(const struct pw_gate_facts *facts)
{
    enum pw_verdict worst = worst_of(facts->tally);
    struct pw_gate_decision decision = {
        .verdict = worst < PW_VERDICT_MEASURED ? worst : PW_VERDICT_MEASURED,
        .reason = reason_for(facts, worst),
    };
    decision.excused = !decision.reason && is_excusable(facts, worst);
    if (facts->baseline && facts->baseline->verdict < decision.verdict)
        decision.verdict = facts->baseline->verdict;
    if (facts->baseline && facts->baseline->reason && !decision.reason)
        decision.reason = PW_GATE_BASELINE;
    if (decision.reason)
        decision.verdict = PW_VERDICT_FAILED;
    decision.exit = pw_gate_exit_of_verdict(decision.verdict, facts->strict);
    return decision;
}

enum pw_exit pw_gate_exit_of_verdict(enum pw_verdict verdict, bool strict)
{
    if (verdict == PW_VERDICT_FAILED)
        return PW_EXIT_UNMEASURED;
    bool fails = verdict == PW_VERDICT_REGRESSED || (verdict == PW_VERDICT_INCONCLUSIVE && strict);
    return fails ? PW_EXIT_REGRESSION : PW_EXIT_OK;
}

enum pw_exit pw_gate_exit_of_failure(enum pw_status status)
{
    return status == PW_EINPUT ? PW_EXIT_USAGE : PW_EXIT_UNMEASURED;
}
