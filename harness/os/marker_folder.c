#include "os/marker_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "util/order.h"
#include "util/text.h"

#define MOST_FILE_BYTES ((size_t)1 << 29U)

static void add_order(struct pw_buffer *out, const char *word, const char *value)
{
    pw_buffer_add(out, word, strlen(word) + 1);
    pw_buffer_add(out, value, strlen(value) + 1);
}

/* Whether the cycle counter runs at one rate, and in step on all CPUs. */
static bool is_counter_sound(struct pw_arena *arena)
{
    static int sound = -1;
    if (sound < 0) {
        const char *sources = pw_file_text(
            arena, "/sys/devices/system/clocksource/clocksource0/available_clocksource");
        sound = sources && (strstr(sources, "tsc") || strstr(sources, "arch_sys_counter"));
    }
    return sound;
}

enum pw_status pw_marker_folder_prepare(const char *folder, const struct pw_marker_orders *orders,
                                        struct pw_error *err)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_strings names = pw_folder_list(scratch, folder);
    for (size_t i = 0; i < names.count; i++)
        unlink(pw_path_join(scratch, folder, names.items[i]));

    struct pw_buffer text = pw_buffer_new(scratch);
    for (size_t i = 0; i < orders->regions.count; i++)
        add_order(&text, "region", orders->regions.items[i]);
    for (size_t i = 0; i < orders->events.count; i++)
        add_order(&text, "event", orders->events.items[i]);
    if (orders->journal)
        add_order(&text, "journal", "");
    if (orders->pin)
        add_order(&text, "pin", "");
    if (is_counter_sound(scratch))
        add_order(&text, "counter", "");

    /* Not through a draft, which waits for the disk. */
    const char *path = pw_path_join(scratch, folder, PW_MARKER_ORDERS);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    enum pw_status status = PW_OK;
    if (file < 0 || write(file, text.data, text.length) != (ssize_t)text.length)
        status = pw_fail(err, PW_EMACHINE, "cannot write %s: %s. Make room there, or set TMPDIR",
                         path, strerror(errno));
    if (file >= 0)
        close(file);
    pw_arena_free(scratch);
    return status;
}

void pw_marker_folder_environment(struct pw_arena *arena, struct pw_strings *env,
                                  const char *folder)
{
    pw_strings_add(arena, env, pw_arena_printf(arena, PW_MARKER_VARIABLE "=%s", folder));
    pw_strings_add(arena, env, pw_arena_printf(arena, PW_MARKER_MPI_VARIABLE "=%s", folder));
}

const struct pw_marker_line *pw_marker_line_of(const struct pw_marker_record *record)
{
    return record->kind == PW_MARKER_LINE || record->kind == PW_MARKER_IGNORED
               ? (const void *)record
               : NULL;
}

static bool is_whole(const struct pw_marker_record *record)
{
    const struct pw_marker_line *line = pw_marker_line_of(record);
    if (record->kind == PW_MARKER_NOTES)
        return record->size >= sizeof(struct pw_marker_notes) &&
               ((const struct pw_marker_notes *)(const void *)record)->used <=
                   record->size - sizeof(struct pw_marker_notes);
    if (!line || record->size <= sizeof *line)
        return false;
    size_t room = record->size - sizeof *line;
    size_t first = strnlen(line->names, room) + 1;
    double sum = line->weight;
    for (size_t i = 0; i < PW_GAUGES; i++)
        sum += line->gauges[i];
    return first < room && strnlen(line->names + first, room - first) < room - first &&
           fabs(sum) < 1e30;
}

static void split(struct pw_arena *arena, struct pw_marker_file *process, const char *bytes,
                  size_t length)
{
    for (size_t page = 0; page < length; page += PW_MARKER_PAGE_BYTES) {
        size_t room = length - page < PW_MARKER_PAGE_BYTES ? length - page : PW_MARKER_PAGE_BYTES;
        for (size_t at = 0; at + sizeof(struct pw_marker_record) <= room;) {
            const struct pw_marker_record *record = (const void *)(bytes + page + at);
            if (record->size == 0 || record->size % 8 || record->size > room - at)
                break;
            if (is_whole(record))
                *PW_APPEND(arena, process->records, process->count) = record;
            at += record->size;
        }
    }
}

static bool read_file(struct pw_arena *arena, struct pw_marker_file *out, const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    struct stat info;
    if (file < 0)
        return false;
    size_t length = fstat(file, &info) == 0 ? (size_t)info.st_size : 0;
    length = length < MOST_FILE_BYTES ? length : MOST_FILE_BYTES;
    struct pw_marker_head *head = pw_arena_alloc(arena, length / 8 + 1, 8);
    bool whole = length >= sizeof *head && read(file, head, length) == (ssize_t)length;
    close(file);
    if (!whole || head->record.kind != PW_MARKER_HEAD || !(head->tick_ns > 0) ||
        !(head->tick_ns + fabs(head->pair_ticks) < 1e12))
        return false;
    head->uncounted[sizeof head->uncounted - 1] = '\0';
    out->head = head;
    split(arena, out, (const char *)head, length);
    return true;
}

static int by_rank(const void *one, const void *other)
{
    const struct pw_marker_head *a = ((const struct pw_marker_file *)one)->head;
    const struct pw_marker_head *b = ((const struct pw_marker_file *)other)->head;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->pid > b->pid) - (a->pid < b->pid);
}

struct pw_marker_files pw_marker_folder_read(struct pw_arena *arena, const char *folder)
{
    struct pw_marker_files files = {0};
    struct pw_strings names = pw_folder_list(arena, folder);
    for (size_t i = 0; i < names.count; i++) {
        struct pw_marker_file process = {.name = names.items[i]};
        if (!pw_text_equal(process.name, PW_MARKER_ORDERS) &&
            read_file(arena, &process, pw_path_join(arena, folder, process.name)))
            *PW_APPEND(arena, files.items, files.count) = process;
    }
    pw_order_items(files.items, files.count, sizeof *files.items, by_rank);
    return files;
}
