/* notes.h - what a reader should know beside the verdicts. */
#ifndef PW_STATS_COMPARE_NOTES_H
#define PW_STATS_COMPARE_NOTES_H

#include "stats/compare/judge.h"

struct pw_notes {
    struct pw_strings notes;     /* how far to trust the verdicts */
    struct pw_strings old_notes; /* those of them that the user has seen before */
    struct pw_strings warnings;  /* what a reviewer must not overlook */
};

/* `benchmarks` have their regions, and are in the order of the report. */
struct pw_notes pw_notes_gather(struct pw_arena *arena, const struct pw_comparison *comparison,
                                const struct pw_rules *rules, const struct pw_judgement *benchmarks,
                                size_t count);

/* Which benchmarks the head keeps from being compared, as a clause; or NULL. */
const char *pw_notes_escapes(struct pw_arena *arena, const struct pw_judgement *benchmarks,
                             size_t count);

/* The warning that the head lacks benchmarks of the base's, or NULL. */
const char *pw_notes_removal(struct pw_arena *arena, const struct pw_comparison *comparison,
                             const struct pw_judgement *benchmarks, size_t count);

/* Only those on how the times were taken. */
struct pw_strings pw_notes_of_method(struct pw_arena *arena, const struct pw_comparison *comparison,
                                     const struct pw_rules *rules,
                                     const struct pw_judgement *benchmarks, size_t count);

#endif
