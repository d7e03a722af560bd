/* The driver for any command that has "results". */
#include "measure/runner/runner.h"
#include "util/text.h"

static bool recognises(const struct pw_entry *entry, const char *program)
{
    (void)program;
    return entry->results && !entry->pattern;
}

/* Go, perf and the like read clocks of their own, or time other processes. */
static const char *foreign_clock(struct pw_arena *arena, const char *format)
{
    for (const char *const *known =
             PW_WORDS("google-benchmark", "catch2", "nanobench", "pytest-benchmark");
         *known; known++)
        if (pw_text_equal(format, *known))
            return NULL;
    return pw_arena_printf(
        arena, "the times of %s may come from a clock that runs on in the other side's turns",
        format);
}

static enum pw_status list(struct pw_sink *sink, enum pw_side side, struct pw_strings *names,
                           void **program, struct pw_error *err)
{
    static const struct pw_framework framework = {.keeps_regions = true,
                                                  .foreign_clock = foreign_clock};
    return pw_runner_list(&framework, sink, side, names, program, err);
}

const struct pw_driver pw_self_timed_driver = {
    .kind = "reported",
    .recognises = recognises,
    .list = list,
    PW_RUNNER_OF_TABLES,
};
