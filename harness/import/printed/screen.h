/* screen.h - a program's output as a terminal shows it, in words and numbers. */
#ifndef PW_IMPORT_PRINTED_SCREEN_H
#define PW_IMPORT_PRINTED_SCREEN_H

#include "util/strings.h"

enum pw_figure_kind {
    PW_NO_TIMING,
    PW_LOWER_TIMING, /* a time, or cycles */
    PW_HIGHER_TIMING,
};

/* What a printed unit says of its number. With no name, it says nothing. */
struct pw_printed_unit {
    const char *name; /* perfward's */
    double factor;    /* to that */
    const char *metric;
    enum pw_figure_kind kind;
};

/* A word, or a number with its unit. */
struct pw_token {
    const char *text;
    size_t start, end; /* its columns */
    size_t cell;       /* how many wide gaps and column separators come before it */
    bool follows_stop; /* a comma, a semicolon or a bracket is before it */
    bool is_number;    /* as a date, a version and a checksum are too */
    bool is_negative;
    bool varies;  /* from run to run, which timings.h finds out */
    double value; /* as it is printed, times any k, M or G */
    double step;  /* of its last digit */
    struct pw_printed_unit unit;
};

struct pw_screen_line {
    const char *text;
    struct pw_token *tokens; /* there is at least one */
    size_t count;
    size_t number;     /* how many newlines its stream has before it */
    const char *key;   /* its first words, which stay when its numbers change */
    size_t occurrence; /* of that key, from 0 */
    size_t total;      /* of lines that have it */
};

struct pw_screen {
    struct pw_screen_line *lines;
    size_t count;
    size_t output_count; /* of those, that are from standard output. They come first */
};

struct pw_screen pw_screen_read(struct pw_arena *arena, const char *output, const char *errors);

/* Such as "MB/s", "micros/op" or "cycles". */
struct pw_printed_unit pw_screen_unit(struct pw_arena *arena, const char *word);

#endif
