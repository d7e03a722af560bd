/* build_systems.h - asks CMake, Meson, Autotools or make which programs it builds, and runs. */
#ifndef PW_PROJECT_INIT_BUILD_SYSTEMS_H
#define PW_PROJECT_INIT_BUILD_SYSTEMS_H

#include "project/init/inquiry.h"

/* A build that can be started by itself. */
struct pw_build_root {
    const char *folder;
    struct pw_build_plan (*ask)(const struct pw_inquiry *inquiry);
    bool is_project;     /* it says so, which a makefile cannot */
    bool is_last_resort; /* for a project whose builds work, and make no benchmark */
};

struct pw_build_roots {
    struct pw_build_root *items;
    size_t count;
};

/* Those nearest the root come first, and in one folder the most informative. */
struct pw_build_roots pw_build_systems_find(const struct pw_repo *repo,
                                            const struct pw_clues *clues);

#endif
