#include "measure/exec/figure_places.h"

#include <ctype.h>
#include <string.h>

/* As it was written, with all its redrawings. */
struct raw_line {
    const char *start;
    size_t length;
};

struct stream {
    struct pw_buffer bytes;
    struct raw_line *lines;
    size_t count;
};

static const char *read_stream(struct pw_arena *arena, struct stream *out, const char *path,
                               const char *folder)
{
    *out = (struct stream){.bytes = pw_buffer_new(arena)};
    const char *text = pw_reported_text(&out->bytes, path, folder);
    for (size_t at = 0; at < out->bytes.length;) {
        const char *start = out->bytes.data + at;
        const char *end = memchr(start, '\n', out->bytes.length - at);
        const size_t length = end ? (size_t)(end - start) : out->bytes.length - at;
        *PW_APPEND(arena, out->lines, out->count) = (struct raw_line){start, length};
        at += length + 1;
    }
    return text;
}

/* Its first use that no character of that class adjoins; or NULL. */
static const char *find_whole(struct raw_line line, const char *text, size_t length,
                              int (*joins)(int))
{
    const char *end = line.start + line.length;
    for (const char *at = line.start; length && (at = memmem(at, (size_t)(end - at), text, length));
         at++)
        if (!(at > line.start && joins((unsigned char)at[-1])) &&
            !(at + length < end && joins((unsigned char)at[length])))
            return at;
    return NULL;
}

static struct pw_report_place place_of_figure(const struct stream *streams,
                                              const struct pw_screen *screen,
                                              const struct pw_timing *timing)
{
    const struct pw_screen_line *line = pw_timings_find_line(timing, screen);
    const struct pw_token *token = pw_timings_locate(timing, screen);
    const size_t number = line && (size_t)(line - screen->lines) >= screen->output_count;
    if (!line || !token || line->number >= streams[number].count)
        return (struct pw_report_place){0};
    const struct raw_line raw = streams[number].lines[line->number];
    const char *at = find_whole(raw, token->text, strspn(token->text, "0123456789.,"), isdigit);
    return (struct pw_report_place){
        true, number, (size_t)((at ? at : raw.start + raw.length) - streams[number].bytes.data)};
}

static struct pw_report_place place_of_name(const struct stream *streams, const char *name)
{
    for (size_t number = 0; number < PW_REPORT_STREAMS; number++)
        for (size_t i = streams[number].count; i-- > 0;) {
            const struct raw_line raw = streams[number].lines[i];
            if (find_whole(raw, name, strlen(name), isalnum))
                return (struct pw_report_place){
                    true, number, (size_t)(raw.start + raw.length - streams[number].bytes.data)};
        }
    return (struct pw_report_place){0};
}

struct pw_report_place *pw_figure_places(struct pw_arena *arena,
                                         const struct pw_report_files *files, const char *folder,
                                         const struct pw_reported *table,
                                         const struct pw_timings *timings)
{
    struct pw_arena *scratch = pw_arena_new();
    struct stream streams[PW_REPORT_STREAMS];
    const char *output = read_stream(scratch, &streams[0], files->report, folder);
    const char *errors = read_stream(scratch, &streams[1], files->errors, folder);
    const struct pw_screen screen = pw_screen_read(scratch, output, errors);
    const struct pw_strings *names = &table->names.keys;
    struct pw_report_place *places = pw_arena_alloc(arena, names->count + 1, sizeof *places);
    for (size_t i = 0; !timings && i < names->count; i++)
        places[i] = place_of_name(streams, names->items[i]);
    PW_EACH(timing, timings ? timings->items : NULL, timings ? timings->count : 0) {
        const size_t number =
            timing->gates ? pw_index_find(&table->names, timing->benchmark) : PW_INDEX_NONE;
        if (number != PW_INDEX_NONE)
            places[number] = place_of_figure(streams, &screen, timing);
    }
    pw_arena_free(scratch);
    return places;
}
