#include "measure/exec/hooks.h"

#include <string.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/interrupt.h"
#include "os/words.h"
#include "util/text.h"
#include "util/units.h"

/* Set-up and clean-up may fetch or generate data, and Valgrind is slow. */
#define TIMEOUT_FACTOR 20

static enum pw_status spawn_hook(struct pw_arena *arena, struct pw_capture *out,
                                 const struct pw_job *job, struct pw_spawn_request spawn,
                                 const char *what, struct pw_error *err)
{
    double timeout_ns =
        job->rules.timeout_ns > 0 ? job->rules.timeout_ns : TIMEOUT_FACTOR * pw_job_timeout_ns(job);
    enum pw_status status = pw_process_run(arena, out, spawn, true, timeout_ns, err);
    if (status == PW_OK && out->timed_out)
        return pw_fail(err, PW_EBENCHMARK,
                       "%s timed out after %s. If it is only slow, raise --timeout", what,
                       pw_units_format(timeout_ns, "ns").text);
    return status;
}

enum pw_status pw_hooks_try(struct pw_arena *arena, struct pw_capture *out,
                            const struct pw_job *job, enum pw_side side, struct pw_hook hook,
                            struct pw_error *err)
{
    const struct pw_entry *entry = job->entries[side];
    const char *shell =
        entry->shell && !pw_text_equal(entry->shell, "none") ? entry->shell : "/bin/sh";
    struct pw_strings argv = {0};
    struct pw_strings env = {0};
    pw_strings_extend(arena, &env, entry->env.items);
    pw_strings_extend(arena, &env, hook.env);
    *out = (struct pw_capture){.output = pw_buffer_new(arena)};
    enum pw_status status = pw_words_split(arena, &argv, hook.command, shell, err);
    const struct pw_spawn_request spawn = {
        .argv = argv.items, .folder = pw_job_site(job, side)->folder, .env = env.items};
    if (status == PW_OK)
        status = spawn_hook(arena, out, job, spawn, hook.what, err);
    if (status == PW_OK && out->wait_status != 0)
        return pw_fail(err, PW_EBENCHMARK, "%s %s", hook.what,
                       pw_process_describe(arena, out->wait_status));
    return status;
}

enum pw_status pw_hooks_run(struct pw_sink *sink, enum pw_side side, struct pw_hook hook,
                            struct pw_error *err)
{
    if (!hook.command)
        return PW_OK;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_capture capture;
    enum pw_status status = pw_hooks_try(scratch, &capture, sink->job, side, hook, err);
    status = pw_sink_blame(sink, side, status, pw_text_tail(scratch, capture.output.data, 12), err);
    pw_arena_free(scratch);
    return status;
}

/* Files get their times from a coarse clock. This waits for one that no file has yet. */
static double next_file_time_ns(void)
{
    uint64_t now_ns = pw_clock_read_ns(CLOCK_REALTIME);
    while (pw_clock_read_ns(CLOCK_REALTIME_COARSE) < now_ns &&
           pw_clock_read_ns(CLOCK_REALTIME) >= now_ns)
        usleep(1000);
    return (double)now_ns;
}

enum pw_status pw_hooks_set_up(struct pw_hooks *hooks, struct pw_sink *sink, struct pw_error *err)
{
    const struct pw_job *job = sink->job;
    struct pw_side_list sides = pw_sink_sides(sink);
    hooks->sink = sink;
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < sides.count; i++) {
        enum pw_side side = sides.items[i];
        /* Two commands in one folder share their set-up. */
        if (i > 0 &&
            strcmp(pw_job_site(job, side)->folder, pw_job_site(job, sides.items[0])->folder) == 0)
            continue;
        hooks->set_up[side] = true;
        struct pw_site_outside *outside = pw_job_site(job, side)->outside;
        if (outside && job->entries[side]->setup)
            outside->set_up_ns = job->entries[side]->prepare ? 0 : next_file_time_ns();
        status = pw_hooks_run(
            sink, side, (struct pw_hook){"its setup step", .command = job->entries[side]->setup},
            err);
    }
    return status;
}

enum pw_status pw_hooks_clean_up(struct pw_hooks *hooks, struct pw_error *err)
{
    int postponed = pw_interrupt_postpone();
    enum pw_status status = PW_OK;
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        if (!hooks->set_up[side])
            continue;
        hooks->set_up[side] = false;
        enum pw_status cleaned =
            pw_hooks_run(hooks->sink, side,
                         (struct pw_hook){"its cleanup step",
                                          .command = hooks->sink->job->entries[side]->cleanup},
                         err);
        status = status == PW_OK ? cleaned : status;
    }
    pw_interrupt_resume(postponed);
    return status;
}
