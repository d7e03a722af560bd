#include "project/build/inputs.h"

#include <string.h>
#include <sys/stat.h>

#include "os/files.h"
#include "util/text.h"

/* A record's items end with NULs. Each is R or W, a file's state, and its whole path. */
#define NO_FILE "none"

static const char *state_of(struct pw_arena *arena, const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return NO_FILE;
    return pw_arena_printf(arena, "%ju %jd %jd.%ld", (uintmax_t)info.st_ino, (intmax_t)info.st_size,
                           (intmax_t)info.st_mtim.tv_sec, info.st_mtim.tv_nsec);
}

static bool counts(const char *path, const char *cache)
{
    return path[0] == '/' && !pw_path_below(cache, path) && !pw_path_below("/proc", path) &&
           !pw_path_below("/sys", path) && !strstr(path, "/.git/");
}

static struct pw_strings read_record(struct pw_arena *arena, const char *record)
{
    struct pw_buffer bytes = pw_buffer_new(arena);
    struct pw_error ignored; /* a side with no build line has none */
    pw_file_read(&bytes, record, SIZE_MAX, &ignored);
    return pw_strings_split(arena, bytes.data, bytes.length, '\0');
}

static const char *path_of(const char *item)
{
    return item + strcspn(item, "/");
}

enum pw_status pw_inputs_record(const char *record, const struct pw_footprint *footprint,
                                const char *cache, struct pw_error *err)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_index written = pw_inputs_written(scratch, record);
    struct pw_index all = {0};
    struct pw_strings older = read_record(scratch, record);
    PW_EACH(item, older.items, older.count)
        pw_index_add(scratch, &all, path_of(*item));
    PW_EACH(path, footprint->read.keys.items, footprint->read.keys.count)
        pw_index_add(scratch, &all, *path);
    PW_EACH(path, footprint->written.keys.items, footprint->written.keys.count) {
        pw_index_add(scratch, &all, *path);
        pw_index_add(scratch, &written, *path);
    }
    struct pw_buffer bytes = pw_buffer_new(scratch);
    PW_EACH(path, all.keys.items, all.keys.count) {
        bool wrote = pw_index_find(&written, *path) != PW_INDEX_NONE;
        const char *state = state_of(scratch, *path);
        const char *item = pw_arena_printf(scratch, "%c%s%s", wrote ? 'W' : 'R', state, *path);
        if (counts(*path, cache) && !(wrote && strcmp(state, NO_FILE) == 0))
            pw_buffer_add(&bytes, item, strlen(item) + 1);
    }
    enum pw_status status = pw_file_write(record, bytes.data, bytes.length, err);
    pw_arena_free(scratch);
    return status;
}

const char *pw_inputs_change(struct pw_arena *arena, const char *record)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_strings items = read_record(scratch, record);
    const char *change = NULL;
    for (size_t i = 0; !change && i < items.count; i++) {
        const char *path = path_of(items.items[i]);
        if (strcmp(items.items[i] + 1,
                   pw_arena_printf(scratch, "%s%s", state_of(scratch, path), path)) != 0)
            change = pw_arena_printf(arena, "%s changed", path);
    }
    pw_arena_free(scratch);
    return change;
}

struct pw_index pw_inputs_written(struct pw_arena *arena, const char *record)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_strings items = read_record(scratch, record);
    struct pw_index written = {0};
    PW_EACH(item, items.items, items.count)
        if (**item == 'W')
            pw_index_add(arena, &written, path_of(*item));
    pw_arena_free(scratch);
    return written;
}

const char *pw_inputs_clash(const struct pw_footprint *one, const struct pw_footprint *other,
                            const char *cache)
{
    const struct pw_footprint *const both[] = {one, other};
    for (size_t i = 0; i < 2; i++)
        PW_EACH(path, both[i]->written.keys.items, both[i]->written.keys.count)
            if (counts(*path, cache) &&
                (pw_index_find(&both[1 - i]->read, *path) != PW_INDEX_NONE ||
                 (pw_index_find(&both[1 - i]->written, *path) != PW_INDEX_NONE &&
                  !pw_path_is_folder(*path) && pw_path_exists(*path))))
                return *path;
    return NULL;
}
