#include "measure/exec/streams.h"

#include <string.h>

#include "measure/exec/reported.h"

struct pw_streams pw_streams_read(struct pw_arena *arena, const char *output_path,
                                  const char *errors_path, const char *folder)
{
    struct pw_streams streams = {0};
    const char *texts[PW_REPORT_STREAMS];
    for (size_t i = 0; i < PW_REPORT_STREAMS; i++) {
        struct pw_buffer bytes = pw_buffer_new(arena);
        texts[i] = pw_reported_text(&bytes, i ? errors_path : output_path, folder);
        for (size_t at = 0; at < bytes.length;) {
            const char *start = bytes.data + at;
            const char *end = memchr(start, '\n', bytes.length - at);
            const size_t length = end ? (size_t)(end - start) : bytes.length - at;
            *PW_APPEND(arena, streams.lines[i], streams.counts[i]) =
                (struct pw_written_line){i, at, start, length, end != NULL};
            at += length + 1;
        }
    }
    streams.screen = pw_screen_read(arena, texts[0], texts[1]);
    return streams;
}

const struct pw_written_line *pw_streams_find(const struct pw_streams *streams,
                                              const struct pw_screen_line *line)
{
    if (!line)
        return NULL;
    const size_t i = (size_t)(line - streams->screen.lines) >= streams->screen.output_count;
    return line->number < streams->counts[i] ? &streams->lines[i][line->number] : NULL;
}
