/* init.h - writes a repository's first config, and its CI job. */
#ifndef PW_APP_SETUP_INIT_H
#define PW_APP_SETUP_INIT_H

#include "app/common/app.h"
#include "project/init/jobfile.h"
#include "util/buffer.h"

struct pw_init_request {
    bool chose_system; /* if not, it is guessed. If so, a config that exists stays */
    enum pw_job_system system;
    const char *source;   /* a git address where the job gets perfward; or empty */
    const char *revision; /* NULL for the commit that is there now */
    bool force;           /* replace files that exist */
};

struct pw_init_result {
    enum pw_job_system system;
    struct pw_buffer log; /* a line for each thing that was done, or is left to the user */
    bool is_incomplete;   /* the config that was written has blanks */
};

enum pw_status pw_app_init(const struct pw_app *app, struct pw_init_result *out,
                           const struct pw_init_request *request, struct pw_error *err);

#endif
