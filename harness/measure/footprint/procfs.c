#include "measure/footprint/procfs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "util/text.h"

static const char *file_of(struct pw_arena *arena, pid_t thread, const char *name)
{
    return pw_arena_printf(arena, "/proc/%d/%s", thread, name);
}

const char *pw_procfs_executable(struct pw_arena *arena, pid_t thread)
{
    const char *path = pw_path_resolve(arena, file_of(arena, thread, "exe"));
    return path ? path : "";
}

struct pw_strings pw_procfs_words(struct pw_arena *arena, pid_t thread)
{
    struct pw_buffer words = pw_buffer_new(arena);
    struct pw_error ignored;
    pw_file_read(&words, file_of(arena, thread, "cmdline"), 1U << 22U, &ignored);
    return pw_strings_split(arena, words.data, words.length, '\0');
}

struct pw_code_mappings pw_procfs_code(struct pw_arena *arena, pid_t thread)
{
    struct pw_code_mappings mappings = {0};
    struct pw_buffer maps = pw_buffer_new(arena);
    struct pw_error ignored;
    pw_file_read(&maps, file_of(arena, thread, "maps"), SIZE_MAX / 2, &ignored);
    const struct pw_strings lines = pw_strings_split(arena, maps.data, maps.length, '\n');
    PW_EACH(line, lines.items, lines.count) {
        char *rest = NULL; /* of "START-END r-xp OFFSET ... PATH" */
        const uint64_t start = strtoull(*line, &rest, 16);
        const uint64_t end = strtoull(rest + 1, &rest, 16);
        const char *path = strchr(rest, '/');
        if (path && rest[3] == 'x')
            *PW_APPEND(arena, mappings.items, mappings.count) =
                (struct pw_code_mapping){start, end - start, strtoull(rest + 6, NULL, 16), path};
    }
    return mappings;
}

struct pw_strings pw_procfs_images(struct pw_arena *arena, pid_t thread)
{
    struct pw_strings images = {0};
    const struct pw_code_mappings mappings = pw_procfs_code(arena, thread);
    PW_EACH(mapping, mappings.items, mappings.count)
        pw_strings_add_once(arena, &images, mapping->path);
    return images;
}

pid_t pw_procfs_status(struct pw_arena *arena, pid_t thread, const char *field)
{
    const char *text = pw_file_text(arena, file_of(arena, thread, "status"));
    const char *line = text ? strstr(text, pw_arena_printf(arena, "\n%s:", field)) : NULL;
    return line ? (pid_t)strtol(strchr(line, ':') + 1, NULL, 10) : 0;
}

/* A descriptor's link reads "KIND:[INODE]" where it has no file. */
static ino_t inode_of(pid_t thread, int descriptor, const char *kind)
{
    char path[64];
    char target[64] = "";
    snprintf(path, sizeof path, "/proc/%d/fd/%d", thread, descriptor);
    return readlink(path, target, sizeof target - 1) > 0 && pw_text_starts(target, kind)
               ? (ino_t)strtoull(target + strlen(kind), NULL, 10)
               : 0;
}

ino_t pw_procfs_pipe(pid_t thread, int descriptor)
{
    return inode_of(thread, descriptor, "pipe:[");
}

struct listeners {
    struct listener {
        ino_t inode;
        const char *name; /* as it was bound, which may be relative; or NULL for a port */
    } * items;
    size_t count;
};

/* The columns of these tables are in proc(5). */
static void find_by_port(struct pw_arena *arena, struct listeners *found, unsigned port)
{
    for (const char *const *table = PW_WORDS("tcp", "tcp6", "udp", "udp6"); *table; table++) {
        struct pw_strings lines =
            pw_strings_lines(arena, pw_file_text(arena, pw_path_join(arena, "/proc/net", *table)));
        const char *ending = pw_arena_printf(arena, ":%04X", port);
        PW_EACH(line, lines.items, lines.count) {
            struct pw_strings cells = pw_strings_split(arena, *line, strlen(*line), ' ');
            if (cells.count > 9 && pw_text_ends(cells.items[1], ending) &&
                pw_text_ends(cells.items[2], ":0000"))
                PW_APPEND(arena, found->items, found->count)->inode =
                    (ino_t)strtoull(cells.items[9], NULL, 10);
        }
    }
}

static void find_by_name(struct pw_arena *arena, struct listeners *found, const char *name)
{
    struct pw_strings lines = pw_strings_lines(arena, pw_file_text(arena, "/proc/net/unix"));
    PW_EACH(line, lines.items, lines.count) {
        const char *inode = *line;
        for (int column = 0; column < 6; column++) {
            inode += strcspn(inode, " ");
            inode += strspn(inode, " ");
        }
        const char *bound = strchr(inode, ' ');
        if (bound && pw_text_equal(pw_path_name(bound + 1), pw_path_name(name)))
            *PW_APPEND(arena, found->items, found->count) =
                (struct listener){(ino_t)strtoull(inode, NULL, 10), bound + 1};
    }
}

static const char *resolve_for(struct pw_arena *arena, pid_t pid, const char *path)
{
    return pw_path_resolve(arena, pw_path_join(arena, file_of(arena, pid, "cwd"), path));
}

struct pw_strings pw_procfs_arguments(struct pw_arena *arena, pid_t thread)
{
    struct pw_strings words = pw_procfs_words(arena, thread);
    struct pw_strings paths = {0};
    for (size_t i = 1; i < words.count; i++)
        pw_strings_extend(arena, &paths, PW_WORDS(resolve_for(arena, thread, words.items[i])));
    return paths;
}

static bool listens(struct pw_arena *arena, pid_t pid, const struct listeners *listeners,
                    const char *name)
{
    struct pw_strings descriptors = pw_folder_list(arena, file_of(arena, pid, "fd"));
    PW_EACH(descriptor, descriptors.items, descriptors.count) {
        ino_t inode = inode_of(pid, (int)strtol(*descriptor, NULL, 10), "socket:[");
        PW_EACH(listener, listeners->items, inode ? listeners->count : 0)
            if (listener->inode == inode &&
                (pw_text_equal(listener->name, name) || !listener->name ||
                 pw_text_equal(resolve_for(arena, pid, listener->name), name)))
                return true;
    }
    return false;
}

struct pw_strings pw_procfs_server_files(struct pw_arena *arena, unsigned port, const char *name)
{
    struct listeners listeners = {0};
    struct pw_strings files = {0};
    if (name)
        find_by_name(arena, &listeners, name);
    else
        find_by_port(arena, &listeners, port);
    struct pw_strings pids = listeners.count ? pw_folder_list(arena, "/proc") : files;
    PW_EACH(each, pids.items, pids.count) {
        pid_t pid = (pid_t)strtol(*each, NULL, 10);
        if (pid <= 0 || !listens(arena, pid, &listeners, name))
            continue;
        pw_strings_extend(arena, &files, pw_procfs_images(arena, pid).items);
        pw_strings_extend(arena, &files, pw_procfs_arguments(arena, pid).items);
        pw_strings_extend(arena, &files, PW_WORDS(resolve_for(arena, pid, ".")));
    }
    return files;
}
