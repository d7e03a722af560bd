#include "measure/job/job.h"

#include <math.h>

#include "os/files.h"
#include "os/words.h"
#include "util/text.h"

#define DEFAULT_TIMEOUT_NS 60e9

const struct pw_site *pw_job_site(const struct pw_job *job, enum pw_side side)
{
    return job->session->request->sites[side];
}

const char *pw_job_shell(const struct pw_job *job, enum pw_side side)
{
    const struct pw_entry *entry = job->entries[side];
    for (enum pw_side each = 0; entry->command && !entry->shell && each < PW_SIDES; each++)
        if (job->entries[each] && pw_words_need_shell(job->entries[each]->command))
            return "/bin/sh";
    return !entry->command || pw_text_equal(entry->shell, "none") ? NULL : entry->shell;
}

struct pw_strings pw_job_program(struct pw_arena *arena, const struct pw_job *job,
                                 enum pw_side side)
{
    const struct pw_entry *entry = job->entries[side];
    struct pw_strings argv = {0};
    pw_strings_add(arena, &argv, pw_path_join(arena, pw_job_site(job, side)->folder, entry->exe));
    pw_strings_extend(arena, &argv, entry->args.items);
    return argv;
}

enum pw_status pw_job_words(struct pw_arena *arena, struct pw_strings *out,
                            const struct pw_job *job, enum pw_side side, struct pw_error *err)
{
    if (job->entries[side]->command)
        return pw_words_split(arena, out, job->entries[side]->command, pw_job_shell(job, side),
                              err);
    *out = pw_job_program(arena, job, side);
    return PW_OK;
}

double pw_job_timeout_ns(const struct pw_job *job)
{
    if (job->rules.timeout_ns > 0)
        return job->rules.timeout_ns;
    /* Somewhat past a small budget, so that a slow benchmark can be told what budget it needs. */
    return job->rules.budget_ns > 0 ? fmax(job->rules.budget_ns, 10e9) : DEFAULT_TIMEOUT_NS;
}

enum pw_interleave pw_job_interleave(const struct pw_job *job, const char *benchmark)
{
    return pw_settings_interleave(job->session->arena, job->session->request->settings,
                                  job->entries[PW_HEAD], benchmark);
}
