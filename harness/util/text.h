/* text.h - matching, suggesting, decoding and cleaning of users' text. */
#ifndef PW_UTIL_TEXT_H
#define PW_UTIL_TEXT_H

#include <stdbool.h>

#include "util/strings.h"

/* The characters that mean nothing to a shell. */
#define PW_TEXT_PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./"

/* In CSV, text that starts with one of these gets an apostrophe before it. */
#define PW_TEXT_FORMULA_STARTS "=+-@\t\r'"

/* Either may be NULL. */
bool pw_text_equal(const char *a, const char *b);
bool pw_text_starts(const char *text, const char *prefix);
bool pw_text_ends(const char *text, const char *suffix);
/* `prefixes` is NULL-terminated. */
bool pw_text_starts_any(const char *text, const char *const *prefixes);

/* Shell-style matching in which `*` crosses `/`. A name always matches itself. */
bool pw_text_matches(const char *glob, const char *name);
/* `globs` is NULL-terminated. */
bool pw_text_matches_any(const char *const *globs, const char *name);

/* Whether any of the globs matches, or there are none. */
bool pw_text_selected(const struct pw_strings *globs, const char *name);

/* The one of the NULL-terminated `candidates` that is fewest edits from `word`. */
const char *pw_text_nearest(const char *word, const char *const *candidates);

/* At most `most` bytes, ending in "..." if it was cut. No character is split. */
const char *pw_text_shorten(struct pw_arena *arena, const char *text, size_t most);
/* Such as "1 commit" and "2 commits". */
const char *pw_text_count(struct pw_arena *arena, size_t count, const char *noun);
/* As one word of a shell command. */
const char *pw_text_shell_word(struct pw_arena *arena, const char *text);
/* With each `mark` replaced. */
const char *pw_text_replace(struct pw_arena *arena, const char *text, const char *mark,
                            const char *replacement);
/* Such as "copy" for "copy #2", as a repeated name is numbered. Any other is returned itself. */
const char *pw_text_unnumbered(struct pw_arena *arena, const char *name);
/* Without white space at either end. */
char *pw_text_trim(struct pw_arena *arena, const char *text);

/* The last `count` lines, without the final newline. */
const char *pw_text_tail(struct pw_arena *arena, const char *text, size_t count);

/* A file's bytes as UTF-8 with no byte-order mark. NULL if they are not text. */
char *pw_text_decode(struct pw_arena *arena, const char *bytes, size_t length);

/* The same for bytes with a NUL after them, which are not copied if they are UTF-8 already. */
char *pw_text_decode_in_place(struct pw_arena *arena, char *bytes, size_t length);

/* The line, from 1, on which a place in the text is. */
size_t pw_text_line_of(const char *text, const char *at);

/* Valid UTF-8: each stray byte becomes U+FFFD. */
const char *pw_text_valid(struct pw_arena *arena, const char *text);

/* Safe for one line of a terminal: valid UTF-8, with control characters spelled as escapes. */
const char *pw_text_printable(struct pw_arena *arena, const char *text);

/* The same for several lines, each of which gets `indent` and a final newline. */
const char *pw_text_block(struct pw_arena *arena, const char *text, const char *indent);

/* The terminal columns that printable text takes. */
size_t pw_text_width(const char *text);

#endif
