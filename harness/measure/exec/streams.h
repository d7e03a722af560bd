/* streams.h - what a program printed: as a terminal would show it, and where each line was written.
 */
#ifndef PW_MEASURE_EXEC_STREAMS_H
#define PW_MEASURE_EXEC_STREAMS_H

#include "import/printed/screen.h"
#include "measure/exec/report_growth.h"

/* A line as it was written, with all its redrawings and without its newline. */
struct pw_written_line {
    size_t stream; /* 0 for the output, and 1 for the errors */
    size_t offset;
    const char *start;
    size_t length;
    bool has_newline;
};

struct pw_streams {
    struct pw_screen screen;
    struct pw_written_line *lines[PW_REPORT_STREAMS];
    size_t counts[PW_REPORT_STREAMS];
};

/* `folder` is the program's own, as for pw_reported_text(). */
struct pw_streams pw_streams_read(struct pw_arena *arena, const char *output_path,
                                  const char *errors_path, const char *folder);

/* Where a line of the screen was written. NULL if it was not, or if `line` is NULL. */
const struct pw_written_line *pw_streams_find(const struct pw_streams *streams,
                                              const struct pw_screen_line *line);

#endif
