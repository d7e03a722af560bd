/*
 * binary_layout.h - puts a side's program in place for each new process.
 *
 * In our own checkouts the files are swapped where they lie, so that libraries, scripts and data
 * are found as usual. Small files are copied afresh each time, because the physical pages of a
 * program make it a little fast or slow for as long as they stay cached.
 */
#ifndef PW_MEASURE_EXEC_BINARY_LAYOUT_H
#define PW_MEASURE_EXEC_BINARY_LAYOUT_H

#include "measure/job/sink.h"

struct pw_staging {
    const char *file; /* the program, as the site has it; NULL if it is found on PATH */
    bool copied;      /* it runs from a fresh copy elsewhere */
    bool all_linked;  /* it may run any of the site's programs */
};

struct pw_binary_layout {
    struct pw_staging sides[PW_SIDES];
    bool direct; /* each process loads its own files at once, so others may then take their place */
};

/* For the pilot run: the programs as they are. */
struct pw_binary_layout pw_binary_layout_as_built(struct pw_sink *sink,
                                                  const char *const files[PW_SIDES]);
/* Tells the sink how many layouts there are. `files` are the programs, where they are known. */
struct pw_binary_layout pw_binary_layout_plan(struct pw_sink *sink,
                                              const char *const files[PW_SIDES], bool all_linked);

/* Puts the next pair's layout in place. `*file` is what to execute, or NULL to search PATH. */
enum pw_status pw_binary_layout_next(struct pw_arena *arena, const struct pw_binary_layout *layout,
                                     const struct pw_sink *sink, enum pw_side side,
                                     const char **file, struct pw_error *err);

/* Puts back what the build made. */
enum pw_status pw_binary_layout_restore(const struct pw_site *site, struct pw_error *err);

/* An assignment that makes a side's arguments and environment as long as the other's. */
const char *pw_binary_layout_padding(struct pw_arena *arena, const struct pw_binary_layout *layout,
                                     const struct pw_strings argv[PW_SIDES], enum pw_side side);

#endif
