/* reported.h - the table that one process of a program that times itself reported. */
#ifndef PW_MEASURE_EXEC_REPORTED_H
#define PW_MEASURE_EXEC_REPORTED_H

#include <time.h>

#include "import/common/imported.h"
#include "measure/job/sink.h"
#include "util/buffer.h"
#include "util/index.h"

struct pw_reported {
    const char *format;
    struct pw_index names;
    struct pw_result
        *results; /* for each of those; their series have a summary, whose error is its rounding */
};

/* Where one side's processes write. */
struct pw_report_files {
    const char *output;
    const char *errors;
    const char *report; /* which may be `output` */
    const char *shown;  /* the user's name for the report, where it is a file of theirs; or NULL */
    struct timespec started; /* by the clock that dates files */
};

/* Before a process starts, so that no earlier one's report can pass for its own. */
void pw_reported_forget(struct pw_report_files *files);
enum pw_status pw_reported_read(struct pw_arena *arena, struct pw_reported *out,
                                const struct pw_report_files *files,
                                const struct pw_import_hints *hints, struct pw_error *err);

/* It keeps nothing of `run`. */
struct pw_reported pw_reported_from(struct pw_arena *arena, const struct pw_run *run);

/* NULL if it has none of that name, which may be NULL. */
struct pw_result *pw_reported_find(const struct pw_reported *table, const char *name);
/* 0 if the benchmark has none. */
double pw_reported_time_ns(const struct pw_reported *table, const char *name);

/* Gives the sink's row a result's means, as one sample each. */
void pw_reported_record(const struct pw_result *reported, struct pw_sink *sink, enum pw_side side,
                        bool disturbed);

#define PW_MOST_PRINTED_BYTES (1U << 20U)

/* What a program printed, without the name of its folder. Too much, or what is no text, is "". */
const char *pw_reported_text(struct pw_buffer *bytes, const char *path, const char *folder);

#endif
