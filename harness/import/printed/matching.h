/*
 * matching.h - the timings of two builds of a program, where their names do not match.
 *
 * The code under test may print a word of a line, as it does the name of the kernel that it chose.
 * A slowdown must not then pass as one benchmark that is gone, and another that is new.
 */
#ifndef PW_IMPORT_PRINTED_MATCHING_H
#define PW_IMPORT_PRINTED_MATCHING_H

#include "import/printed/timings.h"

/*
 * A benchmark that only `base` has takes the name of one that only `head` has, if their lines
 * differ in at most one word. Returns the changes, as in "OLD" as "NEW".
 */
struct pw_strings pw_timings_match(struct pw_arena *arena, struct pw_timings *base,
                                   const struct pw_timings *head);

/*
 * Noise may have hidden that a number of `to` is a timing. It is, if the one at its place in `from`
 * is. Those of `to` are then named anew.
 */
void pw_timings_share(struct pw_arena *arena, struct pw_timings *to, const struct pw_timings *from);

/* A line of the head's that names a benchmark of the base's, and has no timing for it; or NULL. */
const char *pw_timings_withheld(const struct pw_timings *base, const struct pw_timings *head);

#endif
