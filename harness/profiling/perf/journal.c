#include "profiling/perf/journal.h"

#include <stdlib.h>
#include <string.h>

#include "os/marker_folder.h"
#include "util/order.h"

struct pw_strings pw_journal_environment(struct pw_arena *arena, const char *folder)
{
    const char *regions = getenv("PERFWARD_REGIONS");
    const struct pw_marker_orders orders = {
        .regions =
            pw_strings_split(arena, regions ? regions : "", regions ? strlen(regions) : 0, ','),
        .journal = true};
    struct pw_strings env = {0};
    struct pw_error ignored; /* the program then runs as if it had no markers */
    if (pw_marker_folder_prepare(folder, &orders, &ignored) == PW_OK)
        pw_marker_folder_environment(arena, &env, folder);
    return env;
}

static void add_notes(struct pw_arena *arena, struct pw_journal *journal, pid_t pid,
                      const struct pw_marker_notes *sheet)
{
    const char *bytes = (const char *)(sheet + 1);
    for (size_t at = 0; at + sizeof(struct pw_marker_note) < sheet->used;) {
        const struct pw_marker_note *note = (const void *)(bytes + at);
        if (note->size <= sizeof *note || note->size % 8 || note->size > sheet->used - at)
            return;
        const char *name = (const char *)(note + 1);
        size_t room = note->size - sizeof *note;
        size_t first = strnlen(name, room) + 1;
        if (note->kind <= PW_NOTE_MARK && first < room && name[room - 1] == '\0')
            *PW_APPEND(arena, journal->notes, journal->count) = (struct pw_note){
                note->time_ns, pid, note->tid, (enum pw_note_kind)note->kind, name, name + first};
        at += note->size;
    }
}

/* A thread's notes lie in its file in the order that it made them, which settles ties. */
static int by_time(const void *one, const void *other)
{
    const struct pw_note *a = one;
    const struct pw_note *b = other;
    if (a->time_ns != b->time_ns)
        return a->time_ns < b->time_ns ? -1 : 1;
    return ((uintptr_t)a->name > (uintptr_t)b->name) - ((uintptr_t)a->name < (uintptr_t)b->name);
}

struct pw_journal pw_journal_read(struct pw_arena *arena, const char *folder)
{
    struct pw_journal journal = {0};
    struct pw_marker_files files = pw_marker_folder_read(arena, folder);
    PW_EACH(file, files.items, files.count) {
        journal.lost += file->head->lost_notes;
        for (size_t i = 0; i < file->count; i++)
            if (file->records[i]->kind == PW_MARKER_NOTES)
                add_notes(arena, &journal, file->head->pid, (const void *)file->records[i]);
    }
    pw_order_items(journal.notes, journal.count, sizeof *journal.notes, by_time);
    return journal;
}
