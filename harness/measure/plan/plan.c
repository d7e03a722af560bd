#include "measure/plan/plan.h"

#include <math.h>

/* A shorter run meets much the same machine as the other side's, and has too few turns. */
#define SHORTEST_NS 4e6
/* A command that needs more depends on caches and memory that other cores share. */
#define MOST_CONCURRENT_BYTES 64e6

static bool has_helpers(const struct pw_plan_facts *facts)
{
    return facts->sides[PW_BASE].helpers || facts->sides[PW_HEAD].helpers || facts->late_threads;
}

/* That hides the other side's turns. Without one, a command's busy waits and sleeps would shrink.
 */
static bool needs_clock(const struct pw_plan_facts *facts)
{
    bool needs = facts->times_itself;
    PW_EACH(side, facts->sides, PW_SIDES)
        needs |= side->clock_was_polled || side->known_waits;
    return needs;
}

/* Turns would give a wrong answer, so even `--interleave slices` gives way. */
static const char *distortion(const struct pw_plan_facts *facts, const struct pw_solo_run *side)
{
    if (side->footprint.waits)
        return side->footprint.waits;
    bool accounts = !has_helpers(facts) && !side->threaded;
    if (side->footprint.timed_waits > (accounts ? side->known_waits : 0))
        return side->footprint.timed_wait;
    if (side->footprint.escapes)
        return side->footprint.escapes;
    if (side->lingers)
        return "it leaves work to a child that outlives it";
    if (facts->times_itself && !side->clock_was_read)
        return "it does not read its clock through the shared C library";
    return needs_clock(facts) && side->footprint.has_timeouts ? "its threads wait for deadlines"
                                                              : NULL;
}

static bool wants(const struct pw_rules *rules, const char *metric)
{
    return pw_rules_gate(rules, metric) || pw_strings_contain(&rules->metrics, metric);
}

static const char *danger(struct pw_arena *arena, const struct pw_plan_facts *facts)
{
    const struct pw_solo_run *base = &facts->sides[PW_BASE];
    const struct pw_solo_run *head = &facts->sides[PW_HEAD];
    if (facts->prepares)
        return "it has a prepare step";
    if (base->bytes + head->bytes > facts->available_bytes / 2)
        return "the two sides together would need most of the memory";
    const char *conflict = pw_footprint_conflict(arena, &base->footprint, &head->footprint);
    if (conflict)
        return conflict;
    if (wants(facts->rules, "context_switches") || wants(facts->rules, "cache_misses") ||
        facts->rules->groups.count)
        return "turns would add to the events that were asked for";
    if (!facts->times_itself && fmin(base->cpu_ns, head->cpu_ns) < SHORTEST_NS)
        return "it is too short to need turns";
    return NULL;
}

/* Why the sides must alternate whole, or NULL. */
static const char *obstacle(struct pw_arena *arena, const struct pw_plan_facts *facts)
{
    if (facts->one_side)
        return "it has one side";
    if (facts->wish == PW_INTERLEAVE_WHOLE)
        return "that was asked for";
    if (facts->identical)
        return "both sides are identical";
    if (facts->coarse_clocks)
        return "this machine's clocks of CPU time are too coarse to tell the sides' turns apart";
    if (facts->observed)
        return "its threads are being followed";
    if (facts->has_regions)
        return "its regions would count the other side's turns";
    const char *reason = facts->forgone & PW_IN_TURNS ? facts->why_not_in_turns : NULL;
    for (int side = PW_HEAD; !reason && side >= PW_BASE; side--)
        reason = distortion(facts, &facts->sides[side]);
    return reason || facts->wish == PW_INTERLEAVE_SLICES ? reason : danger(arena, facts);
}

/* The memory of a program that times itself is that of its largest benchmark, and not of each. */
static bool allows_others(const struct pw_plan_facts *facts)
{
    bool allows = !facts->indirect;
    double most_bytes = facts->times_itself
                            ? facts->available_bytes / 2 / PW_SIDES / (double)facts->slots
                            : MOST_CONCURRENT_BYTES;
    PW_EACH(side, facts->sides, PW_SIDES)
        allows &= pw_footprint_is_isolated(&side->footprint) && side->bytes < most_bytes;
    return allows;
}

struct pw_plan pw_plan_choose(struct pw_arena *arena, const struct pw_plan_facts *facts)
{
    const struct pw_solo_run *base = &facts->sides[PW_BASE];
    const struct pw_solo_run *head = &facts->sides[PW_HEAD];
    bool helpers = has_helpers(facts);
    struct pw_plan plan = {
        .whole = obstacle(arena, facts),
        .length = facts->forgone & PW_SHORTENED ? PW_FULL_LENGTH : facts->shortest,
    };
    plan.shortcuts = (facts->selects && !(facts->forgone & PW_NARROWED) ? PW_NARROWED : 0) |
                     (plan.whole ? 0 : PW_IN_TURNS) |
                     (plan.length == PW_FULL_LENGTH ? 0 : PW_SHORTENED);
    plan.parallel = plan.whole ? helpers : base->parallel || head->parallel || facts->late_threads;
    plan.spreads = !plan.whole && plan.parallel && !base->footprint.pins && !head->footprint.pins;
    if (!plan.whole && needs_clock(facts))
        plan.clock = helpers ? PW_CLOCK_TURNS : PW_CLOCK_CPU;
    plan.concurrent = (!plan.whole || facts->identical) && !plan.parallel && allows_others(facts);
    return plan;
}

unsigned pw_plan_number(const struct pw_plan *plan)
{
    return plan->shortcuts | (unsigned)plan->length << 3U | (unsigned)plan->clock << 5U |
           (unsigned)plan->parallel << 7U | (unsigned)plan->spreads << 8U |
           (unsigned)plan->concurrent << 9U;
}
