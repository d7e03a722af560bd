#include "import/printed/timings.h"

#include <math.h>
#include <string.h>

#include "import/common/numbers.h"
#include "util/buffer.h"
#include "util/index.h"
#include "util/text.h"

/*
 * At eight times the speed a timing is eight times as large, or as small. It must be at least twice
 * so in every two runs, which leaves noise a factor of four. A random number passes for one in
 * about a twentieth of all sets of four runs.
 */
#define LEAST_FACTOR 2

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
static const struct pw_token *find(struct pw_arena *arena, const struct finder *finder,
                                   const struct pw_timing *timing)
{
    const struct pw_screen_line *line = find_line(arena, finder, timing->line->key, 0);
    if (!line || (!timing->is_last && line->total != timing->line->total))
        return NULL;
    line = find_line(arena, finder, line->key,
                     timing->is_last ? line->total - 1 : timing->line->occurrence);
    size_t number = 0;
    PW_EACH(token, line->tokens, line->count)
        if (token->is_number && number++ == timing->number)
            return token;
    return NULL;
}

/* A program may choose a unit to suit each value. */
static double factor_of(const struct pw_timing *timing, const struct pw_token *token)
{
    return token->unit.name ? token->unit.factor : timing->unit.name ? timing->unit.factor : 1;
}

static bool has_timing(const struct pw_timings *timings, const struct pw_screen_line *line)
{
    size_t low = 0;
    for (size_t high = timings->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (timings->items[middle].line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low < timings->count && timings->items[low].line == line;
}

struct pw_screen_line pw_timings_heading(const struct pw_timings *timings,
                                         const struct pw_screen *screen,
                                         const struct pw_timing *timing)
{
    const struct pw_screen_line *line = timing->line;
    while (line > screen->lines && has_timing(timings, line))
        line--;
    size_t cells = line->tokens[line->count - 1].cell;
    if (has_timing(timings, line) || cells == 0)
        return (struct pw_screen_line){0};
    /* Cells are counted where there are equally many, and else go by where they stand. */
    bool counted = cells == timing->line->tokens[timing->line->count - 1].cell;
    const struct pw_token *over = NULL;
    PW_EACH(token, line->tokens, line->count)
        if (counted ? token->cell == timing->token->cell
                    : token->start < timing->token->end && token->end > timing->token->start)
            over = token;
    struct pw_screen_line cell = {0};
    PW_EACH(token, line->tokens, over ? line->count : 0) {
        cell.tokens = cell.count ? cell.tokens : token;
        cell.count += token->cell == over->cell;
    }
    return cell;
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
                                      const struct pw_screen *screen,
                                      const struct pw_timing *timing)
{
    const struct pw_screen_line heading = pw_timings_heading(timings, screen, timing);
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
        bool high = runs[i].speed == fmax(runs[0].speed, runs[1].speed);
        least[high] = fmin(least[high], size_of(timing, tokens[i]));
        most[high] = fmax(most[high], size_of(timing, tokens[i]));
    }
    enum pw_figure_kind kind = least[1] >= LEAST_FACTOR * most[0]   ? PW_LOWER_TIMING
                               : least[0] >= LEAST_FACTOR * most[1] ? PW_HIGHER_TIMING
                                                                    : PW_NO_TIMING;
    return !tokens[0]->unit.name || tokens[0]->unit.kind == kind ? kind : PW_NO_TIMING;
}

/* Every number that all the runs have. By units, each that varies is taken for now. */
static struct pw_timings candidates(struct pw_arena *arena, const struct pw_printout *runs,
                                    size_t count, bool by_clock)
{
    struct pw_timings timings = {.by_clock = by_clock};
    struct finder *finders = pw_arena_alloc(arena, count, sizeof *finders);
    const struct pw_token **tokens = pw_arena_alloc(arena, count, sizeof(struct pw_token *));
    for (size_t i = 0; i < count; i++)
        finders[i] = finder_for(arena, &runs[i].screen);
    PW_EACH(line, runs->screen.lines, runs->screen.count) {
        struct pw_timing timing = {.line = line};
        PW_EACH(finder, finders, count) {
            const struct pw_screen_line *like = find_line(arena, finder, line->key, 0);
            timing.is_last |= like && like->total != line->total;
        }
        PW_EACH(token, line->tokens,
                !timing.is_last || line->occurrence + 1 == line->total ? line->count : 0) {
            if (!token->is_number)
                continue;
            bool found = true;
            for (size_t i = 0; i < count; i++)
                found &= (tokens[i] = find(arena, &finders[i], &timing)) != NULL;
            timing.token = token;
            timing.unit.kind = !found     ? PW_NO_TIMING
                               : by_clock ? kind_by_clock(&timing, tokens, runs, count)
                               : tokens[0]->value != tokens[1]->value ? PW_LOWER_TIMING
                                                                      : PW_NO_TIMING;
            for (size_t i = 0; found && i < PW_COUNT(timing.steps); i++)
                timing.steps[i] = tokens[i]->step / fmax(tokens[i]->value, tokens[i]->step / 2);
            if (timing.unit.kind != PW_NO_TIMING)
                *PW_APPEND(arena, timings.items, timings.count) = timing;
            timing.number++;
        }
    }
    return timings;
}

/* Beside a timing that has a unit, a bare one is how many iterations fitted into the time. */
static struct pw_timings with_units(struct pw_arena *arena, const struct pw_timings *found,
                                    const struct pw_screen *screen)
{
    struct pw_timings kept = {.by_clock = found->by_clock};
    struct pw_printed_unit *units = pw_arena_alloc(arena, found->count, sizeof *units);
    for (size_t first = 0, end = 0; first < found->count; first = end) {
        bool any = false;
        for (; end < found->count && found->items[end].line == found->items[first].line; end++) {
            const struct pw_timing *timing = &found->items[end];
            units[end] = unit_of(arena, found, screen, timing);
            if (found->by_clock && units[end].kind != timing->unit.kind)
                units[end] = (struct pw_printed_unit){.kind = timing->unit.kind};
            any |= units[end].name != NULL;
        }
        for (size_t i = first; i < end; i++) {
            if (!units[i].name && (!found->by_clock || (any && units[i].kind == PW_HIGHER_TIMING &&
                                                        found->items[i].token->step == 1)))
                continue;
            *PW_APPEND(arena, kept.items, kept.count) = found->items[i];
            kept.items[kept.count - 1].unit = units[i];
        }
    }
    return kept;
}

struct pw_timings pw_timings_find(struct pw_arena *arena, const struct pw_printout *runs,
                                  size_t count)
{
    const struct pw_timings found = candidates(arena, runs, count, runs[0].speed != runs[1].speed);
    return with_units(arena, &found, &runs->screen);
}

bool pw_timings_need_proof(const struct pw_timings *timings)
{
    PW_EACH(timing, timings->items, timings->count)
        if (!timing->unit.name)
            return timings->by_clock;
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
                            const struct pw_timing *timing, double speed)
{
    const char *text = timing->line->text;
    struct pw_buffer line = pw_buffer_new(arena);
    size_t column = 0;
    PW_EACH(each, timings->items, timings->by_clock ? timings->count : 0) {
        if (each->line != timing->line)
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
                timing->gates == gates ? find(arena, &finder, timing) : NULL;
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
