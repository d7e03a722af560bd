/*
 * result_builder.h - one file on its way in, and the runs that its reader builds.
 *
 * The first refusal sticks, and makes every later call do nothing, so a reader need not check each.
 * Text that is passed in is copied.
 */
#ifndef PW_IMPORT_COMMON_RESULT_BUILDER_H
#define PW_IMPORT_COMMON_RESULT_BUILDER_H

#include "import/common/imported.h"
#include "import/common/records.h"
#include "import/common/units.h"
#include "util/buffer.h"
#include "util/error.h"
#include "util/index.h"
#include "util/jsonc.h"

/* JSON that has been parsed, and is still in memory. */
struct pw_json_piece {
    struct pw_jsonc document; /* whose lines count from `start` */
    const char *text;         /* of the file */
    const char *start;
    struct pw_json_piece *older;
};

struct pw_result_builder {
    struct pw_arena *arena;      /* for the runs */
    struct pw_arena *file_arena; /* until the file has been read */
    struct pw_arena *scratch;    /* until the current step of iterator.h ends */
    const char *name;
    bool is_file; /* the name is its path */
    const char *source;
    struct pw_import_hints hints;
    enum pw_status status;
    struct pw_error *err;

    /* The input. */
    const char *text; /* UTF-8 with newlines, and no colour codes */
    const char *line_start;
    struct pw_json_piece *pieces;
    const char *broken; /* what is wrong with the first document that could not be read */

    /* Where a refusal points: a line from 1, or else a value of a document. */
    size_t line;
    const cJSON *at;

    struct pw_run *runs; /* whose counts, until the end, say only whether they have results */
    size_t run_count;
    size_t current;
    struct pw_pool run_keys;    /* each tagged with its run, from 1 */
    struct pw_records *records; /* each name is tagged with its first metric, from 1 */
    struct pw_pool metric_keys; /* each tagged with its place in the records, from 1 */
    struct pw_pool settled;     /* a benchmark's other metrics, and how many it has */
    struct pw_pool texts;
    struct pw_strings guessed; /* metrics whose direction is a guess */
    struct pw_strings gaps;    /* where the first few values lack a number */
    size_t gap_count;

    struct pw_strings notes;
};

/* What a number is a measure of, as the file has it. */
struct pw_measure {
    const char *benchmark;
    const char *metric; /* NULL takes it from the unit */
    const char *unit;   /* NULL for none */
    enum pw_stated_direction direction;
    bool harmonic;      /* a rate of fixed work */
    const char *source; /* NULL for the format's name */
    const char *event;
};

void pw_result_builder_refuse(struct pw_result_builder *builder, const char *format, ...)
    PW_PRINTF(2, 3);
void pw_result_builder_note(struct pw_result_builder *builder, const char *format, ...)
    PW_PRINTF(2, 3);
/* Text that lasts as long as the runs, and is stored only once. NULL for NULL. */
const char *pw_result_builder_intern(struct pw_result_builder *builder, const char *text);
/* The same, but NULL for empty text too. */
const char *pw_result_builder_keep(struct pw_result_builder *builder, const char *text);

/* Turns to the run with that key, which is made if need be. Valid until another is made. */
struct pw_run *pw_result_builder_run(struct pw_result_builder *builder, const char *key);
/* Names the current run's machine. Either may be NULL, or 0. */
void pw_result_builder_machine(struct pw_result_builder *builder, const char *processor,
                               double cpus);

/* One repetition. A value that is not finite is no sample. */
void pw_result_builder_sample(struct pw_result_builder *builder, struct pw_measure measure,
                              double value);
/* Of repetitions that the file lacks. `sd` is theirs, or NaN. Several summaries are pooled. */
void pw_result_builder_summary(struct pw_result_builder *builder, struct pw_measure measure,
                               double mean, double sd, double count);
/* The reason stands only if the metric gets no value. */
void pw_result_builder_missing(struct pw_result_builder *builder, struct pw_measure measure,
                               const char *reason);
/* Has the file's notes say that a value, which was `text`, is no number and was left out. */
void pw_result_builder_gap(struct pw_result_builder *builder, const char *benchmark,
                           const char *text);
void pw_result_builder_end(struct pw_result_builder *builder, const char *benchmark,
                           enum pw_state state, const char *reason);
/* Makes it a region, inside a benchmark or another region that may come later in the file. */
void pw_result_builder_region(struct pw_result_builder *builder, const char *region,
                              const char *parent);

void pw_result_builder_iterations(struct pw_result_builder *builder, const char *benchmark,
                                  double iterations);
/* One that needs no converting. It, and all that it points to, must be in the builder's arena. */
void pw_result_builder_whole(struct pw_result_builder *builder, const struct pw_result *result);

/* It no longer needs the text. */
enum pw_status pw_result_builder_finish(struct pw_result_builder *builder, struct pw_imported *out);

#endif
