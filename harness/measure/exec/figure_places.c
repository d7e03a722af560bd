#include "measure/exec/figure_places.h"

#include <ctype.h>
#include <string.h>

#include "measure/exec/streams.h"

/* Its first use that no character of that class adjoins; or NULL. */
static const char *find_whole(const struct pw_written_line *line, const char *text, size_t length,
                              int (*joins)(int))
{
    const char *end = line->start + line->length;
    for (const char *at = line->start;
         length && (at = memmem(at, (size_t)(end - at), text, length)); at++)
        if (!(at > line->start && joins((unsigned char)at[-1])) &&
            !(at + length < end && joins((unsigned char)at[length])))
            return at;
    return NULL;
}

static struct pw_report_place place_of_figure(const struct pw_streams *streams,
                                              const struct pw_timing *timing)
{
    const struct pw_written_line *line =
        pw_streams_find(streams, pw_timings_find_line(timing, &streams->screen));
    const struct pw_token *token = pw_timings_locate(timing, &streams->screen);
    if (!line || !token)
        return (struct pw_report_place){0};
    const char *at = find_whole(line, token->text, strspn(token->text, "0123456789.,"), isdigit);
    return (struct pw_report_place){
        true, line->stream, line->offset + (at ? (size_t)(at - line->start) : line->length)};
}

static struct pw_report_place place_of_name(const struct pw_streams *streams, const char *name)
{
    for (size_t stream = 0; stream < PW_REPORT_STREAMS; stream++)
        for (size_t i = streams->counts[stream]; i-- > 0;) {
            const struct pw_written_line *line = &streams->lines[stream][i];
            if (find_whole(line, name, strlen(name), isalnum))
                return (struct pw_report_place){true, stream, line->offset + line->length};
        }
    return (struct pw_report_place){0};
}

struct pw_report_place *pw_figure_places(struct pw_arena *arena,
                                         const struct pw_report_files *files, const char *folder,
                                         const struct pw_reported *table,
                                         const struct pw_timings *timings)
{
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_streams streams =
        pw_streams_read(scratch, files->report, files->errors, folder);
    const struct pw_strings *names = &table->names.keys;
    struct pw_report_place *places = pw_arena_alloc(arena, names->count + 1, sizeof *places);
    for (size_t i = 0; !timings && i < names->count; i++)
        places[i] = place_of_name(&streams, names->items[i]);
    PW_EACH(timing, timings ? timings->items : NULL, timings ? timings->count : 0) {
        const size_t number =
            timing->gates ? pw_index_find(&table->names, timing->benchmark) : PW_INDEX_NONE;
        if (number != PW_INDEX_NONE)
            places[number] = place_of_figure(&streams, timing);
    }
    pw_arena_free(scratch);
    return places;
}
