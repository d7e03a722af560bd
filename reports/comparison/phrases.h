/* phrases.h - a report's parts in words, alike in every format. None of it is escaped yet. */
#ifndef PW_REPORTS_COMPARISON_PHRASES_H
#define PW_REPORTS_COMPARISON_PHRASES_H

#include "stats/compare/report.h"

/* "-" where there is none. `finding` may be NULL. */
const char *pw_phrase_value(struct pw_arena *arena, const struct pw_finding *finding,
                            enum pw_side side);
/* These two are NULL where there is none. */
const char *pw_phrase_change(struct pw_arena *arena, const struct pw_finding *finding);
const char *pw_phrase_interval(struct pw_arena *arena, const struct pw_finding *finding);
const char *pw_phrase_metric(struct pw_arena *arena, const struct pw_metric *metric);

/* The name, with the deciding metric unless that is time. */
const char *pw_phrase_title(struct pw_arena *arena, const struct pw_judgement *benchmark);
/* The same for a region in its benchmark's tree. */
const char *pw_phrase_region_title(struct pw_arena *arena, const struct pw_judgement *benchmark,
                                   const struct pw_judgement *region);
const char *pw_phrase_verdict(const struct pw_judgement *benchmark);
/*
 * The reason; and beside a comparison what else moved, or beside a run what else there is to know.
 */
const char *pw_phrase_remarks(struct pw_arena *arena, const struct pw_judgement *benchmark,
                              bool reason_only);
/* All of a row but the name, as a sentence. */
const char *pw_phrase_outcome(struct pw_arena *arena, const struct pw_judgement *benchmark);

/* Such as "Regression", and "1 regressed, 11 unchanged". */
const char *pw_phrase_headline(const struct pw_report *report);
/* Whether it passes only because no benchmark runs any function that changed. */
bool pw_phrase_is_untested(const struct pw_report *report);
/* A sentence on the changed functions that none runs, or NULL. `quote` may be NULL. */
const char *pw_phrase_not_run(struct pw_arena *arena, const struct pw_report *report,
                              const char *(*quote)(struct pw_arena *arena, const char *name));
const char *pw_phrase_detail(struct pw_arena *arena, const struct pw_report *report);

/* The geometric mean as a sentence. NULL unless it is of several times. */
const char *pw_phrase_geomean(struct pw_arena *arena, const struct pw_report *report);

/* Where the time went, as a sentence; or NULL. */
const char *pw_phrase_time_spent(struct pw_arena *arena, const struct pw_report *report);

/* NULL without a commit; and NULL for a label that only repeats the commit. */
const char *pw_phrase_commit(struct pw_arena *arena, const struct pw_origin *origin);
const char *pw_phrase_label(const struct pw_origin *origin);
/* A service has two gates, its CPU time and its latency, and the table shows both. */
bool pw_phrase_has_own_row(const struct pw_judgement *benchmark, const struct pw_finding *finding);

#endif
