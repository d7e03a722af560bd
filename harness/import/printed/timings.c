#include "import/printed/timings.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "import/common/numbers.h"
#include "import/printed/headings.h"
#include "util/buffer.h"
#include "util/index.h"
#include "util/text.h"

/*
 * At eight times the speed a timing is eight times as large, or as small. It must be at least twice
 * so in every two runs, which leaves noise a factor of four. A random number passes for one in
 * about a twentieth of all sets of four runs.
 */
#define LEAST_FACTOR 2
/* More lines with one key are repetitions, whatever their figures. */
#define LONGEST_SWEEP 64

/* Finds lines again by their key and occurrence. */
struct finder {
    const struct pw_screen *screen;
    struct pw_index places;
};

static const char *place_of(struct pw_arena *arena, const char *key, size_t occurrence)
{
    return pw_arena_printf(arena, "%s%zu", key, occurrence);
}

static struct finder finder_for(struct pw_arena *arena, const struct pw_screen *screen)
{
    struct finder finder = {.screen = screen};
    PW_EACH(line, screen->lines, screen->count)
        pw_index_add(arena, &finder.places, place_of(arena, line->key, line->occurrence));
    return finder;
}

static const struct pw_screen_line *find_line(struct pw_arena *arena, const struct finder *finder,
                                              const char *key, size_t occurrence)
{
    size_t number = pw_index_find(&finder->places, place_of(arena, key, occurrence));
    return number == PW_INDEX_NONE ? NULL : &finder->screen->lines[number];
}

/* NULL if the output lacks it, or has more or fewer such lines than it should. */
static const struct pw_screen_line *line_in(struct pw_arena *arena, const struct finder *finder,
                                            const struct pw_timing *timing)
{
    const struct pw_screen_line *line = find_line(arena, finder, timing->line->key, 0);
    if (!line || (timing->choice == PW_SAME_LINES && line->total != timing->line->total))
        return NULL;
    return find_line(arena, finder, line->key,
                     timing->choice == PW_LAST_LINE ? line->total - 1 : timing->line->occurrence);
}

static const struct pw_token *number_in(const struct pw_screen_line *line, size_t number)
{
    PW_EACH(token, line ? line->tokens : NULL, line->count)
        if (token->is_number && number-- == 0)
            return token;
    return NULL;
}

/* A program may choose a unit to suit each value. */
static double factor_of(const struct pw_timing *timing, const struct pw_token *token)
{
    return token->unit.name ? token->unit.factor : timing->unit.name ? timing->unit.factor : 1;
}

const struct pw_screen_line *pw_timings_find_line(const struct pw_timing *timing,
                                                  const struct pw_screen *screen)
{
    PW_EACH(line, screen->lines, screen->count)
        if (line->occurrence == timing->line->occurrence && line->total == timing->line->total &&
            line->count == timing->line->count && strcmp(line->key, timing->line->key) == 0)
            return line;
    return NULL;
}

const struct pw_token *pw_timings_locate(const struct pw_timing *timing,
                                         const struct pw_screen *screen)
{
    const struct pw_screen_line *line = pw_timings_find_line(timing, screen);
    return line ? number_in(line, timing->number) : NULL;
}

/* The last among the words. One letter is too often something else, unless it is in brackets. */
static struct pw_printed_unit unit_among(struct pw_arena *arena, const struct pw_token *tokens,
                                         size_t count)
{
    struct pw_printed_unit unit = {0};
    for (const struct pw_token *token = tokens + count;
         token-- > tokens && !unit.name && !token->is_number;) {
        const char *last = strrchr(token->text, '_');
        if (token->text[1] || token->follows_stop)
            unit = pw_screen_unit(arena, token->text);
        if (!unit.name && last)
            unit = pw_screen_unit(arena, last + 1);
    }
    return unit;
}

static struct pw_printed_unit unit_of(struct pw_arena *arena, const struct pw_timings *timings,
                                      const struct pw_timing *timing)
{
    const struct pw_screen_line heading = pw_timings_heading(timings, timing);
    struct pw_printed_unit unit = timing->token->unit;
    if (!unit.name && heading.count)
        unit = unit_among(arena, heading.tokens, heading.count);
    if (!unit.name)
        unit =
            unit_among(arena, timing->line->tokens, (size_t)(timing->token - timing->line->tokens));
    return unit;
}

/* Half a step stands in for a figure that is printed as 0. */
static double size_of(const struct pw_timing *timing, const struct pw_token *token)
{
    return fmax(token->value, token->step / 2) * factor_of(timing, token);
}

static enum pw_figure_kind kind_by_clock(const struct pw_timing *timing,
                                         const struct pw_token *const *tokens,
                                         const struct pw_printout *runs, size_t count)
{
    /* The least and the greatest at the low speed, and at the high one. */
    double least[2] = {HUGE_VAL, HUGE_VAL};
    double most[2] = {0};
    for (size_t i = 0; i < count; i++) {
        bool high = runs[i].speed == runs[1].speed;
        least[high] = fmin(least[high], size_of(timing, tokens[i]));
        most[high] = fmax(most[high], size_of(timing, tokens[i]));
    }
    enum pw_figure_kind kind = least[1] >= LEAST_FACTOR * most[0]   ? PW_LOWER_TIMING
                               : least[0] >= LEAST_FACTOR * most[1] ? PW_HIGHER_TIMING
                                                                    : PW_NO_TIMING;
    const struct pw_printed_unit *unit = &tokens[0]->unit;
    return !unit->name || (unit->kind == kind && strcmp(unit->name, "cycles") != 0) ? kind
                                                                                    : PW_NO_TIMING;
}

/* Whether the lines that share its key have ever larger or smaller figures. */
static bool is_sweep(struct pw_arena *arena, const struct finder *finder,
                     const struct pw_screen_line *line)
{
    const struct pw_screen_line *middle =
        find_line(arena, finder, line->key, (line->total - 1) / 2);
    const struct pw_screen_line *last = find_line(arena, finder, line->key, line->total - 1);
    for (size_t i = 0; line->total <= LONGEST_SWEEP && number_in(middle, i) && number_in(last, i);
         i++) {
        const struct pw_token *one = number_in(middle, i);
        const struct pw_token *other = number_in(last, i);
        if (one->unit.name && other->unit.name &&
            fabs(log(one->value * one->unit.factor / (other->value * other->unit.factor))) >
                log(LEAST_FACTOR))
            return true;
    }
    return false;
}

/* A count that the program chose, as 4096 or 50000, and did not measure. */
static bool is_round(const struct pw_token *token)
{
    if (token->step != 1 || token->value < 1 || token->value > 1e18)
        return false;
    uint64_t rest = (uint64_t)token->value;
    while (rest % 2 == 0 || rest % 5 == 0)
        rest /= rest % 2 ? 5 : 2;
    return rest < 10;
}

/* The runs, and where the number that is being tried is in each. */
struct search {
    struct pw_arena *arena;
    const struct pw_printout *runs;
    size_t count;
    struct finder *finders;
    const struct pw_screen_line **lines;
    const struct pw_token **tokens;
    struct pw_index *figures; /* of the timings so far, in all the runs */
};

/* Whether an earlier timing was the same in every run, to more digits than chance would give. */
static bool is_repeat(const struct search *search, const struct pw_timing *timing)
{
    if (!timing->by_clock || timing->steps[0] > 1e-5)
        return false;
    struct pw_buffer key = pw_buffer_new(search->arena);
    for (size_t i = 0; i < search->count; i++)
        pw_buffer_printf(&key, "%a ", search->tokens[i]->value);
    size_t known = search->figures->keys.count;
    return pw_index_add(search->arena, search->figures, key.data) < known;
}

/* Adds it if it follows the clock, or else if it may be a timing by its unit. */
static void try_number(const struct search *search, struct pw_timings *timings,
                       struct pw_timing timing, struct pw_token *token)
{
    const struct pw_token **tokens = search->tokens;
    const struct pw_printout *runs = search->runs;
    bool found = true;
    bool negative = false;
    bool round = true;
    for (size_t i = 0; i < search->count; i++) {
        found &= (tokens[i] = number_in(search->lines[i], timing.number)) != NULL;
        negative |= tokens[i] && tokens[i]->is_negative;
        round &= tokens[i] && is_round(tokens[i]);
        token->varies |= tokens[i] && strcmp(tokens[i]->text, token->text) != 0;
        if (i < PW_COUNT(timing.steps))
            timing.steps[i] = tokens[i]
                                  ? tokens[i]->step / fmax(tokens[i]->value, tokens[i]->step / 2)
                                  : timing.steps[0];
    }
    timing.token = token;
    if (found && runs[0].speed != runs[1].speed)
        timing.unit.kind = kind_by_clock(&timing, tokens, runs, search->count);
    if (negative || (round && timing.unit.kind == PW_HIGHER_TIMING && !token->unit.name))
        return;
    timing.by_clock = timing.unit.kind != PW_NO_TIMING;
    if (is_repeat(search, &timing))
        return;
    timing.needs_true_clock = !tokens[1] && runs[0].speed == 1 && runs[1].speed > 1;
    if (timing.by_clock || timing.needs_true_clock || (found && token->varies))
        *PW_APPEND(search->arena, timings->items, timings->count) = timing;
}

static void try_line(const struct search *search, struct pw_timings *timings,
                     const struct pw_screen_line *line)
{
    struct pw_timing timing = {.line = line};
    PW_EACH(finder, search->finders, search->count) {
        const struct pw_screen_line *like = find_line(search->arena, finder, line->key, 0);
        if (like && like->total != line->total)
            timing.choice =
                is_sweep(search->arena, search->finders, line) ? PW_FIRST_LINES : PW_LAST_LINE;
    }
    if (timing.choice == PW_LAST_LINE && line->occurrence + 1 < line->total)
        return;
    for (size_t i = 0; i < search->count; i++) {
        const struct pw_screen_line *like = search->lines[i] =
            line_in(search->arena, &search->finders[i], &timing);
        PW_EACH(token, line->tokens, like && like->count == line->count ? line->count : 0)
            token->varies |= strcmp(token->text, like->tokens[token - line->tokens].text) != 0;
    }
    PW_EACH(token, line->tokens, line->count) {
        if (!token->is_number)
            continue;
        try_number(search, timings, timing, token);
        timing.number++;
    }
}

/* What a whole line's candidates have, once they have their units. */
struct company {
    bool has_clock, has_unit;
};

/*
 * Beside a timing that has a unit, a bare count is how many iterations fitted into the time. One
 * that the clock does not move is, on the line of one that it does, the same again or its length.
 */
static bool is_timing(const struct pw_timing *timing, struct company company, bool trusts_units)
{
    if (timing->by_clock)
        return timing->unit.name || !company.has_unit || timing->unit.kind != PW_HIGHER_TIMING ||
               timing->token->step != 1;
    return timing->unit.name && !company.has_clock &&
           (trusts_units || timing->needs_true_clock || strcmp(timing->unit.name, "cycles") == 0);
}

static struct pw_timings with_units(struct pw_arena *arena, const struct pw_timings *found,
                                    bool runs_for_a_time)
{
    struct pw_timings kept = {.screen = found->screen, .by_clock = true};
    struct pw_timing *all = pw_arena_alloc(arena, found->count, sizeof *all);
    bool trusts_units = true;
    PW_EACH(timing, found->items, runs_for_a_time ? found->count : 0)
        trusts_units &= !timing->by_clock;
    bool output_has_any = false;
    for (size_t first = 0, end = 0; first < found->count; first = end) {
        struct company company = {0};
        const struct pw_screen_line *line = found->items[first].line;
        for (; end < found->count && found->items[end].line == line; end++) {
            all[end] = found->items[end];
            const struct pw_printed_unit unit = unit_of(arena, found, &found->items[end]);
            all[end].by_clock &= !pw_text_equal(unit.name, "cycles");
            if (!all[end].by_clock || unit.kind == all[end].unit.kind)
                all[end].unit = unit;
            company.has_clock |= all[end].by_clock;
            company.has_unit |= all[end].by_clock && all[end].unit.name;
        }
        /* Beside timings on its output, the bare numbers of its errors are progress. */
        bool is_output = line < found->screen.lines + found->screen.output_count;
        company.has_unit |= !is_output && output_has_any;
        PW_EACH(timing, all + first, end - first) {
            if (!is_timing(timing, company, trusts_units))
                continue;
            *PW_APPEND(arena, kept.items, kept.count) = *timing;
            kept.by_clock &= timing->by_clock;
            output_has_any |= is_output;
        }
    }
    return kept;
}

static double size_in_unit(const struct pw_timing *timing)
{
    return timing->token->value * factor_of(timing, timing->token);
}

/* Whether it is the gap between two of the times just before it, and says so. */
static bool is_difference(const struct pw_timings *earlier, const struct pw_timing *timing)
{
    bool says = false;
    PW_EACH(token, timing->line->tokens, timing->line->count)
        for (const char *const *word = PW_WORDS("diff", "delta", "sav", "gain", "faster", "slower");
             *word; word++)
            says |= strncasecmp(token->text, *word, strlen(*word)) == 0;
    const size_t count = earlier->count < 4 ? earlier->count : 4;
    const struct pw_timing *near = says && count ? earlier->items + earlier->count - count : NULL;
    PW_EACH(one, near, count)
        PW_EACH(other, near, count)
            if (one != other &&
                fabs(size_in_unit(one) - size_in_unit(other) - size_in_unit(timing)) <=
                    1.5 * timing->token->step * factor_of(timing, timing->token))
                return true;
    return false;
}

struct pw_timings pw_timings_find(struct pw_arena *arena, const struct pw_printout *runs,
                                  size_t count, bool runs_for_a_time)
{
    const struct search search = {arena,
                                  runs,
                                  count,
                                  pw_arena_alloc(arena, count, sizeof(struct finder)),
                                  pw_arena_alloc(arena, count, sizeof(struct pw_screen_line *)),
                                  pw_arena_alloc(arena, count, sizeof(struct pw_token *)),
                                  pw_arena_alloc(arena, 1, sizeof(struct pw_index))};
    for (size_t i = 0; i < count; i++)
        search.finders[i] = finder_for(arena, &runs[i].screen);
    struct pw_timings found = {.screen = runs->screen};
    PW_EACH(line, runs->screen.lines, runs->screen.count)
        try_line(&search, &found, line);
    found = with_units(arena, &found, runs_for_a_time);
    struct pw_timings kept = {
        found.items, 0, runs->screen, {runs[0].speed, runs[1].speed}, found.by_clock};
    PW_EACH(timing, found.items, found.count)
        if (!is_difference(&kept, timing))
            kept.items[kept.count++] = *timing;
    return kept;
}

bool pw_timings_need_proof(const struct pw_timings *timings)
{
    PW_EACH(timing, timings->items, timings->count)
        if (!timing->unit.name)
            return true;
    return false;
}

void pw_timings_drop_gate(struct pw_timings *timings, const char *benchmark)
{
    struct pw_timing *gate = NULL;
    struct pw_timing *next = NULL;
    PW_EACH(timing, timings->items, timings->count) {
        if (strcmp(timing->benchmark, benchmark) != 0)
            continue;
        gate = timing->gates ? timing : gate;
        next = !timing->gates && !next && timing->metric.higher_is_better ? timing : next;
    }
    if (!gate || !next)
        return;
    next->gates = true;
    memmove(gate, gate + 1, (size_t)(timings->items + --timings->count - gate) * sizeof *gate);
}

const char *pw_timings_line(struct pw_arena *arena, const struct pw_timings *timings,
                            const struct pw_timing *timing)
{
    const double speed = timings->speeds[0];
    const char *text = timing->line->text;
    struct pw_buffer line = pw_buffer_new(arena);
    size_t column = 0;
    PW_EACH(each, timings->items, speed > 1 ? timings->count : 0) {
        if (each->line != timing->line || !each->by_clock)
            continue;
        const char *figure = text + each->token->start;
        size_t length = strspn(figure, "0123456789.,");
        length -= length && strchr(".,", figure[length - 1]);
        const char *point = memchr(figure, '.', length);
        double value = NAN;
        pw_number_read(pw_arena_slice(arena, figure, length), '.', &value);
        value *= each->metric.higher_is_better ? speed : 1 / speed;
        int decimals = point ? (int)(figure + length - point - 1) : 0;
        pw_buffer_printf(&line, "%.*s%.*f", (int)(each->token->start - column), text + column,
                         value > 0 && value < 10 ? (int)fmax(decimals, ceil(-log10(value)) + 1)
                                                 : decimals,
                         value);
        column = each->token->start + length;
    }
    pw_buffer_printf(&line, "%s", text + column);
    return pw_text_trim(arena, line.data);
}

struct pw_run pw_timings_read(struct pw_arena *arena, const struct pw_timings *timings,
                              const struct pw_screen *screen)
{
    const struct finder finder = finder_for(arena, screen);
    struct pw_index names = {0};
    struct pw_run run = {0};
    /* A benchmark's first metric is the one that gates. */
    for (int gates = 1; gates >= 0; gates--) {
        PW_EACH(timing, timings->items, timings->count) {
            const struct pw_token *token =
                timing->gates == gates ? number_in(line_in(arena, &finder, timing), timing->number)
                                       : NULL;
            if (!token || (!gates && pw_index_find(&names, timing->benchmark) == PW_INDEX_NONE))
                continue;
            size_t number = pw_index_add(arena, &names, timing->benchmark);
            if (number == run.count)
                PW_APPEND(arena, run.results, run.count)->name = timing->benchmark;
            double factor = factor_of(timing, token);
            pw_result_series(arena, &run.results[number], &timing->metric)->summary =
                (struct pw_summary){1, token->value * factor, token->step * factor};
        }
    }
    return run;
}
