#include "measure/exec/instrumentation.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "measure/exec/hpc_env.h"
#include "os/files.h"
#include "os/stamp.h"
#include "os/watchlist.h"

static struct pw_session *session_of(const struct pw_instrumentation *tools)
{
    return tools->sink->job->session;
}

/* A server that root starts may do its work as another user, who can add files and list none. */
static bool make_folder(struct pw_instrumentation *tools, enum pw_side side, const char *parent)
{
    struct pw_arena *arena = session_of(tools)->arena;
    const char *path = pw_arena_printf(arena, "%s/.perfward-%s", parent, pw_stamp_unique(arena));
    if (mkdir(path, 0700) != 0)
        return false;
    if (geteuid() == 0 && tools->drops_root && chmod(session_of(tools)->scratch, 0711) == 0)
        chmod(path, 01733);
    if (parent != session_of(tools)->scratch)
        pw_watchlist_add_path(path);
    tools->sides[side].folder = path;
    return true;
}

enum pw_status pw_instrumentation_open(struct pw_instrumentation *tools, enum pw_side side,
                                       struct pw_error *err)
{
    struct pw_instrumented *process = &tools->sides[side];
    if (process->folder)
        return PW_OK;
    /* Ranks on other hosts share the folder that they run in, and seldom the temporary one. */
    if (!(pw_hpc_env_span_hosts(tools->sink->job->entries[side]) &&
          make_folder(tools, side, pw_job_site(tools->sink->job, side)->folder)) &&
        !make_folder(tools, side, session_of(tools)->scratch))
        return pw_fail(err, PW_EMACHINE, "cannot make a folder in %s: %s. Make room, or set TMPDIR",
                       session_of(tools)->scratch, strerror(errno));
    process->env = pw_hpc_env_of(tools->sink, side);
    pw_marker_folder_environment(session_of(tools)->arena, &process->env, process->folder);
    return PW_OK;
}

enum pw_status pw_instrumentation_prepare(struct pw_instrumentation *tools, enum pw_side side,
                                          struct pw_arena *arena, struct pw_strings *env,
                                          struct pw_error *err)
{
    struct pw_instrumented *process = &tools->sides[side];
    enum pw_status status = pw_instrumentation_open(tools, side, err);
    if (status != PW_OK)
        return status;
    pw_arena_free(process->arena);
    *process = (struct pw_instrumented){process->folder, process->env, .arena = pw_arena_new()};
    pw_strings_extend(arena, env, process->env.items);

    const struct pw_rotation *rotation = &tools->sink->rotation;
    struct pw_marker_orders orders = {
        .regions = pw_sink_row(tools->sink)->rules.regions,
        .events = pw_rotation_events(rotation, pw_rotation_region_pass(rotation)),
        .journal = session_of(tools)->profiling,
        .pin = tools->sink->job->rules.cpus != NULL};

    return pw_marker_folder_prepare(process->folder, &orders, err);
}

enum pw_status pw_instrumentation_attach(struct pw_instrumentation *tools, enum pw_side side,
                                         pid_t pid, bool descendants_only, struct pw_error *err)
{
    const struct pw_observer *observer = session_of(tools)->observer;
    const struct pw_target target = {pid, descendants_only, tools->sides[side].folder};
    enum pw_status status =
        observer ? observer->attach(observer->context, side, &target, err) : PW_OK;
    tools->sides[side].attached = observer && status == PW_OK;
    return status;
}

void pw_instrumentation_begin(struct pw_instrumentation *tools, enum pw_side side)
{
    struct pw_instrumented *process = &tools->sides[side];
    process->before = pw_marker_folder_read(process->arena, process->folder);
    process->live = true;
}

void pw_instrumentation_window(struct pw_instrumentation *tools, enum pw_side side,
                               uint64_t start_ns, uint64_t end_ns, double iterations)
{
    tools->sides[side].iterations += iterations;
    if (tools->sides[side].attached)
        session_of(tools)->observer->window(session_of(tools)->observer->context, side, start_ns,
                                            end_ns, iterations);
}

void pw_instrumentation_remark(struct pw_instrumentation *tools, enum pw_side side,
                               const char *text)
{
    const struct pw_observer *observer = session_of(tools)->observer;
    if (tools->sides[side].attached && observer->remark)
        observer->remark(observer->context, text);
}

static void note_names(struct pw_instrumentation *tools, const struct pw_visits *visits)
{
    struct pw_session *session = session_of(tools);
    pthread_mutex_lock(&session->naming);
    PW_EACH(region, visits->regions, visits->count)
        if (region->thread_count || region->unended || region->strays)
            pw_index_add(session->arena, &session->region_names, region->name);
    for (size_t i = 0; i < visits->ignored.count; i++)
        pw_index_add(session->arena, &session->region_names, visits->ignored.items[i]);
    pthread_mutex_unlock(&session->naming);
    tools->sink->rotation.has_regions |= visits->count > 0;
}

void pw_instrumentation_end(struct pw_instrumentation *tools, enum pw_side side, bool keep)
{
    struct pw_instrumented *process = &tools->sides[side];
    if (!process->arena)
        return;
    struct pw_marker_files after = pw_marker_folder_read(process->arena, process->folder);
    process->visits =
        pw_visits_between(process->arena, process->live ? &process->before : NULL, &after);
    if (!keep)
        note_names(tools, &process->visits);
    if (process->attached)
        session_of(tools)->observer->detach(session_of(tools)->observer->context, side, keep,
                                            session_of(tools)->arena, &process->readings);
    process->attached = false;
}

static void record_side(struct pw_instrumentation *tools, struct pw_sink *sink, enum pw_side side,
                        bool disturbed)
{
    const struct pw_instrumented *process = &tools->sides[side];
    PW_EACH(reading, process->readings.items, process->readings.count) {
        if (reading->unavailable)
            pw_sink_refuse(sink, side, &reading->metric, reading->unavailable);
        else
            pw_sink_add(sink, side, &reading->metric, reading->value, disturbed);
    }
    const struct pw_region_run run = {
        .benchmark = pw_sink_row(sink)->name,
        .side = side,
        .visits = &process->visits,
        .iterations = process->iterations,
        .sample = pw_sink_sample(sink, 0, disturbed),
        .settings = session_of(tools)->request->settings,
        .counters = sink->rotation.counters,
        .pass = pw_rotation_region_pass(&sink->rotation),
        .whole = &pw_sink_row(sink)->result[side],
    };
    pw_breakdown_record(sink->arena, &pw_sink_row(sink)->breakdown, &run);
}

void pw_instrumentation_record(struct pw_instrumentation *tools, struct pw_sink *sink,
                               bool disturbed)
{
    struct pw_side_list sides = pw_sink_sides(sink);
    PW_EACH(side, sides.items, sides.count)
        record_side(tools, sink, *side, disturbed);
    /* Last, since the first region changes what the pairs from here on count. */
    PW_EACH(side, sides.items, sides.count)
        note_names(tools, &tools->sides[*side].visits);
}

void pw_instrumentation_close(struct pw_instrumentation *tools)
{
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        struct pw_instrumented *process = &tools->sides[side];
        if (process->attached)
            pw_instrumentation_end(tools, side, false);
        if (process->folder)
            pw_path_remove(process->folder);
        pw_arena_free(process->arena);
        *process = (struct pw_instrumented){0};
    }
}
