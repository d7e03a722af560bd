/* followed.h - the part of a program's run that was one of its benchmarks, for an observer. */
#ifndef PW_MEASURE_EXEC_FOLLOWED_H
#define PW_MEASURE_EXEC_FOLLOWED_H

#include "measure/exec/report_growth.h"
#include "measure/exec/reported.h"

struct pw_followed {
    uint64_t times_ns[2]; /* its start and end */
    double iterations;
    bool has_others; /* that ran in that time too */
};

/* Where a side first printed the figure of each benchmark of its table. */
typedef struct pw_report_place *pw_figure_finder(void *context, struct pw_arena *arena,
                                                 enum pw_side side,
                                                 const struct pw_report_files *files,
                                                 const struct pw_reported *table);

struct pw_following {
    const char *name;
    const struct pw_reported *table;
    const struct pw_report_files *files;
    const struct pw_report_growth *growth;
    double speed;       /* of the clock that the table's figures are by */
    const char *marker; /* see markers.h */
    bool names_come_first;
    const struct pw_report_place *figures; /* with an empty marker: for each name in the table */
};

/* `whole` is all of the run, as one iteration. A stretch that has others too is also one. */
struct pw_followed pw_followed_find(const struct pw_following *following, struct pw_followed whole);

#endif
