/* A ranking as a table for each group, in a terminal or in Markdown. */
#include "reports/rank/rank.h"

#include <math.h>

#include "reports/common/markdown.h"
#include "reports/common/table.h"
#include "util/text.h"
#include "util/units.h"

enum column {
    RANK,
    NAME,
    TIME,
    RATIO,
    INTERVAL,
    SPEEDUP,
    EFFICIENCY,
    REMARKS,
    COLUMNS
};

/* Three decimals near 1, and four digits elsewhere. */
static const char *ratio_text(struct pw_arena *arena, double ratio)
{
    int decimals = (int)fmax(0, fmin(3 - floor(log10(ratio)) - (ratio < 1), 12));
    return isnan(ratio) ? NULL : pw_arena_printf(arena, "%.*f", decimals, ratio);
}

static void add_row(struct pw_table *table, const struct pw_ranked *entry, bool is_first)
{
    struct pw_arena *arena = table->arena;
    struct pw_cell *cells = pw_table_row(table)->cells;
    enum pw_tone tone = entry->rank == 1 ? PW_GREEN : PW_PLAIN;
    if (entry->rank)
        cells[RANK] = (struct pw_cell){
            pw_arena_printf(arena, "%s%u", entry->ties.count ? "=" : "", entry->rank), tone};
    cells[NAME] = (struct pw_cell){entry->placing.name, tone};
    cells[TIME].text = isnan(entry->time_ns)
                           ? "-"
                           : pw_arena_copy(arena, pw_units_format(entry->time_ns, "ns").text);
    cells[RATIO].text = ratio_text(arena, entry->ratio);
    if (!is_first && !isnan(entry->ratio))
        cells[INTERVAL] = (struct pw_cell){pw_arena_printf(arena, "[%s, %s]",
                                                           ratio_text(arena, entry->interval[0]),
                                                           ratio_text(arena, entry->interval[1])),
                                           PW_DIM};
    cells[SPEEDUP].text = ratio_text(arena, entry->speedup);
    if (!isnan(entry->efficiency))
        cells[EFFICIENCY].text = entry->efficiency < 0.01
                                     ? "under 1%"
                                     : pw_arena_printf(arena, "%.0f%%", 100 * entry->efficiency);
    if (entry->reason)
        cells[REMARKS] = (struct pw_cell){entry->reason, PW_RED};
    else if (entry->ties.count)
        cells[REMARKS] = (struct pw_cell){
            pw_arena_printf(arena, "tied with %s", pw_strings_some(arena, &entry->ties)),
            PW_YELLOW};
}

/* A sweep keeps the order of its steps. Others go fastest first, and those with no rank last. */
static bool goes_before(const struct pw_ranked *one, const struct pw_ranked *other)
{
    if (pw_text_equal(one->placing.series, other->placing.series) || (!one->rank && !other->rank) ||
        one->ratio == other->ratio)
        return one < other;
    return !other->rank || one->ratio < other->ratio;
}

static struct pw_table table_of(struct pw_arena *arena, const struct pw_ranked_group *group)
{
    struct pw_table table = {.arena = arena, .alignment = "rlrrlrrl"};
    pw_table_heading(&table, PW_WORDS("rank", "entry", "time", "ratio", "95% interval", "speed-up",
                                      "efficiency"));
    size_t *order = pw_arena_alloc(arena, group->count, sizeof *order);
    for (size_t i = 0; i < group->count; i++) {
        size_t place = 0;
        PW_EACH(other, group->entries, group->count)
            place += goes_before(other, &group->entries[i]);
        order[place] = i;
    }
    size_t first = 0;
    while (first < group->count && isnan(group->entries[first].ratio))
        first++;
    PW_EACH(number, order, group->count)
        add_row(&table, &group->entries[*number], *number == first);
    for (enum column column = SPEEDUP; column <= EFFICIENCY; column++) {
        bool used = false;
        PW_EACH(row, table.rows + 1, group->count)
            used |= row->cells[column].text != NULL;
        if (!used)
            table.rows->cells[column].text = NULL;
    }
    return table;
}

static const char *legend(struct pw_arena *arena, const struct pw_ranking *ranking)
{
    return pw_arena_printf(arena,
                           "A ratio is the time over that of the first entry that ran. Entries are "
                           "tied (=) if they are within %g%%, or the noise hides their order.",
                           100 * ranking->rules.threshold);
}

/* Each group, followed by its regions under their whole names. */
static struct pw_ranked_group *all_groups(struct pw_arena *arena, size_t *count,
                                          const struct pw_ranking *ranking)
{
    struct pw_ranked_group *all = NULL;
    *count = 0;
    PW_EACH(group, ranking->groups, ranking->count) {
        *PW_APPEND(arena, all, *count) = *group;
        PW_EACH(region, group->regions, group->region_count)
            *PW_APPEND(arena, all, *count) = (struct pw_ranked_group){
                .name = pw_arena_printf(arena, "%s" PW_REGION_MARK "%s", group->name, region->name),
                .entries = region->entries,
                .count = region->count};
    }
    return all;
}

void pw_rank_text(struct pw_buffer *out, const struct pw_ranking *ranking, bool colour)
{
    struct pw_arena *arena = out->arena;
    size_t count = 0;
    const struct pw_ranked_group *groups = all_groups(arena, &count, ranking);
    PW_EACH(group, groups, count) {
        const struct pw_table table = table_of(arena, group);
        pw_buffer_printf(out, "%s\n", pw_tone_apply(arena, group->name, PW_BOLD, colour));
        pw_table_write(out, &table, colour);
        PW_EACH(entry, group->entries, group->count)
            if (entry->output)
                pw_buffer_printf(out, "\n%s wrote:\n%s",
                                 pw_text_printable(arena, entry->placing.name),
                                 pw_text_block(arena, entry->output, "  | "));
        pw_buffer_printf(out, "\n");
    }
    PW_EACH(warning, ranking->warnings.items, ranking->warnings.count)
        pw_buffer_printf(out, "%s %s\n", pw_tone_apply(arena, "Warning:", PW_YELLOW, colour),
                         pw_text_printable(arena, *warning));
    pw_buffer_printf(out, "%s\n", pw_tone_apply(arena, legend(arena, ranking), PW_DIM, colour));
    PW_EACH(note, ranking->notes.items, ranking->notes.count)
        pw_buffer_printf(out, "%s\n", pw_tone_apply(arena, *note, PW_DIM, colour));
}

static void write_markdown_row(struct pw_buffer *out, const struct pw_table *table,
                               const struct pw_row *row)
{
    for (enum column column = 0; column < COLUMNS; column++) {
        const char *text = row ? row->cells[column].text : NULL;
        if (!table->rows->cells[column].text && column != REMARKS)
            continue;
        if (!row)
            text = table->alignment[column] == 'r' ? "--:" : ":--";
        else if (column == NAME && row != table->rows)
            text = pw_markdown_code(out->arena, text);
        else if (column == REMARKS)
            text = pw_markdown_prose(out->arena, text);
        pw_buffer_printf(out, "| %s ", text ? text : "");
    }
    pw_buffer_printf(out, "|\n");
}

void pw_rank_markdown(struct pw_buffer *out, const struct pw_ranking *ranking)
{
    struct pw_arena *arena = out->arena;
    size_t count = 0;
    const struct pw_ranked_group *groups = all_groups(arena, &count, ranking);
    PW_EACH(group, groups, count) {
        const struct pw_table table = table_of(arena, group);
        pw_buffer_printf(out, "#### %s\n\n", pw_markdown_code(arena, group->name));
        write_markdown_row(out, &table, table.rows);
        write_markdown_row(out, &table, NULL);
        PW_EACH(row, table.rows + 1, group->count)
            write_markdown_row(out, &table, row);
        pw_buffer_printf(out, "\n");
    }
    PW_EACH(warning, ranking->warnings.items, ranking->warnings.count)
        pw_buffer_printf(out, "> ⚠️ %s\n\n", pw_markdown_prose(arena, *warning));
    pw_buffer_printf(out, "%s\n\n- On %s.\n", legend(arena, ranking),
                     pw_markdown_prose(arena, ranking->machine.name));
    PW_EACH(note, ranking->notes.items, ranking->notes.count)
        pw_buffer_printf(out, "- " PW_MARKDOWN_JOINER "%s\n", pw_markdown_prose(arena, *note));
}
