#include "measure/slicing/markers.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A program that prints more is stuck in a loop, or is printing something other than results. */
#define MOST_TELLING_LINES 2000

/* Adds the names to `names`, unless that is NULL. A line that is not yet whole is left for later.
 */
static bool scan(struct pw_markers *markers, struct pw_arena *arena, struct pw_index *names)
{
    char text[16384];
    bool found = false;
    int file = open(markers->path, O_RDONLY | O_CLOEXEC);
    for (ssize_t got = 0;
         file >= 0 && (got = pread(file, text, sizeof text, markers->scanned)) > 0;) {
        char *line = text;
        for (char *end = NULL; (end = memchr(line, '\n', (size_t)(text + got - line)));
             line = end + 1) {
            *end = '\0';
            char *name = strstr(line, markers->marker);
            if (!name)
                continue;
            name += strlen(markers->marker);
            name[strcspn(name, "\"`")] = '\0';
            found |= *markers->marker || markers->count < MOST_TELLING_LINES;
            markers->count +=
                !markers->ignored || pw_index_find(markers->ignored, name) == PW_INDEX_NONE;
            if (names)
                pw_index_add(arena, names, name);
        }
        markers->scanned += line == text && got == sizeof text ? got : line - text;
        if (got < (ssize_t)sizeof text)
            break;
    }
    if (file >= 0)
        close(file);
    return found;
}

bool pw_markers_scan(struct pw_markers *markers)
{
    struct stat info;
    return markers->marker && stat(markers->path, &info) == 0 && info.st_size > markers->scanned &&
           scan(markers, NULL, NULL);
}

struct pw_index pw_markers_names(struct pw_arena *arena, const char *marker, const char *path)
{
    struct pw_index names = {0};
    if (marker && *marker)
        scan(&(struct pw_markers){marker, .path = path}, arena, &names);
    return names;
}
