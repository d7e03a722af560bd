/* markdown.h - users' text in Markdown, where it stays text, and is cut to a length that fits. */
#ifndef PW_REPORTS_COMMON_MARKDOWN_H
#define PW_REPORTS_COMMON_MARKDOWN_H

#include "util/arena.h"

#define PW_MARKDOWN_NAME_BYTES 200
/*
 * U+2060 is invisible, and keeps @name, #1, :smile: and addresses from becoming links or pictures.
 */
#define PW_MARKDOWN_JOINER "&#8288;"

const char *pw_markdown_escape(struct pw_arena *arena, const char *text, size_t most);
/* A sentence or two. NULL gives nothing. */
const char *pw_markdown_prose(struct pw_arena *arena, const char *text);
/* A plain code span where that is safe in a table, so that the source reads well too. */
const char *pw_markdown_code(struct pw_arena *arena, const char *text);
/* Indented, since no text can end such a block, as it could a fenced one. */
const char *pw_markdown_block(struct pw_arena *arena, const char *text);
/* For within a list. Its fence is longer than any run of backquotes in the text. */
const char *pw_markdown_fenced(struct pw_arena *arena, const char *text, const char *language,
                               const char *indent);

#endif
