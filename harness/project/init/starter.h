/* starter.h - a first perfward.json, from what a survey of the repository found. */
#ifndef PW_PROJECT_INIT_STARTER_H
#define PW_PROJECT_INIT_STARTER_H

#include "project/init/native.h"
#include "project/init/survey.h"

struct pw_starter {
    const char *config;
    bool is_incomplete;            /* it has blanks */
    struct pw_starter_files files; /* to be written first, where there is no benchmark yet */
    struct pw_strings account; /* lines on what it measures, what it leaves out, and what to do */
};

struct pw_starter pw_starter_make(const struct pw_repo *repo, const struct pw_survey *survey);

#endif
