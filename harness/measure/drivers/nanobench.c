/*
 * The driver for nanobench programs. They take no flags, so every pair runs all that they have.
 */
#include <math.h>

#include "measure/runner/runner.h"

/* The epoch that is counted: well below a long step, and above what an epoch is meant to last. */
#define COUNTED_NS (PW_LONG_STEP_NS / 8)

static bool recognises(const struct pw_entry *entry, const char *program)
{
    return !entry->pattern &&
           pw_runner_recognises(program, PW_WORDS("NANOBENCH_ENDLESS", "libnanobench"));
}

static enum pw_status list(struct pw_sink *sink, enum pw_side side, struct pw_strings *names,
                           void **program, struct pw_error *err)
{
    static const struct pw_framework framework = {.marker = " `"};
    return pw_runner_list(&framework, sink, side, names, program, err);
}

/*
 * It reads the clock around each epoch, and reports only the median of their times for one unit of
 * work. So the script makes half of the others far slower than the one that is counted, and half
 * far quicker. The median is then that epoch's, and gives its iterations.
 */

/* The readings around its warm-up, tries and epochs are the last, and come from one stack frame. */
static enum pw_status find_readings(const struct pw_scripted_program *program,
                                    struct pw_script_level *level, struct pw_reading_range *out,
                                    struct pw_error *err)
{
    struct pw_dry_run seen;
    const struct pw_reading_stretch *stretches = NULL;
    size_t count = 0;
    enum pw_status status = pw_dry_run_make(program, level, &seen, err);
    if (status == PW_OK)
        status = pw_dry_run_stretches(&seen, "|*`*`*", &stretches, &count, &out->until, err);
    if (status != PW_OK)
        return status;
    while (count > 1 && stretches[count - 2].frame == stretches[count - 1].frame)
        count--;
    out->from = stretches[count - 1].from;
    return (out->until - out->from) % 2 ? pw_fail(err, PW_EBENCHMARK, PW_READS_THE_CLOCK) : PW_OK;
}

/*
 * Counts the last epoch. The first window may be a warm-up, so the median may lie halfway to
 * another epoch. Running it again with the last one twice as long shows whether it does.
 */
static enum pw_status first_level(const struct pw_scripted_program *program,
                                  struct pw_script_level *level, struct pw_error *err)
{
    level->script = (struct pw_clock_script){PW_PROBE_STEADY_CLOCK, .step_ns = PW_LONG_STEP_NS};
    enum pw_status status = find_readings(program, level, &level->readings, err);
    const struct pw_reading_range last = {level->readings.until - 2, level->readings.until};
    uint64_t quicker = (last.from - level->readings.from) / 4 * 2;
    level->script.zones[0] =
        (struct pw_clock_zone){{last.from - quicker, last.from}, COUNTED_NS / 4};
    level->script.counted = level->readings;
    double time_ns[2] = {0};
    for (size_t i = 0; status == PW_OK && i < PW_COUNT(time_ns); i++) {
        struct pw_dry_run seen;
        level->script.zones[1] = (struct pw_clock_zone){last, (i + 1) * COUNTED_NS};
        status = pw_dry_run_make(program, level, &seen, err);
        time_ns[i] = status == PW_OK ? pw_dry_run_value(&seen, "time") : NAN;
    }
    double share = fabs(time_ns[1] / time_ns[0] - 2) < 1e-3 ? 1 : 0.5;
    level->iterations = share * (double)COUNTED_NS / (time_ns[1] - time_ns[0]);
    /* The time stays that of all its windows, since each level multiplies a warm-up too. */
    level->script.counted = last;
    level->windows = 1;
    return status;
}

/*
 * After a try that seemed to take no time it runs ten times as many, unless their number is fixed.
 */
static enum pw_status count_epochs(const struct pw_scripted_program *program,
                                   struct pw_script_level *level, struct pw_error *err)
{
    const struct pw_reading_range plain = level->readings;
    level->script = (struct pw_clock_script){PW_PROBE_STEADY_CLOCK, .step_ns = PW_LONG_STEP_NS,
                                             .zones = {{{plain.from, plain.from + 4}, 1}}};
    enum pw_status status = find_readings(program, level, &level->readings, err);
    uint64_t added = level->readings.until - plain.until;
    if (status == PW_OK && (level->readings.from != plain.from || added > 4))
        return pw_fail(err, PW_EBENCHMARK, PW_READS_THE_CLOCK);
    /* Those of the epochs alone, were there no tries before them. */
    level->readings.until = added ? level->readings.until - 4 : level->readings.from;
    return status;
}

/* Above the first level it counts the first epoch, which is the try that seems long enough. */
static enum pw_status next_level(const struct pw_scripted_program *program, unsigned number,
                                 struct pw_script_level *level, struct pw_error *err)
{
    if (number == 0)
        return first_level(program, level, err);
    enum pw_status status = number == 1 ? count_epochs(program, level, err) : PW_OK;
    const uint64_t epochs = (level->readings.until - level->readings.from) / 2;
    level->iterations = 0;
    if (status != PW_OK || epochs == 0)
        return status;
    const uint64_t first = level->readings.from + 2 * (uint64_t)number;
    const uint64_t until = first + 2 * epochs;
    level->script = (struct pw_clock_script){PW_PROBE_STEADY_CLOCK, .step_ns = PW_LONG_STEP_NS,
                                             .zones = {{{level->readings.from, first}, 1},
                                                       {{first, first + 2}, COUNTED_NS},
                                                       {{until - epochs / 2 * 2, until}, 1}},
                                             .counted = {first, first + 2}};
    struct pw_dry_run seen;
    status = pw_dry_run_make(program, level, &seen, err);
    if (status == PW_OK)
        level->iterations =
            (epochs % 2 ? 1 : 0.5) * (double)COUNTED_NS / pw_dry_run_value(&seen, "time");
    return status;
}

static enum pw_status count_nanobench(void *state, struct pw_counting_run *run,
                                      struct pw_error *err)
{
    (void)state;
    static const struct pw_script_writer writer = {NULL, next_level};
    return pw_scripted_count(&writer, pw_row_facts_of(pw_sink_row(run->sink))->levels, run, err);
}

const struct pw_driver pw_nanobench_driver = {
    .kind = "nanobench",
    .title = "a nanobench program",
    .recognises = recognises,
    .list = list,
    PW_RUNNER_OF_TABLES,
    .count = count_nanobench,
};
