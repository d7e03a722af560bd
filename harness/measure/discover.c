#include "measure/discover.h"

#include <string.h>

#include "measure/drivers/registry.h"
#include "measure/reach/identity.h"
#include "measure/reach/subset.h"
#include "os/files.h"
#include "util/text.h"

/* With no side present yet. */
static struct pw_job_row *new_row(struct pw_session *session, const char *name)
{
    struct pw_job_row *row = pw_arena_alloc(session->arena, 1, sizeof *row);
    row->name = name;
    row->rules = pw_settings_resolve(session->arena, session->request->settings, name);
    return row;
}

static struct pw_task *new_task(struct pw_session *session, const struct pw_driver *driver,
                                size_t entry, struct pw_job_row *row)
{
    const struct pw_request *request = session->request;
    struct pw_task *task = pw_arena_alloc(session->arena, 1, sizeof *task);
    struct pw_job_rows rows = {0};
    *PW_APPEND(session->arena, rows.items, rows.count) = row;
    task->job = (struct pw_job){.session = session,
                                .name = row->name,
                                .rules = row->rules,
                                .records = session->records[entry]};
    task->job.entries[PW_HEAD] = &request->sites[PW_HEAD]->entries[entry];
    if (request->sites[PW_BASE])
        task->job.entries[PW_BASE] = &request->sites[PW_BASE]->entries[entry];
    task->driver = driver;
    task->sink = pw_sink_new(&task->job, rows, driver->counting == PW_COUNTED_INSIDE);
    task->entry = entry;
    return task;
}

static enum pw_status refuse_name(const struct pw_task *task, const struct pw_task *other,
                                  const char *name, enum pw_side side, struct pw_error *err)
{
    if (other->entry != task->entry)
        return pw_fail(err, PW_EINPUT,
                       "two entries of \"benchmarks\" have a benchmark named \"%s\". Give one "
                       "of them another \"name\"; a program's goes before its benchmarks' names",
                       name);
    return pw_fail(err, PW_EINPUT, "%s defines the benchmark \"%s\" twice. Rename one",
                   pw_entry_label(&task->job.session->request->sites[side]->entries[task->entry]),
                   name);
}

static enum pw_status add(struct pw_tasks *tasks, struct pw_found found, struct pw_error *err)
{
    struct pw_arena *arena = found.task->job.session->arena;
    size_t number = pw_index_add(arena, &tasks->names, found.row->name);
    if (number < tasks->count)
        return refuse_name(found.task, tasks->items[number].task, found.row->name,
                           found.row->present[PW_HEAD] ? PW_HEAD : PW_BASE, err);
    *PW_APPEND(arena, tasks->items, tasks->count) = found;
    return PW_OK;
}

/* Whether the head has a program of the project's that the base is too old to have. */
static bool is_new(const struct pw_session *session, const char *path)
{
    const struct pw_site *const *sites = session->request->sites;
    return !pw_path_exists(pw_path_join(session->arena, sites[PW_BASE]->folder, path)) &&
           pw_path_exists(pw_path_join(session->arena, sites[PW_HEAD]->folder, path));
}

static enum pw_status find_sides(const struct pw_job *job, struct pw_job_row *row,
                                 struct pw_error *err)
{
    enum pw_status status = PW_OK;
    for (enum pw_side side = 0; status == PW_OK && side < PW_SIDES; side++) {
        const struct pw_entry *entry = job->entries[side];
        struct pw_strings words = {0};
        if (!entry || (status = pw_job_words(job->session->arena, &words, job, side, err)) != PW_OK)
            continue;
        const char *program = entry->exe ? entry->exe : words.items[0];
        bool on_path = !entry->exe && !strchr(program, '/');
        row->present[side] = side == PW_HEAD || on_path || !is_new(job->session, program);
    }
    return status;
}

/* NULL for a command. */
static const char *program_path(const struct pw_session *session, size_t entry, enum pw_side side)
{
    const struct pw_site *site = session->request->sites[side];
    const char *exe = site->entries[entry].exe;
    return exe ? pw_path_join(session->arena, site->folder, exe) : NULL;
}

static const struct pw_driver *driver_for(const struct pw_session *session, size_t entry,
                                          enum pw_side side)
{
    const struct pw_request *request = session->request;
    const struct pw_driver *const *driver = request->drivers ? request->drivers : pw_drivers();
    const char *program = program_path(session, entry, side);
    while (driver[1] && !(*driver)->recognises(&request->sites[side]->entries[entry], program))
        driver++;
    return *driver;
}

/* `whole` stands for the entry. These two leave it with any failure that is the side's own. */
static void check_side(struct pw_task *whole, enum pw_side side, struct pw_error *err)
{
    const char *path = program_path(whole->job.session, whole->entry, side);
    const struct pw_driver *driver = driver_for(whole->job.session, whole->entry, side);
    enum pw_status status = PW_OK;
    if (path && !pw_path_exists(path))
        status = pw_fail(err, PW_EBUILD,
                         "the build did not make %s. Check \"exe\" and \"build\" in the config",
                         whole->job.session->request->sites[side]->entries[whole->entry].exe);
    else if (driver != whole->driver && pw_sink_active(&whole->sink, PW_HEAD))
        status = pw_fail(err, PW_EBENCHMARK,
                         "only one side is %s, and times by different harnesses "
                         "cannot be compared. List the sources under \"carry\" in the config",
                         driver->title ? driver->title : whole->driver->title);
    else
        whole->driver = driver;
    pw_sink_blame(&whole->sink, side, status, NULL, err);
}

static enum pw_status list_side(struct pw_task *whole, enum pw_side side, struct pw_strings *names,
                                struct pw_error *err)
{
    enum pw_status status =
        pw_sink_active(&whole->sink, side)
            ? whole->driver->list(&whole->sink, side, names, &whole->job.program, err)
            : PW_OK;
    status = pw_sink_blame(&whole->sink, side, status, NULL, err);
    return status == PW_EBENCHMARK ? PW_OK : status;
}

/* A command of the config goes by its own text, unless it has a name. One given alone need not. */
static const char *prefix_of(const struct pw_job *job)
{
    const struct pw_entry *entry = job->entries[PW_HEAD];
    return !pw_job_site(job, PW_HEAD)->repository && entry->name == entry->command ? NULL
                                                                                   : entry->name;
}

/* A side that has both the old name and the new has two benchmarks, and not one renamed. */
static const char *todays_name(const struct pw_session *session, const char *prefix,
                               const struct pw_strings *locals, size_t which)
{
    struct pw_arena *arena = session->arena;
    const char *lead = prefix ? pw_arena_printf(arena, "%s/", prefix) : "";
    const char *name = pw_arena_printf(arena, "%s%s", lead, locals->items[which]);
    const char *renamed = pw_renames_apply(arena, &session->request->renames, name);
    return renamed != name && pw_text_starts(renamed, lead) &&
                   pw_strings_contain(locals, renamed + strlen(lead))
               ? name
               : renamed;
}

/* One that a program listed. It has what the listing showed, if that was a run of the program. */
static struct pw_found new_listed(struct pw_task *whole, const char *name)
{
    struct pw_session *session = whole->job.session;
    const struct pw_job_row *entry = pw_sink_row(&whole->sink);
    struct pw_found found = {whole, new_row(session, name)};
    if (!whole->driver->yields_tables) {
        found.task = new_task(session, whole->driver, whole->entry, found.row);
        found.task->job.program = whole->job.program;
    }
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        struct pw_result *result = &found.row->result[side];
        *result = entry->result[side];
        result->warnings = (struct pw_strings){0};
        pw_strings_extend(session->arena, &result->warnings, entry->result[side].warnings.items);
        /* Where one side cannot list its benchmarks, each of the other's has failed there. */
        found.row->present[side] = result->state == PW_FAILED;
    }
    return found;
}

static void name_side(struct pw_job_row *row, enum pw_side side, const char *local_name)
{
    row->local_names[side] = local_name;
    row->present[side] = true;
}

static enum pw_status add_pairings(struct pw_tasks *tasks, struct pw_task *whole,
                                   const struct pw_strings names[PW_SIDES], struct pw_error *err)
{
    const struct pw_request *request = whole->job.session->request;
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < request->pairing_count; i++) {
        const struct pw_pairing *pairing = &request->pairings[i];
        struct pw_found found = new_listed(whole, pairing->name);
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            if (pw_strings_contain(&names[side], pairing->local_names[side]))
                name_side(found.row, side, pairing->local_names[side]);
        status = add(tasks, found, err);
    }
    return status;
}

/* The first from `first` on that the base lacks so far, and whose name has the same stem; or NULL.
 */
static struct pw_job_row *find_by_stem(const struct pw_tasks *tasks, size_t first,
                                       const struct pw_driver *driver, const char *name)
{
    struct pw_arena *scratch = pw_arena_new();
    const char *stem = driver->stem(scratch, name);
    struct pw_job_row *row = NULL;
    PW_EACH(found, tasks->items + first, tasks->count - first)
        if (!row && !found->row->local_names[PW_BASE] &&
            pw_text_equal(stem, driver->stem(scratch, found->row->name)))
            row = found->row;
    pw_arena_free(scratch);
    return row;
}

/* The base's benchmarks join the head's by name, or else by stem, or else stand alone. */
static enum pw_status add_by_name(struct pw_tasks *tasks, struct pw_task *whole,
                                  const struct pw_strings names[PW_SIDES], struct pw_error *err)
{
    struct pw_session *session = whole->job.session;
    const char *prefix = prefix_of(&whole->job);
    const size_t first = tasks->count;
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < names[PW_HEAD].count; i++) {
        struct pw_found found = new_listed(whole, todays_name(session, prefix, &names[PW_HEAD], i));
        name_side(found.row, PW_HEAD, names[PW_HEAD].items[i]);
        status = add(tasks, found, err);
    }
    size_t *unmatched = NULL;
    size_t count = 0;
    for (size_t i = 0; i < names[PW_BASE].count; i++) {
        size_t number =
            pw_index_find(&tasks->names, todays_name(session, prefix, &names[PW_BASE], i));
        if (number != PW_INDEX_NONE && number >= first &&
            !tasks->items[number].row->local_names[PW_BASE])
            name_side(tasks->items[number].row, PW_BASE, names[PW_BASE].items[i]);
        else
            *PW_APPEND(session->arena, unmatched, count) = i;
    }
    PW_EACH(i, unmatched, status == PW_OK ? count : 0) {
        const char *name = todays_name(session, prefix, &names[PW_BASE], *i);
        struct pw_job_row *row =
            whole->driver->stem ? find_by_stem(tasks, first, whole->driver, name) : NULL;
        struct pw_found found = row ? (struct pw_found){whole, row} : new_listed(whole, name);
        name_side(found.row, PW_BASE, names[PW_BASE].items[*i]);
        status = row ? PW_OK : add(tasks, found, err);
    }
    return status;
}

static void refuse_uneven_repeats(const struct pw_tasks *tasks, size_t first)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_index uneven = {0};
    PW_EACH(found, tasks->items + first, tasks->count - first) {
        const char *name = pw_text_unnumbered(scratch, found->row->name);
        if (name != found->row->name &&
            found->row->present[PW_BASE] != found->row->present[PW_HEAD])
            pw_index_add(scratch, &uneven, name);
    }
    PW_EACH(found, tasks->items + first, tasks->count - first) {
        const char *name = pw_text_unnumbered(scratch, found->row->name);
        if (pw_index_find(&uneven, name) == PW_INDEX_NONE ||
            pw_index_find(&tasks->names, name) == PW_INDEX_NONE ||
            pw_row_sides(found->row).count < PW_SIDES)
            continue;
        struct pw_sink sink = pw_sink_for(&found->task->sink, &found->row);
        pw_sink_fail_both(&sink, PW_UNEVEN_REPEATS);
    }
    pw_arena_free(scratch);
}

/* Which benchmarks a process runs is not known until it has run, so any override may be for one. */
static void allow_longest_timeout(struct pw_job *job)
{
    const struct pw_settings *settings = job->session->request->settings;
    PW_EACH(setting, settings->items, settings->count) {
        if (!setting->glob || !pw_text_equal(setting->name, "timeout"))
            continue;
        double timeout_ns =
            pw_settings_resolve(job->session->arena, settings, setting->glob).timeout_ns;
        if (timeout_ns > pw_job_timeout_ns(job))
            job->rules.timeout_ns = timeout_ns;
    }
}

static enum pw_status add_listed(struct pw_tasks *tasks, struct pw_task *whole,
                                 struct pw_error *err)
{
    struct pw_job_row *entry = pw_sink_row(&whole->sink);
    struct pw_strings names[PW_SIDES] = {0};
    for (int side = PW_HEAD; side >= PW_BASE; side--)
        if (entry->present[side] && !whole->job.program)
            check_side(whole, (enum pw_side)side, err);
    if (whole->driver->yields_tables)
        allow_longest_timeout(&whole->job);
    enum pw_status status = list_side(whole, PW_HEAD, &names[PW_HEAD], err);
    if (status == PW_OK)
        status = list_side(whole, PW_BASE, &names[PW_BASE], err);
    if (status != PW_OK)
        return status;
    whole->unlisted =
        !names[PW_HEAD].count && !names[PW_BASE].count &&
        (entry->result[PW_BASE].state == PW_FAILED || entry->result[PW_HEAD].state == PW_FAILED);
    if (whole->unlisted) {
        pw_sink_end_side(&whole->sink, PW_HEAD, PW_FAILED, "it has no benchmarks", NULL);
        return add(tasks, (struct pw_found){whole, entry}, err);
    }
    if (whole->job.session->request->pairing_count)
        return add_pairings(tasks, whole, names, err);
    const size_t first = tasks->count;
    status = add_by_name(tasks, whole, names, err);
    if (status == PW_OK && whole->driver->yields_tables)
        refuse_uneven_repeats(tasks, first);
    return status;
}

static enum pw_status new_whole(struct pw_session *session, size_t entry, struct pw_task **out,
                                struct pw_error *err)
{
    struct pw_job_row *row =
        new_row(session, pw_entry_label(&session->request->sites[PW_HEAD]->entries[entry]));
    *out = new_task(session, driver_for(session, entry, PW_HEAD), entry, row);
    return find_sides(&(*out)->job, row, err);
}

/* Whether its run has given each of the subset's benchmarks on both sides, and no other. */
static bool is_as_planned(const struct pw_subset *subset, const struct pw_tasks *run)
{
    bool is = subset->confirmed_sides == PW_SIDES && run->count == subset->local_names.count;
    size_t number = 0;
    PW_EACH(row, subset->rows, subset->count)
        is &= !row->runs || pw_index_find(&run->names, row->name) == number++;
    PW_EACH(found, run->items, run->count)
        is &= pw_row_sides(found->row).count == PW_SIDES;
    return is;
}

static struct pw_found new_carried(struct pw_task *whole, const char *name)
{
    struct pw_session *session = whole->job.session;
    struct pw_job_row *row = new_row(session, name);
    row->present[PW_BASE] = row->present[PW_HEAD] =
        pw_benchmark_is_selected(&session->request->filters, name);
    pw_identity_recall(&whole->job, row, false);
    return (struct pw_found){whole, row};
}

/* Adds nothing if the subset turns out not to do. */
static enum pw_status add_subset(struct pw_tasks *tasks, struct pw_task *whole,
                                 const struct pw_subset *subset, struct pw_error *err)
{
    struct pw_tasks run = {0};
    enum pw_status status = subset->local_names.count ? add_listed(&run, whole, err) : PW_OK;
    if (status != PW_OK || (subset->local_names.count && !is_as_planned(subset, &run)))
        return status;
    size_t next = 0;
    PW_EACH(row, subset->rows, status == PW_OK ? subset->count : 0)
        status = add(
            tasks,
            row->runs && next < run.count ? run.items[next++] : new_carried(whole, row->name), err);
    return status;
}

static enum pw_status add_entry(struct pw_session *session, struct pw_tasks *tasks, size_t entry,
                                struct pw_error *err)
{
    const size_t before = tasks->count;
    struct pw_task *whole = NULL;
    enum pw_status status = new_whole(session, entry, &whole, err);
    if (status != PW_OK)
        return status;
    struct pw_entry_records *records = whole->job.records = session->records[entry] =
        pw_entry_records_open(&whole->job);
    /* Shards must agree on the list, and those of PW_BENCH are quick to list. */
    if (records && !session->request->shard.count && whole->driver->counting != PW_COUNTED_INSIDE &&
        (records->subset = pw_subset_plan(records)) != NULL) {
        status = add_subset(tasks, whole, records->subset, err);
        if (status != PW_OK || tasks->count > before)
            return status;
        records->subset = NULL;
        status = new_whole(session, entry, &whole, err);
    }
    if (status != PW_OK)
        return status;
    return whole->driver->list
               ? add_listed(tasks, whole, err)
               : add(tasks, (struct pw_found){whole, pw_sink_row(&whole->sink)}, err);
}

bool pw_discover_may_print(struct pw_found found, const struct pw_strings *globs)
{
    const char *prefix = prefix_of(&found.task->job);
    bool may = false;
    PW_EACH(glob, globs->items, found.task->driver->may_print_timings ? globs->count : 0)
        may |= !prefix || (pw_text_starts(*glob, prefix) && (*glob)[strlen(prefix)] == '/');
    return may;
}

enum pw_status pw_discover_timings(struct pw_session *session, struct pw_tasks *tasks,
                                   struct pw_found command, struct pw_tasks *out,
                                   struct pw_error *err)
{
    const struct pw_request *request = session->request;
    const struct pw_driver *const *driver = request->drivers ? request->drivers : pw_drivers();
    while (!(*driver)->serves_commands)
        driver++;
    struct pw_job_row *row = new_row(session, command.row->name);
    struct pw_task *whole = new_task(session, *driver, command.task->entry, row);
    struct pw_tasks found = {0};
    whole->job.program = command.row->timings;
    enum pw_status status = find_sides(&whole->job, row, err);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (command.row->result[side].state != PW_MEASURED)
            row->result[side] = command.row->result[side];
    if (status == PW_OK)
        status = add_listed(&found, whole, err);
    /* Two entries' prefixes differ, so only a name that the user gave can be in the way. */
    PW_EACH(each, found.items, found.count) {
        size_t known = tasks->names.keys.count;
        if (pw_index_add(session->arena, &tasks->names, each->row->name) == known &&
            (!command.row->is_unwanted ||
             pw_benchmark_is_selected(&request->filters, each->row->name)))
            *PW_APPEND(session->arena, out->items, out->count) = *each;
    }
    return status;
}

enum pw_status pw_discover_refuse_filters(struct pw_arena *arena, const struct pw_strings *filters,
                                          const struct pw_strings *names, struct pw_error *err)
{
    return pw_fail(err, PW_EBENCHMARK,
                   "the filter \"%s\" matches no benchmark. The nearest name is \"%s\", and "
                   "`perfward list` shows them all",
                   pw_strings_join(arena, filters, "\" or \""),
                   pw_text_nearest(filters->items[0], names->items));
}

static enum pw_status select_tasks(struct pw_session *session, struct pw_tasks *tasks,
                                   struct pw_error *err)
{
    const struct pw_strings *filters = &session->request->filters;
    size_t kept = 0;
    PW_EACH(found, tasks->items, tasks->count) {
        bool selected =
            found->task->unlisted || pw_benchmark_is_selected(filters, found->row->name);
        found->row->is_unwanted = !selected;
        if (selected || pw_discover_may_print(*found, filters))
            tasks->items[kept++] = *found;
    }
    if (tasks->count == 0)
        return pw_fail(err, PW_EBENCHMARK, "there are no benchmarks. Define one with PW_BENCH");
    tasks->count = kept;
    return kept ? PW_OK
                : pw_discover_refuse_filters(session->arena, filters, &tasks->names.keys, err);
}

enum pw_status pw_discover(struct pw_session *session, struct pw_tasks *out, struct pw_error *err)
{
    *out = (struct pw_tasks){0};
    session->records = pw_arena_alloc(session->arena, session->request->sites[PW_HEAD]->entry_count,
                                      sizeof(struct pw_entry_records *));
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < session->request->sites[PW_HEAD]->entry_count; i++)
        status = add_entry(session, out, i, err);
    return status == PW_OK ? select_tasks(session, out, err) : status;
}
