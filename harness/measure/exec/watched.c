#include "measure/exec/watched.h"

#include "measure/exec/binary_layout.h"
#include "measure/footprint/contents.h"
#include "measure/reach/records.h"

enum pw_status pw_watched_run(struct pw_arena *arena, struct pw_footprint *out,
                              const struct pw_job *job, struct pw_coverage_request covering,
                              pw_footprint_run *run, void *context, struct pw_error *err)
{
    for (enum pw_side side = 0; job->records && side < PW_SIDES; side++) {
        const struct pw_site *site = pw_job_site(job, side);
        enum pw_status status = pw_binary_layout_restore(site, err);
        if (status != PW_OK)
            return status;
        /* So that the program does not wait for it. */
        if (site && job->entries[side]->exe)
            pw_contents_image(job->session, pw_job_program(arena, job, side).items[0],
                              site->folder);
    }
    covering.session = job->session;
    covering.is_harmful = job->records ? &job->records->breakpoints_harm : NULL;
    return pw_footprint_take(arena, out, job->session->scratch, pw_job_timeout_ns(job),
                             job->records ? &covering : NULL, run, context, err);
}
