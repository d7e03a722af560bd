#include "measure/counting/line_count.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "measure/exec/streams.h"
#include "os/clock.h"
#include "util/order.h"
#include "util/text.h"

/* Work that is sized by the clock shrinks by the speed. Noise moves a CPU time by far less. */
#define QUICK_SPEED 64
#define MOST_RATIO 3
#define LEAST_CPU_NS 2e5

#define FOLLOWS_CLOCK "how much work it does follows the clock, so a count says nothing"
#define NOT_APART "it is not printed by itself, after readings of the clock that are its own"
#define UNSTEADY                                                                                   \
    "it reads the clock more often in one run than in another, so the work behind a timing "       \
    "cannot be found"

/* What one rehearsal showed. */
struct rehearsal {
    const struct pw_probe_file *probe;
    struct pw_streams streams;
};

static enum pw_status spawn_side(const struct pw_line_count *count, struct pw_strings argv,
                                 struct pw_strings env, struct pw_error *err)
{
    pw_reported_forget(&count->programs->files[count->side]);
    return pw_counting_spawn(count->run, count->programs, count->side, argv, env, err);
}

static enum pw_status prepare(const struct pw_line_count *count, struct pw_strings *argv,
                              struct pw_strings *env, struct pw_error *err)
{
    /* Or the first timing would pay for looking its functions up. */
    pw_strings_add(count->run->arena, env, "LD_BIND_NOW=1");
    return pw_programs_prepare(&(struct pw_program_runs){.arena = count->run->arena},
                               count->programs, count->side, argv, env, err);
}

static enum pw_status rehearse(struct rehearsal *out, const struct pw_line_count *count,
                               double speed, struct pw_error *err)
{
    struct pw_counting_run *run = count->run;
    struct pw_strings argv = {0};
    struct pw_strings env = {0};
    enum pw_status status = prepare(count, &argv, &env, err);
    if (status == PW_OK)
        status = pw_counting_preload(
            run, count->side, &(struct pw_clock_script){.clock = PW_PROBE_EVERY_CLOCK}, &env, err);
    if (status != PW_OK)
        return status;
    const struct pw_report_files *files = &count->programs->files[count->side];
    struct pw_probe_file *probe = run->sides[count->side].probe;
    snprintf(probe->report, sizeof probe->report, "%s", files->output);
    snprintf(probe->errors, sizeof probe->errors, "%s", files->errors);
    pw_programs_preload_clock(run->arena, count->programs, count->side,
                              (struct pw_shared_clock){.writes_lines = true, .speed = speed}, &env);
    status = spawn_side(count, argv, env, err);
    *out = (struct rehearsal){
        probe, pw_streams_read(run->arena, files->output, files->errors, count->folder)};
    return status == PW_OK && probe->stretch_count > PW_PROBE_STRETCHES
               ? pw_fail(err, PW_EBENCHMARK, "it prints too often between readings of the clock")
               : status;
}

/* How many stretches of readings came before the timing's line was whole; 0 if it has none. */
static size_t stretches_before(const struct rehearsal *seen, const struct pw_timing *timing)
{
    const struct pw_written_line *line =
        pw_streams_find(&seen->streams, pw_timings_find_line(timing, &seen->streams.screen));
    if (!line || !timing->gates)
        return 0;
    const size_t end = line->offset + line->length + line->has_newline;
    const struct pw_reading_stretch *stretches = seen->probe->stretches;
    size_t before = 0;
    PW_COUNT_BEFORE(before, (size_t)seen->probe->stretch_count, i,
                    (line->stream ? stretches[i].error_bytes : stretches[i].report_bytes) < end);
    return before;
}

/* One that is longer than its window is a total of earlier ones. */
static bool fits(const struct rehearsal *seen, const struct pw_timing *timing, double window_ns)
{
    const struct pw_token *token = pw_timings_locate(timing, &seen->streams.screen);
    return !token || !pw_text_equal(timing->unit.name, "ns") ||
           (token->value - token->step) * timing->unit.factor <= MOST_RATIO * window_ns;
}

static struct pw_line_window *windows_in(struct pw_arena *arena, const struct rehearsal *seen,
                                         const struct pw_timings *timings, double speed)
{
    const struct pw_probe_file *probe = seen->probe;
    struct pw_line_window *windows = pw_arena_alloc(arena, timings->count, sizeof *windows);
    size_t *ends = pw_arena_alloc(arena, timings->count, sizeof *ends);
    size_t *printed = pw_arena_alloc(arena, probe->stretch_count + 1, sizeof *printed);
    for (size_t i = 0; i < timings->count; i++)
        printed[ends[i] = stretches_before(seen, &timings->items[i])]++;
    for (size_t i = 0; i < timings->count; i++) {
        windows[i].reason = NOT_APART;
        if (ends[i] == 0 || printed[ends[i]] > 1)
            continue;
        size_t start = ends[i] - 1;
        while (start > 0 && !printed[start])
            start--;
        const struct pw_reading_stretch *first = &probe->stretches[start];
        const struct pw_reading_stretch *last = &probe->stretches[ends[i] - 1];
        const uint64_t until = ends[i] < probe->stretch_count ? last[1].from : probe->readings;
        const double wall_ns = (double)(last->last.wall_ns - first->first.wall_ns);
        if (until > first->from + 1 && fits(seen, &timings->items[i], speed * wall_ns))
            windows[i] = (struct pw_line_window){
                {first->from, until},
                .cpu_ns = (double)pw_clock_gap(last->last.cpu_ns, first->first.cpu_ns)};
    }
    return windows;
}

static enum pw_status windows_at(struct pw_arena *arena, struct pw_line_windows *out,
                                 const struct pw_line_count *count, double speed,
                                 struct pw_error *err)
{
    struct rehearsal seen;
    enum pw_status status = rehearse(&seen, count, speed, err);
    if (status == PW_OK)
        *out = (struct pw_line_windows){windows_in(arena, &seen, count->timings, speed),
                                        seen.probe->readings};
    return status;
}

static bool shrinks(const struct pw_line_window *plain, const struct pw_line_window *quick)
{
    return !plain->reason && plain->cpu_ns > MOST_RATIO * fmax(quick->cpu_ns, LEAST_CPU_NS);
}

enum pw_status pw_line_windows_find(struct pw_arena *arena, struct pw_line_windows *out,
                                    const struct pw_line_count *count, struct pw_error *err)
{
    struct pw_line_windows plain;
    struct pw_line_windows quick;
    struct pw_line_windows again = {0}; /* since one run may have met a stall */
    enum pw_status status = windows_at(arena, &plain, count, 1, err);
    if (status == PW_OK)
        status = windows_at(count->run->arena, &quick, count, QUICK_SPEED, err);
    for (size_t i = 0; status == PW_OK && i < count->timings->count; i++) {
        struct pw_line_window *window = &plain.items[i];
        const struct pw_line_window *other = &quick.items[i];
        if (shrinks(window, other) && !again.items)
            status = windows_at(count->run->arena, &again, count, 1, err);
        if (status != PW_OK || window->reason)
            continue;
        if (shrinks(window, other) && (again.items[i].reason || shrinks(&again.items[i], other)))
            window->reason = FOLLOWS_CLOCK;
        else if (quick.total_readings != plain.total_readings ||
                 memcmp(&window->readings, &other->readings, sizeof other->readings) != 0)
            window->reason = UNSTEADY;
    }
    if (status == PW_OK)
        *out = plain;
    return status;
}

enum pw_status pw_line_count_run(const struct pw_line_count *count,
                                 const struct pw_line_windows *windows,
                                 const struct pw_timing *timing, struct pw_error *err)
{
    struct pw_counting_run *run = count->run;
    const struct pw_line_window *window = &windows->items[timing - count->timings->items];
    if (window->reason)
        return pw_fail(err, PW_EBENCHMARK, "%s", window->reason);
    const struct pw_clock_script script = {PW_PROBE_EVERY_CLOCK, .counted = window->readings};
    struct pw_strings argv = {0};
    struct pw_strings env = {0};
    enum pw_status status = prepare(count, &argv, &env, err);
    if (status == PW_OK)
        status = pw_counting_wrap(run, count->side, &script, &argv, &env, err);
    if (status == PW_OK)
        status = spawn_side(count, argv, env, err);
    if (pw_status_is_unmeasured(status))
        return pw_counting_fail(run, count->side, err);
    const struct pw_probe_file *probe = run->sides[count->side].probe;
    if (status == PW_OK &&
        (probe->totals.windows != 1 || probe->readings != windows->total_readings))
        return pw_fail(err, PW_EBENCHMARK, UNSTEADY);
    return status == PW_OK ? pw_counting_collect(run, count->side, 1, err) : status;
}
