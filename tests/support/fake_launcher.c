#include "fake_launcher.h"

#include "counters/catalog.h"
#include "unit.h"
#include "util/text.h"

#define BENCHMARK_NS 1e7
#define OWN_WINDOW_NS 7e8

struct pw_fake_machine pw_fake_machine;

uint64_t pw_fake_clock_ns(void)
{
    return (uint64_t)pw_fake_machine.now_ns;
}

/* What the runs were asked to be, as a program would find out. */
static unsigned shortcuts_of(const struct pw_program_runs *runs, enum pw_side side)
{
    const struct pw_strings *words = &runs->arguments[side];
    return (runs->turn_ns > 0 && runs->sides.count == PW_SIDES ? PW_IN_TURNS : 0U) |
           (runs->clock.speed > 1 || pw_strings_contain(words, "--short") ? PW_SHORTENED : 0U) |
           (pw_strings_contain(words, "--only") ? PW_NARROWED : 0U);
}

static bool runs_benchmark(const struct pw_program_runs *runs, enum pw_side side, const char *name)
{
    return !(shortcuts_of(runs, side) & PW_NARROWED) ||
           pw_strings_contain(&runs->arguments[side], name);
}

static double time_ns(const struct pw_program_runs *runs, enum pw_side side,
                      const struct pw_fake_benchmark *benchmark, double luck)
{
    struct pw_fake_machine *machine = &pw_fake_machine;
    unsigned shortcuts = shortcuts_of(runs, side);
    bool is_short = shortcuts & PW_SHORTENED;
    bool is_long = !is_short && runs->arguments[side].count;
    double extra = benchmark->always[side] +
                   (is_short ? benchmark->when_short : benchmark->at_full_length)[side] +
                   (shortcuts & PW_IN_TURNS ? benchmark->in_turns[side] : 0) +
                   (side == runs->sides.items[0] ? machine->first_tax : 0);
    if (runs_benchmark(runs, side, machine->benchmarks->name))
        extra += benchmark->after_the_first[side] +
                 (is_short ? 0 : benchmark->late_after_the_first[side]);
    machine->now_ns += is_long ? OWN_WINDOW_NS : BENCHMARK_NS;
    machine->full_runs += is_long && side == PW_HEAD;
    return BENCHMARK_NS * (1 + extra) *
           exp(luck + machine->noise / (is_long ? 3 : 1) * draw_normal(&machine->random));
}

static struct pw_reported table_of(const struct pw_program_runs *runs, enum pw_side side,
                                   double luck)
{
    static const struct pw_metric time = {"time", "ns", .source = "fake"};
    static const struct pw_metric rate = {"rate", "items/s", true, .source = "fake"};
    static const struct pw_metric size = {"size", "bytes", .source = "fake"};
    struct pw_run run = {0};
    for (const struct pw_fake_benchmark *each = pw_fake_machine.benchmarks; each->name; each++) {
        if (!runs_benchmark(runs, side, each->name))
            continue;
        struct pw_result *result = PW_APPEND(runs->arena, run.results, run.count);
        double seen_ns = time_ns(runs, side, each, luck) * fmax(runs->clock.speed, 1);
        result->name = each->name;
        pw_result_add(runs->arena, result, &time, (struct pw_sample){.value = seen_ns});
        pw_result_add(runs->arena, result, &rate, (struct pw_sample){.value = 1e9 / seen_ns});
        pw_result_add(runs->arena, result, &size, (struct pw_sample){.value = 64});
    }
    return pw_reported_from(runs->arena, &run);
}

enum pw_status pw_fake_launch(struct pw_programs *programs, struct pw_program_runs *runs,
                              struct pw_error *err)
{
    struct pw_fake_machine *machine = &pw_fake_machine;
    double luck = 0;
    PW_EACH(side, runs->sides.items, runs->sides.count) {
        struct pw_program_run *run = &runs->of[*side];
        unsigned shortcuts = shortcuts_of(runs, *side);
        runs->at_fault = *side;
        if (*side == PW_HEAD &&
            (++machine->head_runs == machine->crashing_run || shortcuts & machine->crashing_with))
            return pw_fail(err, PW_EBENCHMARK, "it crashed");
        if (side == runs->sides.items || !(shortcuts & PW_IN_TURNS))
            luck = machine->drift * draw_normal(&machine->random);
        run->clock.timekeeper = runs->preloads;
        run->clock.speed = runs->clock.speed;
        run->launched.peak_bytes = 1e6;
        uint64_t *field = run->launched.tally.field;
        if (programs->reporting == PW_REPORTS_NOTHING)
            field[PW_TALLY_CPU_NS] = field[PW_TALLY_ELAPSED_NS] =
                (uint64_t)time_ns(runs, *side, machine->benchmarks, luck);
        else
            run->table = table_of(runs, *side, luck);
    }
    return PW_OK;
}

static bool recognises(const struct pw_entry *entry, const char *program)
{
    (void)program;
    return pw_text_equal(entry->command, "fake table");
}

static struct pw_strings arguments(const struct pw_invocation *invocation,
                                   struct pw_shared_clock *clock)
{
    (void)clock;
    struct pw_strings words = {0};
    pw_strings_add(invocation->arena, &words,
                   invocation->length == PW_SHORT_BY_FLAGS ? "--short" : "--usual");
    pw_strings_add(invocation->arena, &words, invocation->names.count ? "--only" : "--all");
    pw_strings_extend(invocation->arena, &words, invocation->names.items);
    return words;
}

static double own_window_ns(const struct pw_job *job)
{
    (void)job;
    return OWN_WINDOW_NS;
}

static const char *unit(struct pw_arena *arena, const char *name)
{
    (void)arena;
    return name;
}

static enum pw_status list(struct pw_sink *sink, enum pw_side side, struct pw_strings *names,
                           void **program, struct pw_error *err)
{
    static const struct pw_framework framework = {
        .arguments = arguments, .own_window_ns = own_window_ns, .unit = unit};
    return pw_runner_list(&framework, sink, side, names, program, err);
}

const struct pw_driver pw_fake_table_driver = {
    .kind = "fake",
    .recognises = recognises,
    .list = list,
    PW_RUNNER_OF_TABLES,
};
