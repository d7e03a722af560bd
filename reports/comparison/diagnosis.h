/* diagnosis.h - why a benchmark regressed, as far as anything that was measured says. */
#ifndef PW_REPORTS_COMPARISON_DIAGNOSIS_H
#define PW_REPORTS_COMPARISON_DIAGNOSIS_H

#include "stats/compare/report.h"

/* One line on what the counters show. NULL unless it regressed, and has any. */
const char *pw_diagnosis_line(struct pw_arena *arena, const struct pw_judgement *benchmark);

/* The head's, which is zeroed where it was not profiled. */
const struct pw_explanation *pw_diagnosis_explanation(const struct pw_judgement *benchmark);

/* Such as "+12 ns", "sort.c:40" and "waiting, touched by the diff". All but the first may be empty.
 */
struct pw_culprit_words {
    const char *cost;
    const char *place;
    const char *remarks;
    const char *kinds;
    const char *path; /* as in "main > sort > swap" */
};

struct pw_culprit_words pw_diagnosis_culprit(struct pw_arena *arena,
                                             const struct pw_explanation *explanation,
                                             const struct pw_culprit *culprit);

/* Whether another benchmark's explanation stands for it; and the names that its own stands for. */
bool pw_diagnosis_is_shared(const struct pw_report *report, const struct pw_judgement *benchmark);
struct pw_strings pw_diagnosis_sharers(struct pw_arena *arena, const struct pw_report *report,
                                       const struct pw_judgement *benchmark);

#endif
