/* The plan that follows from what is known of a benchmark. */
#include "unit.h"

#include "measure/plan/plan.h"

#define ALL (PW_NARROWED | PW_IN_TURNS | PW_SHORTENED)
#define HARMLESS .cpu_ns = 1e8, .bytes = 1e7, .clock_was_read = true
#define SLEEPS .footprint = {.timed_wait = "it sleeps", .timed_waits = 2}, HARMLESS
#define FRAMEWORK .times_itself = true, .selects = true, .shortest = PW_SHORT_BY_CLOCK

static struct pw_plan choose(struct pw_arena *arena, struct pw_plan_facts facts,
                             const struct pw_solo_run sides[PW_SIDES])
{
    facts.sides = sides;
    facts.rules = &(struct pw_rules){0};
    facts.available_bytes = 8e9;
    facts.slots = 2;
    return pw_plan_choose(arena, &facts);
}

/* One side is as the row says, and the other harmless. Which is which must not matter. */
static void each_fact_leads_to_its_plan(void **state)
{
    static const struct {
        struct pw_plan_facts facts;
        struct pw_solo_run side;
        struct pw_plan plan;
    } rows[] = {
        {{0}, {HARMLESS}, {PW_IN_TURNS, .concurrent = true}},
        {{.one_side = true}, {HARMLESS}, {0, .whole = "one side"}},
        {{.wish = PW_INTERLEAVE_WHOLE}, {HARMLESS}, {0, .whole = "asked for"}},
        {{.identical = true}, {HARMLESS}, {0, "identical", .concurrent = true}},
        {{.observed = true}, {HARMLESS}, {0, .whole = "being followed"}},
        {{.has_regions = true}, {HARMLESS}, {0, .whole = "its regions"}},
        {{.prepares = true}, {HARMLESS}, {0, .whole = "prepare step"}},
        {{.prepares = true, .wish = PW_INTERLEAVE_SLICES},
         {HARMLESS},
         {PW_IN_TURNS, .concurrent = true}},
        {{.indirect = true}, {HARMLESS}, {.shortcuts = PW_IN_TURNS}},
        {{0}, {.cpu_ns = 1e6}, {0, .whole = "too short"}},
        {{0}, {.cpu_ns = 1e8, .bytes = 1e9}, {.shortcuts = PW_IN_TURNS}},
        {{0}, {.cpu_ns = 1e8, .bytes = 4.1e9}, {0, .whole = "most of the memory"}},
        {{0},
         {HARMLESS, .clock_was_polled = true},
         {PW_IN_TURNS, .clock = PW_CLOCK_CPU, .concurrent = true}},
        {{0}, {SLEEPS, .known_waits = 2}, {PW_IN_TURNS, .clock = PW_CLOCK_CPU, .concurrent = true}},
        {{0}, {.footprint.unknown = "no seccomp", HARMLESS}, {0, .whole = "no seccomp"}},
        {{.wish = PW_INTERLEAVE_SLICES}, {SLEEPS, .known_waits = 1}, {0, .whole = "it sleeps"}},
        {{0}, {HARMLESS, .helpers = true}, {PW_IN_TURNS, .concurrent = true}},
        {{.prepares = true}, {HARMLESS, .helpers = true}, {0, "prepare", .parallel = true}},
        {{0},
         {HARMLESS, .helpers = true, .parallel = true},
         {PW_IN_TURNS, .parallel = true, .spreads = true}},
        {{0},
         {.footprint.pins = true, HARMLESS, .helpers = true, .parallel = true},
         {PW_IN_TURNS, .parallel = true}},
        {{.late_threads = true}, {HARMLESS}, {PW_IN_TURNS, .parallel = true, .spreads = true}},
        {{.forgone = PW_IN_TURNS, .why_not_in_turns = "it failed", .wish = PW_INTERLEAVE_SLICES},
         {HARMLESS},
         {0, .whole = "it failed"}},

        {{FRAMEWORK}, {HARMLESS}, {ALL, NULL, PW_SHORT_BY_CLOCK, PW_CLOCK_CPU, .concurrent = true}},
        {{FRAMEWORK},
         {.cpu_ns = 1e6, .bytes = 9e8, .clock_was_read = true, .clock_was_polled = true},
         {ALL, NULL, PW_SHORT_BY_CLOCK, PW_CLOCK_CPU, .concurrent = true}},
        {{FRAMEWORK},
         {.bytes = 1.1e9, .clock_was_read = true},
         {ALL, NULL, PW_SHORT_BY_CLOCK, .clock = PW_CLOCK_CPU}},
        {{FRAMEWORK},
         {HARMLESS, .helpers = true, .parallel = true},
         {ALL, NULL, PW_SHORT_BY_CLOCK, PW_CLOCK_TURNS, .parallel = true, .spreads = true}},
        {{FRAMEWORK},
         {SLEEPS, .known_waits = 2},
         {ALL, NULL, PW_SHORT_BY_CLOCK, PW_CLOCK_CPU, .concurrent = true}},
        {{.times_itself = true}, {SLEEPS, .known_waits = 1}, {0, .whole = "it sleeps"}},
        {{.times_itself = true},
         {SLEEPS, .threaded = true, .known_waits = 2},
         {0, .whole = "it sleeps"}},
        {{FRAMEWORK, .forgone = PW_SHORTENED},
         {HARMLESS},
         {PW_NARROWED | PW_IN_TURNS, .clock = PW_CLOCK_CPU, .concurrent = true}},
        {{FRAMEWORK, .forgone = PW_NARROWED},
         {HARMLESS},
         {PW_SHORTENED | PW_IN_TURNS, NULL, PW_SHORT_BY_CLOCK, PW_CLOCK_CPU, .concurrent = true}},
        {{FRAMEWORK},
         {.footprint.has_timeouts = true, HARMLESS},
         {PW_NARROWED | PW_SHORTENED, "deadlines", .length = PW_SHORT_BY_CLOCK}},
        {{.times_itself = true}, {.cpu_ns = 1e8}, {0, .whole = "shared C library"}},
    };
    PW_EACH(row, rows, PW_COUNT(rows)) {
        for (enum pw_side side = 0; side < PW_SIDES; side++) {
            struct pw_solo_run sides[PW_SIDES] = {{HARMLESS}, {HARMLESS}};
            sides[side] = row->side;
            const struct pw_plan plan = choose(*state, row->facts, sides);
            if (pw_plan_number(&plan) != pw_plan_number(&row->plan))
                fail_msg("row %td has the plan %#x, not %#x", row - rows, pw_plan_number(&plan),
                         pw_plan_number(&row->plan));
            if (row->plan.whole)
                assert_contains(plan.whole, row->plan.whole);
        }
    }
}

/* Each side does one of these to /d/f, or to /d/g of its own. */
enum use {
    READS,
    WRITES,
    LISTS,
    WRITES_ITS_OWN,
    USES
};

static void use(struct pw_arena *arena, struct pw_footprint *footprint, enum use how,
                enum pw_side side)
{
    struct pw_index *const paths[USES] = {&footprint->read, &footprint->written, &footprint->listed,
                                          &footprint->written};
    const char *const names[USES] = {"/d/f", "/d/f", "/d", side == PW_BASE ? "/d/g0" : "/d/g1"};
    pw_index_add(arena, paths[how], names[how]);
}

static void a_write_conflicts_with_whatever_would_notice_it(void **state)
{
    static const bool conflicts[USES][USES] = {
        {0, 1, 0, 0}, {1, 1, 1, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}};
    for (enum use base = 0; base < USES; base++) {
        for (enum use head = 0; head < USES; head++) {
            struct pw_solo_run sides[PW_SIDES] = {{HARMLESS}, {HARMLESS}};
            use(*state, &sides[PW_BASE].footprint, base, PW_BASE);
            use(*state, &sides[PW_HEAD].footprint, head, PW_HEAD);
            assert_int_equal(choose(*state, (struct pw_plan_facts){0}, sides).whole != NULL,
                             conflicts[base][head]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_fact_leads_to_its_plan),
        TEST(a_write_conflicts_with_whatever_would_notice_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
