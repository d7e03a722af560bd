/* followed.h - the part of a program's run that was one of its benchmarks, for an observer. */
#ifndef PW_MEASURE_EXEC_FOLLOWED_H
#define PW_MEASURE_EXEC_FOLLOWED_H

#include "measure/exec/report_growth.h"
#include "measure/exec/reported.h"

struct pw_followed {
    uint64_t times_ns[2]; /* its start and end */
    double iterations;
};

struct pw_following {
    const char *name;
    const struct pw_reported *table;
    const struct pw_report_files *files;
    const struct pw_report_growth *growth;
    double speed;       /* of the clock that the table's figures are by */
    const char *marker; /* see markers.h */
    bool names_come_first;
    /* With an empty marker: whether the report has the benchmark when it is cut to that file. */
    bool (*has_benchmark)(void *context, const struct pw_report_files *files);
    void *context;
};

/* `whole` is all of the run, as one iteration. It stands where the benchmark cannot be told apart.
 */
struct pw_followed pw_followed_find(const struct pw_following *following, struct pw_followed whole);

#endif
