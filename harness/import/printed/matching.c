#include "import/printed/matching.h"

#include <stdlib.h>
#include <string.h>

#include "import/printed/names.h"
#include "os/files.h"
#include "util/index.h"
#include "util/order.h"
#include "util/text.h"

/* How many unmatched timings are tried, so that the cost stays linear. */
#define MOST_TRIES 64

static struct pw_index names_in(struct pw_arena *arena, const struct pw_timings *timings)
{
    struct pw_index names = {0};
    PW_EACH(timing, timings->items, timings->count)
        pw_index_add(arena, &names, timing->benchmark);
    return names;
}

static bool has(const struct pw_index *names, const char *name)
{
    return pw_index_find(names, name) != PW_INDEX_NONE;
}

/* In words. A size or a level that differs makes another benchmark. */
static size_t distance(const struct pw_timing *one, const struct pw_timing *other)
{
    if (one->number != other->number || one->line->count != other->line->count)
        return SIZE_MAX;
    size_t same = 0;
    size_t differing = 0;
    for (size_t i = 0; i < one->line->count; i++) {
        const struct pw_token *a = &one->line->tokens[i];
        const struct pw_token *b = &other->line->tokens[i];
        if (a->is_number != b->is_number ||
            (a->is_number && !a->varies && !b->varies && a->value != b->value))
            return SIZE_MAX;
        if (a->is_number)
            continue;
        bool equal = strcmp(a->text, b->text) == 0;
        const char *name = pw_path_name(a->text);
        same +=
            equal || (strcmp(name, pw_path_name(b->text)) == 0 && name[strspn(name, "0123456789")]);
        differing += !equal;
    }
    return same ? differing : SIZE_MAX;
}

struct pw_strings pw_timings_match(struct pw_arena *arena, struct pw_timings *base,
                                   const struct pw_timings *head)
{
    struct pw_index taken = names_in(arena, base);
    const struct pw_index shared = names_in(arena, head);
    struct pw_index old_names = {0};
    struct pw_strings new_names = {0};
    struct pw_strings changes = {0};
    for (size_t most = 0; most <= 1; most++) {
        const struct pw_timing *next = head->items;
        PW_EACH(timing, base->items, base->count) {
            if (!timing->gates || has(&shared, timing->benchmark) ||
                has(&old_names, timing->benchmark))
                continue;
            size_t tries = 0;
            for (const struct pw_timing *other = next;
                 other && other < head->items + head->count && tries < MOST_TRIES; other++) {
                if (!other->gates || has(&taken, other->benchmark)) {
                    next += other == next;
                    continue;
                }
                tries++;
                if (distance(timing, other) > most)
                    continue;
                pw_index_add(arena, &taken, other->benchmark);
                pw_index_add(arena, &old_names, timing->benchmark);
                pw_strings_add(arena, &new_names, other->benchmark);
                if (most)
                    pw_strings_add(arena, &changes,
                                   pw_arena_printf(arena, "\"%s\" as \"%s\"", timing->benchmark,
                                                   other->benchmark));
                break;
            }
        }
    }
    PW_EACH(timing, base->items, new_names.items ? base->count : 0)
        if (has(&old_names, timing->benchmark))
            timing->benchmark = new_names.items[pw_index_find(&old_names, timing->benchmark)];
    return changes;
}

static int by_place(const void *first, const void *second)
{
    const struct pw_timing *one = first;
    const struct pw_timing *other = second;
    if (one->line != other->line)
        return one->line < other->line ? -1 : 1;
    return (one->number > other->number) - (one->number < other->number);
}

/* `tries` counts the searches, which only outputs with other lines need. */
static const struct pw_screen_line *like_line(const struct pw_timings *to,
                                              const struct pw_timings *from,
                                              const struct pw_timing *timing, size_t *tries)
{
    const size_t number = (size_t)(timing->line - from->screen.lines);
    const struct pw_screen same_place = {to->screen.lines + number, .count = 1};
    const struct pw_screen_line *line =
        number < to->screen.count ? pw_timings_find_line(timing, &same_place) : NULL;
    return line || ++*tries > MOST_TRIES ? line : pw_timings_find_line(timing, &to->screen);
}

void pw_timings_share(struct pw_arena *arena, struct pw_timings *to, const struct pw_timings *from)
{
    struct pw_timings all = {0};
    PW_EACH(timing, to->items, to->count)
        *PW_APPEND(arena, all.items, all.count) = *timing;
    size_t tries = 0;
    PW_EACH(timing, from->items, from->count) {
        struct pw_timing own = *timing;
        own.line = like_line(to, from, timing, &tries);
        own.token = own.line ? own.line->tokens + (timing->token - timing->line->tokens) : NULL;
        if (own.token && own.token->is_number && own.token->varies &&
            !(to->count && bsearch(&own, to->items, to->count, sizeof own, by_place)))
            *PW_APPEND(arena, all.items, all.count) = own;
    }
    if (all.count == to->count)
        return;
    pw_order_items(all.items, all.count, sizeof *all.items, by_place);
    to->items = all.items;
    to->count = all.count;
    pw_timings_name(arena, to);
}

/* Each run of tokens from the start of a line, as a name would have them. */
static bool starts_with_one_of(struct pw_arena *arena, const struct pw_screen_line *line,
                               const struct pw_index *names)
{
    for (int with_numbers = 0; with_numbers <= 1; with_numbers++) {
        struct pw_strings words = {0};
        PW_EACH(token, line->tokens, line->count < MOST_TRIES ? line->count : MOST_TRIES) {
            if (token->is_number && !with_numbers)
                continue;
            pw_strings_add(arena, &words, token->text);
            if (has(names, pw_strings_join(arena, &words, " ")))
                return true;
        }
    }
    return false;
}

const char *pw_timings_withheld(const struct pw_timings *base, const struct pw_timings *head)
{
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_index kept = names_in(scratch, head);
    struct pw_index gone = {0};
    struct pw_index expected = {0};
    PW_EACH(timing, base->items, base->count)
        if (!has(&kept, timing->benchmark))
            pw_index_add(scratch, &gone, timing->benchmark);
    PW_EACH(line, base->screen.lines, base->screen.count)
        pw_index_add(scratch, &expected, line->text);
    PW_EACH(timing, head->items, head->count)
        pw_index_add(scratch, &expected, timing->line->text);
    const char *found = NULL;
    PW_EACH(line, head->screen.lines, gone.keys.count ? head->screen.count : 0)
        if (!found && !has(&expected, line->text) && starts_with_one_of(scratch, line, &gone))
            found = line->text;
    pw_arena_free(scratch);
    return found;
}
