#include "stats/compare/notes.h"

#include <math.h>

#include "model/renames.h"
#include "util/index.h"
#include "util/text.h"
#include "util/units.h"

/* Past this share of a benchmark's time, its markers are worth some advice. */
#define COSTLY_MARKERS 0.1

#define NOTE(...) pw_strings_add_once(arena, &suite->out.notes, pw_arena_printf(arena, __VA_ARGS__))

struct suite {
    const struct pw_comparison *comparison;
    const struct pw_rules *rules;
    const struct pw_judgement *benchmarks;
    size_t count;
    struct pw_notes out;
};

static void add_notice(struct pw_arena *arena, struct suite *suite, bool is_old, const char *text)
{
    pw_strings_add(arena, &suite->out.notes, text);
    if (is_old)
        pw_strings_add(arena, &suite->out.old_notes, text);
}

static void note_metrics(struct pw_arena *arena, struct suite *suite)
{
    struct pw_topics unavailable = {0};
    struct pw_strings simulated = {0};
    struct pw_strings of_gates = {0}; /* reasons that keep a gate from working */
    for (size_t i = 0; i < suite->count; i++) {
        for (size_t j = 0; j < suite->benchmarks[i].count; j++) {
            const struct pw_finding *finding = &suite->benchmarks[i].findings[j];
            /* Every benchmark in slices lacks this, and one that asks for it is not sliced. */
            if (pw_text_equal(finding->unavailable, PW_ADDED_BY_TURNS) && !finding->gates)
                continue;
            if (finding->unavailable && finding->gates)
                pw_strings_add_once(arena, &of_gates, finding->unavailable);
            if (finding->unavailable)
                pw_topics_mention(arena, &unavailable, finding->unavailable, finding->metric.name);
            else if (pw_metric_is_simulated(&finding->metric))
                pw_strings_add_once(arena, &simulated, finding->metric.name);
        }
    }
    bool were_asked_for = suite->rules->metrics.count || suite->rules->groups.count;
    bool all_old = true;
    for (size_t i = 0; i < unavailable.count; i++) {
        const char *reason = unavailable.reasons.keys.items[i];
        bool is_old = !were_asked_for && !pw_strings_contain(&of_gates, reason) &&
                      pw_strings_contain(&suite->comparison->known_gaps, reason);
        add_notice(arena, suite, is_old,
                   pw_arena_printf(arena, "Not measured: %s, because %s.",
                                   pw_strings_some(arena, &unavailable.names[i]), reason));
        all_old &= is_old;
    }
    if (unavailable.count)
        add_notice(arena, suite, all_old,
                   "`perfward doctor` says what this machine can count, and how to get more.");
    if (simulated.count)
        NOTE("Simulated by Valgrind's callgrind, not counted by hardware: %s.",
             pw_strings_some(arena, &simulated));
}

static void note_method(struct pw_arena *arena, struct suite *suite)
{
    struct pw_topics unvaried = {0};
    struct pw_strings disturbed = {0};
    size_t compared = 0;
    for (size_t i = 0; i < suite->count; i++) {
        const struct pw_judgement *benchmark = &suite->benchmarks[i];
        if (benchmark->verdict == PW_VERDICT_FAILED || benchmark->verdict > PW_VERDICT_MEASURED ||
            pw_match_is_identical(benchmark->match))
            continue;
        const struct pw_result *head = benchmark->match->side[PW_HEAD];
        const struct pw_result *base = benchmark->match->side[PW_BASE];
        compared++;
        const char *note =
            head->layout_not_varied || !base ? head->layout_not_varied : base->layout_not_varied;
        if (note)
            pw_topics_mention(arena, &unvaried, note, benchmark->name);
        if (10 * (head->discarded + (base ? base->discarded : 0)) > head->slices)
            pw_strings_add(
                arena, &disturbed,
                base ? pw_arena_printf(arena, "%s (base %.0f%%, head %.0f%%)", benchmark->name,
                                       100.0 * (double)base->discarded / (double)base->slices,
                                       100.0 * (double)head->discarded / (double)head->slices)
                     : benchmark->name);
        if (pw_text_equal(suite->comparison->mode, "files"))
            NOTE("The files were not measured side by side, so %s. `perfward compare` measures two "
                 "sides together.",
                 suite->rules->drift > 0
                     ? "intervals include only the stated allowance for drift between them"
                     : "intervals leave out any drift of the machine between them, unless --drift "
                       "allows for it");
        else if (base && !pw_match_is_paired(benchmark->match))
            NOTE("The sides were measured at different moments, so times allow for drift %s. "
                 "`perfward compare` measures them side by side.",
                 benchmark->match->drift_sd > 0
                     ? "as this machine's history shows it"
                     : "by the stated allowance (--drift), until this machine has a history");
    }
    for (size_t i = 0; i < unvaried.count; i++) {
        const struct pw_strings *names = &unvaried.names[i];
        NOTE("Link layout was not varied%s%s, because %s. Layout alone can move a time by a few "
             "percent%s.",
             names->count == compared ? "" : " for ",
             names->count == compared ? "" : pw_strings_some(arena, names),
             unvaried.reasons.keys.items[i],
             pw_text_equal(unvaried.reasons.keys.items[i], PW_PLACED_APART)
                 ? ", which the intervals allow for"
                 : "");
    }
    if (disturbed.count)
        NOTE("Other programs disturbed many slices of %s.", pw_strings_some(arena, &disturbed));
}

/* Threads pay for their markers side by side, as far as they ran so. */
static double marker_share(const struct pw_judgement *benchmark)
{
    double overhead_ns = 0;
    bool has_ranks = false;
    PW_EACH(region, benchmark->regions, benchmark->region_count) {
        overhead_ns += pw_match_either(region->match)->region.overhead_ns;
        has_ranks |= !isnan(pw_judgement_value(region, "rank_time_mean"));
    }
    double time_ns = pw_judgement_value(benchmark, "time");
    return overhead_ns /
           (has_ranks ? time_ns : fmax(time_ns, pw_judgement_value(benchmark, "cpu_time")));
}

static void note_markers(struct pw_arena *arena, struct suite *suite)
{
    struct pw_strings costs = {0};
    struct pw_strings sampled = {0};
    bool costly = false;
    PW_EACH(benchmark, suite->benchmarks, suite->count) {
        double share = marker_share(benchmark);
        if (benchmark->region_count && share > 0)
            pw_strings_add(arena, &costs,
                           pw_arena_printf(arena, "%s of %s",
                                           pw_units_format_change(share).text + 1,
                                           benchmark->name));
        costly |= share > COSTLY_MARKERS;
        PW_EACH(region, benchmark->regions, benchmark->region_count) {
            double counted = pw_match_either(region->match)->region.counted_share;
            if (counted > 0 && counted < 1)
                pw_strings_add(arena, &sampled,
                               pw_arena_printf(arena, "%s (%.2g%%)", region->name, 100 * counted));
        }
    }
    if (costs.count)
        NOTE("Region markers took %s.%s", pw_strings_some(arena, &costs),
             costly ? " --regions chooses fewer, with no rebuild." : "");
    if (sampled.count)
        NOTE("Every visit was timed, but counters were read on a random sample of them: %s.",
             pw_strings_some(arena, &sampled));
}

/* Slices are the more precise way, so whatever kept a benchmark from them is worth knowing. */
static void note_interleaving(struct pw_arena *arena, struct suite *suite)
{
    struct pw_topics whole = {0};
    PW_EACH(benchmark, suite->benchmarks, suite->count) {
        const struct pw_result *result = pw_match_either(benchmark->match);
        if (pw_text_equal(result->interleave, "whole") && result->interleave_reason &&
            !result->region.parent && !pw_match_is_identical(benchmark->match))
            pw_topics_mention(arena, &whole, result->interleave_reason, benchmark->name);
    }
    for (size_t i = 0; i < whole.count; i++)
        NOTE("Whole runs took turns, not slices, for %s: %s.",
             pw_strings_some(arena, &whole.names[i]), whole.reasons.keys.items[i]);
}

const char *pw_notes_escapes(struct pw_arena *arena, const struct pw_judgement *benchmarks,
                             size_t count)
{
    struct pw_strings names = {0};
    PW_EACH(benchmark, benchmarks, count)
        if (benchmark->escapes)
            pw_strings_add(arena, &names, benchmark->name);
    return names.count
               ? pw_arena_printf(
                     arena,
                     "the head skips, or times in another way, benchmarks that the base ran: %s",
                     pw_strings_some(arena, &names))
               : NULL;
}

static const char *removal_warning(struct pw_arena *arena, const struct pw_judgement *benchmarks,
                                   size_t count)
{
    struct pw_strings names = {0};
    PW_EACH(benchmark, benchmarks, count)
        if (benchmark->verdict == PW_VERDICT_REMOVED)
            pw_strings_add(arena, &names, benchmark->name);
    return names.count ? pw_arena_printf(arena, PW_REMOVAL_WARNING, pw_strings_some(arena, &names))
                       : NULL;
}

const char *pw_notes_removal(struct pw_arena *arena, const struct pw_comparison *comparison,
                             const struct pw_judgement *benchmarks, size_t count)
{
    /* A removal was judged when it was made, and must not fail each change until the next pin. */
    if (pw_text_equal(comparison->mode, "baseline"))
        return NULL;
    /* What the head's config or carried files lack ran on neither side, and has only a warning. */
    PW_EACH(warning, comparison->warnings.items, comparison->warnings.count)
        if (pw_text_starts(*warning, PW_REMOVAL_START))
            return *warning;
    return removal_warning(arena, benchmarks, count);
}

static void warn_of_gaps(struct pw_arena *arena, struct suite *suite)
{
    const struct pw_comparison *comparison = suite->comparison;
    struct pw_strings excused = {0};
    PW_EACH(benchmark, suite->benchmarks, suite->count) {
        const struct pw_result *base = benchmark->match->side[PW_BASE];
        if (benchmark->verdict == PW_VERDICT_INCOMPARABLE && base && base->state == PW_FAILED)
            pw_strings_add(arena, &excused, benchmark->name);
    }
    const char *removal = removal_warning(arena, suite->benchmarks, suite->count);
    if (removal && pw_text_equal(comparison->mode, "revisions"))
        pw_strings_add(arena, &suite->out.warnings, removal);
    const char *escapes = pw_notes_escapes(arena, suite->benchmarks, suite->count);
    if (escapes)
        pw_strings_add(arena, &suite->out.warnings,
                       pw_arena_printf(arena, "This change loosens the gate: %s.", escapes));
    if (excused.count)
        pw_strings_add(
            arena, &suite->out.warnings,
            pw_arena_printf(arena, "Not compared, because the %s could not run them: %s.",
                            pw_text_equal(comparison->mode, "baseline") ? "baseline" : "base",
                            pw_strings_some(arena, &excused)));
}

static void note_suite(struct pw_arena *arena, struct suite *suite)
{
    const struct pw_comparison *comparison = suite->comparison;
    if (comparison->shard.count)
        NOTE("This is shard %u of %u. `perfward merge` and then `perfward report` judge the whole "
             "suite.",
             comparison->shard.number, comparison->shard.count);
    bool inconclusive = false;
    size_t identical = 0;
    PW_EACH(benchmark, suite->benchmarks, suite->count) {
        inconclusive |= benchmark->verdict == PW_VERDICT_INCONCLUSIVE;
        identical += !benchmark->depth && pw_match_is_identical(benchmark->match);
    }
    if (identical)
        NOTE("%zu benchmark%s identical: both sides use the same code, data and files, so no "
             "test was made. --measure-identical makes one.",
             identical, identical == 1 ? " is" : "s are");
    if (inconclusive)
        NOTE("Verdicts use wider intervals than the 95%% one, to keep wrong ones rare. For "
             "inconclusive ones, %s.",
             pw_text_equal(comparison->mode, "files")
                 ? "have the tool make more repetitions, or compare the programs with --exe"
             : pw_text_equal(comparison->mode, "stored")
                 ? "measure both sides together, without --stored"
                 : "do as their rows say; `perfward calibrate` suggests settings for the suite");
}

struct pw_strings pw_notes_of_method(struct pw_arena *arena, const struct pw_comparison *comparison,
                                     const struct pw_rules *rules,
                                     const struct pw_judgement *benchmarks, size_t count)
{
    struct suite suite = {comparison, rules, benchmarks, .count = count};
    note_method(arena, &suite);
    note_interleaving(arena, &suite);
    return suite.out.notes;
}

struct pw_notes pw_notes_gather(struct pw_arena *arena, const struct pw_comparison *comparison,
                                const struct pw_rules *rules, const struct pw_judgement *benchmarks,
                                size_t count)
{
    struct suite suite = {comparison, rules, benchmarks, .count = count};
    pw_strings_extend(arena, &suite.out.warnings, comparison->warnings.items);
    warn_of_gaps(arena, &suite);
    pw_strings_extend(arena, &suite.out.notes, comparison->notes.items);
    note_suite(arena, &suite);
    pw_strings_extend(arena, &suite.out.notes,
                      pw_notes_of_method(arena, comparison, rules, benchmarks, count).items);
    note_metrics(arena, &suite);
    note_markers(arena, &suite);
    return suite.out;
}
