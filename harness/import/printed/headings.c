#include "import/printed/headings.h"

#include <string.h>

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

static const struct pw_screen_line *heading_line(const struct pw_timings *timings,
                                                 const struct pw_timing *timing)
{
    const struct pw_screen_line *line = timing->line;
    while (line > timings->screen.lines && has_timing(timings, line))
        line--;
    return line;
}

struct pw_screen_line pw_timings_heading(const struct pw_timings *timings,
                                         const struct pw_timing *timing)
{
    const struct pw_screen_line *line = heading_line(timings, timing);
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

static bool is_same_cell(struct pw_screen_line cell, const struct pw_token *start,
                         const struct pw_token *end)
{
    bool same = start + cell.count == end ||
                (start + cell.count < end && start[cell.count].cell != start->cell);
    for (size_t i = 0; same && i < cell.count; i++)
        same = strcmp(cell.tokens[i].text, start[i].text) == 0;
    return same;
}

struct pw_screen_line pw_timings_group_heading(const struct pw_timings *timings,
                                               const struct pw_timing *timing)
{
    const struct pw_screen_line cell = pw_timings_heading(timings, timing);
    const struct pw_screen_line *line = heading_line(timings, timing);
    if (!cell.count || line == timings->screen.lines || has_timing(timings, line - 1))
        return (struct pw_screen_line){0};
    size_t repeats = 0;
    size_t own = 0;
    PW_EACH(token, line->tokens, line->count) {
        own = token == cell.tokens ? repeats : own;
        repeats += (token == line->tokens || token[-1].cell != token->cell) &&
                   is_same_cell(cell, token, line->tokens + line->count);
    }
    struct pw_screen_line group = {0};
    size_t groups = 0;
    PW_EACH(token, line[-1].tokens, line[-1].count) {
        groups += token == line[-1].tokens || token[-1].cell != token->cell;
        group.tokens = group.count ? group.tokens : token;
        group.count += groups == own + 1;
    }
    return repeats > 1 && groups == repeats ? group : (struct pw_screen_line){0};
}
