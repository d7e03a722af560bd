/*
 * The report as a comment on a pull request: the verdict, what needs a look, and the rest folded.
 */
#include <string.h>

#include "reports/common/markdown.h"
#include "reports/comparison/diagnosis.h"
#include "reports/comparison/format.h"
#include "reports/comparison/phrases.h"
#include "stats/compare/accept.h"
#include "stats/compare/region_tree.h"
#include "util/text.h"

/* GitHub refuses a comment of over 65,536 characters. The rest is for what closes the page. */
#define MOST_BYTES 60000
/* What may be spent before the next part starts, so that no part crowds out a later one. */
#define WARNINGS_END 8000
#define URGENT_END 28000
#define BASELINE_END 42000
#define FAILURES_END 48000
#define MOST_REGIONS 15
#define MOST_TREE_BYTES 6000
#define MOST_CULPRITS 3
#define MOST_ACCEPT_LINES 10

struct page {
    struct pw_buffer *out;
    struct pw_arena *arena;
    const char *sources; /* how the address of a file of the head starts; or NULL */
    bool cut;
};

static bool add_if_room(struct page *page, const char *text, size_t end)
{
    bool fits = page->out->length + strlen(text) <= end;
    if (fits)
        pw_buffer_printf(page->out, "%s", text);
    page->cut |= !fits;
    return fits;
}

static const char *sign_of(enum pw_verdict verdict)
{
    static const char *const signs[PW_VERDICTS] = {[PW_VERDICT_FAILED] = "❌ ",
                                                   [PW_VERDICT_REGRESSED] = "🔴 ",
                                                   [PW_VERDICT_INCONCLUSIVE] = "🟡 ",
                                                   [PW_VERDICT_ACCEPTED] = "🔵 ",
                                                   [PW_VERDICT_IMPROVED] = "🟢 "};
    return signs[verdict] ? signs[verdict] : "";
}

static const char *row_of(struct pw_arena *arena, const struct pw_report *report,
                          const struct pw_judgement *benchmark, const char *name)
{
    const struct pw_finding *finding = benchmark->primary;
    const char *head = pw_markdown_prose(arena, pw_phrase_value(arena, finding, PW_HEAD));
    const char *verdict =
        pw_arena_printf(arena, "%s%s", sign_of(benchmark->verdict), pw_phrase_verdict(benchmark));
    const char *remarks =
        pw_markdown_prose(arena, benchmark->verdict == PW_VERDICT_FAILED
                                     ? benchmark->reason
                                     : pw_phrase_remarks(arena, benchmark, false));
    if (report->one_sided)
        return pw_arena_printf(arena, "| %s | %s | %s | %s |\n", name, head, verdict, remarks);
    const char *change = finding ? pw_phrase_change(arena, finding) : NULL;
    const char *interval = finding ? pw_phrase_interval(arena, finding) : NULL;
    const char *weight = change && benchmark->verdict == PW_VERDICT_REGRESSED ? "**" : "";
    return pw_arena_printf(arena, "| %s | %s | %s | %s%s%s | %s | %s | %s |\n", name,
                           pw_markdown_prose(arena, pw_phrase_value(arena, finding, PW_BASE)), head,
                           weight, change ? change : "", weight, interval ? interval : "", verdict,
                           remarks);
}

static const char *rows_of(struct pw_arena *arena, const struct pw_report *report,
                           const struct pw_judgement *benchmark)
{
    struct pw_buffer rows = pw_buffer_new(arena);
    pw_buffer_printf(&rows, "%s",
                     row_of(arena, report, benchmark,
                            pw_markdown_code(arena, pw_phrase_title(arena, benchmark))));
    PW_EACH(finding, benchmark->findings, benchmark->count) {
        struct pw_judgement own = {.name = benchmark->name,
                                   .match = benchmark->match,
                                   .verdict = finding->verdict,
                                   .primary = finding};
        if (pw_phrase_has_own_row(benchmark, finding))
            pw_buffer_printf(
                &rows, "%s",
                row_of(arena, report, &own, pw_markdown_code(arena, pw_phrase_title(arena, &own))));
    }
    size_t left_out = 0;
    const bool *chosen = pw_region_tree_choose(arena, benchmark, MOST_REGIONS, &left_out);
    for (size_t i = 0; i < benchmark->region_count; i++) {
        const struct pw_judgement *region = &benchmark->regions[i];
        bool fails = region->gates && region->verdict <= PW_VERDICT_REGRESSED;
        if (!chosen[i] || rows.length > (fails ? 2 * MOST_TREE_BYTES : MOST_TREE_BYTES)) {
            left_out += chosen[i];
            continue;
        }
        const char *indent = pw_text_replace(
            arena, pw_arena_printf(arena, "%*s", (int)region->depth, ""), " ", "&emsp;");
        pw_buffer_printf(
            &rows, "%s",
            row_of(arena, report, region,
                   pw_arena_printf(
                       arena, "%s%s", indent,
                       pw_markdown_code(arena, pw_phrase_region_title(arena, benchmark, region)))));
    }
    if (left_out)
        pw_buffer_printf(&rows, "| &emsp;…and %zu more regions |\n", left_out);
    return rows.data;
}

static const char *place_of(const struct page *page, const struct pw_culprit *culprit,
                            const char *place)
{
    const char *code = pw_markdown_code(page->arena, place);
    /* A saving's line is the base's. */
    if (!page->sources || culprit->file[0] == '/' || strstr(culprit->file, "../") ||
        culprit->added_ns < 0)
        return code;
    struct pw_buffer link = pw_buffer_new(page->arena);
    pw_buffer_printf(&link, "[%s](%s", code, page->sources);
    for (const char *at = culprit->file; *at; at++)
        pw_buffer_printf(&link, strchr(PW_TEXT_PLAIN, *at) ? "%c" : "%%%02X", (unsigned char)*at);
    pw_buffer_printf(&link, culprit->line ? "#L%u)" : ")", culprit->line);
    return link.data;
}

static void write_culprit(const struct page *page, struct pw_buffer *out,
                          const struct pw_explanation *explanation,
                          const struct pw_culprit *culprit)
{
    struct pw_arena *arena = page->arena;
    const struct pw_culprit_words words = pw_diagnosis_culprit(arena, explanation, culprit);
    pw_buffer_printf(out, "\n- **%s** in %s%s%s%s%s%s%s\n", words.cost,
                     pw_markdown_code(arena, culprit->function), *words.place ? " at " : "",
                     *words.place ? place_of(page, culprit, words.place) : "",
                     *words.remarks ? ", " : "", words.remarks, *words.kinds ? ": " : "",
                     pw_markdown_prose(arena, words.kinds));
    if (culprit != explanation->culprits)
        return;
    if (*words.path)
        pw_buffer_printf(out, "%s", pw_markdown_fenced(arena, words.path, "", "  "));
    if (culprit->hunk)
        pw_buffer_printf(out, "%s", pw_markdown_fenced(arena, culprit->hunk, "diff", "  "));
    if (culprit->lines)
        pw_buffer_printf(out, "%s", pw_markdown_fenced(arena, culprit->lines, "", "  "));
}

static const char *reasons_of(const struct page *page, const struct pw_report *report,
                              const struct pw_judgement *benchmark)
{
    struct pw_arena *arena = page->arena;
    struct pw_buffer text = pw_buffer_new(arena);
    const char *line = pw_diagnosis_line(arena, benchmark);
    const struct pw_explanation *explanation = pw_diagnosis_explanation(benchmark);
    if (line || explanation->culprit_count || explanation->note)
        pw_buffer_printf(&text, "\n%s: %s%s %s\n", pw_markdown_code(arena, benchmark->name),
                         pw_markdown_prose(arena, line), line ? "." : "",
                         pw_markdown_prose(arena, explanation->note));
    for (size_t i = 0; i < explanation->culprit_count && i < MOST_CULPRITS; i++)
        write_culprit(page, &text, explanation, &explanation->culprits[i]);
    struct pw_strings sharers = pw_diagnosis_sharers(arena, report, benchmark);
    PW_EACH(name, sharers.items, sharers.count)
        *name = pw_markdown_code(arena, *name);
    if (sharers.count)
        pw_buffer_printf(&text, "\nThe same change is behind %s.\n",
                         pw_strings_some(arena, &sharers));
    return text.data;
}

static void write_table(struct page *page, const struct pw_report *report, size_t first,
                        size_t last, size_t end)
{
    if (first == last)
        return;
    pw_buffer_printf(page->out, "%s",
                     report->one_sided ? "\n| Benchmark | Value | Verdict | |\n|:--|--:|:--|:--|\n"
                                       : "\n| Benchmark | Base | Head | Change | 95% interval | "
                                         "Verdict | |\n|:--|--:|--:|--:|:--|:--|:--|\n");
    while (first < last &&
           add_if_room(page, rows_of(page->arena, report, &report->benchmarks[first]), end))
        first++;
    if (first < last)
        pw_buffer_printf(page->out, "\n…and %zu more.\n", last - first);
}

/* Failures, regressions and accepted slowdowns are shown open. So are improvements, if few. */
static bool is_urgent(const struct pw_report *report, const struct pw_judgement *benchmark)
{
    if (pw_gate_exit_of_verdict(benchmark->verdict, report->rules.strict) != PW_EXIT_OK)
        return true;
    /* One that is settled and still inconclusive is a regression that may exceed its acceptance. */
    if (benchmark->verdict == PW_VERDICT_INCONCLUSIVE)
        return benchmark->primary && benchmark->primary->settled;
    return benchmark->verdict == PW_VERDICT_ACCEPTED ||
           (benchmark->verdict == PW_VERDICT_IMPROVED && report->tally[PW_VERDICT_IMPROVED] <= 5);
}

static bool holds_urgent(const struct pw_report *report, const struct pw_judgement *tree)
{
    PW_EACH(region, tree->regions, tree->region_count)
        if (region->gates && is_urgent(report, region))
            return true;
    return is_urgent(report, tree);
}

/* A copy with regions only in their trees, and the urgent trees first, each part worst first. */
static struct pw_report urgent_first(struct pw_arena *arena, const struct pw_report *report,
                                     size_t *urgent)
{
    size_t count = 0;
    const struct pw_judgement *trees = pw_report_trees(arena, report, &count);
    struct pw_report copy = *report;
    copy.benchmarks = pw_arena_alloc(arena, report->count, sizeof *copy.benchmarks);
    copy.count = 0;
    for (int wanted = 1; wanted >= 0; wanted--) {
        *urgent = copy.count;
        PW_EACH(tree, trees, count)
            if (holds_urgent(report, tree) == wanted)
                copy.benchmarks[copy.count++] = *tree;
    }
    return copy;
}

static void write_reasons(struct page *page, const struct pw_report *report, size_t end)
{
    PW_EACH(benchmark, report->benchmarks, report->count)
        if (holds_urgent(report, benchmark) && !pw_diagnosis_is_shared(report, benchmark))
            add_if_room(page, reasons_of(page, report, benchmark), end);
}

static void write_rest(struct page *page, const struct pw_report *report, size_t urgent,
                       const char *where)
{
    size_t rest = report->count - urgent;
    if (rest == 0)
        return;
    pw_buffer_printf(page->out, "\n<details><summary>%zu %sbenchmark%s%s</summary>\n", rest,
                     urgent ? "other " : "", rest == 1 ? "" : "s", where);
    write_table(page, report, urgent, report->count, MOST_BYTES);
    pw_buffer_printf(page->out, "\n</details>\n");
}

static void write_accept_lines(struct page *page, const struct pw_report *report)
{
    struct pw_arena *arena = page->arena;
    const char *lead =
        "\nSlower on purpose? Run this with your reason, and commit what it writes:\n\n";
    size_t lines = 0;
    PW_EACH(benchmark, report->benchmarks, report->count) {
        PW_EACH(finding, benchmark->findings, benchmark->count) {
            if (!finding->gates || finding->verdict != PW_VERDICT_REGRESSED ||
                !(pw_accept_size(finding) > 0) || lines == MOST_ACCEPT_LINES)
                continue;
            const char *glob = pw_acceptance_glob(arena, benchmark->name);
            const char *size = pw_arena_printf(arena, "%.10g%%", 100 * pw_accept_size(finding));
            if (!pw_text_equal(finding->metric.name, "time"))
                size = pw_text_shell_word(
                    arena, pw_arena_printf(arena, "%s=%s",
                                           pw_text_printable(arena, finding->metric.name), size));
            /* Indented, so that no name can end the block. */
            lines += add_if_room(
                page,
                pw_arena_printf(arena, "%s    perfward accept %s%s %s 'why it is worth it'\n",
                                lines ? "" : lead,
                                *glob == '-' || *finding->metric.name == '-' ? "-- " : "",
                                pw_text_shell_word(arena, glob), size),
                FAILURES_END);
        }
    }
}

static void write_outputs(struct page *page, const struct pw_report *report)
{
    for (size_t i = 0; i < report->tally[PW_VERDICT_FAILED]; i++) {
        const struct pw_judgement *benchmark = &report->benchmarks[i];
        const char *output = pw_match_output(benchmark->match);
        if (output)
            add_if_room(page,
                        pw_arena_printf(page->arena,
                                        "\n<details><summary>The last output of "
                                        "<code>%s</code></summary>\n\n%s\n</details>\n",
                                        pw_markdown_escape(page->arena, benchmark->name,
                                                           PW_MARKDOWN_NAME_BYTES),
                                        pw_markdown_block(page->arena, output)),
                        FAILURES_END);
    }
}

static void write_notes(struct page *page, const struct pw_report *report)
{
    struct pw_arena *arena = page->arena;
    const struct pw_run *head = &report->comparison->run[PW_HEAD];
    if (!head->machine.name)
        return;
    pw_buffer_printf(page->out,
                     "\n<details><summary>How it was measured</summary>\n\n- On %s%s%s.\n",
                     pw_markdown_prose(arena, head->machine.name),
                     head->compiler ? ", built by " : "", pw_markdown_prose(arena, head->compiler));
    if (pw_phrase_time_spent(arena, report))
        pw_buffer_printf(page->out, "- %s\n", pw_phrase_time_spent(arena, report));
    for (size_t i = 0; i < report->notes.count; i++)
        add_if_room(page,
                    pw_arena_printf(arena, "- " PW_MARKDOWN_JOINER "%s\n",
                                    pw_markdown_prose(arena, report->notes.items[i])),
                    MOST_BYTES);
    for (size_t i = 0; i < report->count; i++) {
        struct pw_strings warnings = pw_match_warnings(arena, report->benchmarks[i].match);
        for (size_t j = 0; j < warnings.count; j++)
            add_if_room(page,
                        pw_arena_printf(arena, "- %s: %s.\n",
                                        pw_markdown_code(arena, report->benchmarks[i].name),
                                        pw_markdown_prose(arena, warnings.items[j])),
                        MOST_BYTES);
    }
    pw_buffer_printf(page->out, "\n</details>\n");
}

static void write_origin(const struct page *page, const char *role, const struct pw_origin *origin)
{
    struct pw_arena *arena = page->arena;
    const char *label = pw_phrase_label(origin);
    pw_buffer_printf(
        page->out, "- **%s** %s", role,
        pw_markdown_code(arena, origin->commit ? pw_phrase_commit(arena, origin) : origin->label));
    if (origin->commit && label)
        pw_buffer_printf(page->out, " (%s)",
                         pw_markdown_escape(arena, label, PW_MARKDOWN_NAME_BYTES));
    pw_buffer_printf(page->out, " %s\n",
                     origin->subject && !origin->dirty
                         ? pw_markdown_escape(arena, origin->subject, PW_MARKDOWN_NAME_BYTES)
                         : "");
}

static void write_top(struct page *page, const struct pw_report *report)
{
    struct pw_arena *arena = page->arena;
    const char *detail = pw_phrase_detail(arena, report);
    size_t length = strcspn(detail, "\n");
    pw_buffer_printf(page->out, "### %s%s: %s\n",
                     pw_phrase_is_untested(report)             ? "➖ "
                     : report->verdict == PW_VERDICT_UNCHANGED ? "✅ "
                                                               : sign_of(report->verdict),
                     pw_phrase_headline(report),
                     pw_markdown_prose(arena, pw_arena_slice(arena, detail, length)));
    if (detail[length])
        pw_buffer_printf(page->out, "\n%s",
                         pw_markdown_block(arena, pw_text_tail(arena, detail + length + 1, 30)));
    const char *not_run = pw_phrase_not_run(arena, report, pw_markdown_code);
    if (not_run)
        pw_buffer_printf(page->out, "\n%s\n", not_run);
    const char *geomean = pw_phrase_geomean(arena, report);
    if (geomean)
        pw_buffer_printf(page->out, "\n%s\n", geomean);
    for (size_t i = 0; i < report->warnings.count; i++)
        add_if_room(page,
                    pw_arena_printf(arena, "\n> ⚠️ %s\n",
                                    pw_markdown_prose(arena, report->warnings.items[i])),
                    WARNINGS_END);
}

pw_report_writer pw_markdown_report;

void pw_markdown_report(struct pw_buffer *out, const struct pw_report *report,
                        struct pw_style style)
{
    const struct pw_origin *head = &report->comparison->run[PW_HEAD].origin;
    struct page page = {out, .arena = out->arena};
    if (style.sources && head->commit && !head->dirty)
        page.sources = pw_arena_printf(page.arena, "%s/%s/", style.sources, head->commit);
    size_t urgent = 0;
    size_t urgent_since = 0;
    const struct pw_report sorted = urgent_first(page.arena, report, &urgent);
    const struct pw_report since = report->baseline
                                       ? urgent_first(page.arena, report->baseline, &urgent_since)
                                       : (struct pw_report){0};

    write_top(&page, report);
    write_table(&page, &sorted, 0, urgent, report->baseline ? URGENT_END : BASELINE_END);
    write_reasons(&page, report, report->baseline ? URGENT_END : FAILURES_END);
    if (urgent_since)
        pw_buffer_printf(out, "\n**Since the baseline** %s\n",
                         pw_markdown_code(page.arena, since.comparison->run[PW_BASE].origin.label));
    write_table(&page, &since, 0, urgent_since, BASELINE_END);
    if (report->baseline)
        write_reasons(&page, report->baseline, FAILURES_END);
    if (pw_text_equal(report->comparison->mode, "revisions"))
        write_accept_lines(&page, report);
    write_outputs(&page, report);

    pw_buffer_printf(out, "\n");
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (report->comparison->run[side].origin.label)
            write_origin(&page, side == PW_BASE ? "Base" : "Head",
                         &report->comparison->run[side].origin);
    if (report->baseline)
        write_origin(&page, "Baseline", &since.comparison->run[PW_BASE].origin);
    write_notes(&page, report);
    write_rest(&page, &sorted, urgent, "");
    write_rest(&page, &since, urgent_since, " since the baseline");
    if (page.cut)
        pw_buffer_printf(
            out, "\nThis is cut to fit a comment. The HTML and JSON reports have all of it.\n");
}
