#include "project/init/inquiry.h"

#include <string.h>

#include "os/files.h"
#include "util/text.h"

#define PATIENCE_NS 600e9

const char *pw_inquiry_path(const struct pw_inquiry *inquiry, const char *path)
{
    return pw_path_join(inquiry->arena, inquiry->checkout, path);
}

const char *pw_inquiry_locate(const struct pw_inquiry *inquiry, const char *from, const char *path)
{
    struct pw_arena *arena = inquiry->arena;
    if (!from || !path)
        return NULL;
    const char *whole = pw_inquiry_path(inquiry, pw_path_join(arena, from, path));
    struct pw_strings parts = pw_strings_split(arena, whole, strlen(whole), '/');
    const char *plain = "";
    PW_EACH(part, parts.items, parts.count) {
        if (strcmp(*part, "..") == 0 && *plain)
            plain = pw_arena_slice(arena, plain, (size_t)(pw_path_name(plain) - plain) - 1);
        else if (strcmp(*part, ".") != 0)
            plain = pw_arena_printf(arena, "%s/%s", plain, *part);
    }
    return strcmp(plain, inquiry->checkout) == 0 ? "." : pw_path_below(inquiry->checkout, plain);
}

bool pw_inquiry_covers(const struct pw_inquiry *inquiry, const char *path)
{
    return strcmp(inquiry->folder, ".") == 0 || pw_path_below(inquiry->folder, path);
}

void pw_inquiry_add_source(const struct pw_inquiry *inquiry, struct pw_strings *sources,
                           const char *from, const char *source)
{
    const char *path =
        source && pw_clues_is_code(source) ? pw_inquiry_locate(inquiry, from, source) : NULL;
    if (path && pw_clues_has(&inquiry->clues->files, path))
        pw_strings_add_once(inquiry->arena, sources, path);
}

struct pw_capture pw_inquiry_run(const struct pw_inquiry *inquiry, const char *line)
{
    struct pw_capture capture;
    struct pw_error err;
    const struct pw_spawn_request spawn = {.argv = PW_WORDS("/bin/sh", "-c", line),
                                           .folder = inquiry->checkout,
                                           .env = inquiry->env,
                                           .no_terminal = true};
    if (pw_process_run(inquiry->arena, &capture, spawn, true, PATIENCE_NS, &err) != PW_OK) {
        pw_buffer_printf(&capture.output, "%s", err.message);
        capture.wait_status = -1;
    }
    return capture;
}

/* From its first mention of an error, on one line. */
static const char *complaint(struct pw_arena *arena, const char *output)
{
    const char *start = NULL;
    for (const char *const *mark =
             PW_WORDS("CMake Error", "ERROR", "error:", "undefined reference", "not found");
         *mark && !start; mark++)
        start = strstr(output, *mark);
    while (start && start > output && start[-1] != '\n')
        start--;
    start = start ? start : pw_text_tail(arena, output, 2);
    struct pw_strings words =
        pw_strings_split(arena, pw_text_replace(arena, start, "\n", " "), strlen(start), ' ');
    return pw_text_shorten(arena, pw_strings_join(arena, &words, " "), 300);
}

const char *pw_inquiry_build(const struct pw_inquiry *inquiry, const char *line)
{
    struct pw_arena *arena = inquiry->arena;
    pw_progress_step(inquiry->progress, "Running %s", line);
    struct pw_capture capture = pw_inquiry_run(inquiry, line);
    if (capture.wait_status == 0)
        return NULL;
    const char *said = pw_text_replace(arena, capture.output.data,
                                       pw_arena_printf(arena, "%s/", inquiry->checkout), "");
    return pw_arena_printf(arena, "`%s` failed: %s", line,
                           capture.timed_out ? "it took over ten minutes" : complaint(arena, said));
}
