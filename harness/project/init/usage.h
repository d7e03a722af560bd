/* usage.h - arguments worth trying, read from what a program prints as its help. */
#ifndef PW_PROJECT_INIT_USAGE_H
#define PW_PROJECT_INIT_USAGE_H

#include "util/strings.h"

/* The first line that says how to call it; or NULL. */
const char *pw_usage_line(struct pw_arena *arena, const char *help);

/* Such as -b, from "-b#  benchmark the files". */
struct pw_strings pw_usage_benchmark_flags(struct pw_arena *arena, const char *help);

/* Such as -i 10, from "-i <n>  number of iterations". Empty if there is no such option. */
struct pw_strings pw_usage_fewer_rounds(struct pw_arena *arena, const char *help);

/*
 * For the operands of the usage line: `file` for an input, and a number for a size or a count.
 * Empty if it has none, or one of any other kind.
 */
struct pw_strings pw_usage_operands(struct pw_arena *arena, const char *help, const char *file);

#endif
