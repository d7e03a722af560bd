/* The driver for Catch2 programs, of versions 2 and 3. The least that one can run is a test case.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "measure/runner/runner.h"
#include "util/buffer.h"
#include "util/text.h"

/* A sample lasts for this many readings of the clock, or for one iteration if that is longer. */
#define READINGS_IN_A_SAMPLE 1000
#define SHORTEST_SAMPLE_NS 40e3
/* About how long its calibration waits, which a quick clock cuts down to one window. */
#define CALIBRATION_NS 0.7e9

/* By this reading it has found the clock's resolution. It polls the clock before its samples. */
#define CALIBRATION_READINGS 25000
#define POLLING_READINGS 10000
#define SCRIPTED_RESOLUTION_NS UINT64_C(100000)

static bool recognises(const struct pw_entry *entry, const char *program)
{
    return !entry->pattern &&
           pw_runner_recognises(program, PW_WORDS("--benchmark-no-analysis", "libCatch2"));
}

static bool has_flag(const struct pw_strings *args, const char *flag)
{
    PW_EACH(word, args->items, args->count)
        if (pw_text_starts(*word, flag))
            return true;
    return false;
}

/* Any other flag has a value, the program's own included. */
static bool takes_value(const char *word)
{
    for (const char *const *flag =
             PW_WORDS("-s", "--success", "-b", "--break", "-e", "--nothrow", "-i", "--invisibles",
                      "-a", "--abort", "-#", "--filenames-as-tags", "--benchmark-no-analysis",
                      "--allow-running-no-tests");
         *flag; flag++)
        if (pw_text_equal(word, *flag))
            return false;
    return *word == '-' && !strpbrk(word, "=:");
}

/* Sorts the entry's arguments into those that choose test cases, and the rest. */
static void sort_arguments(struct pw_arena *arena, const struct pw_strings *given,
                           struct pw_strings *specs, struct pw_strings *others)
{
    for (size_t i = 0; i < given->count; i++) {
        const char *word = given->items[i];
        bool chooses = *word != '-' || pw_text_equal(word, "-f") ||
                       pw_text_starts(word, "--input-file") || pw_text_starts(word, "--shard-");
        pw_strings_add(arena, chooses ? specs : others, word);
        if (takes_value(word) && i + 1 < given->count)
            pw_strings_add(arena, chooses ? specs : others, given->items[++i]);
    }
}

/* A name starts with its test case, which may have a slash of its own. So each start is named. */
static const char *spec_for(struct pw_arena *arena, const struct pw_strings *names)
{
    struct pw_index cases = {0};
    PW_EACH(name, names->items, names->count) {
        struct pw_buffer start = pw_buffer_new(arena);
        for (const char *at = *name; *at; at++) {
            if (*at == '/' && start.length)
                pw_index_add(arena, &cases, start.data);
            pw_buffer_printf(&start, "%s%c",
                             strchr(",[]\\\"~", *at) || (at == *name && *at == '-') ? "\\" : "",
                             *at);
        }
    }
    return pw_strings_join(arena, &cases.keys, ",");
}

static const char *unit(struct pw_arena *arena, const char *name)
{
    return pw_arena_slice(arena, name, strcspn(name, "/"));
}

static double own_window_ns(const struct pw_job *job)
{
    (void)job;
    return CALIBRATION_NS;
}

/*
 * All of a process's benchmarks get the same number of samples. Beside a slow one a quick one gets
 * few, which must then be long. A clock that seems slow to read makes them so, and Catch2 takes the
 * cost of reading it off again.
 */
static double choose_samples(const struct pw_invocation *invocation, struct pw_shared_clock *clock)
{
    double each_ns =
        invocation->iteration_ns > 0 ? invocation->iteration_ns : invocation->window_ns;
    double samples = fmax(round(invocation->window_ns / fmax(each_ns, SHORTEST_SAMPLE_NS)), 1);
    clock->reading_ns = (uint64_t)fmax(
        (invocation->window_ns / fmax(samples, 3) - SHORTEST_SAMPLE_NS) / READINGS_IN_A_SAMPLE, 0);
    return samples;
}

static struct pw_strings arguments(const struct pw_invocation *invocation,
                                   struct pw_shared_clock *clock)
{
    struct pw_arena *arena = invocation->arena;
    struct pw_strings specs = {0};
    struct pw_strings words = {0};
    sort_arguments(arena, &invocation->job->entries[invocation->side]->args, &specs, &words);
    pw_strings_extend(arena, &words, PW_WORDS("--reporter", "xml", "--out", invocation->report));
    /* Catch2 refuses a flag that is given twice. */
    if (!has_flag(&words, "--benchmark-no-analysis"))
        pw_strings_add(arena, &words, "--benchmark-no-analysis");
    /* Version 3 would shuffle, and the two sides must run their cases in one order. */
    if (!has_flag(&words, "--order"))
        pw_strings_extend(arena, &words, PW_WORDS("--order", "decl"));
    if (invocation->length != PW_FULL_LENGTH && !has_flag(&words, "--benchmark-samples"))
        pw_strings_extend(
            arena, &words,
            PW_WORDS("--benchmark-samples",
                     pw_arena_printf(arena, "%.0f", choose_samples(invocation, clock))));
    if (invocation->length == PW_SHORT_BY_FLAGS && !has_flag(&words, "--benchmark-warmup-time"))
        pw_strings_extend(arena, &words, PW_WORDS("--benchmark-warmup-time", "1"));

    if (invocation->names.count)
        pw_strings_add(arena, &words, spec_for(arena, &invocation->names));
    else /* Benchmarks are usually hidden from a plain run. */
        pw_strings_extend(arena, &words,
                          specs.count ? specs.items : PW_WORDS("~[.],[!benchmark],[benchmark]"));
    return words;
}

static const struct pw_epoch_rules *epochs(const struct pw_strings *args)
{
    (void)args;
    static const char *const boundaries[] = {"_ZN5Catch11XmlReporter16testCaseStarting", NULL};
    static const struct pw_epoch_rules rules = {boundaries, "<TestCase name=\"", .scope = "5Catch",
                                                .unit = unit};
    return &rules;
}

static enum pw_status list(struct pw_sink *sink, enum pw_side side, struct pw_strings *names,
                           void **program, struct pw_error *err)
{
    static const struct pw_framework framework = {
        .marker = "<BenchmarkResults name=\"",
        .arguments = arguments,
        .own_window_ns = own_window_ns,
        .unit = unit,
        .epochs = epochs,
        .names_come_first = true,
    };
    return pw_runner_list(&framework, sink, side, names, program, err);
}

/* It has one sample of one benchmark. */
static struct pw_strings counted_arguments(const struct pw_scripted_program *program)
{
    const struct pw_sink *sink = program->run->sink;
    struct pw_invocation invocation = {program->run->arena,
                                       sink->job,
                                       program->side,
                                       program->report,
                                       .length = PW_SHORT_BY_FLAGS,
                                       .window_ns = PW_SHORT_WINDOW_NS};
    pw_strings_add(invocation.arena, &invocation.names,
                   pw_sink_row(sink)->local_names[program->side]);
    return arguments(&invocation, &(struct pw_shared_clock){0});
}

/* Sets the readings from the benchmark's first to its last, where it tried one number of
 * iterations. */
static enum pw_status find_readings(const struct pw_scripted_program *program,
                                    struct pw_script_level *level, struct pw_error *err)
{
    struct pw_dry_run seen;
    const struct pw_reading_stretch *stretches = NULL;
    size_t count = 0;
    uint64_t until = 0;
    enum pw_status status = pw_dry_run_make(program, level, &seen, err);
    if (status == PW_OK)
        status =
            pw_dry_run_stretches(&seen, "*</BenchmarkResults>*", &stretches, &count, &until, err);
    if (status != PW_OK)
        return status;
    const char *samples = strstr(seen.report, " samples=\"");
    uint64_t polled = until - 1 - 2 * (samples ? strtoull(strchr(samples, '"') + 1, NULL, 10) : 1);
    level->readings = (struct pw_reading_range){polled - POLLING_READINGS - 3, until};
    bool sound = level->readings.from >= stretches->from && level->readings.from < until;
    PW_EACH(stretch, stretches, count)
        sound &= stretch->from <= polled - POLLING_READINGS || stretch->from >= polled;
    return sound ? PW_OK : pw_fail(err, PW_EBENCHMARK, PW_READS_THE_CLOCK);
}

/*
 * It doubles the iterations until they take a thousand times the clock's resolution, and gives a
 * sample as many as take exactly that. Each level makes three more tries seem too short.
 */
static enum pw_status next_level(const struct pw_scripted_program *program, unsigned number,
                                 struct pw_script_level *level, struct pw_error *err)
{
    level->script =
        (struct pw_clock_script){PW_PROBE_STEADY_CLOCK, .step_ns = PW_LONG_STEP_NS,
                                 .zones = {{{0, CALIBRATION_READINGS}, SCRIPTED_RESOLUTION_NS}}};
    enum pw_status status = number ? PW_OK : find_readings(program, level, err);
    if (status != PW_OK)
        return status;
    const uint64_t expected = level->total_readings + (number ? 6 : 0);
    const uint64_t added = 6 * (uint64_t)number;
    const uint64_t last_try = level->readings.from + added;
    level->script.zones[1] = (struct pw_clock_zone){{level->readings.from, last_try}, 1};
    level->script.zones[2] =
        (struct pw_clock_zone){{last_try, last_try + 1}, 1000 * SCRIPTED_RESOLUTION_NS};
    level->script.counted =
        (struct pw_reading_range){level->readings.until + added - 2, level->readings.until + added};
    level->iterations = pow(8, number);
    status = pw_dry_run_make(program, level, &(struct pw_dry_run){0}, err);
    if (status == PW_OK && level->total_readings != expected)
        return pw_fail(err, PW_EBENCHMARK, PW_READS_THE_CLOCK);
    return status;
}

static enum pw_status count_catch2(void *state, struct pw_counting_run *run, struct pw_error *err)
{
    (void)state;
    static const struct pw_script_writer writer = {counted_arguments, next_level};
    return pw_scripted_count(&writer, pw_row_facts_of(pw_sink_row(run->sink))->levels, run, err);
}

const struct pw_driver pw_catch2_driver = {
    .kind = "catch2",
    .title = "a Catch2 program",
    .recognises = recognises,
    .list = list,
    PW_RUNNER_OF_TABLES,
    .count = count_catch2,
};
