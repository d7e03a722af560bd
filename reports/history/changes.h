/* changes.h - the changes of all benchmarks, for a terminal and as JSON. */
#ifndef PW_REPORTS_HISTORY_CHANGES_H
#define PW_REPORTS_HISTORY_CHANGES_H

#include "reports/history/trend.h"

enum pw_confirmation {
    PW_NOT_TRIED,
    PW_CONFIRMED,
    PW_REFUTED,
    PW_UNCLEAR
};

struct pw_listed_change {
    const char *benchmark;
    struct pw_metric metric;
    double threshold;
    struct pw_change change;
    const char *setup; /* its name */
    const char *whose; /* its label, or NULL */
    /* What measuring the two commits again showed. */
    enum pw_confirmation confirmation;
    double measured; /* NaN if it gave no number */
    double interval[2];
    const char *reason; /* why it is unclear */
};

struct pw_change_list {
    const struct pw_axis *axis;
    struct pw_listed_change *items;
    size_t count;
    size_t tracks; /* that were searched */
};

void pw_change_list_add(struct pw_arena *arena, struct pw_change_list *list,
                        const struct pw_trend *trend);
/* Oldest first, and of one series at one commit, the worst. */
void pw_change_list_sort(struct pw_change_list *list);
void pw_change_list_text(struct pw_buffer *out, const struct pw_change_list *list, bool colour);
void pw_change_list_json(struct pw_buffer *out, const struct pw_change_list *list);

#endif
