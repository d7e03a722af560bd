#include "measure/footprint/review.h"

#include <stdlib.h>
#include <string.h>

#include "measure/footprint/crossing.h"
#include "measure/footprint/own_code.h"
#include "os/files.h"
#include "util/text.h"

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

/* GCC's, LLVM's and Intel's runtimes all do so for a while, unless they are told not to. */
static bool spins(const struct pw_entry *entry, const struct pw_footprint *footprint)
{
    const char *policy = getenv("OMP_WAIT_POLICY");
    PW_EACH(variable, entry->env.items, entry->env.count)
        policy = pw_text_starts(*variable, "OMP_WAIT_POLICY=") ? *variable : policy;
    if ((policy && strcasestr(policy, "passive")) ||
        (entry->command && strcasestr(entry->command, "OMP_WAIT_POLICY=passive")))
        return false;
    PW_EACH(file, footprint->loaded, footprint->loaded_count)
        for (const char *const *name = PW_WORDS("libgomp.", "libomp.", "libiomp5."); *name; name++)
            if (pw_text_starts(pw_path_name(file->path), *name))
                return true;
    return false;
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
    const bool may_spin = spins(job->entries[PW_HEAD], footprints[PW_HEAD]);
    PW_EACH(row, sink->rows.items, sink->rows.count)
        (*row)->spins = may_spin;
    enum pw_status status = check_libraries(sink, footprints);
    return status == PW_OK ? check_stages(sink, footprints) : status;
}
