/* import.h - stores other tools' result files under the commits that they are of. */
#ifndef PW_APP_RESULTS_IMPORT_H
#define PW_APP_RESULTS_IMPORT_H

#include "app/common/app.h"
#include "import/import.h"

struct pw_import_request {
    struct pw_strings paths; /* "-" is standard input */
    struct pw_import_hints hints;
    /* Each of these, unless NULL, takes the place of what the files say. */
    const char *commit;
    const char *name;
    const char *machine;
};

struct pw_import_result {
    struct pw_imported *files; /* one for each path */
    size_t added;              /* results that were not stored before */
    size_t blank;              /* more that were new, but have only a reason for lacking a value */
};

/* Stores all of them or none. */
enum pw_status pw_app_import(const struct pw_app *app, struct pw_import_result *out,
                             const struct pw_import_request *request, struct pw_error *err);

#endif
