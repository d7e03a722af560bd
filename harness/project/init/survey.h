/*
 * survey.h - the benchmarks that a project already has, and the lines that build them.
 *
 * Each build system is asked for its programs, in a temporary checkout. Those that may be
 * benchmarks are built and tried there, and one is kept if it gives timings.
 */
#ifndef PW_PROJECT_INIT_SURVEY_H
#define PW_PROJECT_INIT_SURVEY_H

#include "project/init/trial.h"

struct pw_surveyed_program {
    size_t build; /* its place in the survey's */
    const struct pw_build_target *target;
    const char *label;            /* the build system's name for this run of it; or NULL */
    struct pw_trial_result trial; /* one that was not tried has failed, with the reason */
    bool claims;                  /* to be a benchmark */
    bool is_kept;
};

struct pw_surveyed_build {
    struct pw_inquiry inquiry; /* whose checkout is gone */
    struct pw_build_plan plan;
    bool needs_whole; /* before its targets can be built */
    double build_ns;
};

struct pw_survey {
    struct pw_clues clues;
    struct pw_surveyed_build *builds;
    size_t build_count;
    struct pw_surveyed_program *candidates;
    size_t candidate_count;
    size_t kept;
    struct pw_strings unbuilt;  /* sources that claim to be benchmarks, and are in no target */
    struct pw_strings failures; /* of configuring */
};

/* Fails only if it is interrupted, or cannot make a checkout. */
enum pw_status pw_survey(struct pw_survey *out, const struct pw_repo *repo,
                         const struct pw_progress *progress, struct pw_error *err);

#endif
