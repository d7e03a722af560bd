/* lineup.h - what takes part in a ranking, and where each of them runs. */
#ifndef PW_APP_MEASURING_LINEUP_H
#define PW_APP_MEASURING_LINEUP_H

#include "app/common/targets.h"
#include "model/rivals.h"

/* Values that one environment variable takes in turn, as does {NAME} in an entry's text. */
struct pw_sweep {
    const char *name; /* NULL if there is no sweep */
    struct pw_strings values;
};

/* A build variant, a program or a command, which is open with one side. */
struct pw_ranked_target {
    const char *name;
    struct pw_targets targets;
    const struct pw_result *failure; /* why it did not build, or NULL */
};

struct pw_entrant {
    struct pw_placing placing;
    const struct pw_site *site; /* with one entry. Entrants that run alike share it */
    const char *benchmark;
    const char *local_name; /* as its program lists it; NULL where the entry is one benchmark */
    const struct pw_result
        *failure; /* its candidate's. The site is then another's, and is not run */
};

struct pw_lineup {
    struct pw_entrant *entrants;
    size_t count;
    struct pw_strings left_out; /* benchmarks that were selected, and have no rival */
};

/* The first that was built; or if none was, the first. */
const struct pw_ranked_target *pw_lineup_first_built(const struct pw_ranked_target *candidates,
                                                     size_t count);

/*
 * With several candidates or a sweep, each benchmark is ranked across those. Otherwise the one
 * candidate's benchmarks are ranked against their rivals. To find nothing to rank is an error.
 */
enum pw_status pw_lineup_make(const struct pw_app *app, struct pw_lineup *out,
                              const struct pw_ranked_target *candidates, size_t count,
                              const struct pw_sweep *sweep, struct pw_error *err);

#endif
