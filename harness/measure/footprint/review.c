#include "measure/footprint/review.h"

#include "measure/footprint/identity.h"
#include "measure/footprint/own_code.h"
#include "util/text.h"

void pw_footprint_note_identity(struct pw_sink *sink,
                                const struct pw_footprint *const footprints[PW_SIDES])
{
    bool holds = pw_sink_sides(sink).count == PW_SIDES && pw_identity_holds(sink->job, footprints);
    PW_EACH(each, sink->rows.items, sink->rows.count) {
        struct pw_job_row *row = *each;
        row->identical = holds && !row->rules.measure_identical &&
                         pw_text_equal(row->local_names[PW_BASE], row->local_names[PW_HEAD]);
    }
}

enum pw_status pw_footprint_review(struct pw_sink *sink,
                                   const struct pw_footprint *const footprints[PW_SIDES],
                                   struct pw_error *err)
{
    const struct pw_job *job = sink->job;
    struct pw_side_list sides = pw_sink_sides(sink);
    if (job->session->profiling)
        return PW_OK;
    for (size_t i = sides.count; i-- > 0;) {
        sink->causes_interrupts |= footprints[sides.items[i]]->uses_network;
        if (pw_own_code_check(sink, sides.items[i], footprints[sides.items[i]], err) != PW_OK)
            return pw_sink_fail_both(sink, err->message);
    }
    pw_footprint_note_identity(sink, footprints);
    return PW_OK;
}
