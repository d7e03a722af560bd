/* The terminal's report: the two sides, a table with the worst first, details, and the verdict. */
#include "reports/comparison/text.h"

#include <math.h>
#include <string.h>

#include "reports/common/table.h"
#include "reports/comparison/diagnosis.h"
#include "reports/comparison/phrases.h"
#include "stats/compare/region_tree.h"
#include "util/index.h"
#include "util/text.h"
#include "util/units.h"

#define MOST_REGIONS 25
#define MOST_CULPRITS 5
#define MOST_LISTED 24
#define DETAIL "            "

struct page {
    struct pw_buffer *out;
    struct pw_arena *arena;
    const struct pw_report *report;
    struct pw_style style;
};

static enum pw_tone tone_of(enum pw_verdict verdict)
{
    static const enum pw_tone tones[PW_VERDICTS] = {
        [PW_VERDICT_FAILED] = PW_RED,          [PW_VERDICT_REGRESSED] = PW_RED,
        [PW_VERDICT_INCONCLUSIVE] = PW_YELLOW, [PW_VERDICT_ACCEPTED] = PW_YELLOW,
        [PW_VERDICT_IMPROVED] = PW_GREEN,      [PW_VERDICT_INCOMPARABLE] = PW_YELLOW};
    return tones[verdict];
}

static const char *toned(const struct page *page, const char *text, enum pw_tone tone)
{
    return pw_tone_apply(page->arena, text, tone, page->style.colour);
}

static void write_sides(const struct page *page)
{
    struct pw_table table = {.arena = page->arena, .alignment = "llll"};
    for (enum pw_side side = page->report->one_sided; side < PW_SIDES; side++) {
        const struct pw_origin *origin = &page->report->comparison->run[side].origin;
        struct pw_cell *cells = pw_table_row(&table)->cells;
        cells[0] = (struct pw_cell){page->report->one_sided ? NULL : pw_side_name(side), PW_DIM};
        cells[1].text = pw_phrase_commit(page->arena, origin);
        cells[2] = (struct pw_cell){pw_phrase_label(origin), PW_BOLD};
        cells[3] =
            (struct pw_cell){origin->dirty ? "with uncommitted changes" : origin->subject, PW_DIM};
    }
    pw_table_write(page->out, &table, page->style.colour);
}

/* Fills the numbers of a row, and returns the cells that follow them. `finding` may be NULL. */
static struct pw_cell *fill_numbers(const struct page *page, struct pw_cell *cells,
                                    const struct pw_finding *finding)
{
    if (page->report->one_sided) {
        cells[0].text = pw_phrase_value(page->arena, finding, PW_HEAD);
        if (finding && !isnan(finding->margin))
            cells[1] =
                (struct pw_cell){pw_arena_printf(page->arena, "+/- %s",
                                                 pw_units_format_change(finding->margin).text + 1),
                                 PW_DIM};
        return cells + 2;
    }
    cells[0].text = pw_phrase_value(page->arena, finding, PW_BASE);
    cells[1].text = pw_phrase_value(page->arena, finding, PW_HEAD);
    if (finding) {
        cells[2] =
            (struct pw_cell){pw_phrase_change(page->arena, finding), tone_of(finding->verdict)};
        cells[3] = (struct pw_cell){pw_phrase_interval(page->arena, finding), PW_DIM};
    }
    return cells + 4;
}

static struct pw_cell verdict_cell(enum pw_verdict verdict)
{
    return (struct pw_cell){verdict == PW_VERDICT_MEASURED ? NULL : pw_verdict_name(verdict),
                            tone_of(verdict)};
}

static void add_threads(const struct page *page, struct pw_table *table,
                        const struct pw_match *match, int indent)
{
    struct pw_index rows = {0};
    size_t first = table->count;
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_result *result = match->side[side];
        for (size_t i = 0; result && i < result->region.figure_count; i++) {
            const struct pw_thread_figure *figure = &result->region.figures[i];
            if (strcmp(figure->metric, "time") != 0)
                continue;
            const char *name =
                figure->rank < 0
                    ? pw_arena_printf(page->arena, "%*sthread %d", indent, "", figure->thread)
                    : pw_arena_printf(page->arena, "%*srank %d, thread %d", indent, "",
                                      figure->rank, figure->thread);
            size_t row = first + pw_index_add(page->arena, &rows, name);
            if (row == table->count)
                pw_table_row(table)->cells[0] = (struct pw_cell){name, PW_DIM};
            table->rows[row].cells[page->report->one_sided ? 1 : 1 + side].text =
                pw_arena_copy(page->arena, pw_units_format(figure->value, "ns").text);
        }
    }
}

static void add_rows(const struct page *page, struct pw_table *table,
                     const struct pw_judgement *benchmark, const char *title, int indent)
{
    const struct pw_finding *primary = benchmark->primary;
    struct pw_cell *cells = pw_table_row(table)->cells;
    cells[0].text = title;
    cells = fill_numbers(page, cells + 1, primary);
    cells[0] = verdict_cell(benchmark->verdict);
    cells[0].text = cells[0].text ? pw_phrase_verdict(benchmark) : NULL;
    cells[1].text = pw_phrase_remarks(page->arena, benchmark, page->style.verbose);

    for (size_t i = 0; i < benchmark->count; i++) {
        const struct pw_finding *finding = &benchmark->findings[i];
        if (finding == primary || finding->unavailable ||
            !(page->style.verbose || pw_phrase_has_own_row(benchmark, finding)))
            continue;
        cells = pw_table_row(table)->cells;
        cells[0] =
            (struct pw_cell){pw_arena_printf(page->arena, "%*s%s", indent, "",
                                             pw_phrase_metric(page->arena, &finding->metric)),
                             PW_DIM};
        cells = fill_numbers(page, cells + 1, finding);
        cells[0] = verdict_cell(finding->verdict);
        if (page->style.verbose)
            cells[1] = (struct pw_cell){
                finding->metric.event ? finding->metric.event : finding->metric.source, PW_DIM};
    }
    if (page->style.verbose)
        add_threads(page, table, benchmark->match, indent);
}

static void add_tree(const struct page *page, struct pw_table *table,
                     const struct pw_judgement *benchmark)
{
    size_t left_out = 0;
    const bool *chosen = pw_region_tree_choose(
        page->arena, benchmark, page->style.verbose ? SIZE_MAX : MOST_REGIONS, &left_out);
    add_rows(page, table, benchmark, pw_phrase_title(page->arena, benchmark), 2);
    for (size_t i = 0; i < benchmark->region_count; i++) {
        const struct pw_judgement *region = &benchmark->regions[i];
        int indent = 2 * (int)region->depth;
        if (chosen[i])
            add_rows(page, table, region,
                     pw_arena_printf(page->arena, "%*s%s", indent, "",
                                     pw_phrase_region_title(page->arena, benchmark, region)),
                     indent + 4);
    }
    if (left_out)
        pw_table_row(table)->cells[0] = (struct pw_cell){
            pw_arena_printf(page->arena, "  %zu more with --verbose", left_out), PW_DIM};
}

static void write_table(const struct page *page)
{
    bool one_sided = page->report->one_sided;
    struct pw_table table = {.arena = page->arena, .alignment = one_sided ? "lrlll" : "lrrrlll"};
    pw_table_heading(&table, one_sided ? PW_WORDS("benchmark", "time", "95% interval")
                                       : PW_WORDS("benchmark", "base", "head", "change",
                                                  "95% interval", "verdict"));
    size_t count = 0;
    const struct pw_judgement *trees = pw_report_trees(page->arena, page->report, &count);
    PW_EACH(tree, trees, count)
        add_tree(page, &table, tree);
    pw_buffer_printf(page->out, "\n");
    pw_table_write(page->out, &table, page->style.colour);
    const char *geomean = pw_phrase_geomean(page->arena, page->report);
    if (geomean)
        pw_buffer_printf(page->out, "\n%s\n", geomean);
    const char *not_run = pw_phrase_not_run(page->arena, page->report, NULL);
    if (not_run)
        pw_buffer_printf(page->out, "\n%s\n", toned(page, not_run, PW_PLAIN));
}

static void write_failure(const struct page *page, const struct pw_judgement *benchmark)
{
    pw_buffer_printf(
        page->out, "\n%s %s\n",
        toned(page, pw_arena_printf(page->arena, "%s failed:", benchmark->name), PW_RED),
        toned(page, benchmark->reason, PW_PLAIN));
    const char *output = pw_match_output(benchmark->match);
    if (output)
        pw_buffer_printf(page->out, "%s", pw_text_block(page->arena, output, "  | "));
}

static void write_listing(const struct page *page, struct pw_buffer *out, const char *text,
                          size_t mark_column)
{
    const struct pw_strings lines =
        pw_strings_lines(page->arena, pw_text_block(page->arena, text, ""));
    const size_t shown =
        page->style.verbose || lines.count <= MOST_LISTED + 1 ? lines.count : MOST_LISTED;
    PW_EACH(line, lines.items, shown) {
        const char *mark = strlen(*line) > mark_column ? *line + mark_column : "";
        pw_buffer_printf(out, DETAIL "%s\n",
                         toned(page, *line,
                               *mark == '+'   ? PW_GREEN
                               : *mark == '-' ? PW_RED
                                              : PW_PLAIN));
    }
    if (shown < lines.count)
        pw_buffer_printf(out, DETAIL "%s\n",
                         toned(page,
                               pw_arena_printf(page->arena, "%zu more lines with --verbose",
                                               lines.count - shown),
                               PW_DIM));
}

static void write_culprit(const struct page *page, struct pw_buffer *out,
                          const struct pw_explanation *explanation,
                          const struct pw_culprit *culprit)
{
    struct pw_arena *arena = page->arena;
    const struct pw_culprit_words words = pw_diagnosis_culprit(arena, explanation, culprit);
    struct pw_table table = {.arena = arena, .alignment = "rlll"};
    *pw_table_row(&table) = (struct pw_row){
        {{pw_arena_printf(arena, " %9s", words.cost), *words.cost == '-' ? PW_GREEN : PW_RED},
         {pw_text_shorten(arena, culprit->function, 100), PW_BOLD},
         {words.place, PW_PLAIN},
         {words.remarks, PW_YELLOW}}};
    pw_table_write(out, &table, page->style.colour);
    if (*words.kinds)
        pw_buffer_printf(out, DETAIL "%s\n", toned(page, words.kinds, PW_PLAIN));
    if (culprit != explanation->culprits && !page->style.verbose)
        return;
    if (*words.path)
        pw_buffer_printf(out, DETAIL "%s\n", toned(page, words.path, PW_DIM));
    if (culprit->hunk)
        write_listing(page, out, culprit->hunk, 0);
    if (culprit->lines)
        write_listing(page, out, culprit->lines, SIZE_MAX);
}

static void write_reasons(const struct page *page)
{
    struct pw_arena *arena = page->arena;
    struct pw_buffer text = pw_buffer_new(arena);
    PW_EACH(benchmark, page->report->benchmarks, page->report->count) {
        const char *line = pw_diagnosis_line(arena, benchmark);
        const struct pw_explanation *explanation = pw_diagnosis_explanation(benchmark);
        if (pw_diagnosis_is_shared(page->report, benchmark) ||
            !(line || explanation->culprit_count || explanation->note))
            continue;
        pw_buffer_printf(&text, "%s:%s%s%s\n", toned(page, benchmark->name, PW_BOLD),
                         line ? " " : "", line ? toned(page, line, PW_PLAIN) : "", line ? "." : "");
        PW_EACH(culprit, explanation->culprits, explanation->culprit_count)
            if (page->style.verbose || culprit < explanation->culprits + MOST_CULPRITS)
                write_culprit(page, &text, explanation, culprit);
        if (explanation->note)
            pw_buffer_printf(&text, "  %s\n", toned(page, explanation->note, PW_DIM));
        const struct pw_strings sharers = pw_diagnosis_sharers(arena, page->report, benchmark);
        if (sharers.count)
            pw_buffer_printf(&text, "  The same change is behind %s.\n",
                             toned(page, pw_strings_some(arena, &sharers), PW_PLAIN));
    }
    if (text.length)
        pw_buffer_printf(page->out, "\n%s", text.data);
}

static void write_warnings(const struct page *page)
{
    const struct pw_report *report = page->report;
    struct pw_buffer text = pw_buffer_new(page->arena);
    for (size_t i = 0; i < report->count; i++) {
        struct pw_strings warnings = pw_match_warnings(page->arena, report->benchmarks[i].match);
        for (size_t j = 0; j < warnings.count; j++)
            pw_buffer_printf(&text, "%s %s: %s.\n", toned(page, "Warning:", PW_YELLOW),
                             toned(page, report->benchmarks[i].name, PW_PLAIN),
                             toned(page, warnings.items[j], PW_PLAIN));
    }
    for (size_t i = 0; i < report->warnings.count; i++)
        pw_buffer_printf(&text, "%s %s\n", toned(page, "Warning:", PW_YELLOW),
                         toned(page, report->warnings.items[i], PW_PLAIN));
    if (text.length)
        pw_buffer_printf(page->out, "\n%s", text.data);
}

static void write_notes(const struct page *page)
{
    const struct pw_report *report = page->report;
    struct pw_buffer notes = pw_buffer_new(page->arena);
    PW_EACH(note, report->notes.items, report->notes.count)
        if (page->style.verbose || !pw_strings_contain(&report->old_notes, *note))
            pw_buffer_printf(&notes, "%s\n", toned(page, *note, PW_DIM));
    if (pw_phrase_time_spent(page->arena, report))
        pw_buffer_printf(&notes, "%s\n",
                         toned(page, pw_phrase_time_spent(page->arena, report), PW_DIM));
    if (notes.length)
        pw_buffer_printf(page->out, "\n%s", notes.data);
}

static void write_verdict(const struct page *page)
{
    const struct pw_report *report = page->report;
    enum pw_tone tone = pw_phrase_is_untested(report)             ? PW_YELLOW
                        : report->verdict == PW_VERDICT_UNCHANGED ? PW_GREEN
                                                                  : tone_of(report->verdict);
    pw_buffer_printf(
        page->out, "\n%s %s.\n",
        toned(page, pw_arena_printf(page->arena, "%s:", pw_phrase_headline(report)), tone),
        toned(page, pw_phrase_detail(page->arena, report), PW_PLAIN));
}

static void write_benchmarks(const struct page *page)
{
    const struct pw_report *report = page->report;
    if (report->count)
        write_table(page);
    write_reasons(page);
    for (size_t i = 0; i < report->count; i++)
        if (report->benchmarks[i].verdict == PW_VERDICT_FAILED)
            write_failure(page, &report->benchmarks[i]);
}

void pw_text_report(struct pw_buffer *out, const struct pw_report *report, struct pw_style style)
{
    const struct page page = {out, out->arena, report, style};
    write_sides(&page);
    write_notes(&page);
    write_warnings(&page);
    write_benchmarks(&page);
    if (report->baseline && report->baseline->count) {
        const struct pw_origin *origin = &report->baseline->comparison->run[PW_BASE].origin;
        pw_buffer_printf(out, "\nSince the baseline %s (%.10s):\n",
                         toned(&page, origin->label, PW_BOLD), origin->commit);
        write_benchmarks(&(struct page){out, out->arena, report->baseline, style});
    }
    write_verdict(&page);
}
