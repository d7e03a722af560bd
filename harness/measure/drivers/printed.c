/* The driver for programs of no known framework, which print timings of their own. */
#include "measure/drivers/printed.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "import/printed/matching.h"
#include "import/printed/names.h"
#include "measure/counting/line_count.h"
#include "measure/exec/figure_places.h"
#include "measure/runner/pilot.h"
#include "measure/runner/runner.h"
#include "os/files.h"
#include "util/order.h"
#include "util/text.h"

/* The pilot's, and what stands in for the true clock where that would take long. */
#define HIGH_SPEED 32
#define LOW_SPEED 4
/* For a fixed amount of work, whose times need more digits. */
#define HIGHEST_SPEED 256
/* A run by the true clock that may take this long is worth avoiding. */
#define LONG_RUN_NS 2e9
/* A pilot run that takes this long is not worth making a third time. */
#define LONG_PILOT_NS 3e9
/* The step of a figure's last digit, over its value: what a speed is chosen for, and what will do.
 */
#define FINE_STEP 0.01
#define COARSEST_STEP 0.04

#define FOREIGN_CLOCK "its timings do not all follow the C library's clocks"
#define PATTERN_START "'(?<name>\\S+).*?(?<value>[0-9.]+) *(?<unit>\\S*)$'"

/* What one side printed in its latest run, and then what it is known to print. */
struct side {
    const char *streams[2]; /* its output and its errors */
    struct pw_timings timings;
    bool is_known;
    struct pw_line_windows windows; /* under the program's lock */
};

struct printed {
    struct pw_program program; /* first, since a listing leaves one pointer for both */
    struct pw_arena *arena;
    struct side sides[PW_SIDES];
    const char *folders[PW_SIDES]; /* with a slash, and not to be in a name */
    bool follows_clock;
    const char *foreign_clock;
    const char *withheld;         /* the head's line, where the base has a timing */
    struct pw_import_hints hints; /* with a pattern */
};

/* One run that shows which numbers are timings. */
struct trial {
    struct side printed;
    struct pw_program_run run;
    double speed;
};

static struct pw_reported table_in(struct pw_arena *arena, const struct side *side,
                                   const char *const streams[2])
{
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_screen screen = pw_screen_read(scratch, streams[0], streams[1]);
    const struct pw_run run = pw_timings_read(scratch, &side->timings, &screen);
    struct pw_reported table = pw_reported_from(arena, &run);
    pw_arena_free(scratch);
    return table;
}

static enum pw_status read_table(void *context, struct pw_arena *arena, enum pw_side which,
                                 const struct pw_report_files *files, struct pw_reported *out,
                                 struct pw_error *err)
{
    struct printed *printed = context;
    struct side *side = &printed->sides[which];
    const char *const paths[] = {files->output, files->errors};
    if (printed->hints.pattern)
        return pw_reported_read(arena, out, files, &printed->hints, err);
    struct pw_arena *keeper = side->is_known ? arena : printed->arena;
    const char *streams[PW_COUNT(paths)];
    for (size_t i = 0; i < PW_COUNT(paths); i++) {
        struct pw_buffer bytes = pw_buffer_new(keeper);
        streams[i] = pw_reported_text(&bytes, paths[i], printed->folders[which]);
    }
    if (side->is_known)
        *out = table_in(arena, side, streams);
    else
        memcpy(side->streams, streams, sizeof streams);
    return PW_OK;
}

static enum pw_status try_speed(struct pw_runner *runner, enum pw_side side, double speed,
                                struct trial *out, struct pw_error *err)
{
    const struct printed *printed = (struct printed *)runner->program;
    enum pw_status status = pw_pilot_repeat(runner, side, speed, &out->run, err);
    out->printed = printed->sides[side];
    out->speed = speed;
    return status;
}

static void find_timings(struct printed *printed, enum pw_side which, const struct trial *trials,
                         size_t count)
{
    struct side *side = &printed->sides[which];
    struct pw_printout *runs = pw_arena_alloc(printed->arena, count, sizeof *runs);
    for (size_t i = 0; i < count; i++)
        runs[i] = (struct pw_printout){pw_screen_read(printed->arena, trials[i].printed.streams[0],
                                                      trials[i].printed.streams[1]),
                                       trials[i].speed};
    side->timings = pw_timings_find(printed->arena, runs, count, printed->follows_clock);
    pw_timings_name(printed->arena, &side->timings);
}

/* Whether most of what a pattern matched moves with the clock. That also gives a direction. */
static bool pattern_follows_clock(struct printed *printed, const struct trial trials[2])
{
    const struct pw_reported *table = &trials[0].run.table;
    double *powers = pw_arena_alloc(printed->arena, table->names.keys.count + 1, sizeof *powers);
    size_t count = 0;
    for (size_t i = 0; i < table->names.keys.count; i++) {
        const struct pw_result *other =
            pw_reported_find(&trials[1].run.table, table->names.keys.items[i]);
        if (other && other->series_count && table->results[i].series_count)
            powers[count] =
                log(table->results[i].series->summary.mean / other->series->summary.mean) /
                log(trials[0].speed / trials[1].speed);
        count += other && isfinite(powers[count]);
    }
    double power = count ? pw_order_median(powers, count) : 0;
    if (fabs(power) > 0.5)
        printed->hints.better = power < 0 ? "higher" : "lower";
    return fabs(power) > 0.5;
}

static double elapsed_ns(const struct trial *trial)
{
    return (double)trial->run.launched.tally.field[PW_TALLY_ELAPSED_NS];
}

/* Runs it at the lower speed. That is the true one, unless the program would then take long. */
static enum pw_status try_slower(struct pw_runner *runner, enum pw_side side,
                                 const struct trial *quick, struct trial *out, struct pw_error *err)
{
    struct printed *printed = (struct printed *)runner->program;
    const bool is_long = elapsed_ns(quick) > LONG_PILOT_NS;
    const bool watches_time = quick->run.clock.was_polled || quick->run.clock.known_waits;
    const double speed = quick->speed > 1 && quick->speed * elapsed_ns(quick) > LONG_RUN_NS &&
                                 (watches_time || !is_long)
                             ? LOW_SPEED
                             : 1;
    enum pw_status status = try_speed(runner, side, speed, out, err);
    if (status != PW_OK)
        return status;
    /* The pilot run was watched, and may have read from the disk, which only hides this. */
    const bool follows = quick->speed > 1 && elapsed_ns(out) > 2.5 * elapsed_ns(quick);
    printed->follows_clock |= follows;
    const bool affords_true = follows ? speed * elapsed_ns(out) < LONG_RUN_NS : !is_long;
    return speed > 1 && affords_true ? try_speed(runner, side, 1, out, err) : PW_OK;
}

static enum pw_status learn_side(struct pw_runner *runner, enum pw_side side, struct pw_error *err)
{
    struct printed *printed = (struct printed *)runner->program;
    struct pw_pilot *pilot = &printed->program.pilot;
    struct trial trials[4] = {
        [1] = {printed->sides[side], pilot->runs[side], fmax(pilot->speeds[side], 1)}};
    const bool is_quick = trials[1].speed > 1;
    enum pw_status status = PW_OK;
    if (is_quick || !printed->hints.pattern)
        status = try_slower(runner, side, &trials[1], &trials[0], err);
    if (status != PW_OK)
        return status;
    if (printed->hints.pattern) {
        if (!is_quick || !pattern_follows_clock(printed, trials))
            printed->foreign_clock = FOREIGN_CLOCK;
        return PW_OK;
    }
    struct side *known = &printed->sides[side];
    find_timings(printed, side, trials, 2);
    if (pw_timings_need_proof(&known->timings) &&
        (status = try_speed(runner, side, trials[0].speed, &trials[2], err)) == PW_OK &&
        (status = try_speed(runner, side, trials[1].speed, &trials[3], err)) == PW_OK)
        find_timings(printed, side, trials, 4);
    if (!known->timings.by_clock)
        printed->foreign_clock = FOREIGN_CLOCK;
    memcpy(known->streams, trials[0].printed.streams, sizeof known->streams);
    known->is_known = true;
    return status;
}

/* A quicker clock gives a time more digits, and a rate fewer. */
static double step_at(const struct pw_timings *timings, const struct pw_timing *timing,
                      double speed)
{
    if (!timing->by_clock)
        return fmin(timing->steps[0], timing->steps[1]);
    /* It was printed as 0. */
    if (timing->steps[0] > 1)
        return timing->steps[1] * timings->speeds[1] / speed;
    double way = log(speed / timings->speeds[0]) / log(timings->speeds[1] / timings->speeds[0]);
    return timing->steps[0] * pow(timing->steps[1] / timing->steps[0], way);
}

/* The speed with the most figures that are fine enough: the highest if that saves time, or the
 * lowest. */
static double choose_speed(const struct printed *printed)
{
    double best = 1;
    size_t most = 0;
    for (unsigned speed = 1; speed <= (printed->follows_clock ? HIGH_SPEED : HIGHEST_SPEED);
         speed *= speed == 1 ? LOW_SPEED : 2) {
        size_t fine = 0;
        PW_EACH(side, printed->sides, PW_SIDES)
            PW_EACH(timing, side->timings.items, side->timings.count)
                fine += timing->gates && step_at(&side->timings, timing, speed) <= FINE_STEP;
        if (fine > most || (fine == most && printed->follows_clock)) {
            best = speed;
            most = fine;
        }
    }
    return best;
}

static const struct pw_timing *gate_of(const struct side *side, const char *benchmark)
{
    PW_EACH(timing, side->timings.items, side->timings.count)
        if (timing->gates && strcmp(timing->benchmark, benchmark) == 0)
            return timing;
    return NULL;
}

/* Equal figures with too few digits would prove nothing. */
static bool is_too_coarse(const struct printed *printed, const char *benchmark)
{
    bool coarse = !printed->hints.pattern;
    PW_EACH(side, printed->sides, PW_SIDES) {
        const struct pw_timing *gate = gate_of(side, benchmark);
        coarse &= !gate || step_at(&side->timings, gate, printed->program.speed) >
                               (printed->program.speed > 1 ? COARSEST_STEP : COARSEST_STEP / 2);
    }
    return coarse;
}

static struct pw_strings names_of(const struct printed *printed, enum pw_side side, bool coarse)
{
    const struct pw_strings *all = &printed->program.pilot.tables[side].names.keys;
    struct pw_strings names = {0};
    PW_EACH(name, all->items, all->count)
        if (is_too_coarse(printed, *name) == coarse)
            pw_strings_add(printed->arena, &names, *name);
    return names;
}

/*
 * A time makes way for the rate beside it, on both sides, if no speed gives it enough digits, or if
 * the speed that suits the other timings does not.
 */
static void prefer_fine_rates(struct printed *printed, bool has_speed)
{
    struct pw_strings coarse = {0};
    PW_EACH(side, printed->sides, PW_SIDES)
        PW_EACH(timing, side->timings.items, side->timings.count)
            if (timing->gates && !timing->metric.higher_is_better &&
                (has_speed ? is_too_coarse(printed, timing->benchmark)
                           : step_at(&side->timings, timing, HIGH_SPEED) > COARSEST_STEP / 2))
                pw_strings_add_once(printed->arena, &coarse, timing->benchmark);
    PW_EACH(side, printed->sides, PW_SIDES)
        PW_EACH(name, coarse.items, coarse.count)
            pw_timings_drop_gate(&side->timings, *name);
}

static void match_sides(struct printed *printed, struct pw_sink *sink)
{
    struct pw_timings *base = &printed->sides[PW_BASE].timings;
    struct pw_timings *head = &printed->sides[PW_HEAD].timings;
    pw_timings_share(printed->arena, base, head);
    pw_timings_share(printed->arena, head, base);
    const struct pw_strings changes = pw_timings_match(printed->arena, base, head);
    if (changes.count)
        pw_strings_add_once(sink->arena, &sink->job->session->warnings,
                            pw_arena_printf(sink->arena,
                                            "The sides of %s print some lines with another word. "
                                            "The base's are taken for the head's: %s.",
                                            sink->job->name,
                                            pw_strings_some(sink->arena, &changes)));
    printed->withheld = pw_timings_withheld(base, head);
}

static enum pw_status learn(struct pw_runner *runner, struct pw_error *err)
{
    struct printed *printed = (struct printed *)runner->program;
    struct pw_program *program = runner->program;
    struct pw_sink *sink = runner->programs.sink;
    enum pw_status status = PW_OK;
    for (enum pw_side side = 0; side < PW_SIDES && (status == PW_OK || status == PW_EBENCHMARK);
         side++)
        if (pw_sink_active(sink, side))
            status = learn_side(runner, side, err);
    if (status != PW_OK && status != PW_EBENCHMARK)
        return status;
    match_sides(printed, sink);
    prefer_fine_rates(printed, false);
    bool by_clock = !printed->foreign_clock && program->pilot.shortest == PW_SHORT_BY_CLOCK;
    program->speed = by_clock ? choose_speed(printed) : 1;
    prefer_fine_rates(printed, true);
    PW_EACH(side, printed->sides, PW_SIDES)
        if (side->is_known)
            program->pilot.tables[side - printed->sides] =
                table_in(printed->arena, side, side->streams);
    program->pilot.shortest = program->speed > 1 ? PW_SHORT_BY_CLOCK : PW_FULL_LENGTH;
    program->pilot.pair_ns *= printed->follows_clock ? HIGH_SPEED / program->speed : 1;
    program->foreign_clock = printed->foreign_clock;
    return PW_OK;
}

static struct pw_report_place *find_figures(void *context, struct pw_arena *arena,
                                            enum pw_side side, const struct pw_report_files *files,
                                            const struct pw_reported *table)
{
    const struct printed *printed = context;
    return pw_figure_places(arena, files, printed->folders[side], table,
                            printed->hints.pattern ? NULL : &printed->sides[side].timings);
}

static const struct pw_framework framework = {
    .marker = "",
    .read = read_table,
    .find_figures = find_figures,
    .learn = learn,
    .has_only_timings = true,
};

static struct printed *printed_new(const struct pw_sink *sink, double speed)
{
    struct printed *printed = pw_arena_alloc(sink->arena, 1, sizeof *printed);
    *printed = (struct printed){{&framework, .speed = speed},
                                sink->arena,
                                .hints.pattern = sink->job->entries[PW_HEAD]->pattern};
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (sink->job->entries[side])
            printed->folders[side] =
                pw_arena_printf(sink->arena, "%s/", pw_job_site(sink->job, side)->folder);
    return printed;
}

static const char *line_of(const struct printed *printed, enum pw_side side,
                           const struct pw_timing *timing)
{
    return pw_timings_line(printed->arena, &printed->sides[side].timings, timing);
}

/* The last that has a digit, or else the last of all. */
static const char *likely_line(const struct printed *printed, enum pw_side side)
{
    const char *found = NULL;
    for (size_t stream = 2; stream-- > 0;) {
        const char *text = printed->sides[side].streams[stream];
        const struct pw_screen screen = pw_screen_read(printed->arena, text ? text : "", "");
        PW_EACH(line, screen.lines, screen.count)
            found = !found || strpbrk(line->text, "0123456789") ? line->text : found;
    }
    return found ? pw_text_shorten(printed->arena, pw_text_trim(printed->arena, found), 200) : NULL;
}

static enum pw_status refuse(const struct printed *printed, enum pw_side side, struct pw_error *err)
{
    const struct pw_strings coarse = names_of(printed, side, true);
    const char *line = likely_line(printed, side);
    if (coarse.count)
        return pw_fail(err, PW_EBENCHMARK,
                       "its timings have too few digits to show a change, as in \"%s\". Have it "
                       "print more, or give it more work",
                       line_of(printed, side, gate_of(&printed->sides[side], coarse.items[0])));
    if (!line)
        return pw_fail(err, PW_EBENCHMARK,
                       "it prints nothing, and is no perfward benchmark program. To time the whole "
                       "of it, measure it as a command");
    return pw_fail(err, PW_EBENCHMARK,
                   "it prints no timing that perfward can find. If \"%s\" has one, give it a "
                   "\"pattern\" or --pattern such as %s. If not, measure it as a command",
                   line, PATTERN_START);
}

static enum pw_status list(struct pw_sink *sink, enum pw_side side, struct pw_strings *names,
                           void **program, struct pw_error *err)
{
    if (!*program)
        *program = printed_new(sink, HIGH_SPEED);
    const struct printed *printed = *program;
    enum pw_status status = pw_runner_list(&framework, sink, side, names, program, err);
    if (status != PW_OK || !pw_sink_active(sink, side))
        return status;
    const struct pw_strings coarse = names_of(printed, side, true);
    *names = names_of(printed, side, false);
    if (side == PW_HEAD && printed->withheld)
        return pw_fail(
            err, PW_EBENCHMARK,
            "it prints \"%s\", where the base prints a timing. If that benchmark is meant to be "
            "gone, leave the line out, or give a \"pattern\"",
            pw_text_shorten(sink->arena, pw_text_trim(sink->arena, printed->withheld), 200));
    if (names->count == 0)
        return refuse(printed, side, err);
    if (coarse.count)
        pw_strings_add_once(
            sink->arena, &sink->job->session->warnings,
            pw_arena_printf(sink->arena,
                            "%s prints too few digits to judge these, which are left "
                            "out: %s.",
                            sink->job->name, pw_strings_some(sink->arena, &coarse)));
    return PW_OK;
}

static const char *source(const void *program, const char *name)
{
    const struct printed *printed = program;
    const struct pw_timing *gate = gate_of(&printed->sides[PW_HEAD], name);
    return gate ? line_of(printed, PW_HEAD, gate) : NULL;
}

static const char *digits_of(struct pw_arena *arena, const char *text)
{
    char *digits = pw_arena_copy(arena, text ? text : "");
    char *end = digits;
    for (const char *at = digits; *at; at++)
        if (isdigit((unsigned char)*at))
            *end++ = *at;
    *end = '\0';
    return digits;
}

/* Timings differ from run to run, and come from a clock or have a unit. */
static bool may_print_timings(const struct pw_runner *command)
{
    const struct pw_pilot *pilot = &command->program->pilot;
    struct pw_arena *scratch = pw_arena_new();
    const char *output = pilot->outputs[PW_HEAD] ? pilot->outputs[PW_HEAD] : "";
    const char *digits = digits_of(scratch, output);
    const struct pw_screen screen = pw_screen_read(scratch, output, "");
    bool timed = pilot->alone[PW_HEAD].clock_was_read;
    PW_EACH(line, screen.lines, screen.count)
        PW_EACH(token, line->tokens, line->count)
            timed |= token->unit.name != NULL;
    timed &= *digits && strcmp(digits, digits_of(scratch, pilot->outputs[PW_BASE])) != 0 &&
             pilot->runs[PW_HEAD].output_bytes <= PW_MOST_PRINTED_BYTES;
    pw_arena_free(scratch);
    return timed;
}

enum pw_status pw_printed_probe(struct pw_printed_probe *out, const struct pw_runner *command,
                                struct pw_error *err)
{
    const struct pw_sink *sink = command->programs.sink;
    const struct pw_solo_run *alone = command->program->pilot.alone;
    *out = (struct pw_printed_probe){0};
    if (sink->job->entries[PW_HEAD]->output || !pw_sink_active(sink, PW_HEAD) ||
        !(alone[PW_HEAD].clock_was_polled || may_print_timings(command)))
        return PW_OK;
    /* What becomes of these runs is not the command's own failure. */
    struct pw_job_row blank = {sink->job->name, .rules = pw_sink_row(sink)->rules};
    struct pw_job_row *row = &blank;
    struct pw_sink own = pw_sink_for(sink, &row);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        blank.present[side] = pw_sink_active(sink, side);
    /* A quick clock is only for one that keeps to itself. */
    bool shares = alone[PW_BASE].footprint.shares || alone[PW_HEAD].footprint.shares;
    struct printed *printed = printed_new(sink, shares ? 0 : HIGH_SPEED);
    enum pw_status status = pw_runner_learn(&printed->program, &own, err);
    if (status != PW_OK && status != PW_EBENCHMARK)
        return status;
    out->follows_clock = printed->follows_clock;
    if (pw_sink_sides(&own).count == pw_sink_sides(sink).count &&
        (printed->withheld || names_of(printed, PW_HEAD, false).count))
        out->program = printed;
    return PW_OK;
}

static enum pw_status count_printed(void *state, struct pw_counting_run *run, struct pw_error *err)
{
    (void)state;
    struct pw_runner *runner = run->sink->opened;
    struct printed *printed = (struct printed *)runner->program;
    const struct pw_side_list sides = pw_sink_sides(run->sink);
    if (printed->hints.pattern || printed->foreign_clock)
        return pw_fail(err, PW_EBENCHMARK, "%s, so the work behind each cannot be found",
                       printed->hints.pattern ? "its timings are read by a pattern"
                                              : printed->foreign_clock);
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < sides.count; i++) {
        struct side *side = &printed->sides[sides.items[i]];
        const struct pw_line_count count = {run, &runner->programs, sides.items[i], &side->timings,
                                            printed->folders[sides.items[i]]};
        pthread_mutex_lock(&printed->program.lock);
        if (!side->windows.items)
            status = pw_line_windows_find(run->sink->arena, &side->windows, &count, err);
        pthread_mutex_unlock(&printed->program.lock);
        const struct pw_timing *gate =
            gate_of(side, pw_sink_row(run->sink)->local_names[count.side]);
        if (status == PW_OK)
            status = pw_line_count_run(&count, &side->windows, gate, err);
    }
    return status;
}

/* Any program of perfward's has one of two marks, and a script may start one. */
static bool recognises(const struct pw_entry *entry, const char *program)
{
    return entry->pattern || pw_runner_recognises(program, PW_WORDS("\177ELF"));
}

const struct pw_driver pw_printed_driver = {
    .kind = PW_PRINTED_SOURCE,
    .title = "a program that prints its own timings",
    .serves_commands = true,
    .recognises = recognises,
    .list = list,
    .source = source,
    PW_RUNNER_OF_TABLES,
    .count = count_printed,
};
