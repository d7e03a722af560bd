/* The driver for Google Benchmark programs. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "measure/runner/runner.h"
#include "util/text.h"

#define MARKER "\"run_name\": \""
#define MIN_TIME "--benchmark_min_time="
#define USUAL_MIN_TIME_NS 0.5e9
/* It runs for this many times the least time that it is given. */
#define OVERSHOOT 1.4
#define MOST_FILTER_BYTES 16000

/* By what the file links to or holds, since running it to find out would run its whole suite. */
static bool recognises(const struct pw_entry *entry, const char *program)
{
    return !entry->pattern &&
           pw_runner_recognises(program,
                                PW_WORDS("benchmark_list_tests", "libbenchmark.so",
                                         "libbenchmark_main.so", "_ZN9benchmark8internal"));
}

/* Times are for one iteration, however many there are. */
static const char *stem(struct pw_arena *arena, const char *name)
{
    struct pw_strings parts = pw_strings_split(arena, name, strlen(name), '/');
    struct pw_strings kept = {0};
    PW_EACH(part, parts.items, parts.count)
        if (!pw_text_starts(*part, "iterations:") && !pw_text_starts(*part, "min_time:") &&
            !pw_text_starts(*part, "min_warmup_time:") && !pw_text_starts(*part, "repeats:"))
            pw_strings_add(arena, &kept, *part);
    return pw_strings_join(arena, &kept, "/");
}

/* Its regular expressions differ with how it was built, but in all of them a dot is any byte. */
static const char *pattern_for(struct pw_arena *arena, const char *name)
{
    char *pattern = pw_arena_copy(arena, name);
    for (char *at = pattern; (at = strpbrk(at, "[]{}()*+?|^$\\")) != NULL;)
        *at = '.';
    const char *own = pw_text_unnumbered(arena, pattern);
    return own == pattern ? pw_arena_printf(arena, "^%s$", pattern)
                          : pw_arena_printf(arena, "^%s$|^%s$", own, pattern);
}

static bool is_timed_by_hand(const char *name)
{
    return name && strstr(name, "/manual_time");
}

static double own_window_ns(const struct pw_job *job)
{
    const struct pw_strings *args = &job->entries[PW_HEAD]->args;
    double least_ns = USUAL_MIN_TIME_NS;
    PW_EACH(word, args->items, args->count)
        if (pw_text_starts(*word, MIN_TIME))
            least_ns = pw_text_ends(*word, "x") ? 0 : 1e9 * strtod(*word + strlen(MIN_TIME), NULL);
    return OVERSHOOT * least_ns;
}

/* The last of a flag wins. Every version takes a time with no unit, which yields to MinTime(). */
static struct pw_strings arguments(const struct pw_invocation *invocation,
                                   struct pw_shared_clock *clock)
{
    struct pw_arena *arena = invocation->arena;
    struct pw_strings patterns = {0};
    PW_EACH(name, invocation->names.items, invocation->names.count)
        pw_strings_add(arena, &patterns, pattern_for(arena, *name));
    const char *filter = pw_strings_join(arena, &patterns, "|");

    struct pw_strings words = {0};
    pw_strings_extend(arena, &words, invocation->job->entries[invocation->side]->args.items);
    if (invocation->length == PW_SHORT_BY_FLAGS)
        pw_strings_add(
            arena, &words,
            pw_arena_printf(arena, MIN_TIME "%.5f", invocation->window_ns / OVERSHOOT / 1e9));
    if (*filter && strlen(filter) < MOST_FILTER_BYTES)
        pw_strings_add(arena, &words, pw_arena_printf(arena, "--benchmark_filter=%s", filter));
    pw_strings_extend(arena, &words,
                      PW_WORDS("--benchmark_out_format=json",
                               pw_arena_printf(arena, "--benchmark_out=%s", invocation->report)));
    /* From 1.9.3 it would turn that off. */
    clock->keeps_aslr = true;
    return words;
}

static const struct pw_epoch_rules *epochs(const struct pw_strings *args)
{
    static const char *const boundaries[] = {"_ZN9benchmark12JSONReporter13ReportContext",
                                             "_ZN9benchmark12JSONReporter10ReportRuns", NULL};
    static const struct pw_epoch_rules rules = {
        boundaries, MARKER, true, "9benchmark", "LambdaBenchmark", pw_text_unnumbered, true};
    bool interleaves = getenv("BENCHMARK_ENABLE_RANDOM_INTERLEAVING") != NULL;
    PW_EACH(word, args->items, args->count)
        interleaves |= strcasestr(*word, "random_interleaving") != NULL;
    return interleaves ? NULL : &rules;
}

static enum pw_status list(struct pw_sink *sink, enum pw_side side, struct pw_strings *names,
                           void **program, struct pw_error *err)
{
    static const struct pw_framework framework = {
        .marker = MARKER,
        .epochs = epochs,
        .arguments = arguments,
        .own_window_ns = own_window_ns,
        .unit = pw_text_unnumbered,
        .sets_own_times = is_timed_by_hand,
        .skips_by_error = true,
    };
    return pw_runner_list(&framework, sink, side, names, program, err);
}

/* Ours come last here. The least time is half a long step, so that one such window is enough. */
static struct pw_strings counted_arguments(const struct pw_scripted_program *program)
{
    struct pw_arena *arena = program->run->arena;
    const struct pw_job *job = program->run->sink->job;
    const char *name = pw_sink_row(program->run->sink)->local_names[program->side];
    const struct pw_strings *given = &job->entries[program->side]->args;
    struct pw_strings words = {0};
    PW_EACH(word, given->items, given->count)
        if (!pw_text_starts(*word, "--benchmark_min_warmup_time"))
            pw_strings_add(arena, &words, *word);
    pw_strings_extend(
        arena, &words,
        PW_WORDS(pw_arena_printf(arena, MIN_TIME "%g",
                                 is_timed_by_hand(name) ? 1e-12 : (double)PW_LONG_STEP_NS / 2e9),
                 "--benchmark_repetitions=1", "--benchmark_out_format=json",
                 pw_arena_printf(arena, "--benchmark_filter=%s", pattern_for(arena, name)),
                 pw_arena_printf(arena, "--benchmark_out=%s", program->report)));
    return words;
}

/* Such as the 4 in BM_sort/repeats:4, or 1. */
static uint64_t setting_in(const char *name, const char *key)
{
    uint64_t value = strstr(name, key) ? strtoull(strstr(name, key) + strlen(key), NULL, 10) : 1;
    return value ? value : 1;
}

/* It heeds a benchmark's own warm-up time only beside a least time. */
static bool warms_up(const char *name)
{
    return strstr(name, "/min_warmup_time:") && strstr(name, "/min_time:");
}

/*
 * Those in the level's windows, or 0. If the framework made every reading, the time that it reports
 * is one step for each window. Else the windows are not its loop.
 */
static double counted_iterations(const char *name, const struct pw_script_level *level,
                                 const struct pw_dry_run *seen)
{
    if (level->total_readings - level->script.counted.from != 2 * level->windows)
        return 0;
    const double by_time =
        (double)(level->windows * PW_LONG_STEP_NS) / pw_dry_run_value(seen, "cpu_time");
    /* Some releases divide the process's time among its threads. */
    const double shares = strstr(name, "/process_time") ? (double)setting_in(name, "/threads:") : 1;
    /* A report of aggregates alone does not give the number. */
    const char *run = strstr(seen->report, "\"run_type\": \"iteration\"");
    if (!run)
        return shares == 1 && fabs(by_time - round(by_time)) < 1e-3 ? by_time : 0;
    const uint64_t each = setting_in(run, "\"iterations\":");
    /* A memory manager has a run of its own, of at most 16 iterations. */
    const uint64_t managed = strstr(run, "\"allocs_per_iter\"") && each <= 16;
    const uint64_t runs = setting_in(name, "/repeats:") * (1 + managed) + warms_up(name);
    const double told = (double)(each * runs);
    return fabs(by_time / told - 1) < 1e-5 || fabs(by_time / shares / told - 1) < 1e-5 ? told : 0;
}

/*
 * It reads a CPU clock as its timer starts and stops. After a run that seemed to take no time it
 * tries ten times the iterations, so each level makes one more run seem so.
 */
static enum pw_status next_level(const struct pw_scripted_program *program, unsigned number,
                                 struct pw_script_level *level, struct pw_error *err)
{
    const char *name = pw_sink_row(program->run->sink)->local_names[program->side];
    uint64_t from = level->script.counted.from;
    from += (level->total_readings - from) / setting_in(name, "/repeats:");
    double below = level->iterations;
    *level = (struct pw_script_level){
        .script = {PW_PROBE_CPU_CLOCKS, strstr(name, "/real_time") != NULL, PW_LONG_STEP_NS,
                   .zones = {{{0, from}, 1}}, .counted = {from, UINT64_MAX}}};
    /* A warm-up would grow in its place. */
    if (number && warms_up(name))
        return PW_OK;
    struct pw_dry_run seen;
    enum pw_status status = pw_dry_run_make(program, level, &seen, err);
    if (status != PW_OK)
        return status;
    level->iterations = counted_iterations(name, level, &seen);
    /* Its number is fixed; or a memory manager has runs of its own, which took the level's place.
     */
    if (number && fabs(level->iterations / below - 10) > 1e-3)
        level->iterations = 0;
    return PW_OK;
}

static enum pw_status count_google(void *state, struct pw_counting_run *run, struct pw_error *err)
{
    (void)state;
    static const struct pw_script_writer writer = {counted_arguments, next_level};
    return pw_scripted_count(&writer, pw_row_facts_of(pw_sink_row(run->sink))->levels, run, err);
}

const struct pw_driver pw_google_driver = {
    .kind = "google-benchmark",
    .title = "a Google Benchmark program",
    .recognises = recognises,
    .list = list,
    .stem = stem,
    PW_RUNNER_OF_TABLES,
    .count = count_google,
};
