/* options.h - configures a build so that it has its benchmarks, and needs little else. */
#ifndef PW_PROJECT_INIT_OPTIONS_H
#define PW_PROJECT_INIT_OPTIONS_H

#include "project/init/inquiry.h"

struct pw_configurer {
    const char *line; /* the options go after it */
    const char *const *option_files;
    const char *option_pattern; /* its first group is the name, and any second Meson's type */
    const char *(*spell)(struct pw_arena *arena, const char *name, bool is_feature, bool on);
    void (*clear)(const struct pw_inquiry *inquiry); /* before each try; or NULL */
    void (*read_targets)(const struct pw_inquiry *inquiry, struct pw_build_plan *plan);
};

/* Leaves the checkout configured in the way that gives the most of what claims to be a benchmark.
 */
struct pw_build_plan pw_options_configure(const struct pw_inquiry *inquiry,
                                          const struct pw_configurer *system);

#endif
