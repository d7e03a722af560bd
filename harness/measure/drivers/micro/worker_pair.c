#include "measure/drivers/micro/worker_pair.h"

#include <string.h>

struct pw_worker_pair *pw_worker_pair_new(struct pw_sink *sink,
                                          const struct pw_binary_layout *layout,
                                          struct pw_instrumentation *tools)
{
    struct pw_arena *arena = pw_arena_new();
    struct pw_worker_pair *pair = pw_arena_alloc(arena, 1, sizeof *pair);
    pair->sink = sink;
    pair->layout = layout;
    pair->tools = tools;
    pair->arena = arena;
    struct pw_side_list order = pw_sink_order(sink);
    memcpy(pair->sides, order.items, sizeof pair->sides);
    pair->count = order.count;
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        pair->workers[side].arena = arena;
    return pair;
}

void pw_worker_pair_free(struct pw_worker_pair *pair)
{
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        pw_channel_close(&pair->workers[side].channel);
    pw_arena_free(pair->arena);
}

enum pw_status pw_worker_pair_check(struct pw_worker_pair *pair, enum pw_side side,
                                    enum pw_status status, struct pw_error *err)
{
    if (status == PW_OK || status == PW_EINTERRUPTED)
        return status;
    if (pair->counting)
        return pw_counting_fail(pair->counting, side, err);
    struct pw_worker *worker = &pair->workers[side];
    if (worker->state == PW_SKIPPED)
        return pw_sink_end_side(pair->sink, side, PW_SKIPPED, err->message, NULL);
    return pw_sink_blame(pair->sink, side, status, pw_channel_output(pair->arena, &worker->channel),
                         err);
}

static const char *padding(struct pw_worker_pair *pair, enum pw_side side)
{
    struct pw_strings argv[PW_SIDES] = {0};
    PW_EACH(each, pair->sides, pair->count)
        argv[*each] = pw_job_program(pair->arena, pair->sink->job, *each);
    return pw_binary_layout_padding(pair->arena, pair->layout, argv, side);
}

enum pw_status pw_worker_pair_start(struct pw_worker_pair *pair, enum pw_side side,
                                    struct pw_error *err)
{
    const struct pw_job *job = pair->sink->job;
    static const struct pw_clock_script spans = {PW_PROBE_THREAD_CLOCK, .counted = {0, UINT64_MAX}};
    const struct pw_site *site = pw_job_site(job, side);
    const struct pw_entry *entry = job->entries[side];
    struct pw_strings argv = pw_job_program(pair->arena, job, side);
    struct pw_strings env = {0};
    pw_strings_extend(pair->arena, &env, entry->env.items);
    pw_strings_add(pair->arena, &env, padding(pair, side));
    pw_strings_add(pair->arena, &env, pw_rotation_stack_offset(pair->arena, &pair->sink->rotation));

    struct pw_spawn_request spawn = {.folder = site->folder};
    pthread_mutex_lock(&job->session->staging);
    enum pw_status status =
        pair->counting
            ? pw_counting_wrap(pair->counting, side, &spans, &argv, &env, err)
            : pw_binary_layout_next(pair->arena, pair->layout, pair->sink, side, &spawn.file, err);
    if (status == PW_OK && !pair->counting)
        status = pw_instrumentation_prepare(pair->tools, side, pair->arena, &env, err);
    spawn.argv = argv.items;
    spawn.env = env.items;
    if (status == PW_OK)
        status =
            pw_worker_start(&pair->workers[side], pair->sink, side, spawn, pair->counting, err);
    pthread_mutex_unlock(&job->session->staging);
    return pw_worker_pair_check(pair, side, status, err);
}

enum pw_status pw_worker_pair_start_all(struct pw_worker_pair *pair, bool together,
                                        struct pw_error *err)
{
    enum pw_status status = PW_OK;
    for (size_t i = 0; together && status == PW_OK && i < pair->count; i++)
        status = pw_worker_pair_start(pair, pair->sides[i], err);
    for (size_t i = 0; status == PW_OK && i < pair->count; i++) {
        enum pw_side side = pair->sides[i];
        if (!together)
            status = pw_worker_pair_start(pair, side, err);
        if (status == PW_OK)
            status = pw_worker_pair_check(pair, side,
                                          pw_worker_await_loop(&pair->workers[side], err), err);
        if (status == PW_OK && !together)
            pw_channel_freeze(&pair->workers[side].channel);
    }
    return status;
}

enum pw_status pw_worker_pair_finish_all(struct pw_worker_pair *pair, bool together,
                                         struct pw_error *err)
{
    enum pw_status status = PW_OK;
    for (size_t i = 0; together && i < pair->count; i++)
        pw_worker_release(&pair->workers[pair->sides[i]]);
    for (size_t i = 0; status == PW_OK && i < pair->count; i++) {
        enum pw_side side = pair->sides[i];
        if (!together)
            pw_worker_release(&pair->workers[side]);
        status =
            pw_worker_pair_check(pair, side, pw_worker_await_exit(&pair->workers[side], err), err);
    }
    return status;
}
