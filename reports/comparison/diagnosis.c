#include "reports/comparison/diagnosis.h"

#include <math.h>
#include <string.h>

#include "reports/comparison/phrases.h"
#include "reports/profile/frame_words.h"
#include "util/text.h"
#include "util/units.h"

#define LONGEST_PATH 8

/* A rise counts only where it could be this much of the added time. */
#define MATERIAL_SHARE 0.05

/* Instruction counts that are this close are taken for the same instructions. */
#define SAME_INSTRUCTIONS 0.001

static const struct sign {
    const char *metric;
    const char *words;
    double most_ns; /* the most that one of them usually costs */
} signs[] = {
    {"instructions", "instructions", 10},    {"cache_misses", "cache misses", 500},
    {"branch_misses", "mispredictions", 50}, {"dtlb_misses", "TLB misses", 500},
    {"page_faults", "page faults", 1e5},
};

static const struct pw_finding *compared(const struct pw_judgement *benchmark, const char *metric)
{
    const struct pw_finding *finding = pw_judgement_find(benchmark, metric);
    return finding && finding->verdict > PW_VERDICT_FAILED &&
                   finding->verdict <= PW_VERDICT_UNCHANGED
               ? finding
               : NULL;
}

static double rise(const struct pw_finding *finding)
{
    return finding ? finding->value[PW_HEAD] - finding->value[PW_BASE] : NAN;
}

static const char *more(struct pw_arena *arena, const char *words, const struct pw_finding *finding)
{
    return pw_arena_printf(arena, "more %s (%s%s)", words,
                           fabs(finding->change) < 10
                               ? pw_phrase_change(arena, finding)
                               : pw_arena_printf(arena, "%s to %s",
                                                 pw_phrase_value(arena, finding, PW_BASE),
                                                 pw_phrase_value(arena, finding, PW_HEAD)),
                           pw_metric_is_simulated(&finding->metric) ? ", simulated" : "");
}

/*
 * Waiting is elapsed time that CPU time does not account for, even at the ends of their intervals.
 */
static const char *waiting(struct pw_arena *arena, const struct pw_judgement *benchmark)
{
    const struct pw_finding *time = compared(benchmark, "time");
    const struct pw_finding *cpu = compared(benchmark, "cpu_time");
    const struct pw_finding *queued = compared(benchmark, "ready_time");
    if (queued && queued->verdict == PW_VERDICT_REGRESSED)
        return more(arena, "waiting for a CPU", queued);
    if (!time || !cpu || time->verdict != PW_VERDICT_REGRESSED)
        return NULL;
    double certain_ns =
        time->interval[0] * time->value[PW_BASE] - fmax(cpu->interval[1], 0) * cpu->value[PW_BASE];
    double waited_ns = rise(time) - fmax(rise(cpu), 0);
    if (!(certain_ns > 0) || waited_ns < 0.25 * rise(time))
        return NULL;
    bool parallel = cpu->value[PW_BASE] > 1.1 * time->value[PW_BASE];
    return pw_arena_printf(arena, "more waiting%s (+%s)", parallel ? " or less parallelism" : "",
                           pw_units_format(waited_ns, "ns").text);
}

/* Varying the link layout moves whole objects. It cannot move a function within its own. */
static const char *placement(const struct pw_judgement *benchmark)
{
    const struct pw_finding *time = compared(benchmark, "time");
    const struct pw_finding *instructions = compared(benchmark, "instructions");
    if (!time || time->verdict != PW_VERDICT_REGRESSED || !instructions ||
        instructions->verdict != PW_VERDICT_UNCHANGED ||
        !(fabs(instructions->change) <= SAME_INSTRUCTIONS))
        return "";
    return ". With the same instructions, the likely cause is the code's placement, which "
           "building with -falign-functions=64 removes";
}

const char *pw_diagnosis_line(struct pw_arena *arena, const struct pw_judgement *benchmark)
{
    if (benchmark->verdict != PW_VERDICT_REGRESSED)
        return NULL;
    const struct pw_finding *cpu = compared(benchmark, "cpu_time");
    double added_ns = rise(compared(benchmark, "time") ? compared(benchmark, "time") : cpu);
    struct pw_strings risen = {0};
    struct pw_strings steady = {0};
    if (cpu && cpu->verdict == PW_VERDICT_REGRESSED && !(rise(cpu) < MATERIAL_SHARE * added_ns))
        pw_strings_add(arena, &risen, more(arena, "CPU time", cpu));
    const size_t symptoms = risen.count; /* any more are causes */
    PW_EACH(sign, signs, PW_COUNT(signs)) {
        const struct pw_finding *finding = compared(benchmark, sign->metric);
        if (finding && finding->verdict == PW_VERDICT_REGRESSED &&
            !(rise(finding) * sign->most_ns < MATERIAL_SHARE * added_ns))
            pw_strings_add(arena, &risen, more(arena, sign->words, finding));
        else if (finding && (finding->verdict == PW_VERDICT_UNCHANGED ||
                             finding->verdict == PW_VERDICT_IMPROVED))
            pw_strings_add(arena, &steady, sign->words);
    }
    if (waiting(arena, benchmark))
        pw_strings_add(arena, &risen, waiting(arena, benchmark));
    if (risen.count + steady.count == 0)
        return NULL;
    return pw_arena_printf(arena, "%s%s%s%s%s", pw_strings_join(arena, &risen, ", "),
                           risen.count && steady.count ? "; " : "",
                           steady.count ? "no rise in " : "",
                           pw_strings_join(arena, &steady, " or "),
                           risen.count == symptoms ? placement(benchmark) : "");
}

const struct pw_explanation *pw_diagnosis_explanation(const struct pw_judgement *benchmark)
{
    static const struct pw_explanation none;
    const struct pw_result *head = benchmark->match->side[PW_HEAD];
    /* Its culprits are against the base that it was measured beside. */
    return head && pw_match_is_paired(benchmark->match) ? &head->explanation : &none;
}

static const char *kinds_of(struct pw_arena *arena, const struct pw_culprit *culprit)
{
    const char *kinds = pw_strings_join(arena, &culprit->kinds, "; ");
    const char *hot = culprit->path.count ? culprit->path.items[culprit->path.count - 1] : NULL;
    return hot ? pw_text_replace(arena, kinds, hot, pw_frame_short_name(arena, hot)) : kinds;
}

/* Its two ends, and the culprit with those beside it. */
static const char *path_of(struct pw_arena *arena, const struct pw_culprit *culprit)
{
    const struct pw_strings *path = &culprit->path;
    struct pw_strings shown = {0};
    size_t own = path->count;
    for (size_t i = 0; i < path->count; i++)
        own = pw_text_equal(path->items[i], culprit->function) ? i : own;
    for (size_t i = 0; path->count > 1 && i < path->count; i++) {
        if (path->count <= LONGEST_PATH || i < 2 || i + 2 >= path->count ||
            (i + 2 >= own && i <= own + 1))
            pw_strings_add(arena, &shown, pw_frame_short_name(arena, path->items[i]));
        else if (strcmp(shown.items[shown.count - 1], "...") != 0)
            pw_strings_add(arena, &shown, "...");
    }
    return pw_strings_join(arena, &shown, " > ");
}

struct pw_culprit_words pw_diagnosis_culprit(struct pw_arena *arena,
                                             const struct pw_explanation *explanation,
                                             const struct pw_culprit *culprit)
{
    struct pw_strings remarks = {0};
    bool beside_waits = false;
    PW_EACH(each, explanation->culprits, explanation->culprit_count)
        beside_waits |= each->waiting;
    if (culprit->waiting)
        pw_strings_add(arena, &remarks, "waiting");
    else if (beside_waits)
        pw_strings_add(arena, &remarks, "on the CPU");
    if (culprit->touched)
        pw_strings_add(arena, &remarks, "touched by the diff");
    double added = culprit->metric ? culprit->added : culprit->added_ns;
    const char *unit = pw_text_equal(culprit->metric, "allocated_bytes") ? "bytes" : "count";
    const char *place = culprit->file ? culprit->file : "";
    return (struct pw_culprit_words){
        pw_arena_printf(arena, "%c%s%s%s", added < 0 ? '-' : '+',
                        pw_units_format(fabs(added), culprit->metric ? unit : "ns").text,
                        culprit->metric ? " " : "", culprit->metric ? culprit->metric : ""),
        culprit->file && culprit->line ? pw_arena_printf(arena, "%s:%u", place, culprit->line)
                                       : place,
        pw_strings_join(arena, &remarks, ", "), kinds_of(arena, culprit), path_of(arena, culprit)};
}

static bool is_explained(const struct pw_report *report, const char *name)
{
    PW_EACH(benchmark, report->benchmarks, name ? report->count : 0)
        if (pw_text_equal(benchmark->name, name))
            return pw_diagnosis_explanation(benchmark)->culprit_count > 0;
    return false;
}

bool pw_diagnosis_is_shared(const struct pw_report *report, const struct pw_judgement *benchmark)
{
    return is_explained(report, pw_diagnosis_explanation(benchmark)->same_cause);
}

struct pw_strings pw_diagnosis_sharers(struct pw_arena *arena, const struct pw_report *report,
                                       const struct pw_judgement *benchmark)
{
    struct pw_strings names = {0};
    PW_EACH(other, report->benchmarks,
            pw_diagnosis_explanation(benchmark)->culprit_count ? report->count : 0)
        if (pw_text_equal(pw_diagnosis_explanation(other)->same_cause, benchmark->name))
            pw_strings_add(arena, &names, other->name);
    return names;
}
