#include "measure/reach/identity.h"

#include "util/keys.h"
#include "util/text.h"

void pw_identity_note(struct pw_sink *sink, enum pw_side side, const struct pw_footprint *footprint,
                      const struct pw_epoch_rules *rules, bool is_full)
{
    struct pw_entry_records *records = sink->job->records;
    if (!records || !pw_sink_active(sink, side))
        return;
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_unit_uses *uses =
        pw_unit_uses_find(scratch, pw_manifest_make(sink->job, side, footprint), footprint, rules);
    const struct pw_use whole = pw_unit_use(sink->arena, uses, NULL);
    struct pw_use_record *listing = &records->listings[side];
    if (!listing->use.manifest)
        listing->use = pw_unit_listing_use(sink->arena, uses, &listing->is_apart);
    PW_EACH(each, sink->rows.items, sink->rows.count) {
        struct pw_job_row *row = *each;
        if (pw_row_active(row, side))
            *PW_APPEND(sink->arena, row->uses, row->use_count) = (struct pw_row_use){
                rules ? pw_unit_use(sink->arena, uses, row->local_names[side]) : whole, whole,
                is_full, pw_unit_touches(sink->arena, uses, row->local_names[side])};
    }
    pw_arena_free(scratch);
}

static bool all_hold(const struct pw_job *job, const struct pw_job_row *row, bool whole)
{
    bool seen[PW_SIDES] = {false, false};
    if (pw_row_sides(row).count < PW_SIDES)
        return false;
    PW_EACH(use, row->uses, row->use_count) {
        const enum pw_side side = use->own.manifest->side;
        seen[side] = true;
        if (!pw_use_holds(job, whole ? &use->whole : &use->own, side == PW_BASE ? PW_HEAD : PW_BASE,
                          true))
            return false;
    }
    return seen[PW_BASE] && seen[PW_HEAD];
}

void pw_identity_judge(const struct pw_job *job, struct pw_job_row *row)
{
    row->identical = !row->rules.measure_identical &&
                     pw_text_equal(row->local_names[PW_BASE], row->local_names[PW_HEAD]) &&
                     all_hold(job, row, row->depends_on_others);
}

bool pw_identity_is_whole(const struct pw_job *job, const struct pw_job_row *row)
{
    return all_hold(job, row, true);
}

bool pw_identity_recall(const struct pw_job *job, struct pw_job_row *row, bool piloted)
{
    if (!job->records || pw_row_sides(row).count < PW_SIDES || (piloted && !row->identical))
        return false;
    row->carried = pw_entry_records_find(job->records, row, piloted);
    if (!row->carried)
        return false;
    row->present[PW_BASE] = row->present[PW_HEAD] = false;
    PW_EACH(series, row->carried->result.series, row->carried->result.series_count)
        pw_strings_add_once(job->session->arena, &job->session->metrics, series->metric.name);
    return true;
}

/* It has the touches of all the side's runs, since another benchmark was the first in each. */
static struct pw_use_record record_of(struct pw_arena *arena, const struct pw_job_row *row,
                                      const struct pw_row_use *full, const struct pw_result *result)
{
    const enum pw_side side = full->own.manifest->side;
    struct pw_use_record record = {.use = row->depends_on_others ? full->whole : full->own,
                                   .result = *result,
                                   .is_apart = !row->depends_on_others,
                                   .local_name = row->local_names[side]};
    struct pw_keys known = {0};
    PW_EACH(use, row->uses, row->use_count) {
        if (use->own.manifest->side != side)
            continue;
        record.is_apart &= use->touches.count > 0;
        PW_EACH(touch, use->touches.items, use->touches.count)
            if (pw_keys_add(arena, &known, *touch, 0) == record.touches.count)
                *PW_APPEND(arena, record.touches.items, record.touches.count) = *touch;
    }
    return record;
}

/* One with regions has more results than its own. */
void pw_identity_keep(const struct pw_job *job, const struct pw_job_row *row,
                      const struct pw_match *match)
{
    struct pw_entry_records *records = job->records;
    for (enum pw_side side = 0; records && side < PW_SIDES; side++)
        if (row->present[side] || row->carried)
            pw_strings_add(job->session->arena, &records->listings[side].names, row->name);
    if (row->carried)
        pw_entry_records_add(records, row, *row->carried);
    if (!records || !match || row->carried || row->breakdown.count)
        return;
    const struct pw_result *base = match->side[PW_BASE];
    const struct pw_result *head = match->side[PW_HEAD];
    bool kept[PW_SIDES] = {row->identical, false};
    for (size_t i = row->use_count; i-- > 0;) {
        const struct pw_row_use *use = &row->uses[i];
        const enum pw_side side = use->own.manifest->side;
        if (!use->is_full || kept[side] || !match->side[side] ||
            match->side[side]->state == PW_FAILED || (base && head && base->state != head->state))
            continue;
        kept[side] = true;
        pw_entry_records_add(records, row,
                             record_of(job->session->arena, row, use, match->side[side]));
    }
}
