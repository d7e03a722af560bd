#include "profiling/profile/count_blame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "profiling/symbols/symbols.h"
#include "util/order.h"
#include "util/text.h"

/* Of the largest change. Less is what the compiler shuffled. */
#define LEAST_SHARE 0.02

struct line_cost {
    const struct pw_frame *frame;
    double amount;
};

struct function_cost {
    double change;
    struct line_costs {
        struct line_cost *items;
        size_t count;
    } lines[PW_SIDES];
};

struct function_costs {
    struct pw_binaries binaries;
    struct pw_index names;
    struct function_cost *items;
    size_t count;
};

/* Without debug information, only their names show the standard library's templates. */
static bool is_own(const struct pw_frame *frame)
{
    for (const char *const *start = PW_WORDS("std::", "__gnu_cxx::", "operator new"); *start;
         start++)
        if (pw_text_starts(frame->function, *start))
            return false;
    return !frame->is_system;
}

/* NULL for a cost that another entry has too. */
static const struct pw_frame *charged_frame(struct pw_binaries *binaries,
                                            const struct pw_code_cost *cost)
{
    if (cost->callee && !pw_binaries_open_file(binaries, cost->callee)->is_system)
        return NULL;
    const struct pw_frame *outermost = NULL;
    PW_EACH(place, cost->stack, cost->depth) {
        struct pw_binary *binary = pw_binaries_open_file(binaries, place->module);
        struct pw_frames frames =
            binary->is_system ? (struct pw_frames){0} : pw_symbols_at(binary, place->address);
        for (size_t i = frames.count; i-- > 0;)
            if (is_own(&frames.items[i]))
                return strcmp(frames.items[i].function, "_start") == 0 ? NULL : &frames.items[i];
        outermost = frames.count ? frames.items : outermost;
    }
    return outermost;
}

/* 1 for the side that has more, and else -1. */
static double sign_of(const struct pw_count_blame *blame, enum pw_side side)
{
    return (side == PW_HEAD) == blame->of_savings ? -1 : 1;
}

static void add_side(struct function_costs *functions, const struct pw_count_blame *blame,
                     enum pw_side side)
{
    struct pw_arena *arena = functions->binaries.arena;
    PW_EACH(cost, blame->costs[side].items, blame->costs[side].count) {
        const struct pw_frame *frame = charged_frame(&functions->binaries, cost);
        if (!frame)
            continue;
        /* Code with no name is called after its file, which the two sides may call differently. */
        size_t number =
            pw_index_add(arena, &functions->names, *frame->function == '[' ? "[" : frame->function);
        struct function_cost *function = number < functions->count
                                             ? &functions->items[number]
                                             : PW_APPEND(arena, functions->items, functions->count);
        function->change += sign_of(blame, side) * cost->amount;
        *PW_APPEND(arena, function->lines[side].items, function->lines[side].count) =
            (struct line_cost){frame, cost->amount};
    }
}

static int by_change(const void *first, const void *second)
{
    double a = ((const struct function_cost *)first)->change;
    double b = ((const struct function_cost *)second)->change;
    return (a < b) - (a > b);
}

static int by_line(const void *first, const void *second)
{
    unsigned a = ((const struct line_cost *)first)->frame->line;
    unsigned b = ((const struct line_cost *)second)->frame->line;
    return (a > b) - (a < b);
}

/* Leaves one entry for each line, in order. */
static void sum_lines(struct line_costs *lines)
{
    if (lines->count == 0)
        return;
    qsort(lines->items, lines->count, sizeof *lines->items, by_line);
    struct line_cost *last = lines->items;
    PW_EACH(line, lines->items + 1, lines->count - 1) {
        if (by_line(line, last) == 0)
            last->amount += line->amount;
        else
            *++last = *line;
    }
    lines->count = (size_t)(last - lines->items) + 1;
}

/* A pairing of the first lines of each side. */
struct alignment {
    double distance;
    double most; /* that one line changed by */
    size_t line; /* that line's place among the head's, or where it would stand */
};

static struct alignment extend(struct alignment from, double change, size_t line)
{
    from.distance += fabs(change);
    return change > from.most ? (struct alignment){from.distance, change, line} : from;
}

/*
 * The head's line that changed most. An edit moves all the lines after it, so lines are paired by
 * their costs, at the least edit distance (Wagner and Fischer), and not by their numbers.
 */
static const struct pw_frame *choose_line(struct pw_arena *arena, struct function_cost *function,
                                          double head_sign)
{
    PW_EACH(lines, function->lines, PW_SIDES)
        sum_lines(lines);
    const struct line_costs base = function->lines[PW_BASE];
    const struct line_costs head = function->lines[PW_HEAD];
    if (head.count == 0)
        return base.items->frame;
    struct alignment *row = pw_arena_alloc(arena, head.count + 1, sizeof *row);
    for (size_t i = 0; i < head.count; i++)
        row[i + 1] = extend(row[i], head_sign * head.items[i].amount, i);
    PW_EACH(old, base.items, base.count) {
        const double before = head_sign * old->amount;
        struct alignment diagonal = row[0];
        row[0] = extend(row[0], -before, 0);
        for (size_t i = 0; i < head.count; i++) {
            const double after = head_sign * head.items[i].amount;
            const struct alignment ways[] = {extend(diagonal, after - before, i),
                                             extend(row[i], after, i),
                                             extend(row[i + 1], -before, i)};
            diagonal = row[i + 1];
            row[i + 1] = ways[0];
            PW_EACH(way, ways, PW_COUNT(ways))
                if (way->distance < row[i + 1].distance)
                    row[i + 1] = *way;
        }
    }
    return head.items[row[head.count].line].frame;
}

void pw_count_blame_conclude(struct pw_arena *arena, struct pw_explanation *out,
                             const struct pw_count_blame *blame,
                             const struct pw_inspector *inspector)
{
    struct pw_arena *scratch = pw_arena_new();
    struct function_costs functions = {.binaries.arena = scratch};
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        add_side(&functions, blame, side);
    pw_order_items(functions.items, functions.count, sizeof *functions.items, by_change);
    PW_EACH(function, functions.items,
            functions.count < PW_MOST_CULPRITS ? functions.count : PW_MOST_CULPRITS) {
        if (function->change <= fmax(LEAST_SHARE * functions.items->change, 1e-6))
            break;
        const bool in_head = function->lines[PW_HEAD].count > 0;
        const struct pw_frame *frame = choose_line(scratch, function, sign_of(blame, PW_HEAD));
        const char *file = in_head ? frame->file : NULL;
        if (file && pw_path_below(blame->root, file))
            file = pw_path_below(blame->root, file);
        struct pw_culprit *culprit = PW_APPEND(arena, out->culprits, out->culprit_count);
        /* Sums of fractions of an iteration are a little off. */
        double change = round(function->change * 1e6) / 1e6;
        *culprit = (struct pw_culprit){
            pw_arena_copy(arena, frame->function), file ? pw_arena_copy(arena, file) : NULL,
            file ? frame->line : 0, .metric = pw_arena_copy(arena, blame->metric),
            .added = blame->of_savings ? -change : change};
        if (in_head && !frame->is_system)
            culprit->touched = inspector->inspect(inspector->context, culprit, frame->first_line) ==
                               PW_SOURCE_CHANGED;
        culprit->hunk = culprit->touched ? culprit->hunk : NULL;
    }
    pw_binaries_close(&functions.binaries);
    pw_arena_free(scratch);
}
