#include "measure/footprint/review.h"

#include "measure/footprint/crossing.h"
#include "measure/footprint/own_code.h"

static enum pw_status check_libraries(struct pw_sink *sink,
                                      const struct pw_footprint *const footprints[PW_SIDES])
{
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const char *crossing =
            pw_job_site(sink->job, side)->repository
                ? NULL
                : pw_crossing_of_libraries(sink->arena, footprints[side],
                                           footprints[side == PW_BASE ? PW_HEAD : PW_BASE]);
        if (crossing)
            return pw_sink_fail_both(
                sink, pw_arena_printf(sink->arena, "the %s %s", pw_side_name(side), crossing));
    }
    return PW_OK;
}

/* A stage that fails on both sides, as a `grep` with no match does, is how the command works. */
static enum pw_status check_stages(struct pw_sink *sink,
                                   const struct pw_footprint *const footprints[PW_SIDES])
{
    enum pw_side side = footprints[PW_HEAD]->failed_stage ? PW_HEAD : PW_BASE;
    const struct pw_footprint *other = footprints[side == PW_BASE ? PW_HEAD : PW_BASE];
    if (!footprints[side]->failed_stage || other->failed_stage)
        return PW_OK;
    const char *reason =
        pw_arena_printf(sink->arena,
                        "%s in front of a pipe, on this side only. If that is right, write that "
                        "stage as { COMMAND || true; }",
                        footprints[side]->failed_stage);
    return pw_sink_end_side(sink, side, PW_FAILED, reason, NULL);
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
        sink->keeps_stolen_time |= footprints[sides.items[i]]->uses_network;
        if (pw_own_code_check(sink, sides.items[i], footprints[sides.items[i]], err) != PW_OK)
            return pw_sink_fail_both(sink, err->message);
    }
    if (sides.count < PW_SIDES)
        return PW_OK;
    enum pw_status status = check_libraries(sink, footprints);
    return status == PW_OK ? check_stages(sink, footprints) : status;
}
