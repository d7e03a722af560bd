#include "measure/reach/subset.h"

#include "util/keys.h"

/* Their names have to fit in one argument of a process. */
#define MOST_THAT_RUN 128

/* Whether a row of its and one of the others touch the same state, and the earlier may write it. */
static bool meets(const struct pw_keys *others, const struct pw_touches *touches, bool is_earlier)
{
    PW_EACH(touch, touches->items, touches->count)
        if ((!is_earlier || *touch & PW_MAY_WRITE) &&
            pw_keys_find(others, *touch | PW_MAY_WRITE, 0) != PW_KEYS_NONE)
            return true;
    return false;
}

static void add_states(struct pw_arena *arena, struct pw_keys *states,
                       const struct pw_touches *touches, bool only_written)
{
    PW_EACH(touch, touches->items, touches->count)
        if (!only_written || *touch & PW_MAY_WRITE)
            pw_keys_add(arena, states, *touch | PW_MAY_WRITE, 0);
}

/* Returns how many run. */
static size_t add_those_that_share(struct pw_subset_row *rows, size_t count)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_keys written = {0};
    struct pw_keys touched = {0};
    size_t running = 0;
    PW_EACH(row, rows, count) {
        row->is_changed |= meets(&written, &row->touches, false);
        if (row->is_changed)
            add_states(scratch, &written, &row->touches, true);
    }
    for (size_t i = count; i-- > 0;) {
        rows[i].runs |= rows[i].is_changed || meets(&touched, &rows[i].touches, true);
        if (rows[i].runs)
            add_states(scratch, &touched, &rows[i].touches, false);
        running += rows[i].runs;
    }
    pw_arena_free(scratch);
    return running;
}

struct pw_subset *pw_subset_plan(const struct pw_entry_records *records)
{
    const struct pw_request *request = records->job->session->request;
    struct pw_arena *arena = records->job->session->arena;
    const struct pw_use_record *listing = pw_entry_records_find_listing(records);
    if (!listing)
        return NULL;
    struct pw_subset *subset = pw_arena_alloc(arena, 1, sizeof *subset);
    bool can_divide = listing->is_apart && !request->renames.from.count;
    PW_EACH(name, listing->names.items, listing->names.count) {
        const struct pw_job_row named = {
            *name, .rules = pw_settings_resolve(arena, request->settings, *name)};
        const struct pw_use_record *holding = pw_entry_records_find(records, &named, false);
        const struct pw_use_record *record =
            holding ? holding : pw_entry_records_latest(records, *name);
        can_divide &= record && record->is_apart;
        *PW_APPEND(arena, subset->rows, subset->count) = (struct pw_subset_row){
            *name, record,
            !holding && (listing->is_apart || pw_benchmark_is_selected(&request->filters, *name)),
            .touches = record ? record->touches : (struct pw_touches){0}};
    }
    const size_t running = add_those_that_share(subset->rows, subset->count);
    if (running && (!can_divide || running == subset->count || running > MOST_THAT_RUN))
        return NULL;
    PW_EACH(row, subset->rows, subset->count)
        if (row->runs)
            pw_strings_add(arena, &subset->local_names, row->record->local_name);
    return subset;
}

void pw_subset_confirm(struct pw_subset *subset, const struct pw_job *job, enum pw_side side,
                       const struct pw_footprint *footprint, const struct pw_epoch_rules *rules)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_manifest *manifest = pw_manifest_make(job, side, footprint);
    const struct pw_unit_uses *uses = pw_unit_uses_find(scratch, manifest, footprint, rules);
    struct pw_subset_row *rows = pw_arena_alloc(scratch, subset->count, sizeof *rows);
    bool is_known = !manifest->is_partial;
    for (size_t i = 0; i < subset->count; i++) {
        rows[i] = subset->rows[i];
        if (!rows[i].runs)
            continue;
        rows[i].touches = pw_unit_touches(scratch, uses, rows[i].record->local_name);
        is_known &= rows[i].touches.count > 0;
    }
    subset->confirmed_sides +=
        is_known && add_those_that_share(rows, subset->count) == subset->local_names.count;
    pw_arena_free(scratch);
}
