/*
 * source_diff.h - a source file of the head, with the base's lines that it lacks in their places.
 *
 * The checkouts' files are compared, which covers uncommitted changes, submodules and generated
 * code alike.
 */
#ifndef PW_APP_PROFILING_SOURCE_DIFF_H
#define PW_APP_PROFILING_SOURCE_DIFF_H

#include "model/samples.h"
#include "util/buffer.h"
#include "util/index.h"

struct pw_source_line {
    const char *text;
    unsigned numbers[PW_SIDES]; /* 0 on the side that lacks it */
};

struct pw_source_lines {
    const struct pw_source_line *items;
    size_t count;
};

/* The caller sets the first group, and zeroes the rest. */
struct pw_checkouts {
    struct pw_arena *arena;
    const char *folders[PW_SIDES]; /* NULL where the sides are not revisions */
    const char *base_commit;

    struct pw_index files;
    struct pw_source_lines *diffs;
    size_t count;
    struct pw_strings changed; /* source files */
    bool has_listed;
};

static inline bool pw_source_line_differs(const struct pw_source_line *line)
{
    return !line->numbers[PW_BASE] || !line->numbers[PW_HEAD];
}

/* Its output, whatever its status: both diff and grep answer with that. */
struct pw_buffer pw_checkouts_ask_git(const struct pw_checkouts *checkouts, enum pw_side side,
                                      const char *const *words);

/* Empty if neither side has such a file. */
struct pw_source_lines pw_source_diff(struct pw_checkouts *checkouts, const char *file);
struct pw_strings pw_source_diff_files(struct pw_checkouts *checkouts);

/* The lines that differ with a few around them, as a unified diff has them. NULL if none does. */
const char *pw_source_diff_hunks(struct pw_arena *arena, struct pw_source_lines lines);

#endif
