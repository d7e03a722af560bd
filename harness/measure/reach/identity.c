#include "measure/reach/identity.h"

#include "measure/reach/units.h"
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
    if (!records->listings[side].use.manifest)
        records->listings[side].use = whole;
    PW_EACH(each, sink->rows.items, sink->rows.count) {
        struct pw_job_row *row = *each;
        if (pw_row_active(row, side))
            *PW_APPEND(sink->arena, row->uses, row->use_count) = (struct pw_row_use){
                rules ? pw_unit_use(sink->arena, uses, row->local_names[side]) : whole, whole,
                is_full};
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

/* One with regions has more results than its own. */
void pw_identity_keep(const struct pw_job *job, const struct pw_job_row *row,
                      const struct pw_match *match)
{
    struct pw_entry_records *records = job->records;
    for (enum pw_side side = 0; records && side < PW_SIDES; side++)
        if (row->present[side] || row->carried)
            pw_strings_add(job->session->arena, &records->listings[side].names, row->name);
    if (row->carried)
        pw_entry_records_add(records, row, row->carried->use, &row->carried->result);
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
        pw_entry_records_add(records, row, row->depends_on_others ? use->whole : use->own,
                             match->side[side]);
    }
}
